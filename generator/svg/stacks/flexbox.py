"""The geometry of stacks. It knows sizes, and nothing of SVG.

It follows CSS flexbox, with `box-sizing: border-box`, for as long as everything fits. In a stack that is too full, what
can grow gives way first, then texts wrap, and then they shrink. `scale` is always the share of their size that is left.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from generator.scene import Box

TOLERANCE = 1e-6
_STEPS = 100
"""Texts shrink by whole hundredths."""


class SizeRange(NamedTuple):
    """Along one axis: the least that will do, and what it takes when there is room."""

    least: float
    natural: float


class StackContent(Protocol):
    @property
    def min_scale(self) -> float:
        """The scale below which nothing in it shrinks any further."""

    def widths(self, scale: float) -> SizeRange: ...

    def heights(self, width: float, scale: float) -> SizeRange: ...


class StatedSize(NamedTuple):
    """A child's stated size along one axis, and its bounds."""

    stated: float | None = None
    least: float = 0
    most: float = math.inf

    def bounded(self, length: float) -> float:
        return max(self.least, min(length, self.most))

    def need(self, content: SizeRange, *, gives_way: bool) -> SizeRange:
        if self is UNBOUNDED:
            return content
        if self.stated is None:
            return SizeRange(self.bounded(content.least), self.bounded(content.natural))
        natural = self.bounded(self.stated)
        return SizeRange(min(self.bounded(content.least), natural) if gives_way else natural, natural)


UNBOUNDED = StatedSize()


class FlexItem(NamedTuple):
    content: StackContent
    width: StatedSize = UNBOUNDED
    height: StatedSize = UNBOUNDED
    grow: float = 0
    align: str | None = None
    """Overrides the stack's."""


class Padding(NamedTuple):
    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


class StackArrangement(NamedTuple):
    """A box for each item, from the stack's top left; and by how much they are too wide and too tall for it."""

    boxes: list[Box]
    scale: float
    too_wide: float
    too_tall: float


class _Flexible(NamedTuple):
    """An item along the stack. `base` is its size before any bounds, from which CSS grows and shrinks it."""

    base: float
    need: SizeRange
    item: FlexItem
    extent: StatedSize
    padding: float


class StackRules(NamedTuple):
    row: bool
    gap: float = 0
    line_gap: float = 0
    padding: Padding = Padding()
    wrap: str = "nowrap"
    justify: str = "start"
    align: str = "stretch"


