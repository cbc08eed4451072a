"""Warns of each field that nothing read."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress

from generator.game.model import Component, Game
from generator.problems import Problem, Refusal, quote, warning
from generator.usage import Note, ValueRead

_COMMENT = re.compile(r"\{#.*?(?:#}|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_MENTION = re.compile(r"\bcard\.(\w+)")


def unused_fields(game: Game, notes: Set[Note]) -> Iterator[Problem]:
    read = {(note.component, note.name) for note in notes if type(note) is ValueRead and note.kind == "card"}
    for component in game.components.values():
        unread = [
            name
            for name in component.field_names
            if (component.name, name) not in read and name[:1] != "_" and name not in component.private
        ]
        mentioned = _mentioned(component, game) if unread else set()
        for name in unread:
            first = next((card for card in component.cards if name in card.fields), None)
            if name in mentioned:
                continue
            if component.schema and name in component.schema:
                place = component.origin.place("fields", name)
            elif first:
                place = first.origin.place(name)
            else:
                continue
            message = f"nothing reads the field {quote(name)} of {component.kind} {quote(component.name)}"
            written = f"card.{name}" if name.isidentifier() else f"card[{quote(name)}]"
            hint = f"print it with {{{{ {written} }}}} in a template, or remove it"
            yield warning("unused-field", message, place, hint=hint)


def _mentioned(component: Component, game: Game) -> set[str]:
    """A template reads a field even if no card of today's takes the branch that does so."""
    names: set[str] = set()
    for template in {template for card in component.cards for template in (card.front, card.back) if template}:
        with suppress(Refusal):
            source = game.files.find_template(template)
            names.update(_MENTION.findall(_COMMENT.sub("", game.files.read_text(source, []))))
    return names
