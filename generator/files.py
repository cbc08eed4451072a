"""Finds and reads a game's files. No stage reads them in any other way.

A file is looked for in a list of folders: the game's own, those of the games that it extends, and, where the caller
asks for them, the built-in templates. A caller names a folder in one game, such as `files.root / "icons"`, and is
given what that folder holds in any of them, the nearest first.
"""

import copy
import os
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from stat import S_ISDIR
from typing import NamedTuple
from urllib.parse import unquote

from generator import limits
from generator.decoding import decode
from generator.problems import Problem, Refusal, error, nearest, quote
from generator.usage import FileRead, Stamp, notes

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _ASSETS / "cards"
BUILT_IN = _ASSETS / "templates"

_composed = partial(unicodedata.normalize, "NFC")
_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_SPECIAL = re.compile(r":|(?:^|/)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:[./]|$)", re.IGNORECASE)
_SVG_PART = re.compile(r"(?is)(.+\.svgz?)#([^/]+)(?<!\.svg)(?<!\.png)(?<!\.jpg)(?<!\.jpeg)(?<!\.webp)")
_MOST_LINKS = 40
_NEIGHBOURS = 10
_MOST_CHOICES = 12
_EDITOR_LEFTOVER = re.compile(r"^[.~#]|~$|\.(?:tmp|bak|sw.|part|lock)$|___jb_|^\d+$", re.IGNORECASE)
"""The locks, backups and half-written copies that editors leave beside a file."""


class Source(NamedTuple):
    """A file that may be read: its real path, and its name as problems show it."""

    path: Path
    name: str
    part: str = ""
    """The id of one drawing in an SVG file that holds many."""


class SourceFolder(NamedTuple):
    """The real path of one game's folder, and what problems put before the names of its files."""

    path: Path
    prefix: str = ""


_BUILT_IN_FOLDER = SourceFolder(BUILT_IN, "built-in/")


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
        if not S_ISDIR(status.st_mode):
            return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        return frozenset(name for name in os.listdir(path) if not _EDITOR_LEFTOVER.search(name))  # noqa: PTH208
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


