"""Finds the file that defines a game, from the name or path that the user gave."""

import os
import re
from contextlib import suppress
from pathlib import Path

from generator.files import BUNDLED_GAMES
from generator.problems import Place, Refusal, error, nearest, quote

GAME_FILE = "game.toml"
CARD_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods")

_WORKSHEET = re.compile(r"(.+?\.(?:xlsx|ods))#([^/\\]+)", re.IGNORECASE)


def bundled_games() -> list[str]:
    """The names of the games that come with the program."""
    return sorted(path.parent.name for path in BUNDLED_GAMES.glob(f"*/{GAME_FILE}"))


def split_worksheet(target: str | os.PathLike[str] | None) -> tuple[str | os.PathLike[str] | None, str | None]:
    """`book.xlsx#Spells` as the workbook and its worksheet, unless a file really has that name."""
    match = _WORKSHEET.fullmatch(os.fspath(target or ""))
    with suppress(OSError, ValueError):
        if match and not Path(match[0]).exists():
            return match[1], match[2]
    return target, None


def split_worksheet_name(name: str) -> tuple[str, str | None]:
    """The same for a name in game.toml, where no file is looked at."""
    match = _WORKSHEET.fullmatch(name)
    return (match[1], match[2]) if match else (name, None)


def locate(target: str | os.PathLike[str] | None) -> Path:
    """The absolute path of a game.toml or of a bare card file."""
    name = "." if target is None else os.fspath(split_worksheet(target)[0] or "")
    path = Path(name)
    try:
        if path.is_file():
            return path.parent.resolve() / path.name
        if (path / GAME_FILE).is_file():
            return path.resolve() / GAME_FILE
        if name in bundled_games():
            return BUNDLED_GAMES / name / GAME_FILE
        if path.is_dir():
            raise _not_a_game(path)
        beside = [str(other) for other in path.parent.glob("*") if _is_game(other)]
    except (OSError, ValueError):
        beside = []
    games = [*bundled_games(), *beside]
    match = nearest(name, games) or next((game for game in games if name.casefold() in game.split("-")), None)
    hint = f'did you mean "{match}"?' if match else "name a game's folder, a card file or a game from `printplay list`"
    raise Refusal(error("missing-game", f"there is no game {quote(name, 200)}", hint=hint))


def _is_game(path: Path) -> bool:
    return path.suffix.lower() in CARD_SUFFIXES or (path / GAME_FILE).is_file()


def _not_a_game(folder: Path) -> Refusal:
    where = "this folder" if folder == Path() else f"the folder {quote(folder, 200)}"
    match = nearest(GAME_FILE, [path.name for path in folder.glob("[gG]*")])
    hint = f"rename {quote(match)}" if match else "name a game's folder, a card file or a game from `printplay list`"
    return Refusal(error("missing-game", f"{where} has no {GAME_FILE}", Place(GAME_FILE), hint=hint))
