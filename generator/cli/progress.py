"""Shows a progress bar on the terminal. Short jobs and pipes see nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_DELAY = 0.5
"""Seconds before a job counts as long."""
_REDRAW_SECONDS = 0.1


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
            if not update and time.monotonic() - start > _DELAY:
                update = _open_bar(stack)
            if update:
                update(doing, done, total)

        yield advance


def _open_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    # Drawn from here, not by a thread of its own, beside which workers could not be forked.
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False))
    task, shown = bar.add_task(""), 0.0

    def update(doing: str, done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown > _REDRAW_SECONDS:
            bar.update(task, description=doing, completed=done, total=total, refresh=True)
            shown = time.monotonic()

    return update
