"""The lines of a network: how they are written, where they run, and their labels and boxes."""

import math
from collections.abc import Sequence

from pydantic import Field

from generator.blocks.geometry import arrowhead, between, polyline
from generator.blocks.keys import BlockKeys, Line, Name
from generator.blocks.painter import TICK, BlockPainter
from generator.scene.geometry import Box, Point

_TAG = 4.4
_BOX_PITCH = TICK + 0.7
_ARROW = 2.4
_STEP = 0.4
"""How far apart the points of a line are."""
_BENDS = (0, *(side * bend for bend in range(4, 32, 2) for side in (1, -1)))
"""How far aside a line's middle may go, to pass a space or another line between the same two."""
ROOM_TO_BEND = 8.0


class NetworkLink(BlockKeys):
    source: Name = Field(alias="from", description='the space that it leaves, such as from = "Mill"')
    to: Name = Field(description='the space that it reaches, such as to = "Ford"')
    label: Line = Field("", description="the words on it, such as label = 2")
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    arrow: bool = Field(False, description="true if it leads one way only")
    dashed: bool = Field(False, description="true breaks the line")
    boxes: int = Field(0, ge=0, le=8, description="boxes to tick along it, such as boxes = 2")

    def length(self, painter: BlockPainter) -> float:
        """How much of it must show, to hold its label, boxes and arrow."""
        return sum(self._badges(painter)) + _ARROW * self.arrow + 2

    def label_width(self, painter: BlockPainter) -> float:
        return painter.tag_width(self.label, _TAG) if self.label else 0

    def draw_line(self, painter: BlockPainter, line: list[Point], ends: Sequence[Box]) -> None:
        colour = painter.theme.ink if painter.mono else painter.tint(painter.dark(self.colour), 0.2)
        weight = 0.45 if painter.mono else 1 if painter.bold else 0.7
        if self.arrow:
            tip = _outside(line, ends)[-1]
            line = [point for point in line[: line.index(tip)] if math.dist(point, tip) > _ARROW * 0.7] or line[:1]
            painter.path(arrowhead(line[-1], tip, _ARROW), colour)
        painter.path(polyline(line[::4] + line[-1:]), line=colour, weight=weight)
        if self.dashed:
            painter.dash(weight * 0.8, weight * 2.2)

    def draw_badges(self, painter: BlockPainter, line: list[Point], areas: Sequence[Box], whole: Box) -> None:
        """Its label and its boxes, along the middle of what shows between the `areas` of spaces and their words."""
        shown, lengths = _outside(line, areas), self._badges(painter)
        step = math.dist(*line[len(line) // 2 - 1 : len(line) // 2 + 1])
        along = ((len(shown) - 1) * step - _ARROW * self.arrow - sum(lengths)) / 2
        centres = []
        for length in lengths:
            centres.append(shown[min(max(round((along + length / 2) / step), 0), len(shown) - 1)])
            along += length
        boxes = [Box.centred(*centre, TICK) for centre in centres[bool(self.label) :]]
        if self.label:
            nearest = sorted(shown, key=lambda point: math.dist(point, centres[0]))
            tag = _clearest_tag(nearest, self.label_width(painter), [*areas, *boxes], whole)
            painter.tag(self.label, tag, self.colour)
        for box in boxes:
            painter.space(box, "circle", self.colour)

    def _badges(self, painter: BlockPainter) -> list[float]:
        return [self.label_width(painter) + 0.6] * bool(self.label) + [_BOX_PITCH] * self.boxes


def parse_links(entry: str | NetworkLink) -> list[NetworkLink]:
    """Reads a chain such as "Mill - Ford > Quay". Empty if it is not names with a sign between each two."""
    if isinstance(entry, NetworkLink):
        return [entry]
    words = entry.split()
    if len(words) % 2 == 0 or set(words[1::2]) - {"-", ">"}:
        return []
    steps = zip(words[::2], words[1::2], words[2::2], strict=False)
    return [NetworkLink.of(source=start, to=end, arrow=sign == ">") for start, sign, end in steps]


def route_line(start: Point, end: Point, obstacles: Sequence[Box], bounds: Box, taken: set[int]) -> list[Point]:
    """The straightest line that passes every obstacle, or else the one that touches least. Its bend joins `taken`."""
    length, best = math.dist(start, end), (math.inf, 0, [start, end])
    near = Box.holding(Box(*start, 0, 0), Box(*end, 0, 0)).inset(-max(_BENDS) - 1)
    close = [area.inset(-0.5) for area in obstacles if near.inset(-area.width, -area.height).has_point(area.centre)]
    for bend in [bend for bend in _BENDS if bend not in taken] or _BENDS:
        (x, y), aside, steps = between(start, end), 2 * bend / length, math.ceil(length / _STEP)
        control = x - (end[1] - start[1]) * aside, y + (end[0] - start[0]) * aside
        shares = (step / steps for step in range(steps + 1))
        line = [between(between(start, control, share), between(control, end, share), share) for share in shares]
        touched = sum(any(area.has_point(point) for area in close) for point in line[::3])
        inside = not bend or all(map(bounds.inset(TICK / 2).has_point, line[steps // 4 : -steps // 4]))
        if inside and touched < best[0]:
            best = touched, bend, line
        if not best[0]:
            break
    taken.add(best[1])
    return best[2]


def _clearest_tag(centres: Sequence[Point], width: float, areas: Sequence[Box], whole: Box) -> Box:
    """A label's box within the `whole` block, at the first of `centres` where it covers least of the `areas`."""
    tags = (Box(max(min(x - width / 2, whole.right - width), whole.x), y - _TAG / 2, width, _TAG) for x, y in centres)
    return min(tags, key=lambda tag: sum(part.width * part.height for part in map(tag.intersection, areas) if part))


def _outside(line: list[Point], areas: Sequence[Box]) -> list[Point]:
    return [point for point in line if not any(area.inset(-0.2).has_point(point) for area in areas)] or line[1:]
