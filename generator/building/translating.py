"""Writes a game's new or refreshed translation files to disk."""

import os
from pathlib import Path

from generator.files import BUNDLED_GAMES
from generator.game.model import Game
from generator.output import write_files
from generator.problems import GameError, Place, UsageError, error, errors, quote
from generator.translation.codes import checked_code
from generator.translation.refresh import RefreshedTranslation, refresh_translation


def write_translation(game: Game, code: str) -> RefreshedTranslation:
    language, root = checked_code(code), game.files.root
    if root.is_relative_to(BUNDLED_GAMES):
        raise UsageError(
            f"{quote(game.name)} comes with printplay, so copy it first: printplay new DIR --from {game.name}, "
            f"then: printplay translate DIR --lang {language}"
        )
    # The entries of whatever could not be read would all be set aside.
    if errors(game.problems):
        raise GameError(game.problems)
    result = refresh_translation(game, language)
    for name in result.files:
        if Path(os.path.realpath(root / name)) != root / name:
            message, hint = "this is a link, so it will not be written through", "put a real file or folder there"
            raise GameError([error("cannot-write", message, Place(name), hint=hint)])
    for name, text in result.files.items():
        path = root / name
        write_files(path.parent, {path.name: text.encode(errors="replace")}, ())
    return result