class Stack:
    """It keeps its measurements, since arranging it and each stack around it asks for the same ones again."""

    def __init__(self, rules: StackRules, items: Sequence[FlexItem], max_height: float = math.inf) -> None:
        """`max_height` is where a column wraps while it is being measured."""
        self.row, self.gap, self.line_gap, self.padding, self.wrap, self.justify, self.align = rules
        self.items, self.max_height = items, max_height
        self.min_scale = min([item.content.min_scale for item in items], default=1)
        self._widths: dict[float, SizeRange] = {}
        self._heights: dict[tuple[float, float], SizeRange] = {}
        self._rows: dict[tuple[float, float], tuple[list[float], list[range], list[SizeRange]]] = {}
        self._columns: dict[tuple[float, float], tuple[list[float], list[_Flexible]]] = {}

    def widths(self, scale: float) -> SizeRange:
        if not (need := self._widths.get(scale)):
            need = self._widths[scale] = self._measure_widths(scale)
        return need

    def heights(self, width: float, scale: float) -> SizeRange:
        if not (need := self._heights.get((width, scale))):
            need = self._heights[width, scale] = self._measure_heights(width, scale)
        return need

    def _measure_widths(self, scale: float) -> SizeRange:
        needs = [self._width(item, scale) for item in self.items]
        least, natural = [need.least for need in needs], [need.natural for need in needs]
        sides = self.padding.left + self.padding.right
        if self.row:
            narrowest = _total(least, self.gap) if self.wrap == "nowrap" else max(least, default=0)
            return SizeRange(narrowest + sides, _total(natural, self.gap) + sides)
        if self.wrap == "nowrap":
            return SizeRange(max(least, default=0) + sides, max(natural, default=0) + sides)
        lines = self._lines(self._down(natural, scale), self.max_height - self.padding.top - self.padding.bottom)
        return SizeRange(*(_total(_largest(each, lines), self.line_gap) + sides for each in (least, natural)))

    def _measure_heights(self, width: float, scale: float) -> SizeRange:
        ends = self.padding.top + self.padding.bottom
        room = width - self.padding.left - self.padding.right
        if self.row:
            _, lines, needs = self._across(room, self._scale_for_width(width, scale))
            least = _total(_largest([need.least for need in needs], lines), self.line_gap)
            return SizeRange(
                least + ends, _total(_largest([need.natural for need in needs], lines), self.line_gap) + ends
            )
        _, flexibles = self._column(room, scale)
        if self.wrap == "nowrap":
            least = _total([each.need.least for each in flexibles], self.gap)
            return SizeRange(least + ends, _total([each.need.natural for each in flexibles], self.gap) + ends)
        lines = self._lines(flexibles, self.max_height - ends)
        least = max(_total([flexibles[index].need.least for index in line], self.gap) for line in lines)
        natural = max(_total([flexibles[index].need.natural for index in line], self.gap) for line in lines)
        return SizeRange(least + ends, natural + ends)

    def arrange(self, width: float, height: float, scale: float = 1) -> StackArrangement:
        """At the largest scale that fits, up to `scale`. If none does, at the smallest."""
        arrange = self._arrange_row if self.row else self._arrange_column
        scale = self._scale_for_width(width, scale) if self.row else scale
        tried: dict[float, StackArrangement] = {}

        def fits(scale: float) -> bool:
            result = tried[scale] = arrange(width, height, scale)
            # A column that wraps overflows sideways. In any other, smaller text makes nothing narrower that must be.
            return not result.too_tall and not (result.too_wide and not self.row and self.wrap != "nowrap")

        if fits(scale):
            return tried[scale]
        return tried[largest_scale(fits, self.min_scale, scale)]

    def _scale_for_width(self, width: float, scale: float) -> float:
        def fits(scale: float) -> bool:
            return self.widths(scale).least <= width + TOLERANCE

        return scale if fits(scale) else largest_scale(fits, self.min_scale, scale)

    def _width(self, item: FlexItem, scale: float) -> SizeRange:
        return item.width.need(item.content.widths(scale), gives_way=self.row and item.grow > 0)

    def _stretches(self, item: FlexItem, extent: StatedSize) -> bool:
        return extent.stated is None and (item.align or self.align) == "stretch"

    def _lines(self, flexibles: list[_Flexible], room: float) -> list[range]:
        if self.wrap == "nowrap":
            return [range(len(flexibles))]
        starts, used = [0], -self.gap
        for index, flexible in enumerate(flexibles):
            used += self.gap + flexible.need.natural
            if used > room + TOLERANCE and index > starts[-1]:
                starts.append(index)
                used = flexible.need.natural
        return list(map(range, starts, [*starts[1:], len(flexibles)]))

    def _across(self, room: float, scale: float) -> tuple[list[float], list[range], list[SizeRange]]:
        """In a row: each item's width, the lines, and the height that each item needs."""
        if known := self._rows.get((room, scale)):
            return known
        flexibles = [_flexible(item, item.width, item.content.widths(scale), row=True) for item in self.items]
        lines = self._lines(flexibles, room)
        widths = [size for line in lines for size in _flexed(flexibles[line.start : line.stop], room, self.gap)]
        needs = [
            item.height.need(item.content.heights(width, scale), gives_way=False)
            for item, width in zip(self.items, widths, strict=True)
        ]
        self._rows[room, scale] = widths, lines, needs
        return widths, lines, needs

    def _column(self, room: float, scale: float) -> tuple[list[float], list[_Flexible]]:
        """In a column: each item's width, and what it needs down the column at that width."""
        if not (known := self._columns.get((room, scale))):
            widths = self._column_widths(room, scale)
            known = self._columns[room, scale] = widths, self._down(widths, scale)
        return known

    def _column_widths(self, room: float, scale: float) -> list[float]:
        """A text or a stack that is too wide is given what there is, and shrinks by itself."""
        widths = []
        for item in self.items:
            if item.width.stated is not None:
                widths.append(item.width.bounded(item.width.stated))
            elif self.wrap == "nowrap" and self._stretches(item, item.width):
                widths.append(item.width.bounded(room))
            else:
                widths.append(item.width.bounded(min(item.content.widths(scale).natural, room)))
        return widths

    def _down(self, widths: list[float], scale: float) -> list[_Flexible]:
        return [
            _flexible(item, item.height, item.content.heights(width, scale), row=False)
            for item, width in zip(self.items, widths, strict=True)
        ]

    def _arrange_row(self, width: float, height: float, scale: float) -> StackArrangement:
        top, right, bottom, left = self.padding
        along, across = width - left - right, height - top - bottom
        widths, lines, needs = self._across(along, scale)
        spans, too_wide, too_tall = self._place(widths, needs, lines, along, across)
        return StackArrangement([Box(left + x, top + y, w, h) for x, y, w, h in spans], scale, too_wide, too_tall)

    def _arrange_column(self, width: float, height: float, scale: float) -> StackArrangement:
        top, right, bottom, left = self.padding
        along, across = height - top - bottom, width - left - right
        widths, flexibles = self._column(across, scale)
        lines = self._lines(flexibles, along)
        heights = [size for line in lines for size in _flexed(flexibles[line.start : line.stop], along, self.gap)]
        spans, too_tall, too_wide = self._place(
            heights, [SizeRange(each, each) for each in widths], lines, along, across
        )
        return StackArrangement([Box(left + x, top + y, w, h) for y, x, h, w in spans], scale, too_wide, too_tall)

    def _place(
        self, lengths: list[float], breadths: list[SizeRange], lines: list[range], along: float, across: float
    ) -> tuple[list[tuple[float, float, float, float]], float, float]:
        """Each item's start and size, along the stack and across it; and the excess in each of those directions."""
        least = _largest([need.least for need in breadths], lines)
        natural = _largest([need.natural for need in breadths], lines)
        excess_along, excess_across = 0.0, _total(least, self.line_gap) - across
        spare, slack = across - _total(natural, self.line_gap), sum(natural) - sum(least)
        spans = []
        edge = 0.0
        for line, low, high in zip(lines, least, natural, strict=True):
            share = 1 / len(lines) if spare >= 0 else (high - low) / (slack or 1)
            breadth = max(low, high + spare * share)
            free = along - _total(lengths[line.start : line.stop], self.gap)
            excess_along = max(excess_along, -free)
            start, between = _justified(self.justify, max(free, 0), len(line))
            for index in line:
                item = self.items[index]
                extent = item.height if self.row else item.width
                own = extent.bounded(breadth) if self._stretches(item, extent) else min(breadths[index][1], breadth)
                offset = edge + (breadth - own) * _ALIGNED[item.align or self.align]
                spans.append(
                    (start, across - offset - own if self.wrap == "wrap-reverse" else offset, lengths[index], own)
                )
                start += lengths[index] + self.gap + between
            edge += breadth + self.line_gap
        return spans, excess_along * (excess_along > TOLERANCE), excess_across * (excess_across > TOLERANCE)


