"""A PDF and where its pages go in, PNG files out. This is all that a worker process has to import."""

import io
import math
import multiprocessing
import os
import signal
import threading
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


def expose(pdf: bytes, exposures: Sequence[RasterTask]) -> list[bytes]:
    return [_png(pdf, exposure) for exposure in exposures]


def _png(pdf: bytes, exposure: RasterTask) -> bytes:
    (width, height), (columns, rows) = exposure.cell, exposure.grid
    if exposure.grid == (1, 1):
        picture = _cell(pdf, exposure.pages[0], exposure)
    else:
        picture = Image.new("RGB", (width * columns, height * rows), "white")
        for index, page in enumerate(exposure.pages, exposure.first):
            picture.paste(_cell(pdf, page, exposure), (index % columns * width, index // columns * height))
    if exposure.stencil is not None:
        picture.putalpha(rasterise(pdf, exposure.stencil, picture.size).getchannel("G"))
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(exposure.dpi, exposure.dpi), compress_level=3)
    return file.getvalue()


def _cell(pdf: bytes, page: int, exposure: RasterTask) -> Image.Image:
    """pdfium draws no line thinner than a pixel, which blackens fine shading. So coarse pictures are drawn larger."""
    width, height = exposure.cell
    factor = max(min(math.ceil(_FINE_DPI / exposure.dpi), _MOST_FACTOR, _LONGEST_DRAFT // max(width, height)), 1)
    picture = rasterise(pdf, page, (width * factor, height * factor))
    return picture.reduce(factor) if factor > 1 else picture


def begin_work() -> None:
    """Ctrl-C is the parent's to deal with, and a worker must not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
