"""Opens someone else's PDF with pdfium, within limits, and draws parts of its pages."""

import io
import math
import mmap
import re
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from generator.importing.pdf.contents import PageContents, PageObject, read_contents
from generator.importing.pictures.measuring import PictureSize, card_size, page_size
from generator.importing.sizes import LARGEST_CARD, is_small_enough
from generator.problems import Place, Refusal, error
from generator.scene import Box, Matrix
from generator.units import LONGEST, POINT, Size

MOST_PAGES = 1_000
MOST_BYTES = 2_000_000_000
OVERVIEW_SCALE = 5
"""The pixels to a millimetre at which a page is examined."""
_OVERVIEW_PIXELS = 5_000_000
_LONGEST_TAIL = 1_000_000
"""Bytes that a download may have added after the PDF's end."""
_MOST_CHECKED = 30_000_000
"""Bytes. Unpacking more than this, only to look for damage, would be too slow."""
_SAVE_AGAIN = "download it again, or open it in a PDF viewer and print it to a new PDF"


class PdfCharacter(NamedTuple):
    """`turn` is how far it lies clockwise from upright, in degrees. `height` is its font's size in millimetres."""

    text: str
    box: Box
    turn: int
    height: float


class SourcePage:
    """One open page. Lengths are millimetres from its top left, as a viewer shows it.

    `unit` is the millimetres in one of the page's own units.
    """

    def __init__(self, document: pdfium.PdfDocument, number: int, unit: float, scratch: Path | None) -> None:
        self.unit, self._scratch = unit, scratch
        self._page = page = document[number - 1]
        self._from_browser = "Skia" in document.get_metadata_value("Producer")
        self.label: str = document.get_page_label(number - 1)
        """What a viewer shows in the place of its number."""
        self.number = number
        self.size = Size(*(side * unit for side in page.get_size()))
        self.box = Box(0, 0, *self.size)
        left, bottom, right, top = page.get_bbox()
        unturned = Matrix.translation(-(left + right) / 2, -(bottom + top) / 2)
        turned = Matrix.rotation(page.get_rotation()) @ Matrix.scaling(unit, -unit) @ unturned
        self._to_millimetres = Matrix.translation(*self.box.centre) @ turned

    @cached_property
    def contents(self) -> PageContents:
        return read_contents(self._page, self._to_millimetres, self.box, inner_strokes=self._from_browser)

    @cached_property
    def is_picture(self) -> bool:
        """Whether it is a scan, or has its cards in one flat picture."""
        pictures = (each.box.size for each in self.contents.objects if each.kind == "picture")
        return not is_small_enough(self.size) and any(
            max(size) > 0.6 * max(self.size) or min(size) > LARGEST_CARD.width for size in pictures
        )

    @cached_property
    def overview(self) -> Image.Image:
        """The whole page, coarsely. A scan is slow to decode, so its overview is kept for the later stages."""
        file = self._scratch / f"page-{self.number}.jpg" if self._scratch and self.is_picture else None
        if file and file.exists():
            return Image.open(io.BytesIO(file.read_bytes()))
        picture = self.render(self.box, min(OVERVIEW_SCALE, math.sqrt(_OVERVIEW_PIXELS / math.prod(self.size))))
        if file:
            picture.save(file, quality=96, subsampling=0)
        return picture

    @property
    def trim(self) -> Box | None:
        """The finished size, if the file states one that is smaller than the page."""
        stated = self._page.get_trimbox(fallback_ok=False)
        box = stated and Box.around([stated[:2], stated[2:]]).transformed(self._to_millimetres)
        return box if box and self.box.grown(-0.3).contains(box) else None

    @cached_property
    def letters(self) -> list[PdfCharacter]:
        """In reading order. Spaces and line ends have the box of the letter before them."""
        text_page = self._page.get_textpage()
        letters: list[PdfCharacter] = []
        matrix = raw.FS_MATRIX()
        for index in range(text_page.count_chars()):
            code = raw.FPDFText_GetUnicode(text_page, index)
            text = chr(code) if code < 0x110000 else "\0"
            if text.isspace() and letters:
                letters.append(letters[-1]._replace(text=" "))
            elif text.isprintable() and raw.FPDFText_GetMatrix(text_page, index, matrix):
                corners = text_page.get_charbox(index)
                placed = self._to_millimetres @ Matrix(matrix.a, matrix.b, matrix.c, matrix.d)
                turn = round(math.degrees(math.atan2(placed.b, placed.a)) / 90) % 4 * 90
                height = raw.FPDFText_GetFontSize(text_page, index) * placed.scale
                box = Box.around([corners[:2], corners[2:]]).transformed(self._to_millimetres)
                letters.append(PdfCharacter(text, box, turn, abs(height)))
        text_page.close()
        return letters

    def picture(self, each: PageObject) -> pdfium.PdfImage:
        """Without its page, pypdfium2 would take the object for its own, and free it."""
        return pdfium.PdfImage(each.handle, page=self._page)

    def render(self, box: Box, per_millimetre: float) -> Image.Image:
        """Exactly `box`, so that equal cards give equal pixels wherever on the page they lie."""
        width, height = (max(round(side * per_millimetre), 1) for side in (box.width, box.height))
        across, down = width / box.width, height / box.height
        matrix = raw.FS_MATRIX(across * self.unit, 0, 0, down * self.unit, -box.x * across, -box.y * down)
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        flags = raw.FPDF_ANNOT | raw.FPDF_PRINTING
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix, raw.FS_RECTF(0, 0, width, height), flags)
        picture: Image.Image = bitmap.to_pil()
        bitmap.close()
        return picture


