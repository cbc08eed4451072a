"""Reads each card's keys and values, not yet checked, from a card file or from game.toml."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from generator.files import Files, Source
from generator.game.figures import Marks, column_marks
from generator.game.locate import CARD_SUFFIXES
from generator.game.reading import Reading
from generator.game.spreadsheets.body import card_rows
from generator.game.spreadsheets.cells import Cell, Failed, Row, cell_text
from generator.game.spreadsheets.headings import RESERVED as RESERVED
from generator.game.spreadsheets.headings import KnownHeadings, find_headings, read_columns
from generator.game.spreadsheets.rows import WORKBOOK_SUFFIXES, SpreadsheetTable, read_rows
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.game.values import describe
from generator.problems import Place, Problem, Refusal, error, nearest, quote

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,17})?")
_CONVERSIONS = (
    (".xls", "it is an old Excel workbook: open it, and save it as .xlsx"),
    (".numbers", "in Numbers, choose File > Export To > Excel"),
    (".gsheet", "it is only a link: in Google Sheets, choose File > Download > Microsoft Excel"),
    (".txt", "if it is a table, end its name in .csv or .tsv"),
)


class RowOrigin(NamedTuple):
    row: Row
    columns: Mapping[str, int]
    marks: Callable[[str], Marks]
    """The decimal mark of a column."""

    def place(self, *keys: str | int) -> Place:
        return self.row.place(self.columns.get(str(keys[0]), 0) if keys else 0)


class CardEntry(NamedTuple):
    values: Mapping[str, Any]
    origin: TomlOrigin | RowOrigin


class CardEntries(NamedTuple):
    cards: Sequence[CardEntry]
    headings: RowOrigin | None = None
    """A table's first row. A fault in a column is reported there once, and not on every card."""
    whole: bool = True
    """False if cards may have been lost to an error, so that totals and references prove nothing."""


def read_entries(
    files: Files, source: Source, declared: Collection[str], reading: Reading, problems: list[Problem]
) -> CardEntries:
    suffix = source.path.suffix.lower()
    if suffix not in CARD_SUFFIXES:
        hint = dict(_CONVERSIONS).get(suffix, f"save it as one of {', '.join(CARD_SUFFIXES)}")
        raise Refusal(error("bad-card-file", f"cards cannot be read from {quote(source.name)}", hint=hint))
    if reading.worksheet is not None and suffix not in WORKBOOK_SUFFIXES:
        message = f"{quote(source.name)} is not a workbook, so it has no worksheet {quote(reading.worksheet)}"
        raise Refusal(error("unknown-worksheet", message, hint="name an .xlsx or .ods file, or no worksheet"))
    if suffix == ".toml":
        return file_entries(*read_toml(files, source, problems, reading.encoding), problems)
    expected = KnownHeadings(declared)
    return _table_entries(read_rows(files, source, reading, expected.knows, problems), expected, reading, problems)


def file_entries(values: Mapping[str, Any], origin: TomlOrigin, problems: list[Problem]) -> CardEntries:
    strays = [key for key in values if key != "cards"]
    hint = "start each card with a [[cards]] line"
    for key in strays:
        advice = 'did you mean "cards"?' if nearest(key, ["cards"]) else hint
        problems.append(
            error("unknown-key", f"a card file has an unknown key {quote(key)}", origin.place(key), hint=advice)
        )
    cards = values.get("cards", [])
    if not isinstance(cards, list):
        raise Refusal(
            error("bad-value", f'"cards" must be a list, not {describe(cards)}', origin.place("cards"), hint=hint)
        )
    entries = listed_entries(cards, origin, problems)
    return entries._replace(whole=entries.whole and not strays)


def listed_entries(cards: Sequence[object], origin: TomlOrigin, problems: list[Problem]) -> CardEntries:
    """The list at the key `cards` of the table at `origin`."""
    entries = []
    for index, card in enumerate(cards):
        if isinstance(card, dict):
            entries.append(CardEntry(card, origin.within("cards", index)))
        else:
            message = f"a card must be a table, not {describe(card)}"
            problems.append(error("bad-value", message, origin.place("cards", index), hint='write { name = "..." }'))
    return CardEntries(entries, whole=len(entries) == len(cards))


def _table_entries(
    table: SpreadsheetTable, expected: KnownHeadings, reading: Reading, problems: list[Problem]
) -> CardEntries:
    if not table.rows:
        return CardEntries([])
    header, *below = table.rows[find_headings(table.rows, expected, reading.header_row, problems) :]
    columns = read_columns(header, expected, problems)
    body = card_rows(header, below, columns, problems)
    cards = [
        {key: row.cells[at] for key, at in columns.items() if at < len(row.cells) and row.cells[at] != ""}
        for row in body
    ]
    for key in columns.keys() - expected.keys:
        _convert_numeric_column([card for card in cards if key in card], key, reading)

    @cache
    def marks(key: str) -> Marks:
        return column_marks((card.get(key) for card in cards), reading.decimal, table.separator)

    entries = [CardEntry(card, RowOrigin(row, columns, marks)) for card, row in zip(cards, body, strict=True)]
    return CardEntries(entries, RowOrigin(header, columns, marks))


def _convert_numeric_column(cards: Sequence[dict[str, Cell]], key: str, reading: Reading) -> None:
    """An undeclared column holds numbers, for templates to count with, only if every one prints back as it was."""
    kinds = {type(card[key]) for card in cards}
    if kinds <= {int, float} or kinds == {bool}:
        return
    pattern = _PLAIN_INTEGER if reading.decimal == "," else _PLAIN_NUMBER
    numbers: dict[str, int | float] = {}
    texts = [cell_text(card[key]) for card in cards]
    for text in texts:
        if text not in numbers:
            if not pattern.fullmatch(text) or str(number := float(text) if "." in text else int(text)) != text:
                numbers = {}
                break
            numbers[text] = number
    if kinds == {str} and not numbers:
        return
    for card, text in zip(cards, texts, strict=True):
        if not isinstance(card[key], Failed):
            card[key] = numbers.get(text, text)
