"""A pool of worker processes that start without the caller's script, and never outlive it."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_STARTING = threading.Lock()
_state: Any = None
"""A worker's own copy. It is never set in the process that owns the pool."""


class Pool:
    def __init__(self, state: object, workers: int, *, fork: bool) -> None:
        context = multiprocessing.get_context("fork" if fork else "spawn")
        # As bytes, a spawned worker takes it at once, and imports what it needs afterwards.
        given = state if fork else pickle.dumps(state)
        self._executor = ProcessPoolExecutor(workers, context, _start_worker, (given, gc.get_threshold()))
        with _STARTING, _without_main_module(), _signals_held():
            others = set(multiprocessing.active_children())
            for _ in range(workers):
                self._executor.submit(int)
            self._processes: set[BaseProcess] = set(multiprocessing.active_children()) - others

    def submit(self, function: Callable[[Any, list[T]], list[R]], tasks: list[T]) -> "Future[list[R]]":
        try:
            with _STARTING, _without_main_module():
                return self._executor.submit(_run, function, tasks)
        except BrokenExecutor as fault:
            failed: Future[list[R]] = Future()
            failed.set_exception(fault)
            return failed

    def stop(self) -> None:
        """At once: whatever a worker is still doing is no longer wanted."""
        for process in self._processes:
            process.kill()
        self._executor.shutdown(cancel_futures=True)


def start_pool(state: object, workers: int, *, fork: bool) -> Pool | None:
    """None in a daemon or a sandbox that may have no children, or if a caller has made `state` unfit to send."""
    # Wine calls itself Windows 7 unless told otherwise, and Python then waits for ever on the pool's pipes.
    if sys.platform == "win32" and sys.getwindowsversion()[:2] < (6, 2):
        return None
    try:
        return None if multiprocessing.current_process().daemon else Pool(state, workers, fork=fork)
    except (OSError, NotImplementedError, pickle.PicklingError, AttributeError, TypeError):
        return None


@contextmanager
def _without_main_module() -> Iterator[None]:
    """A spawned process would otherwise run the caller's script again, which may have no `__main__` guard."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _signals_held() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(state: object, collection_threshold: tuple[int, int, int]) -> None:
    global _state
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(*collection_threshold)
    gc.freeze()  # a collection would copy every page that a fork still shares
    _state = pickle.loads(state) if isinstance(state, bytes) else state


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(function: Callable[[Any, list[T]], list[R]], tasks: list[T]) -> list[R]:
    return function(_state, tasks)
