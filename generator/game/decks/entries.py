"""Reads each card's keys and values, not yet checked, from a card file or from game.toml."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from generator.files import Files, Source
from generator.game.card_file_settings import CardFileSettings
from generator.game.figures import DecimalMarks, column_marks
from generator.game.locate import CARD_SUFFIXES
from generator.game.model import ChangedOrigin, Field
from generator.game.spreadsheets.body import card_rows
from generator.game.spreadsheets.cells import Cell, FailedFormula, Row, ShownNumber, SpreadsheetTable, cell_text
from generator.game.spreadsheets.columns import RESERVED as RESERVED
from generator.game.spreadsheets.columns import KnownHeadings, private_fields, read_columns, signed_name
from generator.game.spreadsheets.formatting import without_struck_columns
from generator.game.spreadsheets.headings import find_headings
from generator.game.spreadsheets.rows import WORKBOOK_SUFFIXES, read_rows
from generator.game.spreadsheets.unread import unread_warnings
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.game.values import describe_value
from generator.problems import Place, Problem, Refusal, error, nearest, quote

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,17})?")
_CONVERSIONS = (
    (".xls", "it is an old Excel workbook: open it, and save it as .xlsx"),
    (".numbers", "in Numbers, choose File > Export To > Excel"),
    (".gsheet", "it is only a link: in Google Sheets, choose File > Download > Microsoft Excel"),
    (".txt", "if it is a table, end its name in .csv or .tsv"),
    (".pdf", "make a game of it first: printplay new DIR --from FILE.pdf"),
)


class RowOrigin(NamedTuple):
    row: Row
    columns: Mapping[str, int]
    marks: Mapping[str, DecimalMarks]
    """The decimal mark of each column that may be read as numbers."""
    separator: str | None = None
    """None in a workbook."""
    heading_line: int = 1

    def place(self, *keys: str | int) -> Place:
        return self.row.place(self.columns.get(str(keys[0]), 0) if keys else 0)


class CardEntry(NamedTuple):
    values: Mapping[str, Any]
    origin: TomlOrigin | RowOrigin | ChangedOrigin


class CardEntries(NamedTuple):
    cards: Sequence[CardEntry]
    tables: tuple[RowOrigin, ...] = ()
    """Each table's row of headings. A fault in a column is reported there once, and not on every card."""
    whole: bool = True
    """False if cards may have been lost to an error, so that totals and references prove nothing."""
    labels: Mapping[str, str] = MappingProxyType({})
    """Each field's heading as it was typed."""
    private: tuple[str, ...] = ()
    """The deck's `private`, as it was written."""
    unmatched: tuple[str, ...] = ()
    """The headings in the deck's `columns` that no table has."""
    stated: frozenset[str] = frozenset()
    """The fields that `columns` gave a heading."""


def read_entries(
    files: Files, source: Source, declared: Collection[str], reading: CardFileSettings, problems: list[Problem]
) -> CardEntries:
    """`declared` is the deck's schema, or just the names of its fields."""
    suffix = source.path.suffix.lower()
    if suffix not in CARD_SUFFIXES:
        hint = dict(_CONVERSIONS).get(suffix, f"save it as one of {', '.join(CARD_SUFFIXES)}")
        raise Refusal(error("bad-card-file", f"cards cannot be read from {quote(source.name)}", hint=hint))
    if reading.worksheet is not None and suffix not in WORKBOOK_SUFFIXES:
        message = f"{quote(source.name)} is not a workbook, so it has no worksheet {quote(reading.worksheet)}"
        raise Refusal(error("unknown-worksheet", message, hint="name an .xlsx or .ods file, or no worksheet"))
    known = KnownHeadings(declared, reading.columns or {})
    if suffix == ".toml":
        entries = file_entries(*read_toml(files, source, problems, reading.encoding), problems)
        entries = _with_columns(entries, known, reading.columns) if reading.columns else entries
    else:
        schema: Mapping[str, Field | None] = declared if isinstance(declared, Mapping) else {}
        numeric = {"count", *(key for key, field in schema.items() if field and field.type in ("integer", "number"))}
        table = read_rows(files, source, reading, known.knows, problems)
        entries = _table_entries(table, known, numeric, reading, problems)
    return entries._replace(private=tuple(reading.private or ()))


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
            error("bad-value", f'"cards" must be a list, not {describe_value(cards)}', origin.place("cards"), hint=hint)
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
            message = f"a card must be a table, not {describe_value(card)}"
            problems.append(error("bad-value", message, origin.place("cards", index), hint='write { name = "..." }'))
    return CardEntries(entries, whole=len(entries) == len(cards))


