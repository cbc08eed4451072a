"""Reads a component's cards: those that it lists, those in its card file, or its one design."""

from dataclasses import replace

from generator.game.components.sources import deck_entries, lists_cards
from generator.game.decks.cards import CardDraft
from generator.game.decks.checking import check_deck
from generator.game.decks.deck import DeckDraft
from generator.game.decks.defaults import check_defaults
from generator.game.decks.fields import read_field, reference_decks
from generator.game.definition.tables import ComponentTable, CountedTable, as_list
from generator.game.extending.layers import GameLayer
from generator.game.model import TABLES, Field, Origin
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.game.values import ValueConverter
from generator.problems import Problem, error, quote


class DeckReader:
    def __init__(self, layer: GameLayer, types: ValueConverter, problems: list[Problem]) -> None:
        definition = layer.definition
        self._faulty = definition.faulty
        self._names = [name for group in TABLES.values() for name in getattr(definition.table, group)]
        self._names += [str(path[1]) for path in self._faulty if len(path) == 2 and path[0] in TABLES.values()]
        self._layer = layer
        self._types = types
        self._problems = problems

    def deck(self, name: str, table: ComponentTable, origin: TomlOrigin) -> DeckDraft:
        if not isinstance(table, CountedTable):
            return self._deck_of_cards(name, table, origin)
        if not lists_cards(self._layer, origin.path):
            deck = DeckDraft(name, [CardDraft(name, True, table.title or name, 1, {}, {}, origin)], None, origin)
        else:
            deck = self._deck_of_cards(name, table, origin)
        copies = _copies(name, table, origin, self._problems)
        for draft in deck.drafts:
            draft.count *= copies
        return deck

    def _deck_of_cards(self, name: str, table: ComponentTable, origin: TomlOrigin) -> DeckDraft:
        deck = DeckDraft(name, [], self._schema(name, table, origin), origin, private=tuple(as_list(table.private)))
        deck.allows_undeclared = _has_untyped_base(self._layer, origin.path)
        defaults = None
        if table.defaults:
            defaults = check_defaults(deck, table.defaults, origin.within("defaults"), self._types, self._problems)
        entries = deck_entries(self._layer, origin.path, deck.schema or (), self._problems)
        total = check_deck(deck, entries, self._types, self._problems, defaults)
        if total is not None and table.expect is not None and total != table.expect:
            message = f"deck {quote(name)} has {total} card{'s' * (total != 1)}, but expects {table.expect}"
            hint = f"check the counts, or write expect = {total}"
            self._problems.append(error("wrong-total", message, origin.place("expect"), hint=hint))
        return deck

    def _schema(self, name: str, table: ComponentTable, origin: TomlOrigin) -> dict[str, Field | None] | None:
        if table.fields is None:
            return None
        fields = (*origin.path, "fields")
        schema: dict[str, Field | None] = {str(path[-1]): None for path in self._faulty if path[:-1] == fields}
        for key, declared in table.fields.items():
            where = origin.within("fields", key)
            field = read_field(key, declared, where, self._types, self._problems)
            if field and field.type == "reference":
                field = replace(field, decks=reference_decks(declared, name, self._names, where, self._problems))
            unsure = any((*where.path, part) in self._faulty for part in ("many", "deck", "default"))
            schema[key] = None if unsure else field
        return schema


def _has_untyped_base(layer: GameLayer, path: KeyPath) -> bool:
    """Whether a base leaves the deck's fields undeclared. An extension may then declare just those that it adds."""
    while layer.base and path in layer.inherited:
        layer = layer.base
        if "fields" not in layer.values[str(path[0])].get(path[1], {}):
            return True
    return False


def _copies(name: str, table: CountedTable, origin: Origin, problems: list[Problem]) -> int:
    count = 1 if table.count is None else table.count
    if not isinstance(table.per_player, bool):
        count = table.per_player
        if table.count is not None:
            message = f'{quote(name)} has a number for both "count" and "per_player"'
            problems.append(error("conflicting-keys", message, origin.place("count"), hint="keep one of them"))
    return count
