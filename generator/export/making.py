"""Makes the files of an export's plan. Pixels are drawn on every core, only a few files ahead."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any

from generator.export.bitmaps import RasterTask, draw_bitmaps
from generator.export.pdf import write_pdf
from generator.export.plan import Bitmap, PlainFile
from generator.scene import Page
from generator.workers import Workers

_BATCH_PIXELS = 8_000_000
_BATCH_FILES = 50
"""A batch shares one PDF, and so its fonts. It does not depend on the number of cores, so nor do the files."""


def make_files(files: Sequence[Bitmap | PlainFile], workers: Workers[Any]) -> Generator[tuple[str, bytes]]:
    batches = list(_batches([file for file in files if isinstance(file, Bitmap)]))
    with closing(workers.map(draw_bitmaps, map(_task, batches), len(batches), bulky=True)) as results:
        for batch, contents in zip(batches, results, strict=True):
            yield from zip((bitmap.name for bitmap in batch), contents, strict=True)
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


def _task(batch: Sequence[Bitmap]) -> tuple[bytes, list[RasterTask]]:
    pages: list[Page] = []

    def number(page: Page) -> int:
        pages.append(page)
        return len(pages) - 1

    tasks = []
    for each in batch:
        stencil = number(each.stencil) if each.stencil else None
        tasks.append(RasterTask([*map(number, each.pages)], each.cell, each.dpi, each.grid, each.first, stencil))
    return write_pdf(pages, title=""), tasks