def join_entries(parts: Sequence[CardEntries]) -> CardEntries:
    """The entries of several files as those of one deck."""
    with_tables = [part.unmatched for part in parts if part.tables]
    return CardEntries(
        [card for part in parts for card in part.cards],
        tuple(table for part in parts for table in part.tables),
        all(part.whole for part in parts),
        {key: label for part in reversed(parts) for key, label in part.labels.items()},
        tuple(name for part in parts for name in part.private),
        tuple(name for name in dict.fromkeys(sum(with_tables, ())) if all(name in each for each in with_tables)),
        frozenset(key for part in parts for key in part.stated),
    )


def _with_columns(entries: CardEntries, known: KnownHeadings, columns: Mapping[str, str]) -> CardEntries:
    """In a TOML card file, `columns` renames keys just as it does headings, and gives the fields their labels."""
    renamed = cache(lambda key: known.stated(key) or key)
    cards = [
        # A card that has the key under both names keeps both.
        card._replace(
            values={key if renamed(key) in card.values else renamed(key): it for key, it in card.values.items()}
        )
        for card in entries.cards
    ]
    labels = {renamed(heading): heading for heading in columns}
    return entries._replace(cards=cards, labels=labels, stated=frozenset(labels))


def _table_entries(
    table: SpreadsheetTable,
    known: KnownHeadings,
    numeric: Collection[str],
    reading: CardFileSettings,
    problems: list[Problem],
) -> CardEntries:
    if not table.rows:
        return CardEntries([])
    header, *below = table.rows[find_headings(table.rows, known, reading.header_row, problems) :]
    header, *below = without_struck_columns(header, below, problems)
    columns = read_columns(header, known, problems)
    labels = {key: " ".join(cell_text(header.cells[at]).split()) for key, at in columns.items()}
    private = {columns[key] for key in private_fields(labels, reading.private or ())}
    body = card_rows(header, below, columns, private, problems)
    printed = {at: key not in numeric for key, at in columns.items() if at not in private}
    problems += unread_warnings(table.unread, header, body, printed)
    cards = [_row_values(row, columns, numeric) for row in body]
    for key in columns.keys() - known.typed:
        _convert_numeric_column([card for card in cards if key in card], key, reading)
    marks = {
        key: column_marks((card.get(key) for card in cards), reading.decimal, table.separator)
        for key in columns.keys() & known.typed - {"id", "name"}
    }
    found = set(map(signed_name, header.cells))
    return CardEntries(
        [
            CardEntry(card, RowOrigin(row, columns, marks, table.separator, header.line))
            for card, row in zip(cards, body, strict=True)
        ],
        (RowOrigin(header, columns, marks, table.separator, header.line),),
        labels=labels,
        unmatched=tuple(heading for heading in reading.columns or () if signed_name(heading) not in found),
        stated=frozenset(filter(None, map(known.stated, header.cells))),
    )


def _row_values(row: Row, columns: Mapping[str, int], numeric: Collection[str]) -> dict[str, Cell]:
    values: dict[str, Cell] = {}
    for key, at in columns.items():
        cell = row.at(at)
        if cell != "":
            values[key] = cell
        elif isinstance(cell, ShownNumber) and key in numeric:
            values[key] = cell.number  # a count of 0 is still 0 when its format hides it
    return values


def _convert_numeric_column(cards: Sequence[dict[str, Cell]], key: str, reading: CardFileSettings) -> None:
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
        if not isinstance(card[key], FailedFormula):
            card[key] = numbers.get(text, text)
