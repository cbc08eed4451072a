"""Finds the file in which each card is written, and changes the cards of one file, be it TOML or a table."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from generator.editing.errors import EditError
from generator.editing.field_types import cell_value
from generator.editing.formats.delimited import DelimitedText
from generator.editing.formats.toml import TomlDocument, rewritten_texts
from generator.editing.game_edit import GameEdit, component_path
from generator.game.card_file_settings import CardFileSettings
from generator.game.decks.entries import RowOrigin, read_entries
from generator.game.definition.tables import as_list
from generator.game.figures import DecimalMarks
from generator.game.locate import GAME_FILE
from generator.game.model import Card, ChangedOrigin, Component, Game
from generator.game.spreadsheets.cells import Row
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.problems import Refusal

CardValues = Mapping[str, Any]
"""By field. None is no value."""

_EACH = re.compile("_each")


class CardPlace(NamedTuple):
    """`slot` is a card's index in a TOML list, or the line of its row."""

    file: str
    slot: int
    origin: TomlOrigin | RowOrigin
    patch: bool


def own_place(game: Game, card: Card) -> CardPlace | None:
    """Where this game writes the card, or its change to a base's. None if only a base writes it."""
    origin = card.origin.change if isinstance(card.origin, ChangedOrigin) else card.origin
    if isinstance(origin, RowOrigin):
        file, slot = origin.row.file, origin.row.line
    elif isinstance(origin, TomlOrigin) and origin.path and isinstance(origin.path[-1], int):
        file, slot = origin.text.name, origin.path[-1]
    else:
        return None
    return CardPlace(file, slot, origin, origin is not card.origin) if game.files.is_own(file) else None


def own_places(game: Game, component: Component) -> list[CardPlace]:
    return [place for card in component.cards if (place := own_place(game, card))]


def read_only_reason(game: Game, component: Component, place: CardPlace | None) -> str | None:
    """One of "workbook", "linked" and "combination", or None if the card can be changed."""
    if place is None:
        return None
    if isinstance(place.origin, TomlOrigin):
        text = place.origin.text  # a search is quicker than the scan that `has` needs
        return "combination" if text.contains(_EACH) and text.has((*place.origin.path, "_each")) else None
    if value_at(game.written, (*component_path(component), "url")):
        return "linked"
    return "workbook" if place.origin.row.sheet is not None else None


class CardFile(Protocol):
    """Slots are those of the game as it was read, so add only at the end, and last, if anything else changes."""

    def set(self, changes: Mapping[int, CardValues]) -> None: ...
    def add(self, after: int | None, cards: Sequence[CardValues]) -> None: ...
    def remove(self, slots: Sequence[int]) -> None: ...
    def reorder(self, slots: Sequence[int], order: Sequence[int]) -> None: ...
    def rename_field(self, old: str, new: str, heading: str) -> None: ...
    def remove_field(self, name: str) -> None: ...


def card_file(edit: GameEdit, component: Component, place: CardPlace | None) -> CardFile:
    """With no place, the list in game.toml, where an extension's new cards and patches go."""
    if place and (reason := read_only_reason(edit.game, component, place) or "") in _REFUSALS:
        raise EditError(_REFUSALS[reason].format(place.file))
    encoding = edit.encoding_of(component)
    order = ["id", "name", "count", *component.field_names]
    if place is None:
        return _TomlCards(edit, GAME_FILE, (*component_path(component), "cards"), None, order, {})
    if isinstance(place.origin, RowOrigin):
        return _TableCards(edit, place.origin, encoding)
    if place.file == GAME_FILE:
        return _TomlCards(edit, GAME_FILE, place.origin.path[:-1], None, order, {})
    columns = value_at(edit.game.written, (*component_path(component), "columns")) or {}
    keys = {field: key for key, field in columns.items()}
    return _TomlCards(edit, place.file, place.origin.path[:-1], encoding, order, keys)


def first_card_file(edit: GameEdit, component: Component) -> CardFile:
    """Where a card goes in a deck that has none of its own: in its card file if it names one, or else in game.toml."""
    table = edit.game_file().get(*component_path(component)) or {}
    if not (name := next(iter(as_list(table.get("source"))), None)):
        return card_file(edit, component, None)
    if not name.lower().endswith((".toml", ".csv", ".tsv")) or "url" in table:
        raise EditError(f"{name} has no cards, and the editor never writes to it; add a row there")
    if name.lower().endswith(".toml"):
        edit.draft.write(name, edit.draft.read(name) or b"")
        return _TomlCards(edit, name, ("cards",), table.get("encoding"), (), {})
    if not (edit.draft.read(name) and edit.draft.text(name, table.get("encoding")).strip()):
        edit.draft.write_text(name, "Name\n", table.get("encoding"))
        separator = table.get("separator") or ("\t" if name.lower().endswith(".tsv") else ",")
        return _TableCards(edit, RowOrigin(Row(name, 1, ()), {"name": 0}, {}, separator), table.get("encoding"))
    reading = CardFileSettings(**{key: table.get(key) for key in CardFileSettings._fields})
    try:
        entries = read_entries(edit.game.files, edit.game.files.find(name), component.schema or (), reading, [])
    except Refusal as refusal:
        raise EditError(refusal.problem.message) from None
    return _TableCards(edit, entries.tables[0], table.get("encoding"))


_REFUSALS = {
    "workbook": "{} is a workbook, which the editor never writes to; convert the deck first",
    "linked": "{} is a copy of a linked sheet, and the next pull would replace it; convert the deck first",
}


