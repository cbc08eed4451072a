"""Deals a grid's labels at random, so that no two copies are the same while the labels allow it.

A copy's deal depends only on the seed and its number, so asking for more copies leaves the earlier ones as they were.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

_TRIES = 20
"""How often to draw again for a choice of labels that no earlier copy has, and not merely another order."""

_Piles = tuple[tuple[int, ...], ...]


def deal_labels(
    piles: Sequence[Sequence[str]], cells: Sequence[int], seed: str, copy: int
) -> tuple[list[list[str]], int]:
    """Fills `cells[n]` cells from `piles[n]` for one copy, counted from 1.

    Also returns the first copy that has this deal, which is an earlier one only when every deal has been used.
    """
    # By position, so that a translation is dealt as its original is.
    ranks = tuple(tuple(map(pile.index, pile)) for pile in piles)
    deals = _distinct_deals(ranks, tuple(cells), seed, 1 << (copy - 1).bit_length())
    index = (copy - 1) % len(deals)
    return [[pile[rank] for rank in hand] for pile, hand in zip(piles, deals[index], strict=True)], index + 1


@lru_cache(maxsize=32)
def _distinct_deals(piles: _Piles, cells: tuple[int, ...], seed: str, count: int) -> tuple[_Piles, ...]:
    """The first `count` deals, or all that there are."""
    random = Random(seed)
    deals: dict[_Piles, None] = {}
    choices: set[_Piles] = set()
    tries = _TRIES
    while len(deals) < count:
        for _ in range(tries):
            # Only `random()` is promised to stay the same in later versions of Python.
            order = [sorted(pile, key=lambda _: random.random()) for pile in piles]
            choice = tuple(tuple(sorted(hand)) for hand in _hands(order, cells))
            if choice not in choices:
                break
        else:
            tries = 1
        choices.add(choice)
        first = _hands(order, cells)
        while (deal := _hands(order, cells)) in deals:
            any(_advance(pile, size) for pile, size in zip(order, cells, strict=True))
            if _hands(order, cells) == first:
                return tuple(deals)
        deals[deal] = None
    return tuple(deals)


def _hands(order: list[list[int]], cells: tuple[int, ...]) -> _Piles:
    return tuple(tuple(pile[:size]) for pile, size in zip(order, cells, strict=True))


def _advance(pile: list[int], size: int) -> bool:
    """Reorders a pile to begin with the next hand in dictionary order. False if it had to start over from the first."""
    pile[size:] = sorted(pile[size:], reverse=True)
    pivot = next((index for index in reversed(range(len(pile) - 1)) if pile[index] < pile[index + 1]), None)
    if pivot is None:
        pile.reverse()
        return False
    larger = next(index for index in reversed(range(len(pile))) if pile[index] > pile[pivot])
    pile[pivot], pile[larger] = pile[larger], pile[pivot]
    pile[pivot + 1 :] = pile[:pivot:-1]
    return True
