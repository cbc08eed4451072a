"""Does a job on each of a PDF's pages, on every core."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from generator.importing.pdf.document import SourcePdf
from generator.importing.settings import ImportProgress
from generator.problems import Problem, Refusal
from generator.workers import Workers

R = TypeVar("R")


class PageWork:
    def __init__(self, workers: Workers[SourcePdf], progress: ImportProgress | None) -> None:
        self._workers, self._progress = workers, progress
        self.pdf = workers.state

    def map(self, doing: str, job: Callable[..., R], tasks: Sequence[tuple[Any, ...]]) -> Iterator[R]:
        """Each task is a page's number, and then what `job` takes after the open page. `doing` is shown meanwhile."""
        with closing(self._workers.map(_on_page, [(job, *task) for task in tasks], len(tasks))) as results:
            for done, result in enumerate(results, 1):
                if isinstance(result, Problem):
                    raise Refusal(result)
                if self._progress:
                    self._progress(doing, done, len(tasks))
                yield result


@contextmanager
def work_on_pages(path: Path, progress: ImportProgress | None, name: str | None = None) -> Iterator[PageWork]:
    """Raises `Refusal` for a file that cannot be read."""
    with (
        tempfile.TemporaryDirectory(prefix="printplay-") as scratch,
        Workers(SourcePdf(path, name, Path(scratch))) as workers,
    ):
        yield PageWork(workers, progress)


def _on_page(pdf: SourcePdf, task: tuple[Any, ...]) -> Any:
    job, number, *arguments = task
    try:
        with pdf.page(number) as page:
            return job(page, *arguments)
    except Refusal as refusal:
        return refusal.problem
