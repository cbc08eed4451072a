"""Writes files into a folder: all of them or none, and never over one of the game's own."""

import errno
import os
import re
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import BinaryIO, Self

from generator.files import special_on_windows
from generator.game.model import Game
from generator.problems import GameError, Place, error, quote

_OURS = re.compile(r".+(\.pdf|-cut-pages?-\d+(-to-\d+)?\.(svg|dxf))")
_HINTS = {
    errno.ENOSPC: "the disk is full; make room on it, or choose another --out",
    errno.EDQUOT: "your share of the disk is used up; make room on it, or choose another --out",
    errno.EFBIG: "the file is larger than this disk or account allows; choose another --out, or use a lower --dpi",
    errno.ENAMETOOLONG: "use a shorter name",
    errno.EROFS: "this disk is read-only; choose another --out",
    errno.EISDIR: "a folder has this name; move it, or choose another --out",
    errno.ENOTDIR: "a file stands where a folder is needed; --out takes a folder",
    errno.EEXIST: "a file stands where a folder is needed; --out takes a folder",
}
_REPLACING = Lock()
"""So that two builds in one program leave the files of one of them, not a mixture."""


class FileIdentities:
    """A game's files by identity, not by name: where case is ignored, or through a link, one file has many names."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._identities = set(map(self._identity, list(paths))) - {None}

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
        if step.is_symlink() and any(
            step.parent.resolve().is_relative_to(each.path) for each in game.files.game_folders
        ):
            message = "this is a link inside the game's folder, so the build will not follow it"
            raise GameError([error("cannot-write", message, Place(str(step)), hint="name a folder with --out")])
    return out


class OutputFolder:
    """Files are written aside, and put in place together on leaving. After any failure the folder is as it was."""

    def __init__(self, out: Path, sources: Collection[Path]) -> None:
        self._out, self._sources = out, sources
        self._own: tuple[int, FileIdentities] | None = None
        self._new_folders: list[Path] = []
        self.staged: dict[str, Path] = {}
        """Where each file lies for now, by its name."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                with _REPLACING:
                    self._put_in_place()
        finally:
            for part in self.staged.values():
                with suppress(OSError):
                    part.unlink()
            for folder in reversed(self._new_folders) if failure else ():
                with suppress(OSError):
                    folder.rmdir()

    @contextmanager
    def open(self, name: str) -> Iterator[BinaryIO]:
        """`name` may start with one folder."""
        with _explained(self._out):
            self._make_folder(self._out)
        with _explained(target := self._out / name):
            self._check_replaceable(target)
            part = self.staged[name] = self._aside(name)
            with part.open("xb") as file:
                yield file

    def write(self, name: str, data: bytes) -> None:
        with self.open(name) as file:
            file.write(data)

    def _aside(self, name: str) -> Path:
        return self._out / f".{name.replace('/', '.')[:40]}.{secrets.token_hex(6)}.part"

    def _make_folder(self, folder: Path) -> None:
        self._new_folders += [each for each in (*reversed(folder.parents), folder) if not os.path.lexists(each)]
        folder.mkdir(parents=True, exist_ok=True)

    def _check_replaceable(self, target: Path) -> None:
        if not self._own or self._own[0] != len(self._sources):
            self._own = len(self._sources), FileIdentities(self._sources)
        if target in self._own[1]:
            message = f"{quote(target.name)} is one of the game's own files, and the build would replace it"
            raise GameError([error("cannot-write", message, Place(str(target)), hint="choose another --out")])
        # Opening fails for a folder, under a file, and on Windows while a viewer holds it: better now than half way.
        if target.is_dir() or target.parent.is_file() or (os.name == "nt" and target.exists()):
            target.open("ab").close()

    def _put_in_place(self) -> None:
        """Each earlier file is kept until all the new ones are in, so that it can be put back."""
        earlier: dict[Path, Path | None] = {}
        try:
            for name, part in self.staged.items():
                with _explained(target := self._out / name):
                    self._make_folder(target.parent)
                    earlier[target] = _kept_aside(target, self._aside(name))
                    part.replace(target)
        except BaseException:
            for target, kept in earlier.items():
                with suppress(OSError):
                    kept.replace(target) if kept else target.unlink()
            raise
        finally:
            for kept in filter(None, earlier.values()):
                with suppress(OSError):
                    kept.unlink()


def _kept_aside(target: Path, aside: Path) -> Path | None:
    """By a second link where the disk has them, so that the file is never missing for a viewer that follows it."""
    if not os.path.lexists(target):
        return None
    if os.name != "nt":  # there, a link to a file that a viewer holds could not be removed again
        with suppress(OSError):
            os.link(target, aside)
            return aside
    target.replace(aside)
    return aside


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        held = os.name == "nt" and target.is_file()
        usual = "close it if it is open in a viewer, or choose another --out" if held else "choose another --out"
        message, hint = f"cannot write here: {fault.strerror}", _HINTS.get(fault.errno or 0, usual)
        raise GameError([error("cannot-write", message, Place(str(target)), hint=hint)]) from None


def write_files(out: Path, files: Mapping[str, bytes], sources: Collection[Path]) -> None:
    with OutputFolder(out, sources) as folder:
        for name, data in files.items():
            folder.write(name, data)


def left_by_builds(out: Path, names: Iterable[str], sources: Collection[Path]) -> list[str]:
    """Those of `names` that a build could have made in `out`. A manifest may come from anyone."""
    return plain_files(out, filter(_OURS.fullmatch, names), sources)


def plain_files(out: Path, names: Iterable[str], sources: Collection[Path]) -> list[str]:
    """Those of `names` that are files directly in `out`, and not the game's own."""
    plain = (name for name in names if PureWindowsPath(name).name == name and not special_on_windows(name))
    own = FileIdentities(sources)
    return [name for name in dict.fromkeys(plain) if os.path.isfile(out / name) and out / name not in own]  # noqa: PTH113


def remove_files(out: Path, names: Iterable[str], keep: Iterable[str]) -> None:
    kept = {name.casefold(): name for name in keep}
    for name in names:
        with suppress(OSError):
            # Where case is ignored, a renamed component's old name is the file just written.
            if name.casefold() not in kept or not (out / name).samefile(out / kept[name.casefold()]):
                (out / name).unlink()
