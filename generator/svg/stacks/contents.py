"""How much room each kind of child needs in a stack."""

from typing import NamedTuple

from generator.svg.scope import BlockSlot
from generator.svg.stacks.flexbox import TOLERANCE, SizeRange, largest_scale
from generator.svg.text.measured import MeasuredText


class FreeContent:
    """A rectangle, or anything else that can be drawn at any size."""

    min_scale = 1.0

    def widths(self, scale: float) -> SizeRange:
        return SizeRange(0, 0)

    def heights(self, width: float, scale: float) -> SizeRange:
        return SizeRange(0, 0)


FREE = FreeContent()


class PictureContent(NamedTuple):
    """A picture with no stated height, which takes that of its shape. One that `gives_way` can do with less."""

    width: float
    aspect: float
    gives_way: bool
    min_scale: float = 1

    def widths(self, scale: float) -> SizeRange:
        return SizeRange(0, self.width)

    def heights(self, width: float, scale: float) -> SizeRange:
        return SizeRange(0 if self.gives_way else width / self.aspect, width / self.aspect)


class SlotContent(NamedTuple):
    slot: BlockSlot
    unit: float
    """Millimetres to the user unit."""
    min_scale: float = 1

    def widths(self, scale: float) -> SizeRange:
        return SizeRange(self.slot.least / self.unit, max(self.slot.least, self.slot.wanted) / self.unit)

    def heights(self, width: float, scale: float) -> SizeRange:
        depth = self.slot.depth(max(width * self.unit, self.slot.least)) / self.unit
        return SizeRange(depth, depth)


class TextContent:
    """A text shrinks with its stack as far as its own floor, and further by itself if its own box is too small."""

    def __init__(self, text: MeasuredText, *, wraps: bool) -> None:
        self.text, self.min_scale, self.wraps = text, text.min_scale, wraps
        least, self._natural = text.widths()
        self._least = least if wraps else self._natural
        self._heights: dict[tuple[float, float], float] = {}

    def widths(self, scale: float) -> SizeRange:
        scale = max(scale, self.min_scale)
        return SizeRange(self._least * scale, self._natural * scale)

    def heights(self, width: float, scale: float) -> SizeRange:
        height = self._height(width, self._scale_for_width(width, scale))
        return SizeRange(height, height)

    def scale_in(self, width: float, height: float, scale: float) -> float:
        def fits(scale: float) -> bool:
            return self._height(width, max(scale, self.min_scale)) <= height + TOLERANCE

        scale = self._scale_for_width(width, scale)
        return scale if fits(scale) else max(largest_scale(fits, self.min_scale, scale), self.min_scale)

    def _scale_for_width(self, width: float, scale: float) -> float:
        if self._least * scale > width + TOLERANCE:
            scale = width / self._least
        return max(scale, self.min_scale)

    def room_for_lines(self, width: float, scale: float) -> float:
        """`width`, or a hair more where rounding would otherwise break a line that just fits."""
        return width + TOLERANCE if width < self._natural * scale + TOLERANCE else width

    def _height(self, width: float, scale: float) -> float:
        key = min(self.room_for_lines(width, scale), self._natural * scale + TOLERANCE), scale
        if (height := self._heights.get(key)) is None:
            height = self._heights[key] = self.text.height(*key)
        return height
