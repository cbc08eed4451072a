"""Checks a deck's `defaults`, and fills them in where a card gives no value."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from generator.game.decks.cards import CardChecker, CardDraft
from generator.game.decks.deck import DeckDraft
from generator.game.decks.entries import CardEntries, CardEntry
from generator.game.toml.places import TomlOrigin
from generator.game.values import ValueConverter
from generator.problems import Problem, error, quote


def check_defaults(
    deck: DeckDraft, values: Mapping[str, Any], origin: TomlOrigin, types: ValueConverter, problems: list[Problem]
) -> CardDraft:
    """They are checked once, as a card that requires nothing. Declared fields then carry theirs in the schema."""
    for key in sorted(values.keys() & {"id", "name"}):
        problems.append(error("bad-value", f"{quote(key)} cannot have a default", origin.place(key), hint="remove it"))
    optional = deck.schema and {
        key: field and replace(field, required=False, default=None) for key, field in deck.schema.items()
    }
    found: list[Problem] = []
    entry = CardEntry({**values, "id": "defaults", "name": ""}, origin)
    (defaults,) = CardChecker(deck.name, optional, types, found).check(CardEntries([entry]))
    problems += (replace(each, card=None, message=each.message.replace(defaults.label, "`defaults`")) for each in found)
    if deck.schema:
        given = {key: field for key, field in deck.schema.items() if field and key in defaults.fields}
        deck.schema = {
            **deck.schema,
            **{key: replace(field, default=defaults.fields[key]) for key, field in given.items()},
        }
    return defaults


def fill_defaults(deck: DeckDraft, entries: CardEntries, defaults: CardDraft) -> None:
    for draft, entry in zip(deck.drafts, entries.cards, strict=True):
        draft.fields.update({key: value for key, value in defaults.fields.items() if key not in draft.fields})
        draft.templates = defaults.templates | draft.templates
        if entry.values.get("count") in (None, "") and defaults.count != 1:
            draft.count = defaults.count
