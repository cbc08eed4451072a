"""The copies of a design that are each drawn by themselves, in a component with `unique = true`."""

from dataclasses import dataclass, fields
from typing import Any

from generator.game.model import Card


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class CardCopy(Card):
    """To later stages it is a design of its own, with an id of its own. Templates see `design` and `number`."""

    design: Card
    number: int


def copy_of(card: Card, number: int) -> CardCopy:
    own: dict[str, Any] = {"id": f"{card.id}-copy-{number}", "name": f"{card.name or card.id} {number}", "count": 1}
    return CardCopy(
        **{field.name: getattr(card, field.name) for field in fields(Card)} | own, design=card, number=number
    )


def design_of(card: Card) -> Card:
    return card.design if isinstance(card, CardCopy) else card


def copy_number(card: Card) -> int | None:
    return card.number if isinstance(card, CardCopy) else None
