"""Records what drawing reads and what it costs.

Whatever reads a file, an icon or a value adds a note to the current recording. A cache keeps the notes that were made
while it worked out an entry, and adds them again at each hit, so a face's notes do not depend on what was drawn before.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from generator import limits
from generator.problems import Problem

Stamp = tuple[int, ...] | frozenset[str] | None
"""What tells one state of a path from the next: a file's times and size, a folder's names, or None for neither."""


class FileRead(NamedTuple):
    """A file or folder that was looked for, found or not, as it was then."""

    path: Path
    stamp: Stamp


class IconRead(NamedTuple):
    name: str


class ValueRead(NamedTuple):
    """One name asked of a card, a component, the theme or the game. With no name, anything in it may have been read."""

    kind: str
    component: str = ""
    card: str = ""
    name: str | None = None


class Cost(NamedTuple):
    """Work on one item beyond what is free. Costs with the same `limit` and `item` count once; None is no item."""

    limit: str
    item: str | None
    amount: float
    refusal: Problem
    """What to report if this cost is the one that uses up the allowance."""


Note = FileRead | IconRead | ValueRead | Cost


class OverLimit(Exception):
    """A build has used up one of its allowances. No stage carries on after this, and no cache keeps it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


class Budget:
    """What is left of a build's allowances."""

    def __init__(self) -> None:
        self._left = {name: shared for name, (_, shared) in limits.BUILD.items()}
        self._counted: set[tuple[str, str | None]] = set()

    def charge(self, cost: Cost) -> None:
        if cost.item is None or (cost.limit, cost.item) not in self._counted:
            self._counted.add((cost.limit, cost.item))
            self._left[cost.limit] -= cost.amount
            if self._left[cost.limit] < 0:
                raise OverLimit(cost.refusal)


_NOTES: ContextVar[list[Note] | None] = ContextVar("notes", default=None)
_BUDGET: ContextVar[Budget | None] = ContextVar("budget", default=None)


def notes() -> list[Note]:
    """The current recording, to add to. Outside one, a list that nobody keeps."""
    current = _NOTES.get()
    return [] if current is None else current


class recording:
    """Collects the notes made inside it, once each. They go to any recording around it too."""

    def __enter__(self) -> list[Note]:
        self._notes: list[Note] = []
        self._token = _NOTES.set(self._notes)
        return self._notes

    def __exit__(self, *_: object) -> None:
        _NOTES.reset(self._token)
        self._notes[:] = dict.fromkeys(self._notes)
        notes().extend(self._notes)


@contextmanager
def metered() -> Iterator[None]:
    """Raises `OverLimit` as soon as the work inside it alone is more than a whole build may do."""
    token = _BUDGET.set(Budget())
    try:
        yield
    finally:
        _BUDGET.reset(token)


def is_costly(limit: str, amount: float) -> bool:
    return amount > limits.BUILD[limit][0]


def spend(limit: str, item: str | None, amount: float, refusal: Problem) -> None:
    """Notes the part of `amount` that is not free. `item` is any text that tells this piece of work from others."""
    if is_costly(limit, amount):
        digest = item and f"{len(item)}-{zlib.crc32(item.encode(errors='replace'))}"
        notes().append(cost := Cost(limit, digest, amount - limits.BUILD[limit][0], refusal))
        if budget := _BUDGET.get():
            budget.charge(cost)