class SourcePdf:
    """Raises `Refusal` for a file that is damaged, locked or too large.

    The file is opened afresh for each page, since pdfium keeps all that it has read until it is closed.
    """

    def __init__(self, path: Path, name: str | None = None, scratch: Path | None = None) -> None:
        self._path, self._scratch = path, scratch
        self._units: dict[tuple[float, float], float] = {}
        self.place = Place(name or path.name)
        has_broken_stream = self._check_file()
        with closing(self._open()) as document:
            self.page_count = len(document)
            is_encrypted = raw.FPDF_GetSecurityHandlerRevision(document) != -1
            has_index = raw.FPDF_DocumentHasValidCrossReferenceTable(document)
            self.repaired = not has_index or (has_broken_stream and not is_encrypted)
            flips = {raw.DuplexFlipLongEdge: "long", raw.DuplexFlipShortEdge: "short"}
            self.stated_flip = flips.get(raw.FPDF_VIEWERREF_GetDuplex(document))
            """The edge on which the file asks a printer to turn the paper."""

    @contextmanager
    def page(self, number: int) -> Iterator[SourcePage]:
        with closing(self._open()) as document:
            try:
                if (size := document.get_page_size(number - 1)) not in self._units:
                    self._units[size] = _stated_unit(document, number) or _picture_unit(document, number) or POINT
                page = SourcePage(document, number, self._units[size], self._scratch)
                if not 1 <= min(page.size) <= max(page.size) <= LONGEST:
                    message = f"it measures {page.size}, and a side must be from 1 to {LONGEST:g} mm"
                    raise Refusal(error("too-large", message))
                yield page
            except pdfium.PdfiumError:
                hint = f"{_SAVE_AGAIN}; or leave it out with --pages"
                raise self._unreadable(f"page {number} is damaged", hint) from None
            except Refusal as refusal:
                message = f"page {number} cannot be imported: {refusal.problem.message}"
                raise Refusal(error("too-large", message, self.place, hint="leave it out with --pages")) from None

    def _check_file(self) -> bool:
        """Returns whether a compressed stream is damaged."""
        try:
            if not (length := self._path.stat().st_size):
                raise self._unreadable("the file is empty", "download it again")
            if length > MOST_BYTES:
                message = f"the PDF is larger than {MOST_BYTES // 10**9} GB"
                raise Refusal(error("too-large", message, self.place, hint="split it into several files"))
            with self._path.open("rb") as file:
                start = file.read(1024)
                if start.startswith(b"PK\3\4"):
                    raise self._unreadable("the file is a zip archive", "unpack it, and name its PDF or its folder")
                if b"%PDF-" not in start:
                    what = "a web page, not a PDF" if b"<html" in start.lower() else "not a PDF"
                    raise self._unreadable(f"the file is {what}", "download it again")
                file.seek(max(length - _LONGEST_TAIL, 0))
                _, index, after = file.read().rpartition(b"startxref")
                # pdfium would open what there is of it, and show the lost pages as blank.
                if not index or b"obj" in after:
                    raise self._unreadable("the PDF is damaged: its end is missing", _SAVE_AGAIN)
                with mmap.mmap(file.fileno(), min(length, _MOST_CHECKED), access=mmap.ACCESS_READ) as data:
                    return _has_broken_stream(data)
        except OSError as fault:
            raise self._unreadable(f"it cannot be read: {fault.strerror}", "is it open in another program?") from None

    def _open(self) -> pdfium.PdfDocument:
        try:
            return pdfium.PdfDocument(self._path)
        except pdfium.PdfiumError as fault:
            if fault.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                hint = "open it in a PDF viewer with its password, and save a copy without one"
                raise self._unreadable("the PDF needs a password", hint) from None
            raise self._unreadable("the PDF is damaged, or has no pages", _SAVE_AGAIN) from None

    def _unreadable(self, message: str, hint: str) -> Refusal:
        return Refusal(error("bad-pdf", message, self.place, hint=hint))


def _has_broken_stream(data: mmap.mmap) -> bool:
    """pdfium draws such a stream as far as the damage, and says nothing."""
    allowed = 4 * _MOST_CHECKED
    for start in [match.end() for match in re.finditer(rb"stream\r?\n(?=x[\x01^\x9c\xda])", data)]:
        stream, end = zlib.decompressobj(), data.find(b"endstream", start)
        try:
            for offset in range(start, end, 8192):
                allowed -= len(stream.decompress(data[offset : min(offset + 8192, end)]))
                if allowed < 0:
                    return False
        except zlib.error:
            return True
    return False


def _stated_unit(document: pdfium.PdfDocument, number: int) -> float | None:
    """pdfium ignores a page's UserUnit and has no call that reads it, but it writes it into a copy of the page."""
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [number - 1])
        copy.save(file := io.BytesIO())
    stated = re.search(rb"/UserUnit ([0-9]*\.?[0-9]+)", file.getvalue())
    return float(stated[1]) * POINT if stated else None


def _picture_unit(document: pdfium.PdfDocument, number: int) -> float | None:
    """A picture that was saved as a PDF at 72 or 96 dpi is far too large. Its pixels may say what size was meant."""
    with closing(document[number - 1]) as page:
        pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) if raw.FPDFPage_CountObjects(page) == 1 else []
        if len(pictures) != 1:
            return None
        (width, height), points = pictures[0].get_px_size(), page.get_size()
    pixels = PictureSize(width, height, None)
    if not any(math.dist(sorted(pixels.at(dpi)), sorted(side * POINT for side in points)) < 1 for dpi in (72, 96)):
        return None
    size = page_size(pixels) or ((card := card_size(pixels)) and Size(*(side + 2 * card.bleed for side in card.size)))
    return max(size) / max(points) if size else None
