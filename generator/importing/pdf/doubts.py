"""Says where the cuts that were found are in doubt, and which flags would settle them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from generator.importing.pdf.layout import STRAY_AREA, PageLayout, grid_shape
from generator.importing.settings import ImportSettings, name_pages, page_list
from generator.importing.sizes import CARD_SIZES, rounded_size, size_difference, size_name
from generator.scene import Box
from generator.units import PAPERS, Size


class Doubt(NamedTuple):
    message: str
    hint: str


def _as_flag(size: Size) -> str:
    width, height = rounded_size(size, 0.3)
    return f"--size {width:g}x{height:g}mm"


def doubts_about_cuts(layouts: Sequence[PageLayout], whole: Sequence[int], settings: ImportSettings) -> Iterator[Doubt]:
    def keep(numbers: Sequence[int]) -> str:
        return f"--sheets {page_list(sorted({*whole, *numbers}))}"

    if guessed := [layout for layout in layouts if layout.guess and not layout.cards]:
        first, numbers = max(guessed, key=lambda layout: len(layout.guess)), [layout.number for layout in guessed]
        columns, rows = grid_shape(first.guess)
        if settings.size or settings.grid:
            hint = "add --gap for the space between cards, and --origin for the top left corner of the first"
            yield Doubt(
                f"this grid would cut through text on {name_pages(numbers)}",
                f"{hint}; or keep it whole with {keep(numbers)}",
            )
        else:
            message = f"{name_pages(numbers)} may hold {columns} x {rows} cards, but no edges show between them"
            flags = f"--grid {columns}x{rows} {_as_flag(first.guess[0].size)}"
            yield Doubt(message, f"add {flags} to cut them so, or {keep(numbers)} to keep it whole")
    elif not any(layout.cards for layout in layouts) and len(whole) < len(layouts):
        yield _no_cards(layouts, settings)
    if torn := next((layout for layout in layouts if layout.cards and layout.rival), None):
        outer, inner = torn.cards[0].size, torn.rival or torn.size
        message = f"the edge just inside each card on page {torn.number} may be where it is cut, or part of its art"
        yield Doubt(message, f"add {_as_flag(inner)} to cut there, or {_as_flag(outer)} to keep it")
    if blurred := [layout for layout in layouts if layout.cards and layout.blurred]:
        seen, numbers = blurred[0].cards[0].size, [layout.number for layout in blurred]
        message = f"a shadow or a white border may hide the edges of the cards on {name_pages(numbers)}"
        yield Doubt(
            message,
            f"measure one, and add {_as_flag(seen)} if that is right, or else its true size; or lay them further apart",
        )
    places = {box for layout in layouts if layout.left_over <= STRAY_AREA for box in _rounded(layout.cards)}
    crowded = [
        layout.number
        for layout in layouts
        if layout.cards and layout.left_over > STRAY_AREA and layout.method not in ("crop marks", "your settings")
        if not places.issuperset(_rounded(layout.cards))
        and layout.left_over > sum(w * h for *_, w, h in layout.cards) / 3
    ]
    if crowded:
        size = next(layout for layout in layouts if layout.number == crowded[0]).cards[0].size
        message = f"what looks like cards on {name_pages(crowded)} lies among other things, and may only be examples"
        yield Doubt(message, f"add {_as_flag(size)} to cut them out, or {keep(crowded)} to keep it whole")


def doubts_about_sizes(layouts: Sequence[PageLayout]) -> Iterator[Doubt]:
    """Sizes that may be a little out. In pixels, one that is near a commoner one, or a multiple of it, probably is."""
    if page := next((layout for layout in layouts if layout.cards and layout.next_size), None):
        size, other = page.cards[0].size, page.next_size or page.size
        message = f"the picture is too rough to tell whether the cards are {size}, as they will print, or {other}"
        yield Doubt(message, f"add {_as_flag(size)} or {_as_flag(other)}")
    sizes = Counter(box.size.upright() for layout in layouts for box in layout.cards)
    for size in sizes if all(page.method in ("shapes", "page size") for page in layouts if page.cards) else ():
        # A size in whole millimetres was chosen by someone.
        for usual in CARD_SIZES.values() if not size_name(size) and (size.width % 1 or size.height % 1) else ():
            bleed = (size.width - usual.width) / 2
            if 0.4 < bleed < 2 and abs(size.height - usual.height - 2 * bleed) < 0.15:
                message = f"nothing marks the cut, and cards of {size} may be {usual} with {bleed:.1f} mm of bleed"
                yield Doubt(message, f"add {_as_flag(usual)} if they are, or else {_as_flag(size)}")
    for (usual, _), (odd, _) in combinations(sizes.most_common(8), 2):
        pages = [page for page in layouts if any(box.size.upright() == odd for box in page.cards)]
        is_multiple = any(
            all(abs(side - round(side / part) * part) < 2 for side, part in zip(odd, way, strict=True))
            for way in (usual, usual.turned())
        )
        if (is_multiple or size_difference(usual, odd) < 4) and any(page.is_measured_in_pixels for page in pages):
            where = name_pages([page.number for page in pages])
            hint = f"if they are all one size, add {_as_flag(usual)} and their --grid"
            yield Doubt(f"cards on {where} measure {odd}, though most measure {usual}", hint)


def _rounded(boxes: Sequence[Box]) -> list[tuple[int, ...]]:
    return [tuple(map(round, box)) for box in boxes]


def _no_cards(layouts: Sequence[PageLayout], settings: ImportSettings) -> Doubt:
    if all(layout.blank for layout in layouts):
        return Doubt("every page is blank", "see that it is the right file, and the right --pages")
    page = Counter(layout.size for layout in layouts if not layout.blank).most_common(1)[0][0]
    pages = "--pages for the pages that hold them"
    if settings.grid and not settings.size:
        return Doubt("the cards have no edges by which to measure them", "add their --size, such as poker or 63x88mm")
    if settings.size:
        return Doubt(
            "no cards lie where these flags put them", f"see to --grid, --size, --gap and --origin, and add {pages}"
        )
    if not any(abs(min(page) - paper.width) + abs(max(page) - paper.height) < 6 for paper in PAPERS.values()):
        hint = f"for one card a page, add --grid 1x1 {_as_flag(page)} --resize poker; or else the true --grid"
        return Doubt(f"no cards could be found on these pages of {page}", hint)
    hint = f"say how they lie, as with --grid 3x3 --size poker, and add {pages} and --backs if there are any"
    return Doubt("no cards could be found: no page has crop marks, outlines or edges that show them", hint)
