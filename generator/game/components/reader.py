"""Reads every component of a game."""

from dataclasses import replace

from generator.game.components.cards import DeckReader
from generator.game.components.kinds import KINDS, GameContext
from generator.game.components.names import NamedTable, named_tables
from generator.game.decks.adapting import adapt_to_templates
from generator.game.decks.deck import DeckDraft, freeze_deck
from generator.game.decks.references import resolve_references
from generator.game.definition.tables import CountedTable
from generator.game.extending.layers import GameLayer
from generator.game.model import Component, Game
from generator.game.values import ValueConverter
from generator.problems import Problem


def read_components(
    layer: GameLayer, base: Game | None, types: ValueConverter, problems: list[Problem]
) -> dict[str, Component]:
    """In the order in which they were written."""
    definition = layer.definition
    tables = list(named_tables(definition, list(layer.values), problems))
    reader = DeckReader(layer, types, problems)
    decks = {each.name: reader.deck(each.name, each.table, each.origin) for each in tables}
    _note_former_names(decks, base)
    resolve_references(decks, problems)
    for kind, name, table, _ in tables:
        adapt_to_templates(decks[name], table.front or KINDS[kind].front, table.back or None, layer.files, problems)
    components = {each.name: _common_part(each, decks[each.name]) for each in tables}
    context = GameContext(definition, components, types, problems)
    for kind, name, table, _ in sorted(tables, key=lambda each: list(KINDS).index(each.kind)):
        components[name] = KINDS[kind].finish(components[name], table, context)
    return components


def _note_former_names(decks: dict[str, DeckDraft], base: Game | None) -> None:
    while base:
        for name in decks.keys() & base.components.keys():
            names = {card.id: card.name for card in base.components[name].cards}
            for draft in decks[name].drafts:
                if names.get(draft.id, draft.name) != draft.name:
                    draft.former_names += (names[draft.id],)
        base = base.base


def _common_part(named: NamedTable, deck: DeckDraft) -> Component:
    table, traits = named.table, KINDS[named.kind]
    plain = freeze_deck(deck, named.kind, traits.size, table.front or traits.front, table.back or None)
    per_player = isinstance(table, CountedTable) and bool(table.per_player)
    return replace(plain, title=table.title or plain.title, per_player=per_player, unique=table.unique)
