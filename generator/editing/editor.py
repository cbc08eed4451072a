"""Edits one game: reads it as it is on disk, applies an action, and saves the result as one step of undo."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from generator.editing.actions import EditAction
from generator.editing.combinations import combinations_entry
from generator.editing.draft import EditDraft
from generator.editing.folder import EditedFolder, FileChange
from generator.editing.formats.toml import TomlDocument
from generator.editing.game_edit import GameEdit
from generator.editing.history import History
from generator.editing.uploads import UploadKind, add_upload
from generator.game import Game, read
from generator.game.locate import locate


class SavedEdit(NamedTuple):
    result: object
    paths: set[Path]
    notes: Sequence[str] = ()


class GameEditor:
    """Raises `EditError` for an edit that cannot be made, and `GameError` while the game cannot be read at all."""

    def __init__(self, target: str, read_game: Callable[[], Game] | None = None) -> None:
        """`read_game` may give a game that has been read already, provided that its files are unchanged."""
        self.folder = EditedFolder(locate(target).parent)
        self.history = History(self.folder)
        self.lock = RLock()
        """Held through each edit. Hold it longer to see the game just as that edit left it."""
        self.game = read_game or (lambda: read(target))
        self._parsed: dict[str, TomlDocument] = {}

    def apply(self, action: EditAction, seen: Mapping[str, str | None], control: str | None = None) -> SavedEdit:
        """`seen` has the versions of the files as the author saw them. Typing in one `control` is undone as one."""
        with self.lock:
            draft = EditDraft(self.folder, seen, self._parsed)
            result = action.apply(edit := GameEdit(self.game(), draft))
            self.history.save(action.label, draft.changes, control)
            return self._saved(result, draft.changes)._replace(notes=edit.notes)

    def combinations(self, deck: str, card: int) -> Any:
        with self.lock:
            return combinations_entry(GameEdit(self.game(), EditDraft(self.folder, {}, self._parsed)), deck, card)

    def upload(self, kind: UploadKind, name: str, data: bytes) -> SavedEdit:
        with self.lock:
            draft = EditDraft(self.folder, {}, self._parsed)
            file = add_upload(draft, kind, name, data)
            self.history.save(f"adding {file}", draft.changes)
            return self._saved(file, draft.changes)

    def undo(self) -> SavedEdit:
        with self.lock:
            step = self.history.undo()
            return self._saved(step.label, step.changes)

    def redo(self) -> SavedEdit:
        with self.lock:
            step = self.history.redo()
            return self._saved(step.label, step.changes)

    def _saved(self, result: object, changes: Mapping[str, FileChange]) -> SavedEdit:
        return SavedEdit(result, {self.folder.path(name) for name in changes})
