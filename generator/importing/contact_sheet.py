"""Writes the contact sheet of an import: each cut on its page, then each front beside its back."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from generator.importing.picture_game import PictureDeck
from generator.importing.sizes import describe_size
from generator.scene import Box
from generator.units import Size

CONTACT_SHEET = "contact-sheet.pdf"

rl_config.useA85 = False  # or every picture is spelt out in letters, slowly

_PAPER = Size(279, 210)
"""What A4 and Letter have in common."""
_MARGIN = 12
_GAP = 6
_PAGE_HEIGHT = 80
_CARD_HEIGHT = 36
_COLOURS = {"front": (0.84, 0.05, 0.42), "back": (0.05, 0.4, 0.85), None: (0.45, 0.45, 0.45)}


class MarkedCut(NamedTuple):
    """`card` counts designs from 1 through all the decks. It and `side` are None for a back that is not used."""

    box: Box
    card: int | None
    side: str | None


class PageProof(NamedTuple):
    """`picture` is a JPEG of the page."""

    caption: str
    size: Size
    picture: bytes
    cuts: Sequence[MarkedCut]


def write_contact_sheet(
    folder: Path, notes: Sequence[str], pages: Iterable[PageProof], decks: Sequence[PictureDeck]
) -> None:
    sheet = _ContactSheet(folder / CONTACT_SHEET)
    sheet.heading("What was found")
    for note in notes:
        sheet.paragraph(note)
    for index, page in enumerate(pages):
        if not index:
            sheet.heading("The cuts: pink for fronts, blue for backs, grey for what is not used", _PAGE_HEIGHT)
        sheet.page(page)
    number = 0
    for deck in decks:
        sheet.heading(f"Each front beside its back: {describe_size(deck.size)}", _CARD_HEIGHT)
        for card in deck.cards:
            number += 1
            thumbnails = [face.thumbnail for face in (card.front, card.back) if face]
            sheet.card(f"{number}.  × {card.copies}", card.name, deck.size, thumbnails)
    sheet.canvas.save()


def as_jpeg(picture: Image.Image, quality: int = 75) -> bytes:
    file = io.BytesIO()
    picture.convert("RGB").save(file, "JPEG", quality=quality)
    return file.getvalue()


def face_thumbnail(picture: Image.Image | bytes, size: Size, bleed: float) -> bytes:
    """The face as it will be cut, without its bleed. `picture` is its pixels or its file."""
    width, height = (max(round(side * 260 / max(size)), 1) for side in size)
    if isinstance(picture, bytes):
        with Image.open(io.BytesIO(picture)) as file:
            file.draft("RGB", (2 * width, 2 * height))
            picture = ImageOps.exif_transpose(file)
    picture = picture if picture.mode == "RGB" else picture.convert("RGBA")
    x, y = (bleed / (side + 2 * bleed) * pixels for side, pixels in zip(size, picture.size, strict=True))
    small = picture.resize((width, height), box=(x, y, picture.width - x, picture.height - y), reducing_gap=1.5)
    return as_jpeg(Image.alpha_composite(Image.new("RGBA", small.size, "white"), small.convert("RGBA")))


class _JpegReader(ImageReader):  # type: ignore[misc]
    def getRGBData(self) -> bytes:
        """reportlab only names the picture by this, and would decode it to do so."""
        self._dataA = None
        return bytes(self.fp.getvalue())


class _ContactSheet:
    """Sets things in rows, from the top left. Lengths are millimetres."""

    def __init__(self, file: Path) -> None:
        self.canvas = Canvas(str(file), pagesize=(_PAPER.width * mm, _PAPER.height * mm), invariant=True)
        self.canvas.setTitle("Contact sheet")
        self._x = self._y = self._row_bottom = float(_MARGIN)

    def heading(self, text: str, followed_by: float = 0) -> None:
        self._row_bottom += 4 * bool(followed_by)
        box = self._place(Size(_PAPER.width - 2 * _MARGIN, 6 + followed_by + 5))
        self._text(text, box.x, box.y + 4, "Helvetica-Bold", 11)
        self._row_bottom = box.y + 6

    def paragraph(self, text: str) -> None:
        for line in simpleSplit(text, "Helvetica", 9, (_PAPER.width - 2 * _MARGIN) * mm):
            box = self._place(Size(_PAPER.width - 2 * _MARGIN, 4.2))
            self._text(line, box.x, box.y + 3, "Helvetica", 9)

    def page(self, page: PageProof) -> None:
        scale = min(_PAGE_HEIGHT / page.size.height, 120 / page.size.width, 0.45)
        room = self._place(Size(max(page.size.width * scale, 30), page.size.height * scale + 6))
        self._picture(page.picture, Box(room.x, room.y, page.size.width * scale, page.size.height * scale))
        self._text(page.caption, room.x, room.bottom - 2.5, "Helvetica", 7, room.width)
        for (x, y, width, height), card, side in page.cuts:
            box = Box(room.x + x * scale, room.y + y * scale, width * scale, height * scale)
            self.canvas.setStrokeColorRGB(*_COLOURS[side])
            self.canvas.setFillColorRGB(*_COLOURS[side])
            self.canvas.setLineWidth(0.5)
            self.canvas.rect(*_in_points(box))
            label = str(card or "–")
            tag = Box(box.x, box.y, 1.6 + 1.4 * len(label), 3.4)
            self.canvas.rect(*_in_points(tag), stroke=0, fill=1)
            self._text(label, tag.x + 0.8, tag.y + 2.6, "Helvetica-Bold", 7, grey=1)

    def card(self, number: str, name: str, size: Size, pictures: Sequence[bytes]) -> None:
        width, height = (side * _CARD_HEIGHT / max(size) for side in size)
        room = self._place(Size(len(pictures) * (width + 1) - 1, height + 9))
        for index, picture in enumerate(pictures):
            self._picture(picture, Box(room.x + index * (width + 1), room.y, width, height))
        self._text(number, room.x, room.y + height + 3.2, "Helvetica-Bold", 7)
        if name == name.encode("cp1252", "replace").decode("cp1252"):  # the standard fonts have no other letters
            self._text(name, room.x, room.y + height + 6.2, "Helvetica", 7, room.width)

    def _place(self, size: Size) -> Box:
        if self._x + size.width > _PAPER.width - _MARGIN + 0.01:
            self._x, self._y = _MARGIN, self._row_bottom
        if self._y + size.height > _PAPER.height - _MARGIN / 2:
            self.canvas.showPage()
            self._x = self._y = self._row_bottom = _MARGIN
        box = Box(self._x, self._y, *size)
        self._x, self._row_bottom = box.right + _GAP, max(self._row_bottom, box.bottom)
        return box

    def _picture(self, jpeg: bytes, box: Box) -> None:

        self.canvas.drawImage(_JpegReader(io.BytesIO(jpeg)), *_in_points(box))
        self.canvas.setStrokeGray(0.7)
        self.canvas.setLineWidth(0.3)
        self.canvas.rect(*_in_points(box))

    def _text(self, text: str, x: float, y: float, font: str, size: float, width: float = 300, grey: float = 0) -> None:
        while self.canvas.stringWidth(text, font, size) > (width + _GAP / 2) * mm:
            text = text[:-2] + "…"
        self.canvas.setFont(font, size)
        self.canvas.setFillGray(grey)
        self.canvas.drawString(x * mm, (_PAPER.height - y) * mm, text)


def _in_points(box: Box) -> tuple[float, float, float, float]:
    return box.x * mm, (_PAPER.height - box.bottom) * mm, box.width * mm, box.height * mm
