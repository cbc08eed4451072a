"""A grid's keys, and what they say about each cell."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from generator.blocks.block import MOST_ENTRIES, Block
from generator.blocks.grid.lattice import CellShape, CellSide, Lattice, RowColumn
from generator.blocks.keys import BlockKeys, Label, Line
from generator.units import parse_length

GAP, PLAIN = ".", "#"
LONGEST_SIDE = 60

_MOST_CELLS = LONGEST_SIDE**2
_Position = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
_Positions = Annotated[list[_Position], Field(min_length=1, max_length=LONGEST_SIDE)]
_CellLabels = Annotated[list[Label], Field(min_length=1, max_length=_MOST_CELLS)]
_LineLabels = Annotated[list[Line], Field(max_length=LONGEST_SIDE)]


class GridRegion(BlockKeys):
    label: Line = Field("", description='its name in the key, such as label = "Lake"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    icon: str | None = Field(None, description='an icon shown faintly in each cell, such as icon = "wave"')


class GridCell(BlockKeys):
    row: int = Field(ge=1, description="counted from 1 at the top, such as row = 2")
    column: int = Field(ge=1, description="counted from 1 at the left, such as column = 3")
    label: Line = Field("", description='what the cell shows, such as label = "+2"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    marked: bool = Field(False, description="true if it starts crossed")


class GridEdge(BlockKeys):
    row: _Position | _Positions | None = Field(None, description="such as row = 1 or row = [2, 4]; by default, all")
    column: _Position | _Positions | None = Field(None, description="such as column = [2, 4]; by default, all")
    side: CellSide = Field(description='which side of those cells, such as side = "top"')
    style: Literal["fence", "exit", "mark", "box"] | None = Field(
        None, description='"fence", "exit", "mark" or a "box" to tick; by default a fence, or a mark if it has a label'
    )
    label: Line = Field("", description='what a mark or an exit shows, such as label = "{star}"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    dashed: bool = Field(False, description="true breaks the line of a fence or an exit")

    @property
    def kind(self) -> str:
        return self.style or ("mark" if self.label else "fence")

    def cells_among(self, cells: dict[RowColumn, str]) -> Iterator[RowColumn]:
        rows, columns = (as_positions(self.row), as_positions(self.column))
        return (at for at in cells if (not rows or at[0] + 1 in rows) and (not columns or at[1] + 1 in columns))


def as_positions(positions: int | list[int] | None) -> list[int]:
    return [positions] if isinstance(positions, int) else positions or []


class GridKeys(Block):
    shape: CellShape = Field("square", description='"square", "hex" (pointed at the top) or "flat-hex"')
    rows: _Position | None = Field(None, description="the rows of a plain grid, such as rows = 5")
    columns: _Position | None = Field(None, description="the columns of a plain grid, such as columns = 5")
    map: str | None = Field(None, max_length=10_000, description='lines of cells: "." a gap, "#" plain, else a region')
    regions: dict[str, GridRegion] = Field({}, description='by character, such as regions.w = { colour = "blue" }')
    cells: list[GridCell] = Field(
        [], max_length=MOST_ENTRIES, description='such as [{ row = 1, column = 2, label = "+2" }]'
    )
    write: bool = Field(False, description="true if cells take numbers and not ticks")
    labels: _CellLabels | Annotated[int, Field(ge=1, le=_MOST_CELLS)] | None = Field(
        None, description="a label for each cell in reading order, or a number such as 75 for 1 to 75"
    )
    shuffle: bool | Literal["rows", "columns"] = Field(
        False, description='true deals the labels at random; "columns" or "rows" gives each its own share of them'
    )
    cell_size: str | float | None = Field(None, description='the printed width of a cell, such as cell_size = "12mm"')
    coordinates: bool = Field(False, description="true letters the columns and numbers the rows")
    row_labels: _LineLabels = Field([], description='at the left of each row, such as ["I", "II", "III"]')
    column_labels: _LineLabels = Field([], description='above each column, such as ["B", "I", "N", "G", "O"]')
    row_rewards: _LineLabels = Field([], description='at the end of each row, such as ["+2", "", "{star}"]')
    column_rewards: _LineLabels = Field([], description='under each column, such as ["+2", "", "{star}"]')
    edges: list[GridEdge] = Field(
        [], max_length=MOST_ENTRIES, description='such as [{ row = 1, side = "top", style = "exit" }]'
    )

    def map_lines(self) -> list[str]:
        if self.map is None:
            return [PLAIN * (self.columns or 0)] * (self.rows or 0)
        return ["".join(line.split()) for line in self.map.splitlines() if line.strip()]

    def characters(self) -> dict[RowColumn, str]:
        """Each cell's character in the map, in reading order."""
        lines = enumerate(self.map_lines())
        return {(row, column): char for row, line in lines for column, char in enumerate(line) if char != GAP}

    def lattice(self) -> Lattice:
        lines = self.map_lines()
        return Lattice(self.shape, len(lines), len(lines[0]))

    def listed_cells(self) -> dict[RowColumn, GridCell]:
        return {(cell.row - 1, cell.column - 1): cell for cell in self.cells}

    def stated_side(self) -> float | None:
        return None if self.cell_size is None else parse_length(self.cell_size)

    def all_labels(self) -> list[str]:
        return [str(number + 1) for number in range(self.labels)] if isinstance(self.labels, int) else self.labels or []

    def open_cells(self) -> list[RowColumn]:
        """Those that have no label of their own in `cells`."""
        taken = {at for at, cell in self.listed_cells().items() if cell.label}
        return [at for at in self.characters() if at not in taken]

    def shuffled_groups(self) -> list[list[RowColumn]]:
        """The open cells, in groups that each take an equal share of the labels."""
        cells, lattice = self.open_cells(), self.lattice()
        if self.shuffle == "rows":
            return [[at for at in cells if at[0] == row] for row in range(lattice.rows)]
        if self.shuffle == "columns":
            return [[at for at in cells if at[1] == column] for column in range(lattice.columns)]
        return [cells]
