"""Makes a `Game` of a game.toml and those of its bases."""

from collections.abc import Sequence
from types import MappingProxyType

from generator.files import Files
from generator.game.components.reader import read_components
from generator.game.definition import settings
from generator.game.definition.keywords import read_keywords
from generator.game.extending.backs import with_inherited_backs
from generator.game.extending.chain import GameFile
from generator.game.extending.layers import GameLayer, build_layers
from generator.game.model import Game
from generator.game.toml.file import freeze
from generator.game.values import ValueConverter
from generator.problems import Problem, error


def assemble_game(chain: Sequence[GameFile], files: Files, problems: list[Problem]) -> Game:
    """Each base is first read as a game of its own, so it is held to its own `expect` and its own folders."""
    game = None
    for layer in build_layers(chain, files, problems):
        game = _game(layer, game, problems)
    assert game
    if game.base:  # what is wrong in a base is found again in each game above it
        problems[:] = {(each.code, each.place, each.message): each for each in problems}.values()
    return game


def _game(layer: GameLayer, base: Game | None, problems: list[Problem]) -> Game:
    table, origin, files = layer.definition.table, layer.definition.origin, layer.files
    types = ValueConverter(files)
    components = read_components(layer, base, types, problems)
    if base:
        components = {name: with_inherited_backs(each, files, base) for name, each in components.items()}
    if not (components or table.rules or table.reference or problems):
        hint = 'add a deck: a [decks.main] line, then source = "cards.csv"'
        problems.append(error("empty-game", "the game has nothing to print", origin.place(), hint=hint))
    return Game(
        name=files.root.name,
        title=settings.read_title(table, origin, problems) or files.root.name,
        version=origin.written("version") if isinstance(table.version, int | float) else table.version or None,
        players=settings.read_players(table, origin, problems),
        language=settings.read_language(table, origin, problems),
        credits=tuple(filter(None, [table.credits] if isinstance(table.credits, str) else table.credits)),
        theme=MappingProxyType({key: freeze(value) for key, value in table.theme.items()}),
        printing=settings.read_print_defaults(table, origin, problems),
        components=MappingProxyType(components),
        documents=MappingProxyType(settings.read_documents(layer, problems)),
        files=files,
        origin=origin,
        ignored=settings.read_ignored(table, origin, problems),
        keywords=read_keywords(table, origin, types, problems),
        fonts=MappingProxyType(table.fonts),
        seed=str(table.seed),
        base=base,
        written=layer.values,
    )
