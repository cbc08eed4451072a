"""Changes the cells, rows and columns of CSV or TSV text, and leaves every other character as it was.

The csv module gives no offsets, and would write every cell again in its own way.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.editing.errors import EditError
from generator.splices import Span, Splice, permuted, spliced


class _Row(NamedTuple):
    span: Span
    """Without its line feed."""
    cells: list[Span]
    """Each without the spaces that pad it."""
    separators: list[int]


class DelimitedText:
    """A row goes by the line on which it starts, from 1, and a column by its index. Each method returns new text."""

    def __init__(self, text: str, separator: str) -> None:
        self._text, self._separator = text, separator
        self._quoting = True
        rows = self._scan()
        # The reader takes tab-separated text whose quotes do not pair up to have no quoting at all.
        if rows is None and separator == "\t":
            self._quoting = False
            rows = self._scan()
        if rows is None:
            raise EditError("a cell's quotes do not pair up; mend the table in a text editor first")
        self._rows = rows

    def set_cells(self, cells: Mapping[tuple[int, int], str]) -> str:
        """By line and column. A row that is too short is made longer."""
        splices: list[Splice] = []
        widths: dict[int, int] = {}
        for (line, column), value in sorted(cells.items()):
            row = self._rows[line]
            if column < len(row.cells):
                start, end = row.cells[column]
                splices.append((start, end, self._spell(value, quoted=self._is_quoted(row, column))))
            elif value:
                gap = self._separator * (column + 1 - widths.get(line, len(row.cells)))
                splices.append((row.span[1], row.span[1], gap + self._spell(value, quoted=self._quotes_all(row))))
                widths[line] = column + 1
        return spliced(self._text, splices)

    def insert_rows(self, after: int, rows: Sequence[Mapping[int, str]]) -> str:
        """They are as wide as the row that they follow, and quoted like it."""
        above, lines = self._rows[after], []
        for cells in rows:
            columns = range(max([len(above.cells), *(column + 1 for column in cells)]))
            spelt = (self._spell(cells.get(column, ""), quoted=self._quotes_all(above)) for column in columns)
            lines.append("\n" + self._separator.join(spelt))
        return spliced(self._text, [(above.span[1], above.span[1], "".join(lines))])

    def remove_rows(self, lines: Sequence[int]) -> str:
        """A card's row always has the headings above it, so it goes with the line feed before it."""
        return spliced(self._text, [(self._rows[line].span[0] - 1, self._rows[line].span[1], "") for line in lines])

    def reorder_rows(self, lines: Sequence[int], order: Sequence[int]) -> str:
        return permuted(self._text, [self._rows[line].span for line in lines], order)

    def add_column(self, heading_line: int, heading: str) -> str:
        """It is last, and the rows that filled every column gain an empty cell."""
        top = self._rows[heading_line]
        full = (row for line, row in self._rows.items() if line > heading_line and len(row.cells) == len(top.cells))
        splices = [(row.span[1], row.span[1], self._separator) for row in full if row.span[0] < row.span[1]]
        spelt = self._separator + self._spell(heading, quoted=self._quotes_all(top))
        return spliced(self._text, [(top.span[1], top.span[1], spelt), *splices])

    def remove_column(self, heading_line: int, column: int) -> str:
        splices = []
        for row in (row for line, row in self._rows.items() if line >= heading_line and column < len(row.cells)):
            edges = [row.span[0], *row.separators, row.span[1]]
            splices.append((edges[column], edges[column + 1] + (column == 0 and bool(row.separators)), ""))
        return spliced(self._text, splices)

    def width(self, line: int) -> int:
        return len(self._rows[line].cells)

    def _is_quoted(self, row: _Row, column: int) -> bool:
        return self._quoting and self._text.startswith('"', *row.cells[column])

    def _quotes_all(self, row: _Row) -> bool:
        return len(row.cells) > 1 and all(self._is_quoted(row, column) for column in range(len(row.cells)))

    def _spell(self, value: str, *, quoted: bool) -> str:
        splits = self._separator in value or "\n" in value
        if not self._quoting:
            if splits:
                raise EditError("this table has no quoting, so a cell cannot hold a tab or a line break")
            return value
        return '"' + value.replace('"', '""') + '"' if quoted or splits or '"' in value else value

    def _scan(self) -> dict[int, _Row] | None:
        text, edge = self._text.removesuffix("\x1a"), re.escape(self._separator)
        plain = rf"(?:[^{edge}\n ]| ++(?=[^{edge}\n]))*+"
        content = rf'"(?:[^"]++|"")*+"|(?!"){plain}' if self._quoting else plain
        padding = "" if self._separator == " " else " *+"
        cell = re.compile(rf" *+({content}){padding}({edge}|\n|\Z)")
        rows: dict[int, _Row] = {}
        start = at = 0
        line, cells, separators = 1, [], []
        while match := cell.match(text, at):
            cells.append(match.span(1))
            at = match.end()
            if match[2] == self._separator:
                separators.append(match.start(2))
                continue
            rows[line] = _Row((start, match.start(2)), cells, separators)
            if not match[2]:
                return rows
            line, start, cells, separators = line + text.count("\n", start, at), at, [], []
        return None
