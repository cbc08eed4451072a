"""A block and its pen in, the block under its heading out, measured and drawn at any scale."""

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
    def __init__(self, block: Block, pen: BlockPainter) -> None:
        self._block = block
        self._pen = pen
        least, wanted = map(max, block.widths(pen), pen.widths([block.title], _TITLE, "title"))
        self._body = cache(lambda width: block.depth(pen, width))
        self.need = Need(
            least, wanted, lambda width: self._head(width) + self._body(width), block.stretch, block.beside
        )

    def shortfall(self, width: float, height: float) -> tuple[float, float]:
        """How much wider and taller that box would have to be."""
        return max(self.need.least - width, 0), max(self.need.depth(max(width, self.need.least)) - height, 0)

    def drawn(self, area: Area, scale: float, *, centred: bool) -> str:
        """SVG within `area`, with type and lines `scale` times their least."""
        pen, title = self._pen, self._block.title
        width, height = max(area.width / scale, self.need.least), area.height / scale
        head, least = self._head(width), self._body(width)
        body = max(min(height - head, least * self._block.stretch), least)
        top = area.y + (height - head - body) / 2 * scale * (centred and not title)
        if title:
            pen.text(title, Area(0, 0, width, head - _BELOW), _TITLE, "title", "start", pen.deep())
            start, y = pen.width(title, _TITLE, "title") + 1.8, (head - _BELOW) / 2 + 0.2
            if start + 4 < width:
                pen.path(polyline([(start, y), (width - 0.9, y)]), line=pen.tint(pen.deep(), 0.45))
                pen.path(
                    polyline([(width - 1.6, y), (width - 0.8, y - 0.8), (width, y), (width - 0.8, y + 0.8)]), pen.deep()
                )
        heading = pen.lift(area.x, top, scale) if title else ""
        self._block.draw(pen, width, body)
        return heading + pen.lift(area.x, top + head * scale, scale)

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
