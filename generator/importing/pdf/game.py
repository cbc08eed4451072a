"""Turns a PDF into a game's folder: a picture of each face, the files that name them, and the contact sheet."""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from generator.export.names import readable
from generator.importing.contact_sheet import PageProof, write_contact_sheet
from generator.importing.folder import put
from generator.importing.pdf.cutting import CutPicture, PageCutter
from generator.importing.pdf.decks import FaceKey, face_key
from generator.importing.pdf.document import SourcePdf
from generator.importing.pdf.faces import CardFace
from generator.importing.pdf.survey import PdfSurvey, page_jpeg, survey_pages
from generator.importing.picture_game import (
    ART,
    FacePicture,
    ImportReport,
    PictureCard,
    PictureDeck,
    PictureSheet,
    plural,
    reduction_note,
    write_picture_game,
)
from generator.importing.settings import ImportProgress, ImportSettings
from generator.importing.sizes import size_name
from generator.problems import GameError, errors, quote

_WAITING_PICTURES = 3
_FINEST_DPI = 2400


def import_pdf(
    path: Path,
    folder: Path,
    title: str,
    settings: ImportSettings,
    progress: ImportProgress | None,
    name: str | None = None,
) -> ImportReport:
    """Raises `GameError` where it is in doubt, and `Refusal` for a file that cannot be read."""
    with SourcePdf(path, name) as pdf:
        survey = survey_pages(pdf, settings, progress)
        if errors(survey.problems):
            raise GameError(survey.problems)
        pictures, sheets, dpi = _write_pictures(pdf, survey, folder, settings.dpi, progress)
        decks = list(_decks(survey, pictures))
        problems = write_picture_game(
            folder, title, decks, sheets, resize=settings.new_size(), dpi=dpi, source=pdf.place
        )
        notes = [*survey.notes, *reduction_note(sheets)]
        write_contact_sheet(folder, notes, _proofs(pdf, survey), decks)
    total = sum(card.copies for deck in decks for card in deck.cards)
    made = plural(total, "card") + f" and {plural(len(sheets), 'sheet')}" * bool(sheets)
    return ImportReport(f"{made}, from {quote(pdf.place.file)}", notes, [*survey.problems, *problems])


def _wanted_faces(survey: PdfSurvey) -> dict[FaceKey, tuple[CardFace, int, str]]:
    """Each picture to make: the face that it is cut from, how that is turned, and the stem of its file."""
    wanted: dict[FaceKey, tuple[CardFace, int, str]] = {}
    cards = [card for deck in survey.decks for card in deck.cards]
    one_back = len({card.back_key for card in cards} - {None}) == 1
    for number, card in enumerate(cards, 1):
        front, back, _ = card.copies[0]
        stem = f"{number:03}" + f"-{readable(front.design.name)}" * bool(front.design.name)
        wanted.setdefault(face_key(front, card.front_turn), (front, card.front_turn, stem))
        if back and card.back_key:
            wanted.setdefault(card.back_key, (back, card.back_turn, "back" if one_back else f"{stem}-back"))
    return wanted


def _write_pictures(
    pdf: SourcePdf, survey: PdfSurvey, folder: Path, dpi: int, progress: ImportProgress | None
) -> tuple[dict[FaceKey, FacePicture], list[PictureSheet], int]:
    """Also returns the finest resolution among them. pdfium draws in this thread, while others compress."""
    by_page: dict[int, list[tuple[FaceKey, CardFace, int, str]]] = {}
    for key, (face, turn, stem) in _wanted_faces(survey).items():
        by_page.setdefault(face.page, []).append((key, face, turn, stem))
    pictures, sheets, finest = {}, [], dpi
    waiting: deque[Future[None]] = deque()
    with ThreadPoolExecutor(2) as pool:

        def save(picture: CutPicture, stem: str) -> str:
            name = f"{ART}/{stem}{picture.suffix}"
            waiting.append(pool.submit(lambda: put(folder, name, picture.encoded())))
            if len(waiting) > _WAITING_PICTURES:
                waiting.popleft().result()
            return name

        for done, (layout, _, _, kept) in enumerate(survey.pages):
            if progress:
                progress("Cutting cards", done, len(survey.pages))
            if not kept and layout.number not in by_page:
                continue
            with pdf.page(layout.number) as page:
                cutter = PageCutter(page, layout, dpi)
                for key, face, turn, stem in by_page.get(layout.number, ()):
                    picture = cutter.face(face.place, turn)
                    pictures[key] = FacePicture(save(picture, stem), picture.bleed)
                    finest = max(finest, math.ceil(picture.dpi - 5))
                if kept and (sheet := cutter.sheet()):
                    sheets.append(
                        PictureSheet(f"Page {page.number}", save(sheet[0], f"page-{page.number:03}"), sheet[1])
                    )
        for future in waiting:
            future.result()
    return pictures, sheets, min(finest, _FINEST_DPI)


def _decks(survey: PdfSurvey, pictures: dict[FaceKey, FacePicture]) -> Iterator[PictureDeck]:
    number = 0
    for index, deck in enumerate(survey.decks):
        cards = []
        for card in deck.cards:
            number += 1
            front, back = card.copies[0].front, card.back_key
            name = front.design.name or f"Card {number}"
            cards.append(
                PictureCard(name, len(card.copies), pictures[face_key(front, card.front_turn)], back and pictures[back])
            )
        yield PictureDeck((size_name(deck.size) or f"deck-{index + 1}") if index else "main", deck.size, cards)


def _proofs(pdf: SourcePdf, survey: PdfSurvey) -> Iterator[PageProof]:
    for layout, role, cuts, _ in survey.pages:
        width = round(min(layout.size.width * 2.2, 600))
        yield PageProof(
            f"Page {layout.number}: {role}", layout.size, page_jpeg(pdf, layout.number, width, layout.skew), cuts
        )
