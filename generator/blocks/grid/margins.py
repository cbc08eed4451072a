"""What a grid has on its edges and around it: fences, exits, marks, headings and rewards."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from generator.blocks.geometry import arrowhead, between, polyline
from generator.blocks.grid.keys import GridEdge, GridKeys
from generator.blocks.painter import SMALL, TICK, WHITE, BlockPainter
from generator.scene.geometry import Box, Point

_TAG = 4.6
_EXIT = 0.42


class GridExtra(NamedTuple):
    """One thing to draw. Its lengths are in widths of a cell, so that it grows with the grid."""

    kind: Literal["fence", "exit", "mark", "box", "coordinate", "heading", "reward"]
    area: Box
    label: str = ""
    line: tuple[Point, ...] = ()
    edge: GridEdge | None = None


def grid_extras(grid: GridKeys, painter: BlockPainter, side: float) -> list[GridExtra]:
    """For cells that are at least `side` millimetres wide."""
    on_edges = [extra for edge in grid.edges for extra in _on_edges(grid, edge, painter, side)]
    inner = Box.holding(Box(0, 0, *grid.lattice().extent), *(extra.area for extra in on_edges))
    return [*_around(grid, painter, side, inner), *on_edges]


def _on_edges(grid: GridKeys, edge: GridEdge, painter: BlockPainter, side: float) -> Iterator[GridExtra]:
    lattice, tag = grid.lattice(), max(_TAG / side, 0.36)
    width = painter.tag_width(edge.label, tag * side) / side
    for cell in edge.cells_among(grid.characters()):
        ends = lattice.ends(cell, edge.side)
        middle = between(*ends)
        if edge.kind == "fence":
            yield GridExtra("fence", Box.holding(*(Box.centred(*end, 0.17) for end in ends)), "", ends, edge)
        elif edge.kind == "box":
            yield GridExtra("box", Box.centred(*middle, TICK / side), edge=edge)
        elif edge.kind == "mark":
            yield GridExtra(
                "mark", Box.centred(*middle, *((width, tag) if edge.label else (0.3, 0.3))), edge.label, (), edge
            )
        else:
            tip = between(lattice.centre(cell), middle, 1 + 2 * _EXIT)
            yield GridExtra("exit", Box.centred(*between(middle, tip), _EXIT), "", (middle, tip), edge)
            if edge.label:
                reach = width if abs(tip[0] - middle[0]) > abs(tip[1] - middle[1]) else tag
                beyond = between(middle, tip, 1 + reach / 2 / _EXIT)
                yield GridExtra("mark", Box.centred(*beyond, width, tag), edge.label, (), edge)


def _around(grid: GridKeys, painter: BlockPainter, side: float, inner: Box) -> Iterator[GridExtra]:
    lattice, tag, gap = grid.lattice(), max(_TAG / side, 0.55), 0.7 / side
    rows = [lattice.centre((row, 0))[1] for row in range(lattice.rows)]
    columns = [lattice.centre((0, column))[0] for column in range(lattice.columns)]
    pitch = math.sqrt(3) / 2 if grid.shape != "square" else 1
    letters = [_column_letters(index) for index in range(lattice.columns)] * grid.coordinates
    numbers = [str(index + 1) for index in range(lattice.rows)] * grid.coordinates
    height = max(_TAG / side, 0.62) if grid.column_labels else 3.2 / side
    for x, label in zip(columns, grid.column_labels or letters, strict=False):
        area = Box.centred(x, inner.y - gap - height / 2, pitch - gap, height)
        yield GridExtra("heading" if grid.column_labels else "coordinate", area, label)
    labels = grid.row_labels or numbers
    width = (painter.widths(labels, SMALL, "bold")[1] + (2 if grid.row_labels else 0.6)) / side
    width = max(width, height) if grid.row_labels else width
    for y, label in zip(rows, labels, strict=False):
        area = Box.centred(inner.x - gap - width / 2, y, width, pitch - gap)
        yield GridExtra("heading" if grid.row_labels else "coordinate", area, label)
    reach, tag = 2.2 / side, min(tag, pitch - gap)
    width = max((painter.tag_width(label, tag * side) for label in grid.row_rewards), default=0) / side
    for y, label in zip(rows, grid.row_rewards, strict=False):
        start = inner.right + 0.4 / side
        area = Box(start + reach, y - tag / 2, width, tag)
        yield GridExtra("reward", area, label, ((start, y), (area.x, y)))
    for x, label in zip(columns, grid.column_rewards, strict=False):
        start, width = inner.bottom + 0.4 / side, min(painter.tag_width(label, tag * side) / side, pitch - gap)
        area = Box(x - width / 2, start + reach, width, tag)
        yield GridExtra("reward", area, label, ((x, start), (x, area.y)))


def least_cell_for_extras(grid: GridKeys, painter: BlockPainter) -> float:
    """How wide a cell must be, for what stands above or below a column or on an edge to fit."""
    above = [painter.width(label, SMALL, "bold") + 1 for label in grid.column_labels]
    below = [painter.tag_width(label, _TAG) for label in grid.column_rewards]
    beside = [_TAG] * bool(grid.row_rewards or grid.row_labels) + [3.6] * grid.coordinates
    across = max(above + below + beside, default=0)
    on_edges = [painter.tag_width(edge.label, _TAG) * 2 for edge in grid.edges if edge.label]
    on_edges += [TICK * 2.4 for edge in grid.edges if edge.kind == "box"]
    return max([across and (across + 0.7) / (1 if grid.shape == "square" else math.sqrt(3) / 2), *on_edges])


def draw_extra(painter: BlockPainter, extra: GridExtra, place: Callable[[Point], Point], side: float) -> None:
    area = Box(*place(extra.area[:2]), extra.area.width * side, extra.area.height * side)
    line, label = [place(point) for point in extra.line], extra.label
    if extra.edge:
        _draw_on_edge(painter, extra, extra.edge, area, line, side)
    elif extra.kind == "coordinate":
        painter.text(label, area, max(SMALL, min(side * 0.26, 3.2)), "bold", colour=painter.dark())
    elif label and extra.kind == "heading":
        fill, ink = painter.solid()
        painter.box(area, fill, radius=0 if painter.mono else min(area.height, area.width) * 0.2)
        painter.sign(label, area.inset(0.4), max(SMALL, min(area.height, area.width) * 0.68), ink)
    elif label:
        painter.path(
            arrowhead(line[0], between(line[0], line[1], 0.85), min(math.dist(*line) * 0.62, 2.2)), painter.dark()
        )
        painter.tag(label, area)


def _draw_on_edge(
    painter: BlockPainter, extra: GridExtra, edge: GridEdge, area: Box, line: list[Point], side: float
) -> None:
    colour = painter.dark(edge.colour) if edge.colour else painter.theme.ink
    if extra.kind == "box":
        painter.space(area, colour=edge.colour)
    elif extra.label:
        painter.tag(extra.label, area, edge.colour)
    elif extra.kind == "mark":
        painter.path(polyline(area.points((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))) + "Z", colour, WHITE, 0.25)
    elif extra.kind == "exit":
        weight = side * 0.06
        if edge.dashed:
            # Open and thin, so that the two kinds of exit differ without their colours.
            painter.path(polyline([line[0], between(line[0], line[1], 0.5)]), line=colour, weight=weight)
            painter.dash(weight * 0.1, weight * 1.5)
        else:
            painter.path(polyline([line[0], between(line[0], line[1], 0.6)]), line=colour, weight=weight * 2)
        head = arrowhead(line[0], between(line[0], line[1], 0.92), side * _EXIT * 0.5)
        painter.path(head, WHITE if edge.dashed else colour, colour, weight * 0.7)
    else:
        weight = min(side * 0.16, 1.6) / (2 if edge.dashed else 1)
        if edge.dashed:
            line = [between(line[0], line[1], share) for share in (0.12, 0.88)]
            painter.path(polyline(line), line=WHITE, weight=weight * 1.2)
        painter.path(polyline(line), line=colour, weight=weight)
        if edge.dashed:
            painter.dash(weight * 0.6, weight * 1.9)


def _column_letters(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_column_letters(before - 1) if before else "") + chr(ord("A") + letter)
