"""Turns a PDF into a game's folder: a picture of each face, the files that name them, and the contact sheet."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.export.names import readable_name
from generator.importing.contact_sheet import PageProof, face_thumbnail, write_contact_sheet
from generator.importing.pdf.cutting import CutPicture, PageCutter
from generator.importing.pdf.decks import FaceKey, card_names, face_key
from generator.importing.pdf.document import SourcePage
from generator.importing.pdf.faces import CardFace
from generator.importing.pdf.layout import PageLayout
from generator.importing.pdf.page_work import work_on_pages
from generator.importing.pdf.survey import PdfSurvey, page_jpeg, survey_pages
from generator.importing.picture_game import (
    ART,
    FINEST_DPI,
    FacePicture,
    ImportReport,
    PictureCard,
    PictureDeck,
    PictureSheet,
    write_picture_game,
)
from generator.importing.settings import ImportProgress, ImportSettings
from generator.importing.sizes import size_name
from generator.problems import GameError, counted, errors, quote


class _WantedFace(NamedTuple):
    """`place` is its index among its page's cards, and `stem` names its file."""

    place: int
    turn: int
    stem: str


class _CutPage(NamedTuple):
    """`dpi` is the finest among its faces, and `overview` is a small JPEG of the page."""

    faces: list[FacePicture]
    sheet: PictureSheet | None
    dpi: float
    overview: bytes


def import_pdf(
    path: Path,
    folder: Path,
    title: str,
    settings: ImportSettings,
    progress: ImportProgress | None,
    name: str | None = None,
) -> ImportReport:
    """Raises `GameError` where it is in doubt, and `Refusal` for a file that cannot be read."""
    with work_on_pages(path, progress, name) as work:
        pdf, survey = work.pdf, survey_pages(work, settings)
        if errors(survey.problems):
            raise GameError(survey.problems)
        wanted = _wanted_faces(survey)
        (folder / ART).mkdir()
        tasks = [
            (
                page.layout.number,
                page.layout,
                list(wanted.get(page.layout.number, {}).values()),
                page.kept,
                folder,
                settings.dpi,
            )
            for page in survey.pages
        ]
        cut = list(work.map("Cutting cards", _cut_page, tasks))
    keys = (key for page in survey.pages for key in wanted.get(page.layout.number, {}))
    pictures = dict(zip(keys, (face for page in cut for face in page.faces), strict=True))
    decks, sheets = list(_decks(survey, pictures)), [page.sheet for page in cut if page.sheet]
    dpi = min(max(settings.dpi, *(math.ceil(page.dpi - 5) for page in cut)), FINEST_DPI)
    problems = write_picture_game(folder, title, decks, sheets, resize=settings.new_size(), dpi=dpi, source=pdf.place)
    proofs = (
        PageProof(f"Page {layout.number}: {role}", layout.size, page.overview, cuts)
        for (layout, role, cuts, _), page in zip(survey.pages, cut, strict=True)
    )
    write_contact_sheet(folder, survey.notes, proofs, decks)
    total = sum(card.copies for deck in decks for card in deck.cards)
    made = counted(total, "card") + f" and {counted(len(sheets), 'sheet')}" * bool(sheets)
    summary = f"{made}, from {quote(pdf.place.file)}"
    return ImportReport(summary, survey.notes, [*survey.problems, *problems], [sheet.size for sheet in sheets])


def _wanted_faces(survey: PdfSurvey) -> dict[int, dict[FaceKey, _WantedFace]]:
    """Each picture to make, by the page that it is cut from."""
    cards = [card for deck in survey.decks for card in deck.cards]
    one_back = len({card.back_key for card in cards} - {None}) == 1
    faces: dict[FaceKey, tuple[CardFace, int, str]] = {}
    for number, (card, name) in enumerate(zip(cards, card_names(cards), strict=True), 1):
        front, back, _ = card.copies[0]
        stem = f"{number:03}" + f"-{readable_name(name)}" * bool(name)
        faces.setdefault(face_key(front, card.front_turn), (front, card.front_turn, stem))
        if back and card.back_key:
            faces.setdefault(card.back_key, (back, card.back_turn, "back" if one_back else f"{stem}-back"))
    by_page: dict[int, dict[FaceKey, _WantedFace]] = {}
    for key, (face, turn, stem) in faces.items():
        by_page.setdefault(face.page, {})[key] = _WantedFace(face.place, turn, stem)
    return by_page


def _cut_page(
    page: SourcePage, layout: PageLayout, wanted: Sequence[_WantedFace], kept: bool, folder: Path, dpi: int
) -> _CutPage:
    def save(picture: CutPicture, stem: str) -> str:
        (folder / (name := f"{ART}/{stem}{picture.suffix}")).write_bytes(picture.encoded())
        return name

    overview = page_jpeg(page, round(min(page.size.width * 2.4, 600)), layout.skew)
    if not wanted and not kept:
        return _CutPage([], None, 0, overview)
    cutter, faces, finest, sheet = PageCutter(page, layout, dpi), [], 0.0, None
    for place, turn, stem in wanted:
        picture = cutter.face(place, turn)
        size = layout.cards[place].size
        thumbnail = face_thumbnail(picture.content, size.turned() if turn % 180 else size, picture.bleed)
        faces.append(FacePicture(save(picture, stem), picture.bleed, thumbnail))
        finest = max(finest, picture.dpi)
    if kept and (rest := cutter.sheet()):
        sheet = PictureSheet(f"Page {page.number}", save(rest[0], f"page-{page.number:03}"), rest[1])
    return _CutPage(faces, sheet, finest, overview)


def _decks(survey: PdfSurvey, pictures: dict[FaceKey, FacePicture]) -> Iterator[PictureDeck]:
    names = enumerate(card_names([card for deck in survey.decks for card in deck.cards]), 1)
    for index, deck in enumerate(survey.decks):
        cards = []
        for card, (number, name) in zip(deck.cards, names, strict=False):
            front, back = pictures[face_key(card.copies[0].front, card.front_turn)], card.back_key
            cards.append(PictureCard(name or f"Card {number}", len(card.copies), front, back and pictures[back]))
        yield PictureDeck((size_name(deck.size) or f"deck-{index + 1}") if index else "main", deck.size, cards)
