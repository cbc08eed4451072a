"""Opens an xlsx or ods file and chooses the worksheet that holds the cards."""

import zipfile
import zlib
from collections.abc import Callable
from xml.etree.ElementTree import ParseError

from generator.game.spreadsheets.archive import WorkbookArchive, Worksheet
from generator.game.spreadsheets.cells import SpreadsheetTable
from generator.game.spreadsheets.headings import TITLE_ROWS
from generator.game.spreadsheets.ods import ods_worksheets
from generator.game.spreadsheets.xlsx import xlsx_worksheets
from generator.problems import Place, Problem, Refusal, error, quote, suggest, warning

_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, RuntimeError, ValueError, LookupError)


def read_workbook(
    data: bytes,
    name: str,
    worksheet: str | int | None,
    is_heading: Callable[[str], bool],
    problems: list[Problem],
    *,
    named: bool,
) -> SpreadsheetTable:
    """`named` is whether the file's name ends in .xlsx or .ods."""
    try:
        sheets = _worksheets(WorkbookArchive(data, name), named=named)
        if worksheet is not None:
            return _named_worksheet(sheets, worksheet, name).read()
        return _table_with_cards(sheets, is_heading, problems)
    except (*_DAMAGE, ArithmeticError):
        hint = "open it and save it again as .xlsx with no password, or as CSV"
        raise Refusal(
            error("bad-table", "this is not a workbook that can be read", Place(name, 1, 1), hint=hint)
        ) from None


def _worksheets(archive: WorkbookArchive, *, named: bool) -> list[Worksheet]:
    start = Place(archive.name, 1, 1)
    if any(member.endswith((".iwa", "index.zip")) for member in archive.members):
        raise Refusal(error("bad-table", "this is a Numbers file", start, hint="choose File > Export To > Excel"))
    is_ods = "content.xml" in archive.members
    if not is_ods and "_rels/.rels" not in archive.members:
        raise Refusal(error("bad-table", "this is a zip archive, not a table", start, hint="unpack it first"))
    if not named:
        hint = f"end its name in {'.ods' if is_ods else '.xlsx'}, or open it and save it as CSV"
        raise Refusal(error("bad-table", "this is a workbook, though named as a text file", start, hint=hint))
    if not (sheets := ods_worksheets(archive) if is_ods else xlsx_worksheets(archive)):
        raise ValueError("no worksheets")
    return sheets


def _named_worksheet(sheets: list[Worksheet], wanted: str | int, file: str) -> Worksheet:
    """Text is a name first, since a worksheet may be called 2."""
    text = str(wanted).strip()
    if isinstance(wanted, str):
        alike = [sheet for sheet in sheets if sheet.name.strip().casefold() == text.casefold()]
        if alike:
            return next((sheet for sheet in alike if sheet.name == wanted), alike[0])
    if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(sheets):
        return sheets[int(text) - 1]
    hint = suggest(text, [sheet.name for sheet in sheets])
    raise Refusal(error("unknown-worksheet", f"{quote(file)} has no worksheet {quote(wanted)}", hint=hint))


def _table_with_cards(
    sheets: list[Worksheet], is_heading: Callable[[str], bool], problems: list[Problem]
) -> SpreadsheetTable:
    """The first visible worksheet with a heading that the deck expects, or else the first with anything in it."""

    def has_headings(table: SpreadsheetTable) -> bool:
        return any(is_heading(str(cell)) for row in table.rows[:TITLE_ROWS] for cell in row.filled())

    visible = [sheet for sheet in sheets if not sheet.hidden] or sheets
    filled = [table for sheet in visible if (table := sheet.read()).rows]
    if not filled:
        return SpreadsheetTable([])
    chosen = next(filter(has_headings, filled), filled[0])
    if others := [quote(table.rows[0].sheet) for table in filled if table is not chosen]:
        first = chosen.rows[0]
        listed = ", ".join(others[:5]) + ", …" * (len(others) > 5)
        message = f"only the worksheet {quote(first.sheet)} is read, not {listed}"
        hint = f"choose with the deck's `worksheet`, such as worksheet = {quote(first.sheet)}"
        problems.append(warning("unread-worksheet", message, Place(first.file, 1, 1), hint=hint))
    return chosen