class _NameHints:
    """Says which of a folder's files was meant. Folder and suffix are left out, as they make any two names alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_suffix: dict[str, dict[str, str]] = {}
        for name in names:
            path = PurePosixPath(name)
            self._by_suffix.setdefault(path.suffix.lower(), {}).setdefault(_folded(path.stem), name)
        self._forwards = {suffix: sorted(stems) for suffix, stems in self._by_suffix.items()}
        self._backwards = {suffix: sorted(stem[::-1] for stem in stems) for suffix, stems in self._by_suffix.items()}

    def hint(self, wanted: PurePosixPath) -> str:
        stem, suffix = _folded(wanted.stem), wanted.suffix.lower()
        for each in (stem, _folded(wanted.name)):  # another suffix, or none
            if name := next((names[each] for names in self._by_suffix.values() if each in names), None):
                return f"did you mean {quote(name, 300)}?"
        if not (names := self._by_suffix.get(suffix)):
            return "paths start from the game's folder"
        # Comparing with every name would be slow in a folder of thousands, and a slip leaves one end of a name whole.
        ends = (other[::-1] for other in _neighbours(self._backwards[suffix], stem[::-1]))
        if meant := nearest(stem, [*_neighbours(self._forwards[suffix], stem), *ends]):
            return f"did you mean {quote(names[meant], 300)}?"
        more = f" and {len(names) - _MOST_CHOICES} more" if len(names) > _MOST_CHOICES else ""
        return f"choose from {', '.join(islice(names.values(), _MOST_CHOICES))}{more}"


def _neighbours(ordered: list[str], word: str) -> list[str]:
    at = bisect(ordered, word)
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


class Files:
    """What one game may read: its folder, its bases' and the built-in templates, with symlinks resolved."""

    def __init__(self, root: Path) -> None:
        self._search([SourceFolder(root.resolve())])
        self.read: set[Path] = set()
        """Every file read so far, so that no build writes over one."""
        self.consulted: dict[Path, Stamp] = {}
        """Each of the game's files and folders that was looked for, found or not, as it was then."""
        self._listings: dict[Path, _Listing] = {}

    def within(self, folders: Sequence[SourceFolder]) -> "Files":
        """Files that are looked for in `folders`, in order. What they read counts as read here too."""
        other = copy.copy(self)
        other._listings = {}
        other._search(folders)
        return other

    def _search(self, folders: Sequence[SourceFolder]) -> None:
        self.game_folders = tuple(folders)
        self.root = folders[0].path
        """The game's own folder."""
        self._innermost_first = sorted(folders, key=lambda folder: -len(folder.path.parts))
        self._hints: dict[tuple[str, tuple[Path, ...]], _NameHints] = {}
        self._alike: dict[Path, list[Path]] = {}

    def find(self, name: str, *folders: Path, what: str = "file") -> Source:
        """`name` in the first of `folders` (by default the game's) that has it.

        On every system, letter case must match, and the two ways of storing an accented letter are the same.
        """
        if what == "picture" and (named := _SVG_PART.fullmatch(name)):
            return self.find(named[1], *folders, what=what)._replace(part=unquote(named[2]))
        folders = folders or (self.root,)
        relative = name.replace("\\", "/")
        if _is_absolute(relative):
            raise _outside(name, what)
        if os.name == "nt" and special_on_windows(relative):
            message = f"on Windows, {quote(name)} names a device or a stream, not a {what}"
            raise Refusal(error("bad-name", message, hint="rename the file", subject=name))
        escaped, miscased = False, ""
        for folder in self._in_each_game(*folders):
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
        """The readable files directly in `folder`, by name, with one of `suffixes` if any are given.

        A file hides those further down the list of games whose names differ at most in their suffix.
        """
        found: dict[str, Source] = {}
        for each in self._in_each_game(folder):
            self._consult(each)
            hidden = {Path(name).stem for name in found}
            for name in self._list(each):
                wanted = name[0] != "." and name.lower().endswith(suffixes or "")
                # Not through `find`, which would take a name with a colon or a backslash in it for a path.
                if wanted and not (hidden and Path(name).stem in hidden) and (source := self._readable(each / name)):
                    found[name] = source
        return [found[name] for name in sorted(found)]

    def folders(self, top: Path) -> list[Path]:
        """`top` and the folders below it in any of the games, by name. Nothing outside them is even listed."""
        found: dict[Path, Path] = {}
        starts = self._in_each_game(top)
        for start in starts:
            self._consult(start)
            others = {each.path for each in self.game_folders} - {start}
            waiting = [start]
            while waiting:
                folder = waiting.pop()
                with suppress(OSError, RuntimeError, ValueError):
                    real = _resolved(folder)
                    if real not in found and real not in others and self._source(real) and real.is_dir():
                        found[real] = starts[0] / folder.relative_to(start)
                        waiting += (path for path in real.iterdir() if not path.is_symlink())
        return sorted(set(found.values()))

    def is_own(self, name: str) -> bool:
        """Whether the file that problems call `name` is this game's, and not a base's or a built-in one."""
        return not name.startswith("built-in/") and self._folder_named(name) is self.game_folders[0]

    def local_name(self, name: str) -> str:
        """What the file that problems call `name` is called within the game that has it."""
        return name.removeprefix(self._folder_named(name).prefix)

    def path_of(self, name: str) -> Path:
        """Where the file that problems call `name` is."""
        if name.startswith("built-in/"):
            return BUILT_IN / name.removeprefix("built-in/")
        return self._folder_named(name).path / self.local_name(name)

    def watch(self, path: Path) -> None:
        """Counts `path` as looked for, although it is in no game's folder yet."""
        with suppress(OSError, RuntimeError, ValueError):
            self.consulted.setdefault(path, stamp(_resolved(path)))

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
            if path not in self.consulted and self._game_folder(path):
                with suppress(OSError, RuntimeError, ValueError):
                    if self._source(_resolved(path)):
                        self.consulted[path] = stamp(path)
            if path in self.consulted:
                notes().append(FileRead(path, self.consulted[path]))

    def _game_folder(self, path: Path) -> SourceFolder | None:
        """By parts, as `is_relative_to` is slow enough to show in a game with much art."""
        return next((folder for folder in self._innermost_first if _starts_with(path, folder.path)), None)

    def _folder_named(self, name: str) -> SourceFolder:
        named = (folder for folder in self.game_folders if name.startswith(folder.prefix))
        return max(named, key=lambda folder: len(folder.prefix), default=self.game_folders[0])

    def _in_each_game(self, *folders: Path) -> list[Path]:
        """Folders that the program names, such as templates, may be in any case, as on Windows they must be."""
        for folder in folders:
            if folder not in self._alike:
                self._alike[folder] = [folder]
                if game := self._game_folder(folder):
                    relative = "/".join(folder.parts[len(game.path.parts) :])
                    self._alike[folder] = [top / self._as_stored(top, relative) for top, _ in self.game_folders]
        return [each for folder in folders for each in self._alike[folder]]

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
        folder = _BUILT_IN_FOLDER if _starts_with(path, BUILT_IN) else self._game_folder(path)
        return folder and Source(path, folder.prefix + ("/".join(path.parts[len(folder.path.parts) :]) or "."))

    def _names(self, folder: Path) -> list[str]:
        return sorted(name for name in self._list(folder) if name[0] != "." and self._readable(folder / name))

    def _readable(self, path: Path) -> Source | None:
        try:
            source = self._source(_resolved(path))
            return source if source and source.path.is_file() else None
        except (OSError, RuntimeError, ValueError):
            return None

    def _missing_hint(self, relative: str, folders: tuple[Path, ...]) -> str:
        parent, slash, leaf = relative.rpartition("/")
        if (parent, folders) not in self._hints:
            parents = [(folder, self._as_stored(folder, parent)) for folder in self._in_each_game(*folders)]
            names = (stored + slash + name for folder, stored in parents for name in self._names(folder / stored))
            self._hints[parent, folders] = _NameHints(name for name in names if name != "game.toml")
        return self._hints[parent, folders].hint(PurePosixPath(leaf))


def _starts_with(path: Path, folder: Path) -> bool:
    return list(map(os.path.normcase, path.parts[: len(folder.parts)])) == list(map(os.path.normcase, folder.parts))


def _is_absolute(name: str) -> bool:
    """Told from the name alone: on Windows, merely resolving \\\\host\\share reaches the network."""
    return bool(_URL.match(name) or PureWindowsPath(name).anchor)


def resolve_relative(folder: Path, name: str) -> Path | None:
    """The real path of `name` from `folder`. None for an absolute path, a URL, a device or a network link."""
    if _is_absolute(name) or (os.name == "nt" and special_on_windows(name)):
        return None
    try:
        return _resolved(folder / name)
    except (OSError, RuntimeError, ValueError):
        return None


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
