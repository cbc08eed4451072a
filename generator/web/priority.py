"""Work that someone is waiting to see goes first. Python runs one thread at a time, so the rest must stand aside."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LULL = 0.03
"""Seconds after one request in which the next is expected."""
_LONGEST_WAIT, _SHARE = 0.3, 0.15
"""After waiting so long, long work runs so long: a stream of requests slows it, but never stops it."""


class PriorityGate:
    def __init__(self) -> None:
        self._running: set[object] = set()
        self._ended = self._free_until = 0.0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._running.add(ticket := object())
        try:
            yield
        finally:
            self._ended = time.monotonic()
            self._running.remove(ticket)

    def give_way(self, until: Callable[[], bool] = lambda: False) -> None:
        """For long work to call between its steps."""
        start = time.monotonic()
        while start > self._free_until and not until() and (self._running or time.monotonic() - self._ended < _LULL):
            time.sleep(0.01)
            if time.monotonic() - start > _LONGEST_WAIT:
                self._free_until = time.monotonic() + _SHARE
