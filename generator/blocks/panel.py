"""Several blocks laid out as one: all that a sheet holds, or those in one titled frame."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from generator.blocks.geometry import polyline
from generator.blocks.layout import SpaceNeeded, arrange, block_boxes, row_widths
from generator.blocks.painter import WHITE, BlockPainter
from generator.scene.geometry import Box

_TITLE = 3.6
_TITLE_ON_ONE_LINE = 60.0
_PADDING = 1.8
_GUTTER = 2.0


class Scalable(Protocol):
    """A block with its heading, a panel, or an arrangement of either."""

    def need(self, scale: float) -> SpaceNeeded:
        """In units of `scale` millimetres."""

    def to_svg(self, area: Box, scale: float, *, centred: bool) -> str: ...


class Arrangement:
    def __init__(self, parts: Sequence[Scalable], gutter: float) -> None:
        self._parts = parts
        self._gutter = gutter
        self._needs = cache(lambda scale: [part.need(scale) for part in parts])
        self._flow = cache(lambda scale, width: arrange(self._needs(scale), width, gutter))

    def need(self, scale: float) -> SpaceNeeded:
        needs = self._needs(scale)
        least, wanted = row_widths(needs, self._gutter)
        stretch = max(need.stretch for need in needs)
        return SpaceNeeded(least, wanted, lambda width: self._flow(scale, width).depth, stretch)

    def to_svg(self, area: Box, scale: float, *, centred: bool) -> str:
        boxes = block_boxes(self._needs(scale), self._flow(scale, area.width / scale), area.height / scale)
        top = area.y + (area.height - max(box.bottom for box in boxes) * scale) / 2 * centred
        placed = (
            Box(area.x + box.x * scale, top + box.y * scale, box.width * scale, box.height * scale) for box in boxes
        )
        return "".join(part.to_svg(box, scale, centred=False) for part, box in zip(self._parts, placed, strict=True))


class BlockPanel:
    """Its frame fills whatever box it is given, so that panels side by side are of one height."""

    def __init__(self, title: str, parts: Sequence[Scalable], painter: BlockPainter, beside: bool | None) -> None:
        self._title = title
        self._inside = Arrangement(parts, _GUTTER)
        self._painter = painter
        self._beside = beside

    def need(self, scale: float) -> SpaceNeeded:
        inside, (least, wanted) = self._inside.need(scale), self._painter.widths([self._title], _TITLE, "title")
        if not self._painter.narrow:
            least = max(least, min(wanted, _TITLE_ON_ONE_LINE))

        def depth(width: float) -> float:
            return self._head(width) + inside.depth(width - 2 * _PADDING) + 2 * _PADDING

        least, wanted = max(inside.least, least + 2) + 2 * _PADDING, max(inside.wanted, wanted + 2) + 2 * _PADDING
        return SpaceNeeded(least, wanted, depth, inside.stretch, self._beside, fills=True)

    def to_svg(self, area: Box, scale: float, *, centred: bool) -> str:
        whole = Box(0, 0, area.width / scale, area.height / scale)
        head = self._head(whole.width)
        self._draw_frame(whole, head)
        inside = area._replace(y=area.y + head * scale, height=area.height - head * scale).inset(_PADDING * scale)
        return self._painter.take_svg(area.x, area.y, scale) + self._inside.to_svg(inside, scale, centred=True)

    def _draw_frame(self, whole: Box, head: float) -> None:
        painter, title = self._painter, self._title
        fill, ink = painter.solid()
        words = whole._replace(height=head).inset(_PADDING + 1, 0)
        length = min(painter.width(title, _TITLE, "title"), words.width)
        if painter.bold:
            painter.box(whole, fill, radius=2.6)
            body = Box(0.6, max(head, 0.6), whole.width - 1.2, whole.height - max(head, 0.6) - 0.6)
            painter.box(body, painter.background(), radius=2)
            painter.text(title, words._replace(y=0.2), _TITLE, "title", "start", ink)
        elif painter.mono:
            painter.box(whole.inset(0.25), WHITE, fill, 0.5)
            if title:
                end = words.x + length + 1
                slope = min(head * 0.5, whole.width - end - 0.3)
                painter.path(polyline([(0, 0), (end + slope, 0), (end, head), (0, head)]) + "Z", fill)
                painter.text(title, Box(_PADDING, 0.2, length, head), _TITLE, "title", "start", ink)
        else:
            frame = Box(0, head / 2, whole.width, whole.height - head / 2)
            painter.box(frame.inset(0.2), painter.background(), fill, 0.35, 1.6)
            painter.box(frame.inset(0.8), line=painter.tint(share=0.55), weight=0.15, radius=1.1)
            if title:
                plate = Box.centred(*words.centre, min(length + 6, whole.width), head)
                point = 2 / plate.width
                corners = plate.points((0, 0.5), (point, 0), (1 - point, 0), (1, 0.5), (1 - point, 1), (point, 1))
                painter.path(polyline(corners) + "Z", fill)
                painter.text(title, words._replace(y=0.15), _TITLE, "title", colour=ink)

    def _head(self, width: float) -> float:
        return self._painter.depth(self._title, width - 2 * _PADDING - 2, _TITLE, "title") + 1 if self._title else 0
