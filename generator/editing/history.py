"""Saves edits to a game's folder, and undoes and redoes them."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from generator.editing.errors import EditError
from generator.editing.folder import EditedFolder, FileChange

_MOST_STEPS, _MOST_BYTES = 500, 200_000_000
_PAUSE = 2.0
"""Seconds without a keystroke after which more typing is a step of its own."""


class HistoryStep(NamedTuple):
    label: str
    changes: Mapping[str, FileChange]
    control: str | None = None
    """What it was typed into, if more typing there may join it."""
    saved_at: float = 0

    def inverse(self) -> "HistoryStep":
        return HistoryStep(self.label, {name: FileChange(*change[::-1]) for name, change in self.changes.items()})


class History:
    def __init__(self, folder: EditedFolder) -> None:
        self._folder = folder
        self.done: list[HistoryStep] = []
        self.undone: list[HistoryStep] = []

    def save(self, label: str, changes: Mapping[str, FileChange], control: str | None = None) -> None:
        if not changes:
            return
        self._folder.save(changes)
        step = HistoryStep(label, changes, control, time.monotonic())
        if self.done and not self.undone and _continues(self.done[-1], step):
            earlier = self.done.pop().changes
            joined = {name: FileChange(earlier.get(name, now).before, now.after) for name, now in changes.items()}
            step = step._replace(changes={**earlier, **joined})
        self.undone = []
        self.done = [*self.done[1 - _MOST_STEPS :], step]
        while len(self.done) > 1 and sum(map(_size, self.done)) > _MOST_BYTES:
            del self.done[0]

    def undo(self) -> HistoryStep:
        return self._reverse(self.done, self.undone, "undo")

    def redo(self) -> HistoryStep:
        return self._reverse(self.undone, self.done, "redo")

    def _reverse(self, source: list[HistoryStep], target: list[HistoryStep], verb: str) -> HistoryStep:
        if not source:
            raise EditError(f"there is nothing to {verb}")
        step = source[-1].inverse()
        self._folder.save(step.changes)
        source.pop()
        target.append(step)
        return step


def _continues(last: HistoryStep, step: HistoryStep) -> bool:
    unbroken = all(last.changes[name].after == step.changes[name].before for name in last.changes.keys() & step.changes)
    return bool(step.control) and step.control == last.control and step.saved_at - last.saved_at < _PAUSE and unbroken


def _size(step: HistoryStep) -> int:
    return sum(len(data or b"") for change in step.changes.values() for data in change)
