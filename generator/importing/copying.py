"""Copies a game's folder."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from generator import limits
from generator.files import BUILT_IN, Files
from generator.game.extending.chain import GameFile, follow_extends, read_game_file
from generator.game.locate import GAME_FILE
from generator.game.toml.places import TomlScan
from generator.game.toml.spelling import spell_value
from generator.importing.folder import SYSTEM_FILES
from generator.importing.writing import toml_line
from generator.problems import Place, Problem, Refusal, error, quote, warning

_STARTER = BUILT_IN / "starter"
_MEANINGFUL_FOLDERS = {"templates", "icons", "fonts", "lang", "output"}


def copy_starter(folder: Path, title: str) -> None:
    copy_game(_STARTER, folder)
    definition = folder / GAME_FILE
    line = toml_line("title", title)
    text = re.sub(r"(?m)^title = .*\n", lambda _: line, definition.read_text("utf-8"), count=1)
    definition.write_bytes(text.encode())


def copy_game(game: Path, folder: Path) -> list[Problem]:
    """Returns a warning for each thing that had to be left behind.

    An extension's bases are copied into it, each inside the last, so that the copy stands alone and prints the same.
    """
    problems: list[Problem] = []
    chain = _chain(game.resolve())
    roots = [each.folder.path for each in chain] or [game.resolve()]
    copy = folder.resolve()
    for depth, root in enumerate(roots):
        _copy_folder(root, folder, {copy, *roots[depth + 1 :]}, problems)
        if roots[depth + 1 :]:
            name = _free_name(folder, roots[depth + 1].name)
            _point_at_base(folder, name)
            folder /= name
            folder.mkdir()
    return problems


def _chain(root: Path) -> list[GameFile]:
    """Empty for a game.toml that cannot be read: a broken game may be copied, but not without its base."""
    files = Files(root)
    try:
        top = read_game_file(files, GAME_FILE, [])
    except Refusal:
        return []
    return follow_extends(top, files, [])


def _free_name(folder: Path, name: str) -> str:
    taken = {path.name.casefold() for path in folder.iterdir()} | _MEANINGFUL_FOLDERS
    name = name.lstrip(".") or "base"
    return next(
        each for each in (name, *(f"{name}-{n}" for n in range(2, len(taken) + 3))) if each.casefold() not in taken
    )


def _point_at_base(folder: Path, name: str) -> None:
    files = Files(folder)
    text = files.read_text(files.find(GAME_FILE), [])
    old = TomlScan(text).entries["extends",]
    (folder / GAME_FILE).write_bytes((text[: old.value] + spell_value(f"./{name}") + text[old.end :]).encode())


def _copy_folder(root: Path, folder: Path, left_out: set[Path], problems: list[Problem]) -> None:
    """Links become what they point to."""
    # Listed in full before anything is written, so that an endless tree is refused at no cost in disk space.
    found = []
    for path in _contents(root, (root,), left_out, problems):
        found.append(path)
        if len(found) > limits.PIECES:
            message = f"the folder {quote(root.name)} has more than {limits.PIECES:,} files"
            raise Refusal(error("too-large", message, hint="keep the game in a folder of its own"))
    if root / GAME_FILE not in found:
        raise Refusal(error("outside-game", f"{GAME_FILE} is a link out of the game's folder", Place(GAME_FILE)))
    for path in found:
        target = folder / path.relative_to(root)
        if path.is_dir():
            target.mkdir()
            continue
        try:
            original = path.open("rb")
        except OSError as fault:
            message = f"cannot read {quote(path.relative_to(root).as_posix())}: {fault.strerror}"
            raise Refusal(error("unreadable-file", message, hint="is it open in another program?")) from None
        # Permissions stay behind: an installed game may be read-only, and the copy is there to be changed.
        with original, target.open("xb") as copy:
            shutil.copyfileobj(original, copy)


def _contents(here: Path, above: tuple[Path, ...], left_out: set[Path], problems: list[Problem]) -> Iterator[Path]:
    """Each folder comes before its files. `above` holds the real folders from the game's down to this one."""
    root = above[0]
    for path in sorted(here.iterdir()):
        real = Path(os.path.realpath(path))
        hidden = path.name.startswith(".") and os.path.isdir(real)  # noqa: PTH112  # this one never raises
        if hidden or path == root / "output" or real in left_out or path.name in SYSTEM_FILES:
            continue
        if not real.is_relative_to(root):
            reason = "it is a link out of the game's folder"
        elif real.is_file():
            yield path
            continue
        elif real.is_dir() and real not in above and len(above) < limits.NESTING:
            yield path
            yield from _contents(path, (*above, real), left_out, problems)
            continue
        else:
            reason = "it does not lead to an ordinary file"
        message = f"{quote(path.relative_to(root).as_posix())} was not copied: {reason}"
        problems.append(warning("not-copied", message, hint="if the game needs it, put the file itself in the copy"))
