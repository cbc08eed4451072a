"""Arranges blocks in rows and columns, given the room that each needs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from generator.blocks.geometry import SLACK
from generator.scene.geometry import Box

_MOST_CHOICES = 4
"""How many blocks may join a row unasked, which bounds the search."""


class SpaceNeeded(NamedTuple):
    least: float
    wanted: float
    depth: Callable[[float], float]
    """The least height at a width."""
    stretch: float = 1
    beside: bool | None = None
    fills: bool = False
    """Whether it takes any height that is left over, as a frame does."""


class _Row(NamedTuple):
    columns: list[list[int]]
    widths: list[float]
    depth: float


class BlockRows(NamedTuple):
    rows: list[_Row]
    width: float
    """What the widest row needs, which may be more than was offered."""
    depth: float
    gutter: float


def row_widths(needs: Sequence[SpaceNeeded], gutter: float) -> tuple[float, float]:
    """The least width of the widest row that `beside` holds together, and the most that any such row wants."""
    rows = [needs[start:end] for start, end in pairwise(_row_starts(needs))]
    least = max(sum(need.least + gutter for need in row) for row in rows)
    return least - gutter, max(sum(need.wanted + gutter for need in row) for row in rows) - gutter


def _row_starts(needs: Sequence[SpaceNeeded]) -> list[int]:
    return [0, *(index for index in range(1, len(needs)) if not needs[index].beside), len(needs)]


def arrange(needs: Sequence[SpaceNeeded], width: float, gutter: float) -> BlockRows:
    """The shortest way to set the blocks in order: in rows of columns, each column a stack."""
    groups, width = _row_starts(needs), max(width, row_widths(needs, gutter)[0])
    best: dict[int, tuple[float, list[_Row]]] = {0: (0, [])}
    for position, end in enumerate(groups[1:], 1):
        options = [
            # Blocks side by side cost a little extra, since one above another reads more easily.
            (best[start][0] + row.depth + gutter + 1.5 * (end - start - 1), [*best[start][1], row])
            for start in groups[max(position - 1 - _MOST_CHOICES, 0) : position]
            for row in _rows(needs, start, end, width, gutter)
        ]
        best[end] = min(options, key=lambda option: option[0])
    rows = best[len(needs)][1]
    return BlockRows(rows, width, sum(row.depth + gutter for row in rows) - gutter, gutter)


def block_boxes(needs: Sequence[SpaceNeeded], arranged: BlockRows, height: float) -> list[Box]:
    """Each block's box, once the spare height is shared among those that can use it."""
    rows, gutter = arranged.rows, arranged.gutter
    growths = [row.depth * (max(needs[index].stretch for each in row.columns for index in each) - 1) for row in rows]
    depths = _share_out([row.depth for row in rows], growths, height - arranged.depth)
    fills = [any(needs[index].fills for column in row.columns for index in column) for row in rows]
    depths = _fill(depths, fills, height - gutter * (len(rows) - 1))
    gap = gutter + min((height - sum(depths) - gutter * (len(rows) - 1)) / len(rows), gutter)
    areas, top = [], 0.0
    for row, depth in zip(rows, depths, strict=True):
        x = 0.0
        for column, width in zip(row.columns, row.widths, strict=True):
            own = [needs[index].depth(width) for index in column]
            growths = [each * (needs[index].stretch - 1) for index, each in zip(column, own, strict=True)]
            y, room = top, depth - gutter * (len(own) - 1)
            for each in _fill(
                _share_out(own, growths, room - sum(own)), [needs[index].fills for index in column], room
            ):
                areas.append(Box(x, y, width, each))
                y += each + gutter
            x += width + gutter
        top += depth + gap
    return areas


def _fill(lengths: list[float], fills: list[bool], room: float) -> list[float]:
    spare = max(room - sum(lengths), 0) / max(sum(fills), 1)
    return [length + spare * fill for length, fill in zip(lengths, fills, strict=True)]


def _share_out(lengths: list[float], growths: list[float], spare: float) -> list[float]:
    share = min(max(spare, 0) / sum(growths), 1) if sum(growths) > SLACK else 0
    return [length + growth * share for length, growth in zip(lengths, growths, strict=True)]


def _rows(needs: Sequence[SpaceNeeded], start: int, end: int, width: float, gutter: float) -> Iterator[_Row]:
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
        room = width - gutter * (len(columns) - 1)
        if sum(least) > room + SLACK / 10:
            continue
        widths = _share_out(least, [max(b - a, 0) for a, b in zip(least, wanted, strict=True)], room - sum(least))
        widths = [each * max(room / sum(widths), 1) for each in widths]
        stacks = zip(columns, widths, strict=True)
        depth = max(sum(needs[index].depth(each) + gutter for index in column) for column, each in stacks) - gutter
        yield _Row(columns, widths, depth)
