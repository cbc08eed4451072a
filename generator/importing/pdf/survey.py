"""Says what is on each page of a PDF, which cards that makes, and what is in doubt. Nothing is written."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from generator.importing.contact_sheet import MarkedCut, as_jpeg
from generator.importing.pdf.agreement import reconcile_layouts, with_common_sizes
from generator.importing.pdf.backs import FoundBacks, backs_from_settings, find_backs
from generator.importing.pdf.decks import FoundDeck, gather_decks
from generator.importing.pdf.designs import DesignIndex
from generator.importing.pdf.document import MOST_PAGES, SourcePage, SourcePdf
from generator.importing.pdf.doubts import Doubt, doubts_about_cuts, doubts_about_sizes
from generator.importing.pdf.faces import CardPage, sample_page
from generator.importing.pdf.grids import cut_by_settings
from generator.importing.pdf.layout import STRAY_AREA, PageLayout, find_layout
from generator.importing.pdf.lone_backs import doubts_about_lone_backs, with_lone_back
from generator.importing.pdf.page_work import PageWork, work_on_pages
from generator.importing.picture_game import describe_deck
from generator.importing.settings import FLIPS, ImportProgress, ImportSettings, name_pages, page_numbers
from generator.importing.sizes import size_name
from generator.problems import Problem, Refusal, counted, error, refusal_as_game_error, warning
from generator.scene import Box

_MOST_FACES = 10_000
_METHODS = {
    "your settings": "your settings",
    "crop marks": "the crop marks",
    "outlines": "the cards' outlines",
    "spacing": "the spacing of the cards' art",
    "shapes": "the edges of the cards' art",
    "page size": "the edges of the page",
    "pixels": "the edges that show in the picture",
    "other pages": "those of the other pages",
}


class SurveyedPage(NamedTuple):
    """`role` is "fronts", "backs", "fronts and backs", "sheet" or "blank". `kept` says that it makes a sheet."""

    layout: PageLayout
    role: str
    cuts: Sequence[MarkedCut]
    kept: bool


@dataclass(frozen=True, slots=True)
class PdfSurvey:
    """Doubts are errors among `problems`, and the pages then show the best guess."""

    pages: Sequence[SurveyedPage]
    decks: Sequence[FoundDeck]
    notes: Sequence[str]
    problems: Sequence[Problem]

    def as_data(self) -> dict[str, object]:
        pages = [
            {
                "number": layout.number,
                "size": list(layout.size),
                "role": role,
                "method": layout.method if cuts else None,
                "skew": layout.skew,
                "cuts": [{"box": [round(n, 3) for n in box], "card": card, "side": side} for box, card, side in cuts],
            }
            for layout, role, cuts, _ in self.pages
        ]
        return {"pages": pages, "notes": list(self.notes), "problems": [each.as_data() for each in self.problems]}


def survey_pdf(path: Path, settings: ImportSettings | None = None, progress: ImportProgress | None = None) -> PdfSurvey:
    """Raises `GameError` for a PDF that cannot be read, and `UsageError` for settings that do not suit it."""
    with refusal_as_game_error(), work_on_pages(path, progress) as work:
        return survey_pages(work, settings or ImportSettings())


def page_picture(path: Path, number: int, width: int, skew: float = 0) -> bytes:
    """A JPEG of a page, `width` pixels wide, that lies as the survey's cuts do."""
    with refusal_as_game_error():
        pdf = SourcePdf(path)
        page_numbers("pages", str(number), pdf.page_count)
        with pdf.page(number) as page:
            _ = page.contents  # refuses a page that is past the limits, before it is drawn
            return page_jpeg(page, width, skew)


