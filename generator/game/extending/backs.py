"""Works out which backs a deck keeps from its base, so that new cards can be shuffled in with the old."""

import re
from dataclasses import replace
from types import MappingProxyType

from generator.files import Files, Source
from generator.game.model import Card, Component, Game
from generator.problems import Refusal

_JINJA = re.compile(r"\{[{%].*?[%}]}", re.DOTALL)
_CARD = re.compile(r"""(?<![\w."'/-])card\b(?![-"'])(?:\.(\w+))?""")


def with_inherited_backs(component: Component, files: Files, base: Game) -> Component:
    """An extension has a back of its own only if it names another template, or has its own file of that name."""
    before = base.components.get(component.name)
    if not before or component.kind not in ("deck", "tokens"):
        return component
    depths = {}
    for back in {card.back for card in component.cards} & {card.back for card in before.cards}:
        if not back or not (source := _template(back, files)) or source != _template(back, base.files):
            continue
        if _is_common(source, files, [card for card in before.cards if card.back == back]):
            depths[back] = before.inherited_backs.get(back, 0) + 1
    return replace(component, inherited_backs=MappingProxyType(depths))


def _is_common(template: Source, files: Files, cards: list[Card]) -> bool:
    """Whether cards share this back, as those of one level may. A back that differs on most cards is a second face."""
    try:
        text = files.read_text(template, [])
    except Refusal:
        return False
    fields = {field for code in _JINJA.findall(text) for field in _CARD.findall(code)}
    if fields & {"", "id", "name"}:
        return False
    looks = {repr([card.fields.get(field) for field in sorted(fields)]) for card in cards}
    return len(looks) == 1 or len(looks) <= len(cards) / 2


def _template(name: str, files: Files) -> Source | None:
    try:
        return files.find_template(name)
    except Refusal:
        return None
