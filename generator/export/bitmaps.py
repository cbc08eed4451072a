"""Draws the pages of a PDF as PNG files, singly or in grids."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from generator.export.raster import rasterise

_FINE_DPI = 300
_MOST_FACTOR = 4
_LONGEST_DRAFT = 5000


class RasterTask(NamedTuple):
    """One `Bitmap`, with page numbers in the place of its pages."""

    pages: Sequence[int]
    cell: tuple[int, int]
    dpi: float
    grid: tuple[int, int]
    first: int
    stencil: int | None


def draw_bitmaps(_: object, batch: tuple[bytes, Sequence[RasterTask]]) -> list[bytes]:
    pdf, tasks = batch
    return [_png(pdf, task) for task in tasks]


def _png(pdf: bytes, task: RasterTask) -> bytes:
    (width, height), (columns, rows) = task.cell, task.grid
    if task.grid == (1, 1):
        picture = _cell(pdf, task.pages[0], task)
    else:
        picture = Image.new("RGB", (width * columns, height * rows), "white")
        for index, page in enumerate(task.pages, task.first):
            picture.paste(_cell(pdf, page, task), (index % columns * width, index // columns * height))
    if task.stencil is not None:
        picture.putalpha(rasterise(pdf, task.stencil, picture.size).getchannel("G"))
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(task.dpi, task.dpi), compress_level=3)
    return file.getvalue()


def _cell(pdf: bytes, page: int, task: RasterTask) -> Image.Image:
    """pdfium draws no line thinner than a pixel, which blackens fine shading. So coarse pictures are drawn larger."""
    width, height = task.cell
    factor = max(min(math.ceil(_FINE_DPI / task.dpi), _MOST_FACTOR, _LONGEST_DRAFT // max(width, height)), 1)
    picture = rasterise(pdf, page, (width * factor, height * factor))
    return picture.reduce(factor) if factor > 1 else picture
