"""Planned files in, each one's name and bytes out. Pixels are drawn on every core, only a few files ahead."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from generator.export.exposure import RasterTask, begin_work, expose
from generator.export.pdf import write_pdf
from generator.export.plan import Bitmap, PlainFile
from generator.problems import GameError, error
from generator.scene import Page

_BATCH_PIXELS = 8_000_000
_BATCH_FILES = 50
"""A batch shares one PDF, and so its fonts. It does not depend on the number of cores, so nor do the files."""
_WORTH_A_POOL = 3
"""Batches. Fewer are done sooner than processes start."""
_PIXELS_AT_ONCE = 200_000_000
_MOST_WORKERS = 61
"""Windows waits on no more."""


def make_files(files: Sequence[Bitmap | PlainFile]) -> Generator[tuple[str, bytes]]:
    """Close the generator to stop its processes."""
    batches = list(_batches([file for file in files if isinstance(file, Bitmap)]))
    workers = _workers(batches)
    pool = _pool(workers) if workers > 1 else None
    if pool:
        yield from _in_parallel(pool, batches, ahead=2 * workers)
    else:
        for batch in batches:
            yield from _named(batch, expose(*_job(batch)))
    for file in files:
        if isinstance(file, PlainFile):
            yield file.name, file.make()


def _batches(bitmaps: Sequence[Bitmap]) -> Iterator[list[Bitmap]]:
    batch: list[Bitmap] = []
    for bitmap in bitmaps:
        if batch and (len(batch) == _BATCH_FILES or sum(each.area for each in (*batch, bitmap)) > _BATCH_PIXELS):
            yield batch
            batch = []
        batch.append(bitmap)
    if batch:
        yield batch


def _workers(batches: Sequence[Sequence[Bitmap]]) -> int:
    if len(batches) < _WORTH_A_POOL:
        return 1
    largest = max(bitmap.area for batch in batches for bitmap in batch)
    return min(_cores(), len(batches), _PIXELS_AT_ONCE // largest, _MOST_WORKERS)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pool(workers: int) -> ProcessPoolExecutor | None:
    """Spawned on every system: forking is unsafe beside the progress bar's thread. Some sandboxes allow no pool."""
    try:
        return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), begin_work)
    except (OSError, NotImplementedError):
        return None


def _in_parallel(pool: ProcessPoolExecutor, batches: list[list[Bitmap]], ahead: int) -> Iterator[tuple[str, bytes]]:
    waiting: deque[tuple[list[Bitmap], Future[list[bytes]]]] = deque()
    try:
        for batch in batches:
            job = _job(batch)
            with _interrupts_held():
                waiting.append((batch, pool.submit(expose, *job)))
            while waiting and (len(waiting) > ahead or batch is batches[-1]):
                finished, future = waiting.popleft()
                yield from _named(finished, future.result())
    except BrokenProcessPool:
        message = "a process that was drawing pictures stopped, perhaps for want of memory"
        raise GameError([error("cannot-write", message, hint="try a lower --dpi")]) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _job(batch: Sequence[Bitmap]) -> tuple[bytes, list[RasterTask]]:
    pages: list[Page] = []

    def number(page: Page) -> int:
        pages.append(page)
        return len(pages) - 1

    exposures = []
    for each in batch:
        stencil = number(each.stencil) if each.stencil else None
        exposures.append(RasterTask([*map(number, each.pages)], each.cell, each.dpi, each.grid, each.first, stencil))
    return write_pdf(pages, title=""), exposures


def _named(batch: Sequence[Bitmap], contents: Sequence[bytes]) -> Iterator[tuple[str, bytes]]:
    return zip((bitmap.name for bitmap in batch), contents, strict=True)
