"""Makes a new game's folder, named after its title: blank, on top of another game, or from a file."""

import os
from pathlib import Path

from generator.api import check
from generator.editing.components import new_deck
from generator.editing.errors import EditError
from generator.editing.folder import EditedFolder
from generator.editing.formats.toml import TomlDocument
from generator.editing.uploads import title_stem
from generator.game.locate import GAME_FILE, bundled_games
from generator.importing.folder import fresh_folder, write_new_file
from generator.importing.settings import ImportSettings
from generator.importing.start import start_game

_THEME = {"accent": "#1f6f6b", "paper": "#fbf6ea"}


def new_game(
    parent: Path, title: str, size: str, extends: str | None, source: Path | None, settings: ImportSettings | None
) -> Path:
    """Nothing that is there is touched, and a failure leaves nothing behind."""
    if EditedFolder(parent).bundled:
        raise EditError("this folder is part of printplay itself; run `printplay edit` in one of your own")
    stem = title_stem(title)
    names = (stem if number == 1 else f"{stem}-{number}" for number in range(1, 10_000))
    folder = next(parent / name for name in names if name not in bundled_games() and not os.path.lexists(parent / name))
    if extends or source:
        start_game(folder, source and str(source), extends=extends, settings=settings, draw=check)
        document = TomlDocument.parse(GAME_FILE, (folder / GAME_FILE).read_text("utf-8"))
        (folder / GAME_FILE).write_bytes(document.set({("title",): title}).text.encode())
        return folder
    deck, files = new_deck("main", "Main deck", size, title)
    values = {"format": 1, "title": title, "players": "2-4", "theme": _THEME, "decks": {"main": deck}}
    files[GAME_FILE] = TomlDocument.parse(GAME_FILE, "").set({(key,): value for key, value in values.items()}).text
    with fresh_folder(folder):
        for name, text in files.items():
            write_new_file(folder, name, text)
    return folder
