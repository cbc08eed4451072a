"""Reads and writes the files of the one folder that may be edited. A save changes all of its files or none."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from generator.editing.errors import EditConflict, EditError
from generator.files import BUILT_IN, BUNDLED_GAMES, special_on_windows
from generator.game.locate import GAME_FILE
from generator.problems import quote


class FileChange(NamedTuple):
    """None stands for no such file."""

    before: bytes | None
    after: bytes | None


def file_version(data: bytes | None) -> str | None:
    return None if data is None else hashlib.blake2b(data, digest_size=8).hexdigest()


class EditedFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    @property
    def bundled(self) -> bool:
        return self.root.is_relative_to(BUNDLED_GAMES) or self.root.is_relative_to(BUILT_IN)

    def path(self, name: str) -> Path:
        """The real path of a file that may be written."""
        if self.bundled:
            raise EditError("a bundled game cannot be changed; start house rules for it instead")
        if "\0" in name or PureWindowsPath(name).anchor or special_on_windows(name):
            raise EditError(f"{quote(name)} cannot be a file of the game")
        path = Path(os.path.realpath(self.root / name))
        if self.root not in path.parents or path.is_relative_to(BUNDLED_GAMES) or path.is_relative_to(BUILT_IN):
            raise EditError(f"{quote(name)} is outside the game's folder")
        between = path.parents[: len(path.parents) - len(self.root.parts)]
        if any((folder / GAME_FILE).is_file() for folder in between):
            raise EditError(f"{quote(name)} belongs to another game")
        return path

    def read(self, name: str) -> bytes | None:
        path = self.path(name)
        try:
            return path.read_bytes() if path.is_file() else None
        except OSError as fault:
            raise EditError(f"cannot read {name}: {fault.strerror}") from None

    def save(self, changes: Mapping[str, FileChange]) -> None:
        """Raises `EditConflict` unless each file is still as it was `before`."""
        drafts: dict[str, Path] = {}
        done: list[str] = []
        name = ""
        try:
            for name, change in changes.items():
                if change.after is not None:
                    drafts[name] = _beside(self.path(name))
                    _write(drafts[name], change.after, like=self.path(name))
            # As late as can be, so that another program's save has the least time to slip in between.
            for name, change in changes.items():
                if self.read(name) != change.before:
                    raise EditConflict(name)
            for name in changes:
                self._replace(name, drafts.get(name))
                done.append(name)
        except OSError as fault:
            for saved in done:
                self._restore(saved, changes[saved].before)
            raise EditError(f"cannot save {name}: {fault.strerror}; is it open in another program?") from None
        finally:
            for draft in drafts.values():
                with suppress(OSError):
                    draft.unlink()

    def _replace(self, name: str, draft: Path | None) -> None:
        if draft:
            draft.replace(self.path(name))
        else:
            self.path(name).unlink()

    def _restore(self, name: str, data: bytes | None) -> None:
        with suppress(OSError):
            draft = None
            if data is not None:
                _write(draft := _beside(self.path(name)), data, like=self.path(name))
            self._replace(name, draft)


def _beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.tmp")


def _write(draft: Path, data: bytes, like: Path) -> None:
    if like.exists() and not os.access(like, os.W_OK):
        raise EditError(f"{like.name} is read-only")
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, draft)
