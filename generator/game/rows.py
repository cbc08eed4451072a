"""A CSV, TSV, xlsx or ods file in, its rows of cells out, each able to give its place."""

import csv
import io
import re
import zipfile
import zlib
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

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_MOST_CELLS = 10_000_000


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
    if text.lstrip().startswith("```"):
        hint = "remove the ``` lines above and below it"
        raise Refusal(error("bad-table", "this table is wrapped in Markdown", Place(name, 1, 1), hint=hint))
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


def _fit(sample: str, separator: str) -> tuple[bool, bool, int]:
    """How like a table the first rows look when split here. Cells may be full of commas, so headings count most."""
    reader = csv.reader(io.StringIO(sample.lstrip()), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 2 * TITLE_ROWS))
    named = next((row for row in rows if "name" in (cell.strip().lower() for cell in row)), None)
    headings = named or next((row for row in rows if len(row) > 1), [])
    if len(headings) < 2:
        return bool(named), False, 0
    alike = sum(len(row) == len(headings) for row in rows)
    if named or headings is rows[0] or alike > max(2, len(rows) - 3):
        return bool(named), headings is rows[0], alike * len(headings)
    return False, False, 0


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
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    start = Place(name, 1, 1)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, start)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [sheet for sheet in map(book.get_sheet_by_name, visible) if sheet.height]
        grid = sheets[0].to_python(skip_empty_area=False) if sheets else []
    except (zipfile.BadZipFile, zlib.error, CalamineError, EOFError, RuntimeError, ValueError, OSError):
        hint = "save it again as .xlsx with no password, or as CSV"
        raise Refusal(error("bad-table", "this is not a workbook that can be read", start, hint=hint)) from None
    if len(sheets) > 1:
        message = f"only the worksheet {quote(sheets[0].name)} is read, not {quote(sheets[1].name)}"
        problems.append(warning("unread-worksheet", message, start, hint="put the cards first, and hide the others"))
    return [Row(name, line, [_cell(value) for value in cells]) for line, cells in enumerate(grid, 1)]


def _check_size(archive: zipfile.ZipFile, place: Place) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.SOURCE_BYTES:
        message = f"this workbook unpacks to more than {limits.SOURCE_BYTES // 10**6} MB"
        raise Refusal(error("too-large", message, place, hint="save the cards' worksheet as CSV"))
    # calamine makes room for every cell up to the farthest one, and ends the process if it cannot.
    for member in archive.namelist():
        if member.endswith(".xml") and (cells := _FILLED_CELL.findall(archive.read(member))):
            letters = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            width = sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
            height = max(int(row) for _, row in cells)
            if width * height > _MOST_CELLS:
                message = f"a worksheet reaches as far as column {letters.decode()} and row {height}"
                raise Refusal(error("too-large", message, place, hint="delete the stray cells beyond the table"))


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, which hides the noise of its sums.
        shown = float(f"{value:.15g}")
        return int(shown) if shown.is_integer() else shown
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return value if isinstance(value, int) else str(value).replace("\r\n", "\n").strip()
