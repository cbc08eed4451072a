"""Measures and draws a block together with its heading, at any scale."""

from collections.abc import Callable
from functools import cache

from generator.blocks.block import Block
from generator.blocks.layout import Need
from generator.blocks.painter import SLACK, Area, BlockPainter, polyline

_TITLE = 3.5
_BELOW = 1.2
_MOST_SCALE = 1.6
"""Beyond this, type looks like a poster's, so only the spaces go on growing."""


class Titled:
    def __init__(self, block: Block, painter: BlockPainter) -> None:
        self._block = block
        self._pen = painter
        least, wanted = map(max, block.widths(painter), painter.widths([block.title], _TITLE, "title"))
        self._body = cache(lambda width: block.depth(painter, width))
        self.need = Need(
            least, wanted, lambda width: self._head(width) + self._body(width), block.stretch, block.beside
        )

    def shortfall(self, width: float, height: float) -> tuple[float, float]:
        """How much wider and taller that box would have to be."""
        return max(self.need.least - width, 0), max(self.need.depth(max(width, self.need.least)) - height, 0)

    def to_svg(self, area: Area, scale: float, *, centred: bool) -> str:
        """SVG within `area`, with type and lines `scale` times their least."""
        painter, title = self._pen, self._block.title
        width, height = max(area.width / scale, self.need.least), area.height / scale
        head, least = self._head(width), self._body(width)
        body = max(min(height - head, least * self._block.stretch), least)
        top = area.y + (height - head - body) / 2 * scale * (centred and not title)
        if title:
            painter.text(title, Area(0, 0, width, head - _BELOW), _TITLE, "title", "start", painter.dark())
            start, y = painter.width(title, _TITLE, "title") + 1.8, (head - _BELOW) / 2 + 0.2
            if start + 4 < width:
                painter.path(polyline([(start, y), (width - 0.9, y)]), line=painter.tint(painter.dark(), 0.45))
                painter.path(
                    polyline([(width - 1.6, y), (width - 0.8, y - 0.8), (width, y), (width - 0.8, y + 0.8)]),
                    painter.dark(),
                )
        heading = painter.take_svg(area.x, top, scale) if title else ""
        self._block.draw(painter, width, body)
        return heading + painter.take_svg(area.x, top + head * scale, scale)

    def _head(self, width: float) -> float:
        return self._pen.depth(self._block.title, width, _TITLE, "title") + _BELOW if self._block.title else 0


def largest_scale(fits: Callable[[float], bool]) -> float:
    """The most that blocks can grow, given that they fit as they are."""
    low, high = 1.0, _MOST_SCALE
    if fits(high):
        return high
    while high - low > 0.02 + SLACK:
        middle = (low + high) / 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
