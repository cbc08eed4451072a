"""The rows and cells that every kind of spreadsheet is read into."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, Self

from generator.problems import Place

Cell = str | int | float | bool

FILL_LINES = 50
"""How far down blank cells with a fill are noted. A column of them shows near the top."""
PICTURE_FORMULA = re.compile(r"(?:\w+:)?=[\w.]*?\b(?:IMAGE|DISPIMG)\(", re.IGNORECASE)


class ShownNumber(str):
    """A workbook's number as its format shows it, such as 25% or 007. A field of numbers takes `number` instead."""

    number: int | float

    @classmethod
    def of(cls, text: str, number: int | float) -> Self:
        shown = cls(text)
        shown.number = number
        return shown


class FailedFormula(str):
    """A formula that gave an error such as #DIV/0!, or, if it starts with "=", one whose result was never stored."""


class CellRun(NamedTuple):
    """A stretch of a cell's text in one format."""

    text: str
    formats: frozenset[str] = frozenset()
    """Any of bold, italic, underlined, struck, raised and lowered."""
    colour: str = ""


class UnreadContent(NamedTuple):
    """Something in a worksheet that is not read. Lines count from 1 and columns from 0, as in a `Row`."""

    kind: Literal["picture", "comment", "fill", "number-format", "conditional-strike"]
    line: int
    column: int
    last_line: int
    detail: str = ""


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
    runs: Mapping[int, Sequence[CellRun]] = MappingProxyType({})
    """The text of each cell that has formatting, by its index."""

    def place(self, column: int = 0) -> Place:
        below = sum(str(cell).count("\n") for cell in self.cells[:column]) if self.sheet is None else 0
        return Place(self.file, self.line + below, column + 1, self.sheet)

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


class SpreadsheetTable(NamedTuple):
    """The rows that have anything in them."""

    rows: list[Row]
    separator: str | None = None
    unread: Sequence[UnreadContent] = ()


def is_grey(rgb: str) -> bool:
    """Pasted text brings near-blacks with it, which nobody chose as a colour."""
    channels = bytes.fromhex(rgb[-6:]) if re.fullmatch(r"#?[0-9a-fA-F]{6,8}", rgb) else b"\0"
    return max(channels) - min(channels) < 24


def cell_text(cell: Cell) -> str:
    """A cell as a spreadsheet shows it."""
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
