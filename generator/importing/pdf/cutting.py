"""Makes the picture of one face: the PDF's own picture where the face is one, or else a drawing of it."""

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageFilter

from generator.importing.pdf.contents import PageObject, picture_pixels
from generator.importing.pdf.document import SourcePage
from generator.importing.pdf.ink import largest_channel
from generator.importing.pdf.layout import PageLayout, map_ink
from generator.importing.pdf.sampling import CardSampler, picture_resolution
from generator.scene import Box, Matrix
from generator.units import INCH, Size

_MOST_BLEED = 5.0
_LEAST_BLEED = 0.75
_PROBE = 4
"""Pixels to a millimetre, for measuring bleed."""
_RIM = 0.3
"""Millimetres at a cut edge that may hold a sliver of a neighbour, an outline or the paper."""
_SHEET_DPI = 300
_SHEET_PIXELS = 40_000_000


class CutPicture(NamedTuple):
    """`content` is a finished file or the pixels for one. `lossy` says that it came from a JPEG, and so may be one."""

    content: Image.Image | bytes
    dpi: float
    lossy: bool
    bleed: float = 0

    @property
    def suffix(self) -> str:
        return ".jpg" if self.lossy else ".png"

    def encoded(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        file, dpi = io.BytesIO(), (round(self.dpi),) * 2
        if self.lossy:
            self.content.save(file, "JPEG", quality=95, subsampling=0, dpi=dpi)
        else:
            self.content.save(file, "PNG", compress_level=1, dpi=dpi)
        return file.getvalue()


class PageCutter:
    def __init__(self, page: SourcePage, layout: PageLayout, dpi: int) -> None:
        self._page, self._layout, self._dpi = page, layout, dpi
        self._sampler = CardSampler(page, layout)
        self._decoded: tuple[PageObject, Image.Image] | None = None
        page.contents.hide_cut_marks(layout.cards)

    def face(self, index: int, turn: int) -> CutPicture:
        """The card at `index` of the layout, turned back by `turn` degrees."""
        box, bleed = self._layout.cards[index], self._bleed(index)
        if not self._layout.skew and index not in self._layout.tilts and (own := self._own_picture(box, bleed, turn)):
            return own
        scale = min(picture_resolution(self._page, box) or math.inf, self._dpi / INCH)
        picture = _with_clean_rim(self._sampler.picture(index, bleed, scale), self._rim * scale)
        return CutPicture(
            picture.rotate(turn, expand=True) if turn else picture, scale * INCH, self._is_photographic(box), bleed
        )

    def sheet(self) -> tuple[CutPicture, Size] | None:
        """All that the page shows besides its cards, without its bare margins."""
        ink = map_ink(self._page, self._layout.skew)[0]
        holes = [box.grown(self._bleed(index) + 0.5) for index, box in enumerate(self._layout.cards)]
        for hole in holes:
            ink.mask[ink.region(hole)] = False
        extent = self._page.box if ink.paper.min() < 235 and not ink.noisy else ink.extent()
        if not extent or not (box := extent.grown(0.5).intersection(self._page.box)):
            return None
        most = min(self._dpi, _SHEET_DPI) / INCH, math.sqrt(_SHEET_PIXELS / (box.width * box.height))
        picture = self._sampler.area(box, scale := min(most))
        for hole in holes:
            edges = hole.x - box.x, hole.y - box.y, hole.right - box.x, hole.bottom - box.y
            left, top, right, bottom = (round(edge * scale) for edge in edges)
            picture.paste("white", (left, top, right, bottom))
        return CutPicture(picture, scale * INCH, self._is_photographic(box)), box.size

    @property
    def _rim(self) -> float:
        return 2 * _RIM if self._layout.is_picture else _RIM

    def _objects_in(self, box: Box) -> list[PageObject]:
        return self._page.contents.objects_in(box.grown(-0.5))

    def _is_lossy(self, each: PageObject) -> bool:
        return each.kind == "picture" and not {"DCTDecode", "JPXDecode"}.isdisjoint(
            self._page.picture(each).get_filters()
        )

    def _is_photographic(self, box: Box) -> bool:
        shares = (box.intersection(each.box) for each in self._objects_in(box) if self._is_lossy(each))
        return sum(part.width * part.height for part in shares if part) > box.width * box.height / 5

    def _bleed(self, index: int) -> float:
        """How far the art runs on past every side of the card, short of its neighbours and the page's edge."""
        box, (width, height) = self._layout.cards[index], self._page.size
        gaps = (
            max(other.x - box.right, box.x - other.right, other.y - box.bottom, box.y - other.bottom)
            for other in self._layout.cards
            if other is not box
        )
        room = min(_MOST_BLEED, box.x, box.y, width - box.right, height - box.bottom, *(gap / 2 for gap in gaps))
        # What lies beyond an edge that was found in pixels is a shadow.
        if room < _LEAST_BLEED or (self._layout.method == "pixels" and not self._layout.assumed_bleed):
            return 0
        depth = math.ceil(room * _PROBE - 0.2)
        pixels = np.asarray(self._sampler.picture(index, depth / _PROBE, _PROBE)).astype(np.int16)
        inked = largest_channel(255 - pixels) > (45 if self._layout.is_picture else 6)
        reaches = []
        for turns in range(4):
            side = np.rot90(inked, turns)[: depth + 3, depth + 4 * _PROBE : -depth - 4 * _PROBE]
            if (edge := side[-1]).any() and edge.mean() > 0.25:
                continues = side[:depth, edge][::-1].mean(axis=1) > 0.6
                reaches.append(depth if continues.all() else int(continues.argmin()))
        reach = min(reaches, default=0)
        bleed = round(room, 3) if reach == depth else reach / _PROBE
        return bleed if bleed >= _LEAST_BLEED else 0

    def _own_picture(self, box: Box, bleed: float, turn: int) -> CutPicture | None:
        """The picture that lies on top and fills the card, if the page shows it just as it is stored."""
        top = next(reversed(self._objects_in(box)), None)
        if not top or top.kind != "picture" or not top.box.grown(0.3).contains(box):
            return None
        whole, pixels = Box(0, 0, 1, 1).transformed(top.matrix), picture_pixels(top.handle)
        to_page = top.matrix @ Matrix(1 / pixels[0], 0, 0, -1 / pixels[1], 0, 1)
        lying = round(math.degrees(math.atan2(to_page.b, to_page.a)), 1) % 360
        if lying % 90 or to_page.a * to_page.d < to_page.b * to_page.c or not (stored := self._decode(top)):
            return None
        margins = box.x - whole.x, box.y - whole.y, whole.right - box.right, whole.bottom - box.bottom
        entire = max(margins) - min(margins) < 0.4 and max(margins) < 7
        if entire:
            bleed = round(sum(margins) / 4, 3) if min(margins) > 0.3 else 0
        else:
            bleed = bleed if bleed < min(margins) + 0.05 else 0
        area, trim = (each.transformed(to_page.inverse()) for each in (box.grown(bleed), box))
        shown = self._page.render(box, 6).reduce(3).rotate(lying, expand=True)
        inside = trim.intersection(Box(0, 0, *pixels)) or trim
        if not _look_alike(
            stored.resize(shown.size, Image.Resampling.BOX, (*inside[:2], inside.right, inside.bottom)), shown
        ):
            return None
        dpi, lossy = INCH / to_page.scale, self._is_lossy(top)
        if entire and lying == turn and (jpeg := _stored_jpeg(self._page.picture(top), stored)):
            return CutPicture(jpeg, dpi, True, bleed)
        if not entire:
            left, upper, right, lower = (max(round(edge), 0) for edge in (*area[:2], area.right, area.bottom))
            cropped = stored.crop((left, upper, min(right, stored.width), min(lower, stored.height)))
            stored = _with_clean_rim(cropped, self._rim / to_page.scale)
        return CutPicture(stored.rotate(turn - lying, expand=True), dpi, lossy, bleed)

    def _decode(self, picture: PageObject) -> Image.Image | None:
        """The last picture is remembered, since a whole page of cards may be one."""
        if not self._decoded or self._decoded[0] is not picture:
            handle = raw.FPDFImageObj_GetBitmap(picture.handle)
            if not handle:
                return None
            self._decoded = picture, pdfium.PdfBitmap.from_raw(handle).to_pil().convert("RGB")
        return self._decoded[1] if self._decoded[1].size == picture_pixels(picture.handle) else None


def _stored_jpeg(picture: pdfium.PdfImage, decoded: Image.Image) -> bytes | None:
    """The picture's own file, if that looks the same outside the PDF as in it."""
    if picture.get_filters()[-1:] != ["DCTDecode"]:
        return None
    data = bytes(picture.get_data(decode_simple=True))
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG"]) as file:
            plain = file.mode in ("RGB", "L") and file.getexif().get(0x0112, 1) == 1 and file.size == decoded.size
            return data if plain and _look_alike(file.convert("RGB").reduce(8), decoded.reduce(8)) else None
    except OSError:
        return None


def _look_alike(one: Image.Image, other: Image.Image) -> bool:
    first, second = (np.asarray(each.filter(ImageFilter.BoxBlur(1)), np.int16) for each in (one, other))
    differences = largest_channel(np.abs(first - second))[2:-2, 2:-2]
    return bool(differences.size) and float(np.median(differences)) <= 3 and int(differences.max()) < 100


def _with_clean_rim(picture: Image.Image, pixels: float) -> Image.Image:
    """Repeats the rows just inside the rim over it. A build stretches a face's edge into bleed, slivers and all."""
    rim, (width, height) = math.ceil(pixels), picture.size
    if min(width, height) > 4 * rim:
        strips: Sequence[tuple[tuple[int, int, int, int], tuple[int, int], tuple[int, int]]] = (
            ((rim, 0, rim + 1, height), (rim, height), (0, 0)),
            ((width - rim - 1, 0, width - rim, height), (rim, height), (width - rim, 0)),
            ((0, rim, width, rim + 1), (width, rim), (0, 0)),
            ((0, height - rim - 1, width, height - rim), (width, rim), (0, height - rim)),
        )
        for source, size, place in strips:
            picture.paste(picture.crop(source).resize(size, Image.Resampling.NEAREST), place)
    return picture
