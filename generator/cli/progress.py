"""Steps of a long job in, a progress bar on the terminal out. Short jobs and pipes see nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE = 0.5
"""Seconds before a job counts as long."""


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    start = time.monotonic()
    with ExitStack() as stack:
        update: Callable[[str, int, int], None] | None = None

        def advance(doing: str, done: int, total: int) -> None:
            nonlocal update
            if not update and time.monotonic() - start > _PATIENCE:
                update = _open_bar(stack)
            if update:
                update(doing, done, total)

        yield advance


def _open_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task("")
    return lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
