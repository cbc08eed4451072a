"""A card file or inline cards in, entries out: each card's keys and values as written, not yet checked."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from generator.files import Files, Source
from generator.game.ids import words
from generator.game.locate import CARD_SUFFIXES
from generator.game.reading import Reading
from generator.game.rows import TITLE_ROWS, Row, read_rows
from generator.game.toml_file import read_toml
from generator.game.toml_places import TomlOrigin
from generator.game.values import describe
from generator.problems import Place, Problem, Refusal, error, nearest, quote, warning

RESERVED = ("id", "name", "count")
_COUNT_HEADINGS = ("qty", "quantity", "copies")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class RowOrigin(NamedTuple):
    row: Row
    columns: Mapping[str, int]

    def place(self, *keys: str | int) -> Place:
        return self.row.place(self.columns.get(str(keys[0]), 0) if keys else 0)


class Entry(NamedTuple):
    values: Mapping[str, Any]
    origin: TomlOrigin | RowOrigin


class Entries(NamedTuple):
    cards: Sequence[Entry]
    headings: RowOrigin | None = None
    """A table's first row. A fault in a column is reported there once, and not on every card."""
    whole: bool = True
    """False if cards may have been lost to an error, so that totals and references prove nothing."""


def read_entries(
    files: Files, source: Source, declared: Collection[str], reading: Reading, problems: list[Problem]
) -> Entries:
    suffix = source.path.suffix.lower()
    if suffix not in CARD_SUFFIXES:
        hint = f"save it as one of {', '.join(CARD_SUFFIXES)}"
        raise Refusal(error("bad-card-file", f"cards cannot be read from {quote(source.name)}", hint=hint))
    if suffix == ".toml":
        return file_entries(*read_toml(files, source, problems, reading.encoding), problems)
    return _table_entries(read_rows(files, source, problems, reading.encoding), declared, problems)


def file_entries(values: Mapping[str, Any], origin: TomlOrigin, problems: list[Problem]) -> Entries:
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


def listed_entries(cards: Sequence[object], origin: TomlOrigin, problems: list[Problem]) -> Entries:
    """The list at the key `cards` of the table at `origin`."""
    entries = []
    for index, card in enumerate(cards):
        if isinstance(card, dict):
            entries.append(Entry(card, origin.within("cards", index)))
        else:
            message = f"a card must be a table, not {describe(card)}"
            problems.append(error("bad-value", message, origin.place("cards", index), hint='write { name = "..." }'))
    return Entries(entries, whole=len(entries) == len(cards))


def _fold(heading: object) -> str:
    text = str(heading)
    return text if text.startswith("_") else "_".join(words(text)) or text


def _table_entries(rows: list[Row], declared: Collection[str], problems: list[Problem]) -> Entries:
    if not rows:
        return Entries([])
    known = {_fold(name): name for name in (*declared, *RESERVED)} | dict.fromkeys(_COUNT_HEADINGS, "count")
    header, *body = rows[_title_rows(rows, known) :]
    columns = _columns(header, known, problems)
    _check_stray_cells(header, body, problems)
    _check_total_row(body, columns, problems)
    cards = [
        {key: row.cells[at] for key, at in columns.items() if at < len(row.cells) and row.cells[at] != ""}
        for row in body
    ]
    for key in columns.keys() - known.values():
        # Text files have no types. Whole numbers that print back the same become numbers, for templates to count with.
        if all(_PLAIN_INTEGER.fullmatch(str(card.get(key, 0))) for card in cards):
            for card in cards:
                if key in card:
                    card[key] = int(card[key])
    entries = [Entry(card, RowOrigin(row, columns)) for card, row in zip(cards, body, strict=True)]
    return Entries(entries, RowOrigin(header, columns))


def _title_rows(rows: list[Row], known: Collection[str]) -> int:
    """How many lone cells, such as a title and a date, stand above a row of recognisable headings."""
    for index, row in enumerate(rows[:TITLE_ROWS]):
        filled = [cell for cell in row.cells if cell != ""]
        if any(_fold(cell) in known for cell in filled):
            return index if len(filled) > 1 else 0
        if len(filled) > 1:
            break
    return 0


def _columns(header: Row, known: Mapping[str, str], problems: list[Problem]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        key = known.get(_fold(heading), _fold(heading))
        if key in columns:
            message = f"the columns {quote(header.cells[columns[key]])} and {quote(heading)} both mean {quote(key)}"
            problems.append(error("duplicate-column", message, header.place(index), hint="rename or remove one"))
        elif key:
            columns[key] = index
    return columns


def _check_stray_cells(header: Row, body: list[Row], problems: list[Problem]) -> None:
    headed = {index for index, heading in enumerate(header.cells) if heading != ""}
    hint = "give the column a heading; in a text file, put a cell that has commas in quotes"
    for row in body:
        stray = next((index for index, cell in enumerate(row.cells) if index not in headed and cell != ""), None)
        if stray is not None:
            message = f"the cell {quote(row.cells[stray])} is in a column with no heading"
            problems.append(error("stray-cell", message, row.place(stray), hint=hint))
            if stray < len(header.cells):
                headed.add(stray)  # once is enough for a whole column


def _check_total_row(body: list[Row], columns: Mapping[str, int], problems: list[Problem]) -> None:
    """A card may really be called Total, so the row is kept, with a warning."""
    if len(body) > 1 and "count" in columns:
        label = next(cell for cell in body[-1].cells if cell != "")
        if _fold(label) in ("total", "totals", "sum", "grand_total"):
            message = f"the last row, {quote(label)}, looks like a sum but is read as a card"
            problems.append(
                warning("total-row", message, body[-1].place(), hint="delete it, or move it up if it is a card")
            )
