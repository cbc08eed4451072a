"""Exports a PNG of each face."""

from generator import limits
from generator.export.framing import Cutout, cutouts
from generator.export.input import ExportInput
from generator.export.plan import Bitmap, ExportPlan, ExportRequest, pixels
from generator.problems import UsageError
from generator.scene import BLACK, WHITE, Box, Group, Page, Path, Shape
from generator.units import INCH, Size

_LONGEST = 32_000
"""Pixels a side. pdfium draws nothing right beyond a signed 16-bit coordinate."""


def plan(goods: ExportInput, request: ExportRequest) -> ExportPlan:
    found = list(cutouts(goods, request))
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
    size, stencil = cutout.page.size, None
    if cutout.outline:
        ground = Shape(Path.rectangle(Box(0, 0, *size).grown(1)), BLACK)
        stencil = Page(size, Group((ground, Shape(cutout.outline, WHITE))))
    return Bitmap(f"{cutout.stem}.png", [cutout.page], pixels(size, dpi), dpi, stencil=stencil)
