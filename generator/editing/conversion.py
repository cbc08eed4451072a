"""Makes a deck editable by copying its workbook, linked sheet or old code page into a UTF-8 CSV file."""

import csv
import io
from pathlib import PurePosixPath

from generator.editing.card_files import own_place
from generator.editing.errors import EditError
from generator.editing.field_types import cell_value
from generator.editing.game_edit import GameEdit, component_path
from generator.game.decks.entries import RowOrigin
from generator.game.definition.tables import as_list
from generator.game.ids import plain_id
from generator.game.model import Component
from generator.game.spreadsheets.cells import ShownNumber

_READING_KEYS = ("url", "worksheet", "encoding", "separator", "header_row")


def convert_deck(edit: GameEdit, deck: str) -> list[str]:
    """The old files stay where they are. Gives the names of the new ones."""
    component, tables = edit.component(deck), dict[tuple[str, str | None], list[RowOrigin]]()
    path, own = component_path(component), edit.game_file()
    for card in component.cards:
        if (place := own_place(edit.game, card)) and isinstance(place.origin, RowOrigin):
            tables.setdefault((place.file, place.origin.row.sheet), []).append(place.origin)
    if not tables:
        raise EditError("this deck has no table to convert")
    made = []
    for (file, sheet), rows in tables.items():
        stem = str(PurePosixPath(file).with_suffix("")) + (f"-{plain_id(sheet)}" if sheet and len(tables) > 1 else "")
        made.append(edit.draft.free_name(stem, ".csv"))
        edit.draft.write(made[-1], _as_csv(component, rows, own.get(*path, "decimal") or "."))
    sources = [*made, *(name for name in as_list(own.get(*path, "source")) if name.lower().endswith(".toml"))]
    edit.set_keys({(*path, "source"): sources if len(sources) > 1 else sources[0]})
    edit.set_keys({(*path, key): None for key in _READING_KEYS})
    return made


def _as_csv(component: Component, rows: list[RowOrigin], decimal: str) -> bytes:
    columns, buffer = rows[0].columns, io.StringIO()
    numeric = {"count", *(key for key, it in (component.schema or {}).items() if it.type in ("integer", "number"))}
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(component.labels.get(key, key) for key in columns)
    for origin in rows:
        cells = ((key, origin.row.at(column)) for key, column in columns.items())
        values = (cell.number if isinstance(cell, ShownNumber) and key in numeric else cell for key, cell in cells)
        writer.writerow(cell_value(value, decimal) for value in values)
    # Excel takes a CSV file for UTF-8 only if it has the mark.
    return buffer.getvalue().encode("utf-8-sig")
