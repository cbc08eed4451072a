"""Replaces each entry that has `_each` by a card for every combination."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from generator import limits
from generator.game.decks.entries import CardEntries, CardEntry
from generator.game.toml.places import TomlOrigin
from generator.problems import Problem, Refusal, error

_KEY = "_each"
_PLACEHOLDER = re.compile(r"\{([^{}]+)}")
_EXAMPLE = 'write _each = { suit = ["hearts", "spades"], rank = [1, 2, 3] }'


def expand_combinations(entries: CardEntries, problems: list[Problem]) -> CardEntries:
    if not any(_KEY in entry.values for entry in entries.cards):
        return entries
    cards: list[CardEntry] = []
    whole = entries.whole
    budget = _Budget()
    for entry in entries.cards:
        try:
            generates = _KEY in entry.values and isinstance(entry.origin, TomlOrigin)
            cards += list(_combinations(entry, budget)) if generates else [entry]
        except Refusal as refusal:
            problems.append(refusal.problem.at(entry.origin.place(_KEY)))
            whole = False
    return entries._replace(cards=cards, whole=whole)


class _Budget:
    """A few lines can stand for a great many cards, so they are held to what a card file could hold."""

    def __init__(self) -> None:
        self._cards = self._bytes = 0

    def spend(self, cards: int, size: int) -> None:
        self._cards += cards
        self._bytes += size
        if self._cards > limits.PIECES or self._bytes > limits.SOURCE_BYTES:
            message = (
                f"these combinations make over {limits.PIECES:,} cards or {limits.SOURCE_BYTES // 10**6} MB of text"
            )
            raise Refusal(error("too-many-pieces", message, hint="use fewer or shorter lists"))


def _combinations(entry: CardEntry, budget: _Budget) -> Iterator[CardEntry]:
    lists = entry.values[_KEY]
    if not isinstance(lists, dict) or not lists or not all(isinstance(each, list) and each for each in lists.values()):
        raise Refusal(error("bad-value", f'"{_KEY}" must be a table of lists, none of them empty', hint=_EXAMPLE))
    shared = {key: value for key, value in entry.values.items() if key != _KEY}
    total = math.prod(map(len, lists.values()))
    budget.spend(total, total * (len(repr(shared)) + sum(len(repr(each)) // len(each) for each in lists.values())))
    for choices in product(*lists.values()):
        chosen: dict[str, Any] = {}
        for key, choice in zip(lists, choices, strict=True):
            chosen |= choice if isinstance(choice, dict) else {key: choice}
        name = " ".join(str(chosen[key]) for key in lists if key in chosen)
        filled = {key: _fill_placeholders(value, chosen, budget) for key, value in shared.items()}
        # A shared value wins only where it was built from the choice, as in name = "Great {name}".
        kept = {key: value for key, value in chosen.items() if filled.get(key) == shared.get(key)}
        yield entry._replace(values={"name": name, **filled, **kept})


def _fill_placeholders(value: Any, chosen: Mapping[str, Any], budget: _Budget) -> Any:
    """Braces around any other name are left for `rich` to read as an icon."""

    def fill(match: re.Match[str]) -> str:
        text = str(chosen.get(match[1], match[0]))
        budget.spend(0, len(text))
        return text

    if isinstance(value, list):
        return [_fill_placeholders(item, chosen, budget) for item in value]
    return _PLACEHOLDER.sub(fill, value) if isinstance(value, str) else value
