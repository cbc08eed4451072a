"""Exports a PNG of each face."""

from generator import limits
from generator.export.framing import Cutout, cutouts, stencil
from generator.export.input import ExportInput
from generator.export.plan import Bitmap, ExportPlan, ExportRequest, pixels
from generator.problems import UsageError
from generator.units import INCH, Size

_LONGEST = 32_000
"""Pixels a side. pdfium draws nothing right beyond a signed 16-bit coordinate."""


def plan_png(game: ExportInput, request: ExportRequest) -> ExportPlan:
    found = list(cutouts(game, request))
    largest = min((each.page.size for each in found), key=_finest)
    if request.dpi > _finest(largest):
        width, height = pixels(largest, request.dpi)
        raise UsageError(
            f"at {request.dpi} dpi, a face of {largest} would be {width:,} x {height:,} pixels, which is too many; "
            f"use --dpi {_finest(largest)} or less, or leave it out with --only"
        )
    return ExportPlan([_bitmap(each, request.dpi) for each in found])


def _finest(size: Size) -> int:
    return int(INCH * min((limits.PICTURE_PIXELS / (size.width * size.height)) ** 0.5, _LONGEST / max(size)))


def _bitmap(cutout: Cutout, dpi: int) -> Bitmap:
    size = cutout.page.size
    return Bitmap(
        f"{cutout.stem}.png",
        [cutout.page],
        pixels(size, dpi),
        dpi,
        stencil=cutout.outline and stencil(size, cutout.outline),
    )
