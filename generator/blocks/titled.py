"""Measures and draws a block together with its heading, at any scale."""

from functools import cache

from generator.blocks.block import Block
from generator.blocks.geometry import polyline
from generator.blocks.layout import SpaceNeeded
from generator.blocks.painter import BlockPainter
from generator.scene.geometry import Box

_TITLE = 3.5
_BELOW = 1.2


class TitledBlock:
    """A block of a stated size keeps that size at every scale, and only its heading grows."""

    def __init__(self, block: Block, painter: BlockPainter) -> None:
        self._block = block
        self._painter = painter
        self._widths = block.widths(painter)
        self._depth = cache(lambda width: block.depth(painter, width))

    def need(self, scale: float) -> SpaceNeeded:
        """In units of `scale` millimetres."""
        block, shrink = self._block, self._shrink(scale)
        title = self._painter.widths([block.title], _TITLE, "title")
        least, wanted = (max(own / shrink, words) for own, words in zip(self._widths, title, strict=True))
        return SpaceNeeded(
            least, wanted, lambda width: self._head(width) + self._body(width, scale), block.growth(), block.beside
        )

    def to_svg(self, area: Box, scale: float, *, centred: bool) -> str:
        """SVG within `area`, with type and lines `scale` times their least."""
        painter, title, shrink = self._painter, self._block.title, self._shrink(scale)
        width, height = max(area.width / scale, self.need(scale).least), area.height / scale
        head, least = self._head(width), self._body(width, scale)
        body = max(min(height - head, least * self._block.growth()), least)
        top = area.y + (height - head - body) / 2 * scale * (centred and not title)
        heading = ""
        if title:
            self._draw_title(Box(0, 0, width, head - _BELOW))
            heading = painter.take_svg(area.x, top, scale)
        self._block.draw(painter, max(width * shrink, self._widths[0]), body * shrink)
        return heading + painter.take_svg(area.x, top + head * scale, scale / shrink)

    def _draw_title(self, area: Box) -> None:
        painter, title, end = self._painter, self._block.title, area.width
        painter.text(title, area, _TITLE, "title", "start", painter.dark())
        start, y = painter.width(title, _TITLE, "title") + 1.8, area.height / 2 + 0.2
        if start + 4 >= end:
            return
        if painter.bold:
            painter.path(polyline([(start, y), (end - 0.5, y)]), line=painter.colour, weight=0.8)
            painter.dash(0.01, 1.6)
        elif painter.mono:
            painter.path(polyline([(start, y), (end - 0.2, y)]), line=painter.dark(), weight=0.2)
        else:
            painter.path(polyline([(start, y), (end - 0.9, y)]), line=painter.tint(painter.dark(), 0.45))
            painter.path(
                polyline([(end - 1.6, y), (end - 0.8, y - 0.8), (end, y), (end - 0.8, y + 0.8)]), painter.dark()
            )

    def _shrink(self, scale: float) -> float:
        return scale if self._block.has_stated_size() else 1

    def _body(self, width: float, scale: float) -> float:
        shrink = self._shrink(scale)
        return self._depth(max(width * shrink, self._widths[0])) / shrink

    def _head(self, width: float) -> float:
        return self._painter.depth(self._block.title, width, _TITLE, "title") + _BELOW if self._block.title else 0
