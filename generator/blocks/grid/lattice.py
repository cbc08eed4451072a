"""Where the corners and sides of square and hexagonal cells lie. Lengths are in widths of a cell, side to side."""

import math
from typing import Literal, NamedTuple

from generator.blocks.geometry import between
from generator.scene.geometry import Point

CellShape = Literal["square", "hex", "flat-hex"]
CellSide = Literal["top", "right", "bottom", "left", "top-left", "top-right", "bottom-left", "bottom-right"]
RowColumn = tuple[int, int]
"""Counted from 0."""

_HEX_STEP = 1 / math.sqrt(12)
_HEX_CORNERS = ((1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1))
_SIDES: dict[CellShape, tuple[CellSide, ...]] = {
    "square": ("top", "right", "bottom", "left"),
    "hex": ("top-right", "right", "bottom-right", "bottom-left", "left", "top-left"),
    "flat-hex": ("bottom-left", "bottom", "bottom-right", "top-right", "top", "top-left"),
}


class Lattice(NamedTuple):
    shape: CellShape
    rows: int
    columns: int

    @property
    def sides(self) -> tuple[CellSide, ...]:
        """Each runs from the corner at its own index to the next."""
        return _SIDES[self.shape]

    @property
    def extent(self) -> tuple[float, float]:
        if self.shape == "hex":
            return self.columns + 0.5 * (self.rows > 1), (3 * self.rows + 1) * _HEX_STEP
        if self.shape == "flat-hex":
            return (3 * self.columns + 1) * _HEX_STEP, self.rows + 0.5 * (self.columns > 1)
        return self.columns, self.rows

    def corners(self, cell: RowColumn) -> list[Point]:
        """Worked out from whole numbers, so that neighbours share them exactly."""
        row, column = cell
        if self.shape == "hex":
            return [((2 * column + row % 2 + x) / 2, (3 * row + y) * _HEX_STEP) for x, y in _HEX_CORNERS]
        if self.shape == "flat-hex":
            return [((3 * column + x) * _HEX_STEP, (2 * row + column % 2 + y) / 2) for y, x in _HEX_CORNERS]
        return [(column + x, row + y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]

    def centre(self, cell: RowColumn) -> Point:
        corners = self.corners(cell)
        return between(corners[0], corners[len(corners) // 2])

    def ends(self, cell: RowColumn, side: CellSide) -> tuple[Point, Point]:
        corners, index = self.corners(cell), self.sides.index(side)
        return corners[index], corners[(index + 1) % len(corners)]
