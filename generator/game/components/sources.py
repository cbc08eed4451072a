"""Gathers a component's entries: from its card files, from game.toml, and from the same component of each base."""

from collections.abc import Collection
from pathlib import Path

from generator.game.card_file_settings import CardFileSettings
from generator.game.decks.combinations import expand_combinations
from generator.game.decks.entries import CardEntries, join_entries, listed_entries, read_entries
from generator.game.definition.tables import ComponentTable, as_list
from generator.game.extending.cards import merge_cards
from generator.game.extending.layers import GameLayer
from generator.game.locate import split_worksheet_name
from generator.game.spreadsheets.rows import WORKBOOK_SUFFIXES
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.problems import Problem, Refusal, error, nearest, quote

_UNREAD = CardEntries([], whole=False)


def lists_cards(game: GameLayer, path: KeyPath) -> bool:
    """`path` is the component's table and name."""
    return bool(_layers_with_cards(game, path))


def deck_entries(game: GameLayer, path: KeyPath, declared: Collection[str], problems: list[Problem]) -> CardEntries:
    """`declared` is the fields that the deck declares."""
    layers = _layers_with_cards(game, path)
    if path in game.inherited and _table(game, path).source is None:
        _report_idle_keys(game, path, problems)
    if not layers:
        _report_no_cards(game, path, problems)
        return _UNREAD
    files = _CardFiles(game, path, declared, problems)
    entries = join_entries(_own_entries(layers[0], path, files, problems))
    for layer in layers[1:]:
        table, origin = _table(layer, path), layer.own.origin.within(*path)
        for part in (join_entries(files.read(layer)), listed_entries(table.cards or (), origin, problems)):
            entries = _changed_by(entries, part, str(path[1]), problems)
    return entries


def _table(layer: GameLayer, path: KeyPath) -> ComponentTable:
    """An empty one stands in for a table that was taken out as wrong."""
    tables: dict[str | int, ComponentTable] = getattr(layer.definition.table, str(path[0]))
    return tables.get(path[1]) or ComponentTable.model_validate({})


def _layers(game: GameLayer, path: KeyPath) -> list[GameLayer]:
    """The game that first has the component, then each that inherits it."""
    return [*(_layers(game.base, path) if game.base and path in game.inherited else ()), game]


def _layers_with_cards(game: GameLayer, path: KeyPath) -> list[GameLayer]:
    tables = ((layer, _table(layer, path)) for layer in _layers(game, path))
    return [layer for layer, table in tables if table.source is not None or table.cards is not None]


def _report_no_cards(game: GameLayer, path: KeyPath, problems: list[Problem]) -> None:
    first = _layers(game, path)[0].definition
    if not first.faulty & {(*path, "source"), (*path, "cards")}:
        hint = f'add source = "cards.csv", or list them under [[{path[0]}.{path[1]}.cards]] lines'
        others = [name for group, name in sorted(game.inherited) if group == path[0]]
        if meant := nearest(str(path[1]), map(str, others)):
            hint = f'did you mean the base\'s "{meant}"?'
        problems.append(error("no-cards", f"deck {quote(path[1])} has no cards", first.origin.place(*path), hint=hint))


def _report_idle_keys(game: GameLayer, path: KeyPath, problems: list[Problem]) -> None:
    """An extension's settings for reading do not reach the base's files."""
    origin = game.own.origin.within(*path)
    own = game.own.values.get(str(path[0]))
    table = own.get(path[1]) if isinstance(own, dict) else None
    for key in (
        key for key in CardFileSettings._fields if key != "private" and isinstance(table, dict) and key in table
    ):
        message = f'{quote(key)} says how to read a card file, but this game gives {quote(path[1])} no "source"'
        problems.append(error("conflicting-keys", message, origin.place(key), hint="name the file, or remove this"))


class _CardFiles:
    """Reads each of a component's card files once, although an extension may list its base's again."""

    def __init__(self, game: GameLayer, path: KeyPath, declared: Collection[str], problems: list[Problem]) -> None:
        self._game, self._path, self._declared, self._problems = game, path, declared, problems
        self._readers: dict[tuple[Path, object], GameLayer] = {}

    def read(self, layer: GameLayer) -> list[CardEntries]:
        table, origin = _table(layer, self._path), layer.own.origin.within(*self._path)
        parts = []
        for index, name in enumerate(as_list(table.source)):
            try:
                parts += self._read_file(layer, table, name, origin.within("source", index))
            except Refusal as refusal:
                keys = ("encoding",) if refusal.problem.code == "bad-encoding" else ("source", index)
                self._problems.append(refusal.problem.at(origin.place(*keys)))
                parts.append(_UNREAD)
        return parts

    def _read_file(self, layer: GameLayer, table: ComponentTable, name: str, origin: TomlOrigin) -> list[CardEntries]:
        file, worksheet = split_worksheet_name(name)
        source, chosen = self._game.find(file, origin, "card file"), worksheet or table.worksheet
        if len(as_list(table.source)) > 1 and source.path.suffix.lower() not in WORKBOOK_SUFFIXES:
            chosen = None
        if (earlier := self._readers.get((source.path, chosen))) is layer:
            raise Refusal(
                error("bad-value", f"{quote(name)} is listed twice", hint="list it once, and raise its counts")
            )
        self._readers[source.path, chosen] = layer
        if earlier:
            return []
        private = as_list(_table(self._game, self._path).private)
        reading = CardFileSettings(
            table.encoding, chosen, table.separator, table.decimal, table.header_row, table.columns, private
        )
        return [read_entries(self._game.files, source, self._declared, reading, self._problems)]


def _own_entries(layer: GameLayer, path: KeyPath, files: _CardFiles, problems: list[Problem]) -> list[CardEntries]:
    table, origin = _table(layer, path), layer.own.origin.within(*path)
    if table.cards is None:
        return files.read(layer)
    listed = listed_entries(table.cards, origin, problems)
    if table.source is None:
        return [listed]
    message = f'deck {quote(path[1])} has both a "source" and cards of its own'
    hint = "move them all into the card file, or remove `source`"
    problems.append(error("conflicting-keys", message, origin.place("source"), hint=hint))
    return [listed._replace(whole=False)]


def _changed_by(base: CardEntries, own: CardEntries, deck: str, problems: list[Problem]) -> CardEntries:
    base, own = expand_combinations(base, problems), expand_combinations(own, problems)
    if not base.whole:  # every change to a card that was lost would be an error of its own
        return base
    found: list[Problem] = []
    joined = join_entries([base, own])._replace(cards=merge_cards(deck, base.cards, own.cards, found))
    problems += found
    return joined._replace(whole=joined.whole and not found)
