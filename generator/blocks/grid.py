"""Square or hex cells, shaped and split into regions by a small text map."""

import math
from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from generator.blocks.block import MOST, Block, Fault
from generator.blocks.keys import Keys, Line
from generator.blocks.painter import SMALL, WHITE, Area, BlockPainter, Point, polyline
from generator.problems import error, quote, suggest

_GAP, _PLAIN = ".", "#"
_SIDE = 60
_BORDER = 0.8
_KEY = 4.6
_HEX = 2 / math.sqrt(3)


class GridRegion(Keys):
    label: Line = Field("", description='its name in the key, such as label = "Lake"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    icon: str | None = Field(None, description='an icon shown faintly in each cell, such as icon = "wave"')


class Cell(Keys):
    row: int = Field(ge=1, description="counted from 1 at the top, such as row = 2")
    column: int = Field(ge=1, description="counted from 1 at the left, such as column = 3")
    label: Line = Field("", description='what the cell shows, such as label = "+2"')
    marked: bool = Field(False, description="true if it starts crossed")


class Grid(Block):
    """Cells to tick or write in."""

    stretch: ClassVar[float] = 2

    shape: Literal["square", "hex"] = Field("square", description='"square" or "hex"')
    rows: int | None = Field(None, ge=1, le=_SIDE, description="the rows of a plain grid, such as rows = 5")
    columns: int | None = Field(None, ge=1, le=_SIDE, description="the columns of a plain grid, such as columns = 5")
    map: str | None = Field(None, max_length=10_000, description='lines of cells: "." a gap, "#" plain, else a region')
    regions: dict[str, GridRegion] = Field({}, description='by character, such as regions.w = { colour = "blue" }')
    cells: list[Cell] = Field([], max_length=MOST, description='such as [{ row = 1, column = 2, label = "+2" }]')
    write: bool = Field(False, description="true if cells take numbers and not ticks")

    def faults(self) -> Iterator[Fault]:
        lines = self._lines()
        if self.map is not None and (self.rows or self.columns):
            yield Fault(("map",), error("conflicting-keys", "the grid has both a map and a size", hint="keep one"))
        elif not self._cells():
            hint = 'give it "rows" and "columns", or a "map"'
            yield Fault(("map",), error("missing-key", "the grid has no cells", hint=hint))
        elif max(len(lines), len(lines[0])) > _SIDE:
            yield Fault(("map",), error("bad-value", f"a map is at most {_SIDE} cells each way", hint="split it"))
        else:
            yield from self._bad_references(lines)

    def _bad_references(self, lines: list[str]) -> Iterator[Fault]:
        for number, line in enumerate(lines, 1):
            if len(line) != len(lines[0]):
                message = f"row {number} of the map has {len(line)} cells, but row 1 has {len(lines[0])}"
                yield Fault(("map",), error("bad-value", message, hint='fill gaps with "."'))
        cells = self._cells()
        used = dict.fromkeys(cells.values())
        for key in self.regions:
            if key not in used:
                hint = suggest(key, used)
                yield Fault(("regions", key), error("bad-value", f"the map has no region {quote(key)}", hint=hint))
        seen = set()
        for index, cell in enumerate(self.cells):
            at, where = (cell.row - 1, cell.column - 1), f"row {cell.row}, column {cell.column}"
            if at not in cells:
                hint = "count from 1 at the top left, gaps included"
                yield Fault(("cells", index), error("bad-value", f"there is no cell at {where}", hint=hint))
            elif at in seen:
                yield Fault(("cells", index), error("bad-value", f"{where} is listed twice", hint="join the two"))
            seen.add(at)

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        key = max(self._key_widths(painter).values(), default=0)
        least = max(self._extent()[0] * self._least(painter) + _BORDER, key)
        return least, least * 1.2

    def depth(self, painter: BlockPainter, width: float) -> float:
        return self._extent()[1] * self._least(painter) + _BORDER + len(self._key_rows(painter, width)) * _KEY

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        (across, down), key = self._extent(), self._key_rows(painter, width)
        side = min((width - _BORDER) / across, (height - _BORDER - len(key) * _KEY) / down)
        left, top = (width - across * side) / 2, (height - down * side - len(key) * _KEY) / 2
        listed = {(cell.row - 1, cell.column - 1): cell for cell in self.cells}
        edges: dict[tuple[str, frozenset[tuple[int, int]]], list[Point] | None] = {}
        for (row, column), char in self._cells().items():
            lattice = self._corners(row, column)
            corners = [(left + x * side / 2, top + y * side * self._rise) for x, y in lattice]
            colour = self.regions[char].colour if char in self.regions else None
            fill = painter.tint(colour, 0.88) if colour else painter.tint(share=0.94) if self.colour else WHITE
            painter.path(polyline(corners) + "Z", fill, painter.tint(painter.dark(colour), 0.4), 0.2)
            x, y = (sum(lengths) / len(corners) for lengths in zip(*corners, strict=True))
            self._draw_cell(painter, char, listed.get((row, column)), Area.around(x, y, side))
            for index in range(len(corners)):
                # An edge met twice lies inside its region.
                edge = char, frozenset((lattice[index - 1], lattice[index]))
                edges[edge] = None if edge in edges else [corners[index - 1], corners[index]]
        border = painter.dark() if self.colour else painter.theme.ink
        painter.path("".join(polyline(edge) for edge in edges.values() if edge), line=border, weight=_BORDER * 0.9)
        self._draw_key(painter, key, width, top + down * side + 1.2)

    def _draw_cell(self, painter: BlockPainter, char: str, cell: Cell | None, area: Area) -> None:
        if cell and cell.label:
            painter.sign(cell.label, area.inset(area.width * 0.12), max(SMALL, area.width * 0.42))
        else:
            self._draw_region_sign(painter, char, area)
        if cell and cell.marked:
            painter.cross(area)
        else:
            painter.field(area.inset(area.width * 0.12 * (self.shape == "hex")), "text" if self.write else "check")

    def _draw_region_sign(self, painter: BlockPainter, char: str, area: Area) -> None:
        """Its icon, or else a figure of its own, so that a region is known without its colour."""
        if char not in self.regions:
            return
        region = self.regions[char]
        if region.icon:
            painter.icon(region.icon, area.inset(area.width * 0.22), painter.dark(region.colour), 0.35)
            return
        solid, kind = divmod(list(self.regions).index(char) % 10, 5)
        sides, start = ((24, 0), (3, -90), (4, 45), (4, 0), (3, 90))[kind]
        (x, y), radius, pale = area.centre, area.width * 0.16, painter.tint(painter.dark(region.colour), 0.5)
        angles = [math.radians(start + 360 * corner / sides) for corner in range(sides)]
        figure = polyline([(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles])
        painter.path(figure + "Z", pale if solid else "none", pale, 0.25)

    def _draw_key(self, painter: BlockPainter, rows: list[list[str]], width: float, top: float) -> None:
        widths = self._key_widths(painter)
        for index, row in enumerate(rows):
            x = (width - sum(widths[char] for char in row)) / 2
            for char in row:
                region, swatch = self.regions[char], Area(x + 0.8, top + index * _KEY, 3.6, 3.6)
                painter.box(
                    swatch, painter.tint(region.colour, 0.88) if region.colour else WHITE, painter.dark(region.colour)
                )
                self._draw_region_sign(painter, char, swatch.inset(-0.8))
                painter.text(region.label, swatch._replace(x=x + 5.2, width=widths[char] - 5.2), SMALL, "bold", "start")
                x += widths[char]

    def _lines(self) -> list[str]:
        if self.map is None:
            return [_PLAIN * (self.columns or 0)] * (self.rows or 0)
        return ["".join(line.split()) for line in self.map.splitlines() if line.strip()]

    def _cells(self) -> dict[tuple[int, int], str]:
        lines = enumerate(self._lines())
        return {(row, column): char for row, line in lines for column, char in enumerate(line) if char != _GAP}

    @property
    def _rise(self) -> float:
        return _HEX / 4 if self.shape == "hex" else 1

    def _corners(self, row: int, column: int) -> list[tuple[int, int]]:
        """In whole numbers, so that neighbours share them exactly: half cells across, and `_rise` down."""
        if self.shape == "square":
            return [(2 * (column + x), row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        return [(2 * column + row % 2 + x, 3 * row + y) for x, y in ((1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1))]

    def _extent(self) -> tuple[float, float]:
        """In cells' widths."""
        lines = self._lines()
        if self.shape == "square":
            return len(lines[0]), len(lines)
        return len(lines[0]) + 0.5 * (len(lines) > 1), (3 * len(lines) + 1) * self._rise

    def _least(self, painter: BlockPainter) -> float:
        label = max((painter.width(cell.label, SMALL, "bold") for cell in self.cells), default=0)
        return max(7 if self.write or self.shape == "hex" else 5.5, label / 0.76)

    def _key_widths(self, painter: BlockPainter) -> dict[str, float]:
        labels = {char: region.label for char, region in self.regions.items() if region.label}
        return {char: painter.width(label, SMALL, "bold") + 6 for char, label in labels.items()}

    def _key_rows(self, painter: BlockPainter, width: float) -> list[list[str]]:
        rows: list[list[str]] = []
        room = 0.0
        for char, wanted in self._key_widths(painter).items():
            if wanted > room:
                rows.append([])
                room = width
            rows[-1].append(char)
            room -= wanted
        return rows
