"""Names written in a game in, bytes or text out. This is the only way any stage reads a game's files."""

import os
import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from generator import limits
from generator.decoding import decode
from generator.problems import Problem, Refusal, error, quote, suggest

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _ASSETS / "cards"
BUILT_IN = _ASSETS / "templates"

_URL = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)


class Source(NamedTuple):
    """A file that may be read: its real path, and its name as problems show it."""

    path: Path
    name: str


class Files:
    """What one game may read: its own folder and the built-in templates, with symlinks resolved."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.read: set[Path] = set()
        """Every file read so far, so that no build writes over one."""

    def find(self, name: str, *folders: Path, what: str = "file") -> Source:
        """`name` in the first of `folders` (by default the game's own) that has it."""
        folders = folders or (self.root,)
        relative = name.replace("\\", "/")
        # Settled from the name alone: on Windows, merely resolving \\host\share reaches the network.
        if _URL.match(relative) or PureWindowsPath(relative).anchor:
            raise _outside(name, what)
        escaped = False
        for folder in folders:
            try:
                path = (folder / relative).resolve()
                source = self._source(path)
                escaped = escaped or not source
                if source and path.is_file():
                    return source
            except (OSError, RuntimeError, ValueError):  # too long, a loop of links, or a NUL
                continue
        if escaped:
            raise _outside(name, what)
        message = f"there is no {what} {quote(name)}"
        raise Refusal(error("missing-file", message, hint=self._missing_hint(relative, folders), subject=name))

    def listing(self, folder: Path, *suffixes: str) -> list[Source]:
        """The readable files directly in `folder`, by name, with one of `suffixes` if any are given."""
        return [self.find(name, folder) for name in self._names(folder) if name.lower().endswith(suffixes or "")]

    def read_bytes(self, source: Source) -> bytes:
        self.read.add(source.path)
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

    def _source(self, path: Path) -> Source | None:
        if path.is_relative_to(BUILT_IN):
            return Source(path, f"built-in/{path.relative_to(BUILT_IN).as_posix()}")
        if path.is_relative_to(self.root):
            return Source(path, path.relative_to(self.root).as_posix())
        return None

    def _names(self, folder: Path) -> list[str]:
        try:
            if not self._source(folder.resolve()):
                return []
            paths = [path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file()]
            return sorted(path.name for path in paths if self._source(path.resolve()))
        except (OSError, RuntimeError, ValueError):
            return []

    def _missing_hint(self, relative: str, folders: tuple[Path, ...]) -> str:
        parent, slash, leaf = relative.rpartition("/")
        names = [parent + slash + name for folder in folders for name in self._names(folder / parent)]
        alike = [name for name in names if Path(name).suffix.lower() == Path(leaf).suffix.lower()]
        return suggest(relative, alike or names) or "paths start from the game's folder"


def _outside(name: str, what: str) -> Refusal:
    message = f"the {what} {quote(name)} is outside the game's folder"
    hint = "copy it into the game's folder and name it by a relative path"
    return Refusal(error("outside-game", message, hint=hint, subject=name))
