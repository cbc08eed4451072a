"""Runs tasks on several cores, with the results in order and the same as on one."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Generic, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

    from generator.pool import Pool

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_MOST_PROCESSES = 8
_BATCH_SECONDS = 0.08
"""Tasks are sent in batches of about this much work, beside which sending them costs little."""
_LARGEST_BATCH = 100
_MOST_BATCHES_WAITING = 24
_WORTH_FORKING, _WORTH_SPAWNING = 0.1, 1.5
"""Seconds of work left. A spawned worker spends about half a second on imports."""
_ESTIMATES = 4
"""So many batches in a row must say that spawning is worth it, since the first tasks are often the slowest."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, _MOST_PROCESSES)


def can_fork() -> bool:
    """Not beside another thread, whoever started it, and not where the system's own libraries may object."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


class Workers(Generic[S]):
    """This process and, once there is enough to do, a worker for each other core.

    Each has its own copy of `state`, which must pickle, and which a task may use only as a cache. If a worker is lost
    or none can be started, this process does the work.
    """

    def __init__(self, state: S, processes: int | None = None) -> None:
        self.state = state
        self._spare = (processes or cores()) - 1
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()

    def map(
        self, function: Callable[[S, T], R], tasks: Iterable[T], count: int, *, bulky: bool = False
    ) -> Generator[R]:
        """`count` is the number of tasks. They are taken a little ahead of their results, and less so if `bulky`."""
        return self.map_batches(partial(_each, function), tasks, count, bulky=bulky)

    def map_batches(
        self, function: Callable[[S, list[T]], list[R]], tasks: Iterable[T], count: int, *, bulky: bool = False
    ) -> Generator[R]:
        """As `map`, for a function that takes any number of tasks at once."""
        tasks, size, estimates = iter(tasks), 1, deque([0.0], _ESTIMATES)
        waiting: deque[tuple[list[T], Future[list[R]] | list[R]]] = deque()
        while count or waiting:
            sent = [len(batch) for batch, outcome in waiting if not isinstance(outcome, list) and not outcome.done()]
            # What the workers have not begun must last them while this process does a batch of its own.
            short = sum(sent[self._spare :]) < self._spare * size and len(sent) < count // size
            room = count and len(waiting) < (2 * self._spare + 2 if bulky else _MOST_BATCHES_WAITING)
            if room and self._pool and short:
                count -= len(batch := list(islice(tasks, size)))
                waiting.append((batch, self._pool.submit(function, batch)))
            elif waiting and (not room or isinstance(waiting[0][1], list) or waiting[0][1].done()):
                yield from self._results(function, *waiting.popleft())
            else:
                count -= len(batch := list(islice(tasks, size)))
                start = time.perf_counter()
                waiting.append((batch, function(self.state, batch)))
                each = max(time.perf_counter() - start, 1e-6) / len(batch)
                size = max(min(round(_BATCH_SECONDS / each), 4 * size, _LARGEST_BATCH, count // 4), 1)
                estimates.append(each * count)
                self._start_if_worth_it(estimates)

    def _results(
        self, function: Callable[[S, list[T]], list[R]], batch: list[T], outcome: "Future[list[R]] | list[R]"
    ) -> list[R]:
        from concurrent.futures import BrokenExecutor, CancelledError

        try:
            return outcome if isinstance(outcome, list) else outcome.result()
        except (BrokenExecutor, CancelledError):
            self.dismiss()
            return function(self.state, batch)

    def _start_if_worth_it(self, estimates: deque[float]) -> None:
        if not self._spare or self._pool or estimates[-1] < _WORTH_FORKING:
            return
        if (fork := can_fork()) or min(estimates) > _WORTH_SPAWNING:
            from generator.pool import start_pool

            self._pool = start_pool(self.state, self._spare, fork=fork)
            self._spare *= bool(self._pool)

    def dismiss(self) -> None:
        """Ends the workers. This process does any later tasks alone."""
        if self._pool:
            self._pool.stop()
        self._pool, self._spare = None, 0


def _each(function: Callable[[S, T], R], state: S, tasks: list[T]) -> list[R]:
    return [function(state, task) for task in tasks]
