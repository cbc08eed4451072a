"""The three functions of the Python API. `game` is anything the command line takes for GAME, or a loaded `Game`."""

import os
from pathlib import Path

from generator.building.build import Build, build_game
from generator.game import read, read_valid
from generator.game.model import Game
from generator.importing.artwork import artwork_at
from generator.problems import GameError, Problem
from generator.proofing.options import Options
from generator.proofing.proof import Progress, prove
from generator.proofing.tasks import workers_for
from generator.translation import in_language

Target = str | os.PathLike[str] | None


def load(game: Target = None) -> Game:
    """Read and validate a game's definitions, drawing nothing. Raises `GameError` with every problem found."""
    return read_valid(game)


def check(
    game: Game | Target = None, options: Options | None = None, *, progress: Progress | None = None
) -> list[Problem]:
    """Every problem that a build with these options would meet, warnings too. Nothing is written."""
    try:
        options = options or Options()
        if artwork := _artwork(game):
            from generator.building.artwork import blame_artwork, imported_game

            with imported_game(artwork, None, progress) as (imported, _):
                return list(blame_artwork(check(imported, options, progress=progress), artwork, imported))
        with workers_for(in_language(_game(game), options.lang)) as workers:
            return list(prove(workers, options, progress).problems)
    except GameError as failure:
        return list(failure.problems)


def build(
    game: Game | Target = None, out: Target = None, options: Options | None = None, *, progress: Progress | None = None
) -> Build:
    """Write the game's files to `out`, by default `output/<game>/`.

    Raises `GameError` if the game has errors, and `UsageError` if the options make no sense; nothing is written then.
    """
    folder, options = None if out is None else Path(out), options or Options()
    if artwork := _artwork(game):
        from generator.building.artwork import build_artwork

        return build_artwork(artwork, folder, options, None, progress)[0]
    return build_game(_game(game), folder, options, progress)


def _artwork(game: Game | Target) -> Path | None:
    return None if isinstance(game, Game) else artwork_at(game)


def _game(game: Game | Target) -> Game:
    return game if isinstance(game, Game) else read(game)
