"""Compares two versions of a deck, card by card and field by field."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from generator.game import Card, Component
from generator.game.values import to_text


class FieldChange(NamedTuple):
    field: str
    old: str
    new: str


class CardChange(NamedTuple):
    kind: Literal["added", "changed", "removed"]
    card: str
    fields: tuple[FieldChange, ...] = ()


_LIKENESSES: tuple[Callable[[Card, dict[str, str]], object], ...] = (
    lambda card, values: frozenset(values.items()),
    lambda card, values: card.printed_id or _title(card),
    lambda card, values: frozenset(item for item in values.items() if item[0] != "name") if card.fields else card,
)
"""What makes a new card the same as an old one, in order: all its values, its id or name, or all but its name."""


def compare_cards(old: Component | None, new: Component) -> list[CardChange]:
    """Cards that are the same are paired first, so that a row put in above cards of one name shifts nothing."""
    before = {card: _values(card) for card in (old.cards if old else ())}
    after = {card: _values(card) for card in new.cards}
    pairs: dict[Card, Card] = {}
    for likeness in _LIKENESSES:
        taken = set(pairs.values())
        waiting: dict[object, list[Card]] = {}
        for card in reversed([card for card in before if card not in taken]):
            waiting.setdefault(likeness(card, before[card]), []).append(card)
        for card, values in after.items():
            if card not in pairs and (alike := waiting.get(likeness(card, values))):
                pairs[card] = alike.pop()
    changes = []
    for card, values in after.items():
        if card not in pairs:
            changes.append(CardChange("added", _title(card)))
        elif (earlier := before[pairs[card]]) != values:
            fields = (FieldChange(key, earlier.get(key, ""), values.get(key, "")) for key in earlier | values)
            changes.append(CardChange("changed", _title(card), tuple(it for it in fields if it.old != it.new)))
    kept = set(pairs.values())
    return changes + [CardChange("removed", _title(card)) for card in before if card not in kept]


def _values(card: Card) -> dict[str, str]:
    own: Mapping[str, object] = {"id": card.printed_id, "name": card.name, "count": card.count}
    templates = {"front": card.front or "", "back": card.back or ""}
    return {key: text for key, value in {**own, **templates, **card.fields}.items() if (text := to_text(value))}


def _title(card: Card) -> str:
    return card.name or card.printed_id or next(map(to_text, card.fields.values()), card.id)
