"""A CSV, TSV, xlsx or ods file in, its rows of cells out, each able to give its place."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from generator import limits
from generator.files import Files, Source
from generator.problems import Place, Problem, Refusal, error, quote, warning

Cell = str | int | float | bool
TITLE_ROWS = 10
"""How far down a table its headings are looked for."""

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


class Row(NamedTuple):
    """A blank cell is "". A cell's column is its number in the row, as a spreadsheet counts."""

    file: str
    line: int
    cells: Sequence[Cell]
    spans_lines: bool = False

    def place(self, column: int = 0) -> Place:
        below = sum(str(cell).count("\n") for cell in self.cells[:column]) if self.spans_lines else 0
        return Place(self.file, self.line + below, column + 1)


def read_rows(files: Files, source: Source, problems: list[Problem], encoding: str | None) -> list[Row]:
    """The rows that have anything in them."""
    suffix = source.path.suffix.lower()
    if suffix in (".xlsx", ".ods"):
        rows = _workbook_rows(files.read_bytes(source), source.name, problems)
    else:
        rows = _text_rows(files.read_text(source, problems, encoding), source.name, "\t" if suffix == ".tsv" else ",")
    return [row for row in rows if any(cell != "" for cell in row.cells)]


def _text_rows(text: str, name: str, usual: str) -> list[Row]:
    if "\0" in text:
        hint = 'save it as "CSV UTF-8", or give the deck its `encoding`, such as "utf-16-le"'
        raise Refusal(error("bad-encoding", "this is not UTF-8 text", Place(name, 1, 1), hint=hint))
    text = text.removesuffix("\x1a")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(usual + _SEPARATORS, key=lambda separator: _fit(text[:20_000], separator))
    try:
        return list(_split(text, name, separator, quotes='"'))
    except Refusal:
        if separator != "\t":
            raise
    # Many programs write tab-separated text with no quoting at all, so a quote is then just a character.
    return list(_split(text, name, separator, quotes=None))


def _fit(sample: str, separator: str) -> int:
    """How many of the first rows are as wide as one another when split here, if that splits them at all."""
    rows = csv.reader(io.StringIO(sample.lstrip()), delimiter=separator, skipinitialspace=True)
    widths = [len(row) for row in islice(filter(None, rows), 2 * TITLE_ROWS)]
    # Cells may be full of commas or semicolons, but a heading has none: a split of the first row counts for most.
    in_first = 2 * TITLE_ROWS if widths and widths[0] > 1 else 0
    named = re.search(rf'(?im)(?:^|{re.escape(separator)})[ "]*name[ "]*(?:$|{re.escape(separator)})', sample)
    agreeing = max((widths.count(width) for width in widths if width > 1), default=0)
    return (100 if named else 0) + in_first + (agreeing if in_first or named else 0)


def _split(text: str, name: str, separator: str, *, quotes: str | None) -> Iterator[Row]:
    line = 1
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, quotechar=quotes, skipinitialspace=True, strict=True
        )
        for cells in reader:
            yield Row(name, line, [cell.strip() for cell in cells], spans_lines=True)
            line = reader.line_num + 1
    except (csv.Error, ValueError) as fault:
        message = "a cell is too long" if "limit" in str(fault) else "a cell's quotes do not pair up"
        hint = 'put the whole cell in quotes and double those inside it: "Say ""go"" now"'
        raise Refusal(error("bad-table", message, Place(name, line, 1), hint=hint)) from None


def _workbook_rows(data: bytes, name: str, problems: list[Problem]) -> list[Row]:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    start = Place(name, 1, 1)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > limits.SOURCE_BYTES:
            message = f"this workbook unpacks to more than {limits.SOURCE_BYTES // 10**6} MB"
            raise Refusal(error("too-large", message, start, hint="save the cards' worksheet as CSV"))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height]
        grid = sheets[0].to_python(skip_empty_area=False) if sheets else []
    except (zipfile.BadZipFile, CalamineError, NotImplementedError, ValueError, OSError):
        hint = "save it again as .xlsx with no password, or as CSV"
        raise Refusal(error("bad-table", "this is not a workbook that can be read", start, hint=hint)) from None
    if len(sheets) > 1:
        message = f"only the worksheet {quote(sheets[0].name)} is read, not {quote(sheets[1].name)}"
        problems.append(warning("unread-worksheet", message, start, hint="put the cards first, and hide the others"))
    return [Row(name, line, [_cell(value) for value in cells]) for line, cells in enumerate(grid, 1)]


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, which hides the noise of its sums.
        shown = float(f"{value:.15g}")
        return int(shown) if shown.is_integer() else shown
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return value if isinstance(value, int) else str(value).replace("\r\n", "\n").strip()