def page_jpeg(page: SourcePage, width: int, skew: float) -> bytes:
    if page.is_picture and 2 * width <= page.overview.width:
        return as_jpeg(page.overview.rotate(skew, fillcolor="white").reduce(page.overview.width // width))
    picture = page.render(page.box, min(width / page.size.width, 4000 / max(page.size)))
    return as_jpeg(picture.rotate(skew, Image.Resampling.BILINEAR, fillcolor="white") if skew else picture)


def survey_pages(work: PageWork, settings: ImportSettings) -> PdfSurvey:
    pdf, choice = work.pdf, settings.backs_choice()
    chosen, whole, named_backs = (
        page_numbers(flag, text, pdf.page_count) if text else []
        for flag, text in (
            ("pages", settings.pages or "1-"),
            ("sheets", settings.sheets),
            ("backs", choice and choice.pages),
        )
    )
    numbers = sorted({*chosen, *whole, *named_backs})
    if len(numbers) > MOST_PAGES:
        message = f"the PDF has {len(numbers):,} pages to import, and the most is {MOST_PAGES:,}"
        raise Refusal(error("too-large", message, pdf.place, hint=f"take part of it, as with --pages 1-{MOST_PAGES}"))
    layouts = _layouts(work, numbers, whole, named_backs, settings)
    if pdf.repaired and (lost := [layout.number for layout in layouts if layout.blank]):
        message = f"the PDF is damaged, and nothing shows on {name_pages(lost)}"
        raise Refusal(error("bad-pdf", message, pdf.place, hint="download it again, or take the rest with --pages"))
    doubts = list(doubts_about_cuts(layouts, whole, settings))
    layouts = [replace(layout, cards=layout.cards or layout.guess) for layout in layouts]
    if (total := sum(len(layout.cards) for layout in layouts)) > _MOST_FACES:
        message = f"the PDF has {total:,} cards and backs, and the most is {_MOST_FACES:,}"
        raise Refusal(error("too-large", message, pdf.place, hint="take part of it, with --pages"))
    pages = _card_pages(work, layouts)
    backs = FoundBacks([], [], [])
    if any(page.faces for page in pages):
        backs = backs_from_settings(pages, choice, named_backs) if choice else find_backs(pages, pdf.stated_flip)
    decks = gather_decks(backs.pairs, settings.degrees())
    if choice and choice.card is not None:
        backs = FoundBacks(with_lone_back(decks, choice.card), [], [])
        decks = gather_decks(backs.pairs, settings.degrees())
    surveyed = list(_surveyed(layouts, decks))
    if not choice and (unsure := [p.layout.number for p in surveyed if p.role == "backs" and p.layout.mirror_unknown]):
        message = f"the grid is off centre, and nothing shows whether the backs on {name_pages(unsure)} mirror it"
        doubts.append(Doubt(message, "add --backs long, which is usual, --backs short or --backs unmirrored"))
    problems = [error("import-doubt", doubt.message, pdf.place, hint=doubt.hint) for doubt in doubts or backs.doubts]
    # These leave a print that is like the PDF's own, so they need not stop the import.
    for doubt in () if problems else (*doubts_about_sizes(layouts), *doubts_about_lone_backs(() if choice else decks)):
        problems.append(warning("import-doubt", doubt.message, pdf.place, hint=doubt.hint))
    if pdf.repaired:
        message = "the PDF is damaged, and was read as well as it could be"
        problems.append(
            warning("repaired-pdf", message, pdf.place, hint="see in the contact sheet that nothing is missing")
        )
    return PdfSurvey(surveyed, decks, list(_notes(surveyed, decks, backs, settings)), problems)


def _layouts(
    work: PageWork, numbers: Sequence[int], whole: Sequence[int], backs: Sequence[int], settings: ImportSettings
) -> list[PageLayout]:
    found, fixed = [], []
    for layout in work.map("Finding cards", find_layout, [(number,) for number in numbers]):
        number = layout.number
        if number in whole or number in settings.cuts:
            cards = list(settings.cuts.get(number, ()))
            fixed.append(
                PageLayout(number, layout.size, cards, "your settings", skew=layout.skew, is_picture=layout.is_picture)
            )
        else:
            found.append(layout)
    if settings.backs in FLIPS:
        told = [layout.number for layout in found if settings.grid and not layout.blank]
        backs = told[1::2] or _pages_behind(found)
    elif settings.backs in ("first", "last") and found:
        backs = [found[0 if settings.backs == "first" else -1].number]
    found = reconcile_layouts(work.pdf, found, set(backs), settings.card_size())
    if settings.grid or settings.size:
        found = cut_by_settings(work.pdf, found, settings, set(backs))
    return with_common_sizes(sorted(found + fixed, key=lambda layout: layout.number))


def _pages_behind(layouts: Sequence[PageLayout]) -> list[int]:
    """The second page of each sheet, where pages of fronts and of backs alternate."""
    backs: list[int] = []
    for layout in layouts:
        if layout.cards and layout.number not in backs:
            backs.append(layout.number + 1)
    return backs


def _card_pages(work: PageWork, layouts: Sequence[PageLayout]) -> list[CardPage]:
    """The pages with cards, and the blank ones."""
    pages = [
        CardPage(layout.number, Box(0, 0, *layout.size), ()) for layout in layouts if layout.blank and not layout.cards
    ]
    with tempfile.TemporaryDirectory(prefix="printplay-") as scratch:
        designs, tasks = DesignIndex(Path(scratch)), [(layout.number, layout) for layout in layouts if layout.cards]
        pages += (sampled.compared(designs) for sampled in work.map("Comparing cards", sample_page, tasks))
    return sorted(pages, key=lambda page: page.number)


def _surveyed(layouts: Sequence[PageLayout], decks: Sequence[FoundDeck]) -> Iterator[SurveyedPage]:
    uses: dict[tuple[int, int], tuple[int, str]] = {}
    for number, card in enumerate((card for deck in decks for card in deck.cards), 1):
        for pair in card.copies:
            uses[pair.front.page, pair.front.place] = number, "front"
            if pair.back:
                uses.setdefault((pair.back.page, pair.back.place), (number, "back"))
    for layout in layouts:
        cuts = [
            MarkedCut(box, *uses.get((layout.number, index), (None, None))) for index, box in enumerate(layout.cards)
        ]
        sides = [f"{side}s" for side in ("front", "back") if any(cut.side == side for cut in cuts)]
        role = " and ".join(sides) or ("backs" if cuts else "blank" if layout.blank else "sheet")
        yield SurveyedPage(layout, role, cuts, role == "sheet" or (bool(cuts) and layout.left_over > STRAY_AREA))


def _notes(
    pages: Sequence[SurveyedPage], decks: Sequence[FoundDeck], backs: FoundBacks, settings: ImportSettings
) -> Iterator[str]:
    def listed(test: Callable[[SurveyedPage], object]) -> str:
        numbers = [page.layout.number for page in pages if test(page)]
        return name_pages(numbers) if numbers else ""

    for deck in decks:
        yield describe_deck(
            deck.size, [len(card.copies) for card in deck.cards], [card.back_key for card in deck.cards]
        )
    methods = dict.fromkeys(page.layout.method for page in pages if page.cuts)
    for method in methods:
        numbers = [page.layout.number for page in pages if page.cuts and page.layout.method == method]
        yield f"The cuts on {name_pages(numbers)} follow {_METHODS[method]}."
    if bleed := max((page.layout.assumed_bleed for page in pages if page.cuts), default=0):
        yield f"No marks show the cut, but the size is a usual one with {bleed:g} mm of bleed; --size says otherwise."
    unmarked = [page.layout for page in pages if page.cuts and page.layout.method in ("shapes", "page size", "pixels")]
    if len(unmarked) == sum(bool(page.cuts) for page in pages) and not all(size_name(deck.size) for deck in decks):
        yield "No marks show the cut, and the size is not a usual one; if it includes bleed, give the true --size."
    if skewed := listed(lambda page: page.cuts and (page.layout.skew or page.layout.tilts)):
        yield f"The cards on {skewed} were straightened."
    if any(card.front_turn for deck in decks for card in deck.cards) and settings.turn is None:
        yield "Cards that lay sideways were turned upright; --turn says otherwise."
    yield from backs.notes
    if decks and not backs.notes and not backs.doubts and settings.backs is None:
        yield "No backs were found; if there are some, name their pages with --backs."
    if spare := sum(cut.side is None for page in pages for cut in page.cuts):
        yield f"{counted(spare, 'spare back')} left out."
    if sheets := listed(lambda page: page.role == "sheet"):
        yield f"Kept whole, as sheets: {sheets}."
    if mixed := listed(lambda page: page.kept and page.cuts):
        yield f"What lies beside the cards on {mixed} is kept as a sheet."
    if blank := listed(lambda page: page.role == "blank"):
        yield f"Left out as blank: {blank}."