class _TomlCards(NamedTuple):
    edit: GameEdit
    file: str
    path: KeyPath
    encoding: str | None
    key_order: Sequence[str]
    other_keys: Mapping[str, str]
    """What the deck's `columns` says that a field is called in this file."""

    def set(self, changes: Mapping[int, CardValues]) -> None:
        flat = {self._path_of(slot, key): value for slot, card in changes.items() for key, value in card.items()}
        self._write(self._read().set(flat, self.key_order))

    def add(self, after: int | None, cards: Sequence[CardValues]) -> None:
        document = self._read()
        start = len(document.get(*self.path) or ()) if after is None else after + 1
        for index, card in enumerate(cards, start):
            document = document.insert(self.path, index, {key: it for key, it in card.items() if it is not None})
        self._write(document)

    def remove(self, slots: Sequence[int]) -> None:
        self._write(self._read().set({(*self.path, slot): None for slot in sorted(slots, reverse=True)}))

    def reorder(self, slots: Sequence[int], order: Sequence[int]) -> None:
        document = self._read()
        moved = {slot: slots[index] for slot, index in zip(slots, order, strict=True)}
        whole = [moved.get(slot, slot) for slot in range(len(document.get(*self.path)))]
        self._write(document.reorder(self.path, whole))

    def rename_field(self, old: str, new: str, heading: str) -> None:
        document = self._read()
        for slot in self._combinations():
            filled_in = rewritten_texts(
                document.get(*self.path, slot), (*self.path, slot), lambda it: it.replace(f"{{{old}}}", f"{{{new}}}")
            )
            document = document.set(dict(filled_in)) if self._combined_paths(old, [slot]) else document
        combined = self._combined_paths(old, self._combinations())
        # A list's items are renamed before the list is, since their paths have its name in them.
        for depth in sorted({len(path) for path in combined}, reverse=True):
            document = document.rename([path for path in combined if len(path) == depth], new)
        self._write(document.rename([path for path in self._paths(old) if path[-1] == old], new))

    def remove_field(self, name: str) -> None:
        combined = self._combined_paths(name, self._combinations())
        if any(path[-2] == "_each" for path in combined):
            raise EditError("a set of cards has one for each value of this field; change that set first")
        self._write(self._read().set(dict.fromkeys([*self._paths(name), *combined])))

    def _combinations(self) -> list[int]:
        return [slot for slot, card in enumerate(self._read().get(*self.path) or ()) if "_each" in card]

    def _combined_paths(self, key: str, slots: Sequence[int]) -> list[KeyPath]:
        """Where these cards' `_each` has the key, as a list's name or in one of a list's tables."""
        paths: list[KeyPath] = []
        for slot in slots:
            for name, items in self._read().get(*(lists := (*self.path, slot, "_each"))).items():
                paths += [(*lists, name)] * (name == key)
                paths += [(*lists, name, at, key) for at, it in enumerate(items) if isinstance(it, dict) and key in it]
        return paths

    def _paths(self, key: str) -> list[KeyPath]:
        return [self._path_of(slot, key) for slot in range(len(self._read().get(*self.path) or ()))]

    def _path_of(self, slot: int, field: str) -> KeyPath:
        renamed = field in self.other_keys and self._read().get(*self.path, slot, field) is None
        return (*self.path, slot, self.other_keys[field] if renamed else field)

    def _read(self) -> TomlDocument:
        return self.edit.draft.toml(self.file, self.encoding)

    def _write(self, document: TomlDocument) -> None:
        self.edit.draft.write_toml(document, self.encoding)


class _TableCards:
    def __init__(self, edit: GameEdit, origin: RowOrigin, encoding: str | None) -> None:
        self._draft, self._origin, self._encoding = edit.draft, origin, encoding
        self._columns = dict(origin.columns)

    def set(self, changes: Mapping[int, CardValues]) -> None:
        cells = {(line, at): cell for line, card in changes.items() for at, cell in self._cells(card).items()}
        self._write(self._read().set_cells(cells))

    def add(self, after: int | None, cards: Sequence[CardValues]) -> None:
        rows = [self._cells(card) for card in cards]
        self._write(self._read().insert_rows(after or self._origin.row.line, rows))

    def remove(self, slots: Sequence[int]) -> None:
        self._write(self._read().remove_rows(slots))

    def reorder(self, slots: Sequence[int], order: Sequence[int]) -> None:
        self._write(self._read().reorder_rows(slots, order))

    def rename_field(self, old: str, new: str, heading: str) -> None:
        if old in self._columns:
            self._write(self._read().set_cells({(self._origin.heading_line, self._columns[old]): heading}))

    def remove_field(self, name: str) -> None:
        if name in self._columns:
            self._write(self._read().remove_column(self._origin.heading_line, self._columns[name]))

    def _cells(self, card: CardValues) -> dict[int, str]:
        """A field that has no column yet is given one."""
        for key in [key for key, value in card.items() if value is not None and key not in self._columns]:
            table = self._read()
            self._columns[key] = table.width(self._origin.heading_line)
            self._write(table.add_column(self._origin.heading_line, key))
        return {
            self._columns[key]: cell_value(value, self._origin.marks.get(key, DecimalMarks()).given or ".")
            for key, value in card.items()
            if key in self._columns
        }

    def _read(self) -> DelimitedText:
        return DelimitedText(self._draft.text(self._origin.row.file, self._encoding), self._origin.separator or ",")

    def _write(self, text: str) -> None:
        self._draft.write_text(self._origin.row.file, text, self._encoding)