_ALIGNED = {"stretch": 0, "start": 0, "center": 0.5, "end": 1}


def largest_scale(fits: Callable[[float], bool], floor: float, too_large: float) -> float:
    """The largest step below `too_large` that fits, or else the step at `floor`. It has been passed to `fits`."""
    high = math.ceil(too_large * _STEPS - TOLERANCE)
    low = math.floor(floor * _STEPS)
    if low >= high:
        return too_large
    if not fits(low / _STEPS):
        return low / _STEPS
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle / _STEPS) else (low, middle)
    return low / _STEPS


def _total(lengths: list[float], gap: float) -> float:
    return sum(lengths) + gap * (len(lengths) - 1) if lengths else 0


def _largest(lengths: list[float], lines: list[range]) -> list[float]:
    return [max(lengths[line.start : line.stop], default=0) for line in lines]


def _flexible(item: FlexItem, extent: StatedSize, content: SizeRange, *, row: bool) -> _Flexible:
    padding = 0.0
    if isinstance(item.content, Stack):
        top, right, bottom, left = item.content.padding
        padding = left + right if row else top + bottom
    base = content.natural if extent.stated is None else extent.stated
    return _Flexible(base, extent.need(content, gives_way=item.grow > 0), item, extent, padding)


def _flexed(line: list[_Flexible], room: float, gap: float) -> list[float]:
    """The size of each item of one line, along it."""
    sizes = [each.need.natural for each in line]
    room -= gap * (len(line) - 1)
    growing = [index for index, each in enumerate(line) if each.item.grow]
    if sum(sizes) <= room + TOLERANCE:
        if growing:
            _share(line, sizes, {index: line[index].item.grow for index in growing}, room, shrinking=False)
        return sizes
    for indices in (growing, [index for index, each in enumerate(line) if not each.item.grow]):
        if sum(sizes) > room + TOLERANCE:
            weights = {index: max(line[index].base - line[index].padding, TOLERANCE) for index in indices}
            _share(line, sizes, weights, room, shrinking=True)
    return sizes


def _share(
    line: list[_Flexible], sizes: list[float], weights: dict[int, float], room: float, *, shrinking: bool
) -> None:
    """CSS's "resolving flexible lengths": changes the `sizes` of the items with `weights`, until all fill `room`."""
    # An item whose bounds already push it the way that the rest are going stays there.
    weights = {
        index: weight
        for index, weight in weights.items()
        if (line[index].base >= sizes[index] if shrinking else line[index].base <= sizes[index])
    }
    first_free = None
    while weights:
        free = room - sum([line[index].base if index in weights else size for index, size in enumerate(sizes)])
        total = sum(weights.values())
        first_free = free if first_free is None else first_free
        if total < 1 and not shrinking:
            free = min(free, first_free * total, key=abs)
        violations = {}
        for index, weight in weights.items():
            wanted = line[index].base + free * weight / total
            sizes[index] = max(line[index].need.least, min(wanted, line[index].extent.most))
            violations[index] = sizes[index] - wanted
        violation = sum(violations.values())
        if abs(violation) < TOLERANCE / 10:
            return
        weights = {index: weight for index, weight in weights.items() if violations[index] * violation <= 0}


def _justified(justify: str, free: float, count: int) -> tuple[float, float]:
    """The spare room before the first item, and between one and the next."""
    if justify == "space-between":
        return 0, free / max(count - 1, 1)
    if justify == "space-around":
        return free / max(count, 1) / 2, free / max(count, 1)
    if justify == "space-evenly":
        return free / (count + 1), free / (count + 1)
    return free * _ALIGNED[justify], 0
