"""Names written in a game in, bytes or text out. This is the only way any stage reads a game's files."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PureWindowsPath
from stat import S_ISDIR
from typing import NamedTuple

from generator import limits
from generator.decoding import decode
from generator.problems import Problem, Refusal, error, quote, suggest
from generator.usage import FileRead, Stamp, notes

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _ASSETS / "cards"
BUILT_IN = _ASSETS / "templates"

_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_SPECIAL = re.compile(r":|(?:^|/)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:[./]|$)", re.IGNORECASE)
_MOST_LINKS = 40
_HINT_COMPARISONS = 5_000
"""Finding the nearest name means trying them all. Past this many tries, hints stop guessing."""
_PASSING = re.compile(r"^[.~#]|~$|\.(?:tmp|bak|sw.|part|lock)$|___jb_|^\d+$", re.IGNORECASE)
"""The locks, backups and half-written copies that editors leave beside a file."""


class Source(NamedTuple):
    """A file that may be read: its real path, and its name as problems show it."""

    path: Path
    name: str


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
        if not S_ISDIR(status.st_mode):
            return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        return frozenset(name for name in os.listdir(path) if not _PASSING.search(name))  # noqa: PTH208
    except (OSError, ValueError):
        return None


class _Listing:
    """The names in one folder."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def stored(self, name: str) -> str:
        """The name itself, else the one that differs only in how accents are stored, else in case too."""
        if name in self._names:
            return name
        alike = self._by_folded.get(_folded(name), [name])
        return next((other for other in alike if _composed(other) == _composed(name)), alike[0])

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in sorted(self._names):
            groups.setdefault(_folded(name), []).append(name)
        return groups


