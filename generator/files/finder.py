"""Looks for files in a game's folders, reads them, and records each that was looked for."""

import copy
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from stat import S_ISDIR
from typing import NamedTuple
from urllib.parse import unquote

from generator import limits
from generator.decoding import decode
from generator.files.bundled import BUILT_IN
from generator.files.names import PICTURE_SUFFIXES, FileNameHints, FolderListing, nfc
from generator.files.paths import NetworkLinkError, is_absolute, lies_in, real_path, special_on_windows
from generator.problems import Problem, Refusal, error, quote
from generator.usage import FileRead, Stamp, notes

_SVG_PART = re.compile(r"(?is)(.+\.svgz?)#([^/]+)")
_EDITOR_LEFTOVER = re.compile(r"^[.~#]|~$|\.(?:tmp|bak|sw.|part|lock)$|___jb_|^\d+$", re.IGNORECASE)
"""The locks, backups and half-written copies that editors leave beside a file."""


class Source(NamedTuple):
    """A file that may be read: its real path, and its name as problems show it."""

    path: Path
    name: str
    part: str = ""
    """The id of one drawing in an SVG file that holds many."""

    @property
    def is_built_in(self) -> bool:
        return self.name.startswith(_BUILT_IN_FOLDER.prefix)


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


class Files:
    """What one game may read: its folder, its bases' and the built-in templates, with symlinks resolved."""

    def __init__(self, root: Path) -> None:
        self._search([SourceFolder(root.resolve())])
        self.read: set[Path] = set()
        """Every file read so far, so that no build writes over one."""
        self.consulted: dict[Path, Stamp] = {}
        """Each of the game's files and folders that was looked for, found or not, as it was then."""
        self._listings: dict[Path, FolderListing] = {}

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
        self._hints: dict[tuple[str, tuple[Path, ...]], FileNameHints] = {}
        self._alike: dict[Path, list[Path]] = {}

    def find(self, name: str, *folders: Path, what: str = "file") -> Source:
        """`name` in the first of `folders` (by default the game's) that has it.

        On every system, letter case must match, and the two ways of storing an accented letter are the same.
        """
        if what == "picture" and not name.lower().endswith(PICTURE_SUFFIXES) and (named := _SVG_PART.fullmatch(name)):
            return self.find(named[1], *folders, what=what)._replace(part=unquote(named[2]))
        folders = folders or (self.root,)
        relative = name.replace("\\", "/")
        if is_absolute(relative):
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
                path = real_path(written := folder / stored)
                source = self._source(path)
                escaped = escaped or not source
                if source and not path.is_dir():
                    self._consult(path, written, folder / relative)
                if source and path.is_file():
                    if nfc(stored) == nfc(relative):
                        return source
                    miscased = miscased or nfc(stored)
                    continue
                if source and path.exists() and not path.is_dir():
                    message = f"{quote(name)} is a pipe or a device, not a {what}"
                    raise Refusal(error("unreadable-file", message, hint="put a real file in its place", subject=name))
            except NetworkLinkError:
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

    def find_template(self, name: str) -> Source:
        """In the game's `templates` folder, else in those of its bases, else among the built-in ones."""
        return self.find(name, self.root / "templates", BUILT_IN, what="template")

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
                    real = real_path(folder)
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
            self.consulted.setdefault(path, stamp(real_path(path)))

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
                    if self._source(real_path(path)):
                        self.consulted[path] = stamp(path)
            if path in self.consulted:
                notes().append(FileRead(path, self.consulted[path]))

    def _game_folder(self, path: Path) -> SourceFolder | None:
        return next((folder for folder in self._innermost_first if lies_in(path, folder.path)), None)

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
                    self._listings[folder] = FolderListing(self._list(folder))
                steps[index] = self._listings[folder].stored(step)
            folder /= steps[index]
        return "/".join(steps)

    def _list(self, folder: Path) -> set[str]:
        try:
            return set(os.listdir(folder)) if self._source(real_path(folder)) else set()  # noqa: PTH208
        except (OSError, RuntimeError, ValueError):
            return set()

    def _source(self, path: Path) -> Source | None:
        folder = _BUILT_IN_FOLDER if lies_in(path, BUILT_IN) else self._game_folder(path)
        return folder and Source(path, folder.prefix + ("/".join(path.parts[len(folder.path.parts) :]) or "."))

    def _names(self, folder: Path) -> list[str]:
        return sorted(name for name in self._list(folder) if name[0] != "." and self._readable(folder / name))

    def _readable(self, path: Path) -> Source | None:
        try:
            source = self._source(real_path(path))
            return source if source and source.path.is_file() else None
        except (OSError, RuntimeError, ValueError):
            return None

    def _missing_hint(self, relative: str, folders: tuple[Path, ...]) -> str:
        parent, slash, leaf = relative.rpartition("/")
        if (parent, folders) not in self._hints:
            parents = [(folder, self._as_stored(folder, parent)) for folder in self._in_each_game(*folders)]
            names = (stored + slash + name for folder, stored in parents for name in self._names(folder / stored))
            self._hints[parent, folders] = FileNameHints(name for name in names if name != "game.toml")
        return self._hints[parent, folders].hint(PurePosixPath(leaf))


def _outside(name: str, what: str) -> Refusal:
    message = f"the {what} {quote(name)} is outside the game's folder"
    hint = "copy it into the game's folder and name it by a relative path"
    return Refusal(error("outside-game", message, hint=hint, subject=name))
