"""Works out from a picture's pixels and resolution how large a card it is, and how much of it is bleed."""

from typing import NamedTuple

from generator.importing.sizes import (
    MOST_BLEED,
    SMALLEST_SIDE,
    bleed_within,
    is_card_shaped,
    is_small_enough,
    oriented_like,
    rounded_size,
    size_difference,
    size_name,
)
from generator.units import INCH, PAPERS, PIECE_SIZES, Size

_USUAL_DPI = (300, 600, 1200, 800)
_SCAN_DPI = (300, 600, 200, 150, 400)
_LEAST_STATED_DPI = 100
"""Programs write 72 or 96 when nobody has chosen a resolution."""
_SAME_SHAPE = 0.012


class PictureSize(NamedTuple):
    """`dpi` is what the file states, if anything."""

    width: int
    height: int
    dpi: float | None

    def at(self, dpi: float) -> Size:
        return Size(self.width / dpi * INCH, self.height / dpi * INCH)

    @property
    def stated(self) -> list[float]:
        return [self.dpi] if self.dpi and self.dpi >= _LEAST_STATED_DPI else []


class CardSize(NamedTuple):
    """`reason` finishes the sentence "Pictures of so many pixels are"."""

    size: Size
    reason: str
    bleed: float = 0


def page_size(picture: PictureSize) -> Size | None:
    """Its size, if it is a whole sheet of paper."""
    for dpi in (*picture.stated, *_SCAN_DPI):
        room = 20 if dpi == picture.dpi else 1
        if any(size_difference(picture.at(dpi).upright(), paper) <= room for paper in PAPERS.values()):
            return picture.at(dpi)
    return None


def card_size(picture: PictureSize) -> CardSize | None:
    """By a usual size at a usual resolution, which covers the print shops' sizes; else by the stated resolution."""
    for dpi in (*picture.stated, *_USUAL_DPI):
        whole = picture.at(dpi)
        bleed = bleed_within(whole, 0.1)
        size = rounded_size(Size(whole.width - 2 * bleed, whole.height - 2 * bleed), 0.25)
        if size_name(size) or (dpi == picture.dpi and is_card_shaped(size)):
            return CardSize(size, f"{size} at {dpi:.0f} dpi" + f", with {bleed:.3g} mm of bleed" * bool(bleed), bleed)
    for dpi in picture.stated:
        if min(whole := picture.at(dpi)) >= SMALLEST_SIDE / 2 and is_small_enough(whole):
            return CardSize(
                rounded_size(whole, 0.25), f"{rounded_size(whole, 0.25)} at the {dpi:.0f} dpi that they state"
            )
    return None


def size_by_shape(picture: PictureSize, likely: list[Size]) -> CardSize | None:
    for size in (*likely, PIECE_SIZES["poker"]):
        if bleed_around(picture, size) == 0:
            size = oriented_like(size, picture.at(1))
            return CardSize(size, f"taken to be {size}, which has their shape; --size says otherwise")
    return None


def bleed_around(picture: PictureSize, size: Size) -> float | None:
    """The bleed that gives a card of `size` the picture's shape, whichever way it lies. None if there is none such."""
    (width, height), (across, down) = size.upright(), picture.at(1).upright()
    for dpi in (*picture.stated, *_USUAL_DPI):
        bleed, other = ((own - side) / 2 for own, side in zip(picture.at(dpi).upright(), (width, height), strict=True))
        if abs(bleed - other) < 0.06 and 0.5 <= bleed <= MOST_BLEED:
            return round(bleed, 3)
    shape = across / down
    if abs(shape * height / width - 1) <= _SAME_SHAPE:
        return 0
    bleed = (shape * height - width) / (2 * (1 - shape)) if shape < 1 else 0
    return round(bleed, 2) if 1.5 <= bleed <= 4 else None
