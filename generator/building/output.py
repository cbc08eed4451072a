"""File names and their bytes in; a folder out, in which every file is always whole."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from generator.files import special_on_windows
from generator.game.model import Game
from generator.problems import GameError, Place, error, quote

_OURS = re.compile(r".+(\.pdf|-cut-pages?-\d+(-to-\d+)?\.(svg|dxf))")


class Sources:
    """A game's files by identity, not by name: where case is ignored, or through a link, one file has many names."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._identities = set(map(self._identity, paths)) - {None}

    def __contains__(self, path: Path) -> bool:
        return self._identity(path) in self._identities

    @staticmethod
    def _identity(path: Path) -> tuple[int, int] | None:
        with suppress(OSError, ValueError):
            found = path.stat()
            return found.st_dev, found.st_ino
        return None


def default_out(game: Game, ending: str = "") -> Path:
    """A downloaded game may bring an `output` link of its own, which must not decide where a build writes."""
    out = Path("output", game.edition + ending)
    for step in (out.parent, out):
        if step.is_symlink() and step.parent.resolve().is_relative_to(game.files.root):
            message = "this is a link inside the game's folder, so the build will not follow it"
            raise GameError([error("cannot-write", message, Place(str(step)), hint="name a folder with --out")])
    return out


def write_files(out: Path, files: Mapping[str, bytes], sources: Collection[Path]) -> None:
    write_stream(out, files, files.items(), sources)


def write_stream(
    out: Path, names: Iterable[str], files: Iterable[tuple[str, bytes]], sources: Collection[Path]
) -> None:
    """`files` gives the bytes for `names`, and need hold only one at a time. A name may start with one folder.

    All are written aside first, so that a full disk or an interruption leaves the previous build as it was.
    """
    staged: dict[Path, Path] = {}
    target, own = out, Sources(sources)
    try:
        for name in names:
            target = out / name
            _check_replaceable(target, own)
        target = out
        out.mkdir(parents=True, exist_ok=True)
        for name, data in files:
            target = out / name
            staged[target] = out / f".{name.replace('/', '.')}.{os.getpid()}.part"
            staged[target].unlink(missing_ok=True)
            with staged[target].open("xb") as file:
                file.write(data)
        for target in staged:
            target.parent.mkdir(exist_ok=True)
        for target, part in staged.items():
            part.replace(target)
    except OSError as fault:
        hint = "close it if it is open in a viewer, or choose another --out"
        raise GameError(
            [error("cannot-write", f"cannot write here: {fault.strerror}", Place(str(target)), hint=hint)]
        ) from None
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()


def _check_replaceable(target: Path, sources: Sources) -> None:
    if target in sources:
        message = f"{quote(target.name)} is one of the game's own files, and the build would replace it"
        raise GameError([error("cannot-write", message, Place(str(target)), hint="choose another --out")])
    # Opening fails for a folder, under a file, and on Windows while a viewer holds it: better now than half way.
    if target.is_dir() or target.parent.is_file() or (os.name == "nt" and target.exists()):
        target.open("ab").close()


def left_by_builds(out: Path, names: Iterable[str], sources: Collection[Path]) -> list[str]:
    """Those of `names` that a build could have made in `out`. A manifest may come from anyone."""
    return plain_files(out, filter(_OURS.fullmatch, names), sources)


def plain_files(out: Path, names: Iterable[str], sources: Collection[Path]) -> list[str]:
    """Those of `names` that are files directly in `out`, and not the game's own."""
    plain = (name for name in names if PureWindowsPath(name).name == name and not special_on_windows(name))
    own = Sources(sources)
    return [name for name in dict.fromkeys(plain) if os.path.isfile(out / name) and out / name not in own]  # noqa: PTH113


def remove_files(out: Path, names: Iterable[str], keep: Iterable[str]) -> None:
    kept = {name.casefold(): name for name in keep}
    for name in names:
        with suppress(OSError):
            # Where case is ignored, a renamed component's old name is the file just written.
            if name.casefold() not in kept or not (out / name).samefile(out / kept[name.casefold()]):
                (out / name).unlink()