class Files:
    """What one game may read: its own folder and the built-in templates, with symlinks resolved."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.read: set[Path] = set()
        """Every file read so far, so that no build writes over one."""
        self.consulted: dict[Path, Stamp] = {}
        """Each of the game's files and folders that was looked for, found or not, as it was then."""
        self._listings: dict[Path, _Listing] = {}
        self._folders: dict[Path, Path] = {}
        self._comparisons = 0

    def find(self, name: str, *folders: Path, what: str = "file") -> Source:
        """`name` in the first of `folders` (by default the game's own) that has it.

        On every system, letter case must match, and the two ways of storing an accented letter are the same.
        """
        folders = folders or (self.root,)
        relative = name.replace("\\", "/")
        # Settled from the name alone: on Windows, merely resolving \\host\share reaches the network.
        if _URL.match(relative) or PureWindowsPath(relative).anchor:
            raise _outside(name, what)
        if os.name == "nt" and special_on_windows(relative):
            message = f"on Windows, {quote(name)} names a device or a stream, not a {what}"
            raise Refusal(error("bad-name", message, hint="rename the file", subject=name))
        escaped, miscased = False, ""
        for folder in map(self._folder, folders):
            # A game's Card.svg must not lose quietly to the built-in card.svg.
            if miscased and folder.is_relative_to(BUILT_IN):
                break
            try:
                stored = self._as_stored(folder, relative)
                path = _resolved(written := folder / stored)
                source = self._source(path)
                escaped = escaped or not source
                if source and not path.is_dir():
                    self._consult(path, written, folder / relative)
                if source and path.is_file():
                    if _composed(stored) == _composed(relative):
                        return source
                    miscased = miscased or _composed(stored)
                    continue
                if source and path.exists() and not path.is_dir():
                    message = f"{quote(name)} is a pipe or a device, not a {what}"
                    raise Refusal(error("unreadable-file", message, hint="put a real file in its place", subject=name))
            except _Remote:
                escaped = True
            except (OSError, RuntimeError, ValueError):  # too long, a loop of links, or a NUL
                continue
        if miscased:
            hint = f"did you mean {quote(miscased, 300)}? Capital and small letters must match"
        elif escaped:
            raise _outside(name, what)
        else:
            hint = self._missing_hint(relative, folders)
        raise Refusal(error("missing-file", f"there is no {what} {quote(name)}", hint=hint, subject=name))

    def listing(self, folder: Path, *suffixes: str) -> list[Source]:
        """The readable files directly in `folder`, by name, with one of `suffixes` if any are given."""
        folder = self._folder(folder)
        self._consult(folder)
        names = sorted(name for name in self._list(folder) if name[0] != "." and name.lower().endswith(suffixes or ""))
        # Not through `find`, which would take a name with a colon or a backslash in it for a path.
        return [source for name in names if (source := self._readable(folder / name))]

    def folders(self, top: Path) -> list[Path]:
        """`top` and the folders below it, by name. Nothing outside the game is even listed."""
        found: dict[Path, Path] = {}
        waiting = [self._folder(top)]
        self._consult(*waiting)
        while waiting:
            folder = waiting.pop()
            with suppress(OSError, RuntimeError, ValueError):
                real = _resolved(folder)
                if real not in found and self._source(real) and real.is_dir():
                    found[real] = folder
                    waiting += (path for path in real.iterdir() if not path.is_symlink())
        return sorted(found.values())

    def read_bytes(self, source: Source) -> bytes:
        self.read.add(source.path)
        self._consult(source.path)
        try:
            with source.path.open("rb") as file:
                if os.fstat(file.fileno()).st_size <= limits.SOURCE_BYTES:
                    return file.read()
        except OSError as fault:
            message = f"cannot read {quote(source.name)}: {fault.strerror}"
            raise Refusal(error("unreadable-file", message, hint="is it open in another program?")) from None
        message = f"{quote(source.name)} is larger than {limits.SOURCE_BYTES // 10**6} MB"
        raise Refusal(error("too-large", message, hint="make it smaller, or split it"))

    def read_text(self, source: Source, problems: list[Problem], encoding: str | None = None) -> str:
        """By `encoding`, else the byte-order mark, else UTF-8, else cp1252 with a warning. Lines end in LF."""
        return decode(self.read_bytes(source), source.name, problems, encoding)

    def changed(self) -> bool:
        """Whether anything that was looked for has since been saved, made or deleted."""
        return any(stamp(path) != then for path, then in self.consulted.copy().items())

    def adopt(self, reads: Iterable[FileRead]) -> None:
        """Counts as looked for here what another process, or an earlier reading of the game, has looked for."""
        for path, then in reads:
            self.consulted.setdefault(path, then)
            if isinstance(then, tuple):
                self.read.add(path)

    def _consult(self, *paths: Path) -> None:
        for path in dict.fromkeys(paths):
            if path not in self.consulted and path.is_relative_to(self.root):
                with suppress(OSError, RuntimeError, ValueError):
                    if self._source(_resolved(path)):
                        self.consulted[path] = stamp(path)
            if path in self.consulted:
                notes().append(FileRead(path, self.consulted[path]))

    def _folder(self, folder: Path) -> Path:
        """Folders that the program names, such as templates, may be in any case, as on Windows they must be."""
        if folder not in self._folders:
            if folder == self.root or not folder.is_relative_to(self.root):
                return folder
            self._folders[folder] = self.root / self._as_stored(self.root, folder.relative_to(self.root).as_posix())
        return self._folders[folder]

    def _as_stored(self, folder: Path, relative: str) -> str:
        """Each step of a path as its folder lists it. Only opening it would succeed on some systems and not others."""
        steps = relative.split("/")
        for index, step in enumerate(steps[: limits.NESTING]):
            if step not in ("", ".", ".."):
                if folder not in self._listings:
                    self._listings[folder] = _Listing(self._list(folder))
                steps[index] = self._listings[folder].stored(step)
            folder /= steps[index]
        return "/".join(steps)

    def _list(self, folder: Path) -> set[str]:
        try:
            return set(os.listdir(folder)) if self._source(_resolved(folder)) else set()  # noqa: PTH208
        except (OSError, RuntimeError, ValueError):
            return set()

    def _source(self, path: Path) -> Source | None:
        """By parts, as `is_relative_to` is slow enough to show in a game with much art."""
        for top, prefix in ((BUILT_IN.parts, "built-in/"), (self.root.parts, "")):
            if list(map(os.path.normcase, path.parts[: len(top)])) == list(map(os.path.normcase, top)):
                return Source(path, prefix + ("/".join(path.parts[len(top) :]) or "."))
        return None

    def _names(self, folder: Path) -> list[str]:
        return sorted(name for name in self._list(folder) if name[0] != "." and self._readable(folder / name))

    def _readable(self, path: Path) -> Source | None:
        try:
            source = self._source(_resolved(path))
            return source if source and source.path.is_file() else None
        except (OSError, RuntimeError, ValueError):
            return None

    def _missing_hint(self, relative: str, folders: tuple[Path, ...]) -> str:
        if self._comparisons > _HINT_COMPARISONS:
            return "check its spelling and its ending"
        parent, slash, leaf = relative.rpartition("/")
        parents = [(folder, self._as_stored(folder, parent)) for folder in map(self._folder, folders)]
        names = [stored + slash + name for folder, stored in parents for name in self._names(folder / stored)]
        self._comparisons += len(names)
        alike = [name for name in names if Path(name).suffix.lower() == Path(leaf).suffix.lower()]
        return suggest(relative, alike or names) or "paths start from the game's folder"


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    return _composed(name).casefold()


def special_on_windows(relative: str) -> bool:
    """Whether Windows would take this path for a device, such as NUL, or for a stream within a file."""
    return bool(_SPECIAL.search(relative))


class _Remote(OSError):
    """A link leads to another machine."""


def _resolved(path: Path) -> Path:
    if os.name == "nt" and links_to_share(path):
        raise _Remote
    return path.resolve()


def links_to_share(path: Path) -> bool:
    """Whether a link on the way points at a network share. Windows connects to one merely to resolve it."""
    for _ in range(_MOST_LINKS):
        link = next((step for step in (*reversed(path.parents), path) if step.is_symlink()), None)
        if not link:
            return False
        target = link.readlink()
        drive = PureWindowsPath(target).drive
        if drive and not drive.endswith(":") and drive != PureWindowsPath(link).drive:
            return True
        path = link.parent / target / path.relative_to(link)
    return True


def _outside(name: str, what: str) -> Refusal:
    message = f"the {what} {quote(name)} is outside the game's folder"
    hint = "copy it into the game's folder and name it by a relative path"
    return Refusal(error("outside-game", message, hint=hint, subject=name))
