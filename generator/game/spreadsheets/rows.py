"""Reads the filled rows of a spreadsheet of any kind."""

from collections.abc import Callable

from generator.decoding import decode
from generator.files import Files, Source
from generator.game.card_file_settings import CardFileSettings
from generator.game.spreadsheets.cells import SpreadsheetTable
from generator.game.spreadsheets.delimited import read_delimited
from generator.problems import Place, Problem, Refusal, error

WORKBOOK_SUFFIXES = (".xlsx", ".ods")

_ZIP = b"PK\x03\x04"
_SAVE_AGAIN = "open it in its own program, and save or export it as .xlsx or CSV"
_FOREIGN = (
    (b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one locked with a password", "save it as .xlsx with no password"),
    (b"%PDF-", "a PDF", "use the spreadsheet that it was made from"),
    (b"{\\rtf", "rich text", "save it as plain text; in TextEdit, choose Format > Make Plain Text"),
    (b"\x1f\x8b", "a compressed file", "unpack it first"),
)


def read_rows(
    files: Files, source: Source, reading: CardFileSettings, is_heading: Callable[[str], bool], problems: list[Problem]
) -> SpreadsheetTable:
    """A file is judged by what is in it, since renaming one is a common way to try to convert it."""
    data, start = files.read_bytes(source), Place(source.name, 1, 1)
    for opening, what, hint in _FOREIGN:
        if data.startswith(opening):
            raise Refusal(error("bad-table", f"this is {what}", start, hint=hint))
    named_workbook = source.path.suffix.lower() in WORKBOOK_SUFFIXES
    if data.startswith(_ZIP):
        from generator.game.spreadsheets.workbook import read_workbook

        return read_workbook(data, source.name, reading.worksheet, is_heading, problems, named=named_workbook)
    if named_workbook:
        hint = _SAVE_AGAIN if b"\0" in data[:2000] or not data else "if it is text, end its name in .csv"
        raise Refusal(error("bad-table", "this is not a workbook", start, hint=hint))
    text = decode(data, source.name, problems, reading.encoding)
    separator, rows = read_delimited(text, source.name, reading.separator, is_heading)
    return SpreadsheetTable(rows, separator)
