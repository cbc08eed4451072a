"""Reads every component of a game."""

from dataclasses import replace

from generator.files import Files
from generator.game.components.cards import DeckReader
from generator.game.components.kinds import KINDS, GameContext
from generator.game.components.names import NamedTable, named_tables
from generator.game.decks.deck import Deck, freeze_deck
from generator.game.decks.references import resolve_references
from generator.game.definition.keys import Definition
from generator.game.definition.tables import CountedTable, as_list
from generator.game.model import Component
from generator.game.values import Types
from generator.problems import Problem


def read_components(
    definition: Definition, order: list[str], files: Files, problems: list[Problem]
) -> dict[str, Component]:
    """`order` is the top-level keys as they were written, which components keep."""
    tables, types = list(named_tables(definition, order, problems)), Types(files)
    reader = DeckReader(definition, files, types, problems)
    decks = {each.name: reader.deck(each.name, each.table, each.origin) for each in tables}
    resolve_references(decks, problems)
    components = {each.name: _common_part(each, decks[each.name]) for each in tables}
    context = GameContext(definition, components, types, problems)
    for kind, name, table, _ in sorted(tables, key=lambda each: list(KINDS).index(each.kind)):
        components[name] = KINDS[kind].finish(components[name], table, context)
    return components


def _common_part(named: NamedTable, deck: Deck) -> Component:
    table, traits = named.table, KINDS[named.kind]
    plain = freeze_deck(deck, named.kind, traits.size, table.front or traits.front, table.back or None)
    per_player = isinstance(table, CountedTable) and bool(table.per_player)
    private = plain.private | frozenset(as_list(table.private))
    return replace(plain, title=table.title or plain.title, per_player=per_player, unique=table.unique, private=private)
