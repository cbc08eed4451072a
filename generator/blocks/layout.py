"""Arranges blocks in rows and columns, given the room that each needs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from generator.blocks.painter import SLACK, Area

GUTTER = 4.0
_MOST_CHOICES = 4
"""How many blocks may join a row unasked, which bounds the search."""


class Need(NamedTuple):
    least: float
    wanted: float
    depth: Callable[[float], float]
    """The least height at a width."""
    stretch: float = 1
    beside: bool | None = None


class _Row(NamedTuple):
    columns: list[list[int]]
    widths: list[float]
    depth: float


class Flow(NamedTuple):
    rows: list[_Row]
    width: float
    """What the widest row needs, which may be more than was offered."""
    depth: float


def arrange(needs: Sequence[Need], width: float) -> Flow:
    """The shortest way to set the blocks in order: in rows of columns, each column a stack."""
    groups = [0, *(index for index in range(1, len(needs)) if not needs[index].beside), len(needs)]
    for start, end in pairwise(groups):
        width = max(width, sum(need.least + GUTTER for need in needs[start:end]) - GUTTER)
    best: dict[int, tuple[float, list[_Row]]] = {0: (0, [])}
    for position, end in enumerate(groups[1:], 1):
        options = [
            # Blocks side by side cost a little extra, since one above another reads more easily.
            (best[start][0] + row.depth + GUTTER + 1.5 * (end - start - 1), [*best[start][1], row])
            for start in groups[max(position - 1 - _MOST_CHOICES, 0) : position]
            for row in _rows(needs, start, end, width)
        ]
        best[end] = min(options, key=lambda option: option[0])
    rows = best[len(needs)][1]
    return Flow(rows, width, sum(row.depth + GUTTER for row in rows) - GUTTER)


def spread(needs: Sequence[Need], flowed: Flow, height: float) -> list[Area]:
    """Each block's box, once the spare height is shared among those that can use it."""
    rows = flowed.rows
    wishes = [row.depth * (max(needs[index].stretch for each in row.columns for index in each) - 1) for row in rows]
    depths = _share_out([row.depth for row in rows], wishes, height - flowed.depth)
    gap = GUTTER + min((height - sum(depths) - GUTTER * (len(rows) - 1)) / len(rows), GUTTER)
    areas, top = [], 0.0
    for row, depth in zip(rows, depths, strict=True):
        x = 0.0
        for column, width in zip(row.columns, row.widths, strict=True):
            own = [needs[index].depth(width) for index in column]
            wishes = [each * (needs[index].stretch - 1) for index, each in zip(column, own, strict=True)]
            y = top
            for each in _share_out(own, wishes, depth - sum(own) - GUTTER * (len(own) - 1)):
                areas.append(Area(x, y, width, each))
                y += each + GUTTER
            x += width + GUTTER
        top += depth + gap
    return areas


def _share_out(lengths: list[float], wishes: list[float], spare: float) -> list[float]:
    share = min(max(spare, 0) / sum(wishes), 1) if sum(wishes) > SLACK else 0
    return [length + wish * share for length, wish in zip(lengths, wishes, strict=True)]


def _rows(needs: Sequence[Need], start: int, end: int, width: float) -> Iterator[_Row]:
    others = range(start + 1, end)
    if any(needs[index].beside is False for index in others):
        return
    for breaks in product(*((True,) if needs[index].beside else (True, False) for index in others)):
        columns = [[start]]
        for index, new in zip(others, breaks, strict=True):
            columns += [[]] * new
            columns[-1].append(index)
        least = [max(needs[index].least for index in column) for column in columns]
        wanted = [max(needs[index].wanted for index in column) for column in columns]
        room = width - GUTTER * (len(columns) - 1)
        if sum(least) > room + SLACK / 10:
            continue
        widths = _share_out(least, [max(b - a, 0) for a, b in zip(least, wanted, strict=True)], room - sum(least))
        widths = [each * max(room / sum(widths), 1) for each in widths]
        stacks = zip(columns, widths, strict=True)
        depth = max(sum(needs[index].depth(each) + GUTTER for index in column) for column, each in stacks) - GUTTER
        yield _Row(columns, widths, depth)
