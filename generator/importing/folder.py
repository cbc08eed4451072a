"""Creates a new game's folder, and removes what was written if filling it fails."""

import os
import re
import shutil
import string
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.files.names import nfc
from generator.problems import GameError, Refusal, error, quote

# File managers leave these in a folder that looks empty.
SYSTEM_FILES = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})


@contextmanager
def fresh_folder(folder: Path) -> Iterator[None]:
    """Raises `GameError` if anything is in the way, or if the folder cannot be made or filled."""
    try:
        # Resolved first, or "missing/../mine" would pass for a new folder.
        real = Path(os.path.realpath(folder))
        _check_free(folder, real)
        missing = [path for path in (real, *real.parents) if not os.path.lexists(path)]
        try:
            real.mkdir(parents=True, exist_ok=True)
            yield
        except BaseException:
            _remove_written(real, missing)
            raise
    except Refusal as refusal:
        raise GameError([refusal.problem]) from None
    except OSError as fault:
        message = f"cannot make a game in {quote(folder, 200)}: {fault.strerror}"
        raise GameError([error("cannot-write", message, hint="choose another name or place")]) from None


def _check_free(folder: Path, real: Path) -> None:
    if real.is_dir():
        if all(path.name in SYSTEM_FILES for path in real.iterdir()):
            return
        message = f"the folder {quote(folder, 200)} is not empty"
    elif os.path.lexists(real) or os.path.lexists(folder):
        message = f"{quote(folder, 200)} is already there, and is not a folder"
    else:
        return
    raise Refusal(error("cannot-write", message, hint="name a new or empty folder; nothing is ever overwritten"))


def _remove_written(folder: Path, made: list[Path]) -> None:
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if path.is_dir():
                shutil.rmtree(path)
            elif path.name not in SYSTEM_FILES:
                path.unlink()
    for path in made:
        with suppress(OSError):
            path.rmdir()


def write_new_file(folder: Path, name: str, content: str | bytes) -> None:
    """Writes a file that is not there yet."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content.encode() if isinstance(content, str) else content)


def title_of(folder: Path) -> str:
    """`night-market` is Night Market. A name with capitals or spaces was typed as it is meant, and is kept."""
    name = nfc(Path(os.path.abspath(folder)).name)  # noqa: PTH100  # a link keeps its name
    if re.fullmatch(r"[\w-]+", name) and name == name.lower():
        name = string.capwords(re.sub("[-_]", " ", name))
    visible = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return " ".join(visible.split()) or "My Game"
