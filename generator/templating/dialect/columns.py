"""Decides, once for a whole deck, which of its columns is the name, the cost, a stat and so on.

Only the values count, and not the order of the cards, so sorting a deck moves nothing.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from generator.game.decks.field_roles import (
    BODY_FIELDS,
    COST_FIELDS,
    FLAVOUR_FIELDS,
    FRAMING_FIELDS,
    ICON_FIELDS,
    KIND_FIELDS,
    LONGEST_NAME,
    NAME_FIELDS,
)
from generator.game.model import Component
from generator.templating.dialect.roles import MOST_STATS, SHORT_NUMBER, has_own_name, is_path, kind_text
from generator.templating.sandbox.expansion import CURRENT

_SYMBOLS = re.compile(r".{1,3}|\d*[WUBRGCX]{1,6}|(?:[\d ]{0,3}\{[^{}]+\}){1,8}")
_SUBTYPE = re.compile(r"\s+[-–—]\s+|—")
ID_FIELD = "card_id"
_LONGEST_KIND = 60
_LONGEST_STAT = 6
_SHORTEST_TEXT = 31


@dataclass(frozen=True, eq=False)
class DeckColumns:
    """Fields by their keys. A place that no column takes is empty."""

    order: tuple[str, ...]
    name: str
    kind: str
    cost: str
    text: tuple[str, ...]
    flavour: tuple[str, ...]
    stats: tuple[tuple[str, ...], ...]
    """In groups that share no card, such as a creature's numbers and a spell's."""
    families: frozenset[str]


def deck_columns(deck: Component, taken: Collection[str] = ()) -> DeckColumns:
    unprinted = {*deck.private, *taken, *FRAMING_FIELDS, ID_FIELD}
    order = tuple(key for key in _column_order(deck) if key not in unprinted)
    left: dict[str, set[str]] = {key: set() for key in order}
    for card in deck.cards:
        for key, value in card.fields.items():
            if key in left and (written := kind_text(value)):
                left[key].add(written)
    left = {key: texts for key, texts in left.items() if texts}

    def take(keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(key for key in list(keys) if left.pop(key))

    def take_first(names: Collection[str], suits: Callable[[str], bool]) -> str:
        return "".join(take([key for key in left if key in names and suits(key)][:1]))

    def longest(key: str) -> int:
        return max(map(len, left[key]))

    text, flavour = take(key for key in left if key in BODY_FIELDS), take(key for key in left if key in FLAVOUR_FIELDS)
    named = [has_own_name(card) for card in deck.cards]
    name = "" if all(named) else take_first(NAME_FIELDS, lambda key: longest(key) <= 2 * LONGEST_NAME)
    kind = take_first(KIND_FIELDS, lambda key: longest(key) <= _LONGEST_KIND)
    cost = take_first(COST_FIELDS, lambda key: all(_is_cost(card.fields.get(key)) for card in deck.cards))
    numbers = [
        key
        for key, texts in left.items()
        if len(key) < 15 and longest(key) <= _LONGEST_STAT and any(map(SHORT_NUMBER.fullmatch, texts))
    ]
    stats = _stat_groups(deck, numbers)
    take(key for group in stats for key in group)
    words = [key for key, texts in left.items() if key not in ("colour", "color") and not any(map(is_path, texts))]
    if not name and not any(named):
        name = take_first(set(words) - ICON_FIELDS, lambda key: longest(key) <= LONGEST_NAME)
    if not text:
        long = [key for key in words if key in left and longest(key) >= _SHORTEST_TEXT]
        text = take([max(long, key=lambda key: sum(map(len, left[key])))] if long else [])
    families = frozenset(kind_family(card.fields.get(kind)) for card in deck.cards)
    return DeckColumns(order, name, kind, cost, text, flavour, stats, families)


def kind_family(kind: object) -> str:
    """The part of a kind that chooses its colour: "creature" of "Creature — Elf"."""
    return _SUBTYPE.split(kind_text(kind).strip(), maxsplit=1)[0].casefold()


def _is_cost(value: object) -> bool:
    """Whether it is short enough for a heading: a number, a few symbols or a short list of words."""
    if isinstance(value, tuple):
        return len(value) <= 8 and not any(" " in kind_text(item) for item in value)
    return not (text := kind_text(value)) or bool(_SYMBOLS.fullmatch(text))


def _stat_groups(deck: Component, numbers: list[str]) -> tuple[tuple[str, ...], ...]:
    """As many of `numbers` as leave no card with too many."""
    held = {frozenset(card.fields.keys() & numbers) for card in deck.cards}
    chosen: set[str] = set()
    for key in numbers:
        CURRENT.get().charge(0)
        if all(len(keys & chosen) < MOST_STATS for keys in held if key in keys):
            chosen.add(key)
    groups: list[frozenset[str]] = []
    for keys in filter(None, (keys & chosen for keys in held)):
        touching = [group for group in groups if group & keys]
        groups = [group for group in groups if group not in touching] + [keys.union(*touching)]
    return tuple(sorted(tuple(key for key in numbers if key in group) for group in groups))


def _column_order(deck: Component) -> list[str]:
    """The order that the cards write their fields in. Where they leave it open or disagree, that of the headings."""
    before: dict[str, set[str]] = {}
    for keys in {tuple(card.fields) for card in deck.cards}:
        CURRENT.get().charge(0)
        for at, key in enumerate(keys):
            before.setdefault(key, set()).update(keys[:at])
    stated: Mapping[str, int] = {key: at for at, key in enumerate({**deck.labels, **(deck.schema or {})})}
    order = []
    while before:
        CURRENT.get().charge(0)
        order.append(first := min(before, key=lambda key: (len(before[key]), stated.get(key, len(stated)), key)))
        del before[first]
        for earlier in before.values():
            earlier.discard(first)
    return order
