"""A job of numbered steps in; each step's result out, in order. Forked copies of this process help if they safely can.

This process works forwards from the first step, just as it would alone, and its helpers backwards from the last. So
whatever becomes of a helper, the cure is the same: forget its work, and carry on forwards.
"""

import gc
import mmap
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Generic, NamedTuple, NoReturn, TypeVar

from generator import limits

T = TypeVar("T")

_MOST_PROCESSES = 4
"""Each loads fonts and art for itself, and this one must still read all that the others make."""
_FIRST, _HELPER = 1, 2
"""Who has claimed a step."""
_CORE_FIELD = 36


class Job(NamedTuple, Generic[T]):
    """What a step gives must pickle, and must not depend on which steps the same process did before."""

    steps: int
    do: Callable[[int], T]
    spoils: Callable[[T], bool] = lambda _: False
    """Whether a result may, after all, have a bearing on later steps."""
    notes: Callable[[], Any] = lambda: None
    """What a helper learnt on the way, for `take_notes` in the process that it helped."""
    take_notes: Callable[[Any], None] = lambda _: None


def spare_cores() -> int:
    """None where a fork is unsafe: beside another thread, and wherever the system's own libraries may object."""
    if sys.platform == "linux":
        with suppress(OSError):
            if len(os.listdir("/proc/self/task")) == 1:  # noqa: PTH208 (it counts threads that Python did not start)
                return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) - 1
    return 0


def work_through(job: Job[T], helpers: int, begun: Callable[[int], None]) -> Generator[T]:
    """`begun` is told before each step here how many are behind us. Close the iterator to stop the helpers."""
    step = 0
    if helpers := max(min(helpers, job.steps - 1), 0):
        with _Crew(job, helpers) as crew, limits.Ledger() as ledger:
            while step < job.steps and crew.claim(step):
                begun(step + crew.finished)
                result = job.do(step)
                step += 1
                yield result
                if crew.must_stop(result, ledger):
                    break
            else:
                if (theirs := crew.results(step)) is not None:
                    yield from theirs
                    return
    for rest in range(step, job.steps):
        begun(rest)
        yield job.do(rest)


def _move_away(helper: int) -> None:
    """Linux may leave a new process on its parent's core for most of a second, although another is idle."""
    if sys.platform == "linux":
        with suppress(OSError):
            here = int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[_CORE_FIELD])
            cores = os.sched_getaffinity(0)
            os.sched_setaffinity(helper, cores - {here})
            os.sched_setaffinity(helper, cores)


class _Crew(Generic[T]):
    """The helpers. There is no lock: should two processes claim a step at once, it is merely done twice."""

    def __init__(self, job: Job[T], size: int) -> None:
        self._job, self._size = job, size
        self._claims = mmap.mmap(-1, job.steps)
        self._running: list[int] = []
        self._files: list[IO[bytes]] = []
        self._frontier = job.steps

    def __enter__(self) -> "_Crew[T]":
        self.claim(0)
        try:
            with suppress(OSError):  # no memory, disk or process to spare
                for _ in range(self._size):
                    self._fork()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform == "linux":
            for helper in self._running:
                with suppress(OSError):
                    os.kill(helper, signal.SIGKILL)
                    os.waitpid(helper, 0)
        for file in self._files:
            file.close()
        self._claims.close()

    @property
    def finished(self) -> int:
        """About how many steps the helpers have done."""
        while self._claims[self._frontier - 1] == _HELPER:
            self._frontier -= 1
        return self._job.steps - self._frontier

    def claim(self, step: int) -> bool:
        """For the first process. False once it has met the helpers."""
        if self._claims[step] == _HELPER:
            return False
        self._claims[step] = _FIRST
        return True

    def must_stop(self, result: T, ledger: limits.Ledger) -> bool:
        """While each process keeps to its part of every allowance, together they keep to the whole."""
        return ledger.most_spent * (self._size + 1) > 1 or self._job.spoils(result)

    def results(self, first: int) -> Iterator[T] | None:
        """Waits for the steps from `first` on. None unless every helper saw its work through."""
        if first == self._job.steps:
            return iter(())
        while self._running:
            with suppress(ChildProcessError):  # the caller's program may reap its children itself
                os.waitpid(self._running[-1], 0)
            self._running.pop()
        done: dict[int, T] = {}
        notes = []
        for file in self._files:
            file.seek(0)
            reader = pickle.Unpickler(file)
            try:
                while (entry := reader.load())[0] is not None:
                    done[entry[0]] = entry[1]
            except (EOFError, pickle.UnpicklingError):
                return None
            notes.append(entry[1])
        for note in notes:
            self._job.take_notes(note)
        return map(done.pop, range(first, self._job.steps))

    def _fork(self) -> None:
        if sys.platform != "linux":
            return
        self._files.append(file := tempfile.TemporaryFile())  # noqa: SIM115 (closed on leaving)
        # A helper keeps it blocked: Ctrl-C is for the first process, which then stops the rest.
        before, parent = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT}), os.getpid()
        try:
            if not (helper := os.fork()):
                self._help(file, parent)
            self._running.append(helper)
            _move_away(helper)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def _help(self, file: IO[bytes], parent: int) -> NoReturn:
        """Any failure just leaves the file unfinished. The first process then meets it again, and reports it."""
        try:
            gc.freeze()  # a collection would copy every page that is still shared
            # One pickler for all, so that what many results share is sent once.
            writer = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
            with limits.Ledger() as ledger:
                for step in reversed(range(self._job.steps)):
                    if self._claims[step] == _FIRST or os.getppid() != parent:
                        break
                    if not self._claims[step]:
                        self._claims[step] = _HELPER
                        if self.must_stop(result := self._job.do(step), ledger):
                            os._exit(0)
                        writer.dump((step, result))
            writer.dump((None, self._job.notes()))
            file.flush()
        finally:
            os._exit(0)
