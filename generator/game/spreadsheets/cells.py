"""The rows and cells that every kind of spreadsheet is read into."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from generator.problems import Place

Cell = str | int | float | bool


class Shown(str):
    """A workbook's number as its format shows it, such as 25% or 007. A field of numbers takes `number` instead."""

    number: int | float

    @classmethod
    def of(cls, text: str, number: int | float) -> Self:
        shown = cls(text)
        shown.number = number
        return shown


class Failed(str):
    """A formula that gave an error such as #DIV/0!, or, if it starts with "=", one whose result was never stored."""


class Row(NamedTuple):
    """A blank cell is "". A cell's column is its number in the row, as a spreadsheet counts."""

    file: str
    line: int
    cells: Sequence[Cell]
    sheet: str | None = None
    """None in a text file."""
    hidden: bool = False
    merged_across: int | None = None
    """The index of a filled cell that is merged with those to its right."""

    def place(self, column: int = 0) -> Place:
        below = sum(str(cell).count("\n") for cell in self.cells[:column]) if self.sheet is None else 0
        return Place(self.file, self.line + below, column + 1, self.sheet)

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


def cell_text(cell: Cell) -> str:
    """A cell as a spreadsheet shows it."""
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
