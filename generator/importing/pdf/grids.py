"""Cuts pages as `--grid`, `--size`, `--gap` and `--origin` say, and measures whatever those leave out."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from generator.importing.pdf.document import SourcePage, SourcePdf
from generator.importing.pdf.ink import InkMap, sides_of
from generator.importing.pdf.layout import (
    Mirror,
    PageLayout,
    centred_on,
    cuts_through_text,
    grid_shape,
    map_ink,
    mirror_for,
    mirrored,
)
from generator.importing.pdf.pixels import ink_block
from generator.importing.settings import ImportSettings
from generator.importing.sizes import MOST_BLEED, bleed_within, oriented_like, size_difference, size_name
from generator.problems import UsageError
from generator.scene import Box
from generator.units import Size


class _Grid(NamedTuple):
    columns: int
    rows: int
    card: Size
    gap: tuple[float, float]

    @property
    def size(self) -> Size:
        (width, height), (across, down) = self.card, self.gap
        return Size(self.columns * (width + across) - across, self.rows * (height + down) - down)

    def cells(self, x: float, y: float) -> list[Box]:
        (width, height), (across, down) = self.card, self.gap
        places = product(range(self.rows), range(self.columns))
        return [Box(x + column * (width + across), y + row * (height + down), width, height) for row, column in places]


def cut_by_settings(
    pdf: SourcePdf, layouts: Sequence[PageLayout], settings: ImportSettings, backs: Set[int]
) -> list[PageLayout]:
    """What was found stands where it agrees with the flags, since it is measured on each page."""
    shape, size = settings.columns_and_rows(), settings.card_size()
    placed = bool(settings.gap or settings.origin)
    full = {page.cards[0].size for page in layouts if page.cards and shape in (None, grid_shape(page.cards))}
    result, pending = {}, []
    for layout in layouts:
        cards = layout.cards or (layout.guess if shape in (None, grid_shape(layout.guess)) else ())
        agrees = bool(cards) and not placed and (not layout.cards or cards[0].size in full)
        if agrees and (size is None or _same_card(cards[0].size, size, layout)):
            boxes = [centred_on(oriented_like(size, box.size), box) if size else box for box in cards]
            result[layout.number] = _with_stated_cuts(layout, boxes)
        elif layout.blank or (
            layout.cards and not shape and not placed and layout.method in ("crop marks", "outlines")
        ):
            result[layout.number] = layout
        else:
            pending.append(layout)
    found_some = any(layout.method == "your settings" for layout in result.values())
    if (
        size
        and not shape
        and not placed
        and not found_some
        and (other := next((p for p in layouts if _is_sure(p)), None))
    ):
        raise UsageError(
            f"--size is the cards' size on the page, and those on page {other.number} measure "
            f"{other.cards[0].size}; to print them at another, use --resize; to cut them so, add --grid"
        )
    if found_some and settings.pages is None:
        # The flags describe the pages that were found, so the others are boards or rules.
        pending = [layout for layout in pending if layout.guess]
    if pending and (grid := _whole_grid(pdf, pending, settings)):
        for layout in pending:
            with pdf.page(layout.number) as page:
                result[layout.number] = _cut(layout, page, grid, settings, layout.number in backs)
    return [result.get(layout.number, layout) for layout in layouts]


def _is_sure(layout: PageLayout) -> bool:
    return bool(layout.cards) and (layout.method == "crop marks" or bool(size_name(layout.cards[0].size)))


def _with_stated_cuts(layout: PageLayout, cards: Sequence[Box]) -> PageLayout:
    return replace(
        layout,
        cards=cards,
        method="your settings",
        guess=(),
        rival=None,
        next_size=None,
        assumed_bleed=0,
        blurred=False,
    )


def _same_card(found: Size, told: Size, layout: PageLayout) -> bool:
    """Whether they differ by no more than bleed or a white border would make them."""
    told = oriented_like(told, found)
    even = abs(found.width - told.width - found.height + told.height) < 1.5
    return size_difference(found, told) <= 2 * MOST_BLEED and (even or not _is_sure(layout))


def _whole_grid(pdf: SourcePdf, layouts: Sequence[PageLayout], settings: ImportSettings) -> _Grid | None:
    """The grid of a full page, measured on the one whose ink reaches furthest. None if no size can be had."""
    shape, size, gap = settings.columns_and_rows(), settings.card_size(), settings.gaps()
    paper, block, bare_gaps = layouts[0].size, None, False
    for layout in layouts[:12] if not settings.origin else ():
        with pdf.page(layout.number) as page:
            ink = map_ink(page, layout.skew)[0]
        own = ink_block(ink)
        if own and (not block or own.width * own.height > block.width * block.height + 500):
            inked = ink.mask[ink.region(own.grown(-1))]
            paper, block, bare_gaps = layout.size, own, not (inked.any(axis=0).all() and inked.any(axis=1).all())
    if not size:
        if not block or not shape:
            return None
        cell = Size(block.width / shape[0], block.height / shape[1])
        bleed = 2 * bleed_within(cell, 0.35)
        return _Grid(*shape, Size(cell.width - bleed, cell.height - bleed), (bleed, bleed))
    x, y = settings.corner() or (0, 0)
    room = Size(paper.width - x, paper.height - y)

    def fitted(card: Size) -> _Grid:
        across, down = gap or (0, 0)
        space = block.size if block and min(block.width - card.width, block.height - card.height) > -1 else room
        counts = (
            int((space.width + across + 1) / (card.width + across)),
            int((space.height + down + 1) / (card.height + down)),
        )
        return _Grid(*(shape or counts), card, (across, down))

    def misfit(grid: _Grid) -> tuple[bool, float]:
        too_large = (
            not grid.columns * grid.rows or grid.size.width > room.width + 1 or grid.size.height > room.height + 1
        )
        return too_large, size_difference(grid.size, block.size) // 10 if block else 0

    grid = min(fitted(size), fitted(size.turned()), key=misfit)
    if misfit(grid)[0]:
        what = f"{shape[0]} x {shape[1]} cards of {size} do" if shape else f"a card of {size} does"
        raise UsageError(f"{what} not fit on a page of {paper}; --size is their size there, and --resize changes it")
    if gap is None and block:
        spare = block.width - grid.size.width, block.height - grid.size.height
        counts = [count - bare_gaps for count in grid[:2]]
        across, down = (max(length, 0) / count if count else 0 for length, count in zip(spare, counts, strict=True))
        if max(across, down) < 25:
            return grid._replace(gap=(across, down))
    return grid


def _cut(layout: PageLayout, page: SourcePage, grid: _Grid, settings: ImportSettings, is_backs: bool) -> PageLayout:
    ink = map_ink(page, layout.skew)[0]
    corner = settings.corner()
    if corner:
        # A page of backs has the grid of its fronts in a mirror.
        ways: list[Mirror] = ["none", "across", "down"]
        if is_backs and (choice := settings.backs_choice()):
            ways = [mirror_for(choice.way, page.box)]
        options = [[mirrored(box, way, page.box) for box in grid.cells(*corner)] for way in ways]
    else:
        options = [grid.cells(*centred_on(grid.size, page.box)[:2])]
        if block := ink_block(ink):
            (width, height), (across, down) = grid.card, grid.gap
            columns = min(max(round((block.width + across) / (width + across)), 1), grid.columns)
            rows = min(max(round((block.height + down) / (height + down)), 1), grid.rows)
            part = grid._replace(columns=columns, rows=rows)
            if size_difference(part.size, block.size) <= 2 * MOST_BLEED:
                options.insert(0, part.cells(*centred_on(part.size, block)[:2]))
    inked = [[box for box in boxes if ink.is_inked(box)] for boxes in options]
    fits = [_fit(boxes, ink) for boxes in inked]
    cards, *others = (boxes for boxes, fit in zip(inked, fits, strict=True) if fit == max(fits))
    if not cards:
        return layout
    spoils_text = cuts_through_text(page, options[fits.index(max(fits))])
    # Whoever places the grid and names its pages is taken at their word. A page not named may be rules or a board.
    if settings.pages is None and (spoils_text or not (corner or ink.cuts_cleanly(cards))):
        return replace(layout, cards=(), guess=())
    if spoils_text and not corner:
        return replace(layout, cards=(), guess=cards)
    inside = Box.holding(*cards).grown(-1)
    unknown = bool(corner) and any(
        size_difference(Size(*Box.holding(*cards).centre), Size(*Box.holding(*each).centre)) > 1
        for each in others
        if each
    )
    return replace(
        _with_stated_cuts(layout, cards),
        tilts={},
        mirror_unknown=unknown,
        left_over=ink.area_left_over([*cards, inside]),
    )


def _fit(cards: Sequence[Box], ink: InkMap) -> tuple[float, float]:
    """Greater where the cells hold more of the ink, and lie along more edges."""
    edges = [ink.edge_share(side) for box in cards for side in sides_of(box)]
    return -(ink.area_left_over(cards) // 100), round(sum(edges) / max(len(edges), 1) * 3)
