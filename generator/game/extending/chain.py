"""Follows `extends` from game to game, reading nothing but the game.toml of each."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from generator import limits
from generator.files import BUNDLED_GAMES, Files, SourceFolder, resolve_relative
from generator.game.locate import GAME_FILE, bundled_games
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.game.values import describe_value
from generator.problems import Place, Problem, Refusal, error, nearest, quote

_WHERE = 'name a game from `printplay list`, or a game folder beside or inside this one, such as "../base"'


class GameFile(NamedTuple):
    """One game.toml as it was written."""

    folder: SourceFolder
    values: dict[str, Any]
    origin: TomlOrigin


def read_game_file(files: Files, name: str, problems: list[Problem]) -> GameFile:
    return GameFile(files.game_folders[0], *read_toml(files, files.find(name), problems))


def follow_extends(top: GameFile, files: Files, problems: list[Problem]) -> list[GameFile]:
    """`top`, then its base, and so on. Raises `Refusal` if one cannot be read, since the rest would mean nothing."""
    chain = [top]
    while "extends" in (last := chain[-1]).values:
        try:
            folder = _base_folder(last.values["extends"], chain, files)
        except Refusal as refusal:
            raise Refusal(refusal.problem.at(last.origin.place("extends"))) from None
        try:
            chain.append(read_game_file(files.within([folder]), GAME_FILE, problems))
        except Refusal as refusal:
            raise Refusal(refusal.problem.at(Place(folder.prefix + GAME_FILE))) from None
    return chain


def _base_folder(written: object, chain: list[GameFile], files: Files) -> SourceFolder:
    if not isinstance(written, str):
        raise Refusal(error("bad-value", f'"extends" must name one game, not {describe_value(written)}', hint=_WHERE))
    name, here = written.strip().replace("\\", "/").removesuffix(f"/{GAME_FILE}"), chain[-1].folder.path
    path = resolve_relative(here, name)
    if path and name and path in (each.folder.path for each in chain):
        raise _cycle(path, chain)
    if not path or not (path.parent == here.parent or path.is_relative_to(here)):
        message = f"the game {quote(written, 200)} is neither beside nor inside this game's folder"
        raise Refusal(error("outside-game", message, hint="move or copy its folder next to this one"))
    if len(chain) >= limits.NESTING:
        message = f"more than {limits.NESTING} games extend one another"
        raise Refusal(error("too-deep", message, hint="merge some of them"))
    files.watch(path / GAME_FILE)
    if name and _is_game(path):
        first = chain[0].folder.path
        return SourceFolder(path, Path(os.path.relpath(path, first)).as_posix() + "/")
    if name in bundled_games():
        return SourceFolder(BUNDLED_GAMES / name, f"{name}/")
    others = {Path(each).name: each for each in (*bundled_games(), *_games_near(here))}
    meant = nearest(Path(name).name, others)
    message = f"there is no game {quote(written, 200)} to extend"
    if name and os.path.isdir(path):  # noqa: PTH112  # this one never raises
        message, meant = f"the folder {quote(written, 200)} has no {GAME_FILE}, so it cannot be extended", None
    raise Refusal(error("missing-game", message, hint=f'did you mean "{others[meant]}"?' if meant else _WHERE))


def _is_game(folder: Path) -> bool:
    return os.path.lexists(folder / GAME_FILE)


def _games_near(here: Path) -> Iterator[str]:
    for folder, prefix in ((here.parent, "../"), (here, "")):
        with suppress(OSError):
            folders = (path for path in sorted(folder.iterdir()) if path != here and not path.is_symlink())
            yield from (prefix + path.name for path in folders if _is_game(path))


def _cycle(again: Path, chain: list[GameFile]) -> Refusal:
    paths = [each.folder.path for each in chain]
    first, *others = (quote(path.name) for path in (*paths[paths.index(again) :], again))
    message = f"these games form a cycle: {first} extends {', which extends '.join(others)}"
    if len(others) == 1:
        message = f"the game {first} extends itself, which is a cycle"
    return Refusal(error("extends-cycle", message, hint="remove `extends` from the game that should be the base"))
