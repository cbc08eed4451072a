"""Compares the pages' layouts, to tell cards from boards and to cut the pages that show no edges themselves."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import median

from generator.importing.pdf.document import SourcePage, SourcePdf
from generator.importing.pdf.ink import InkMap, sides_of
from generator.importing.pdf.layout import (
    STRAY_AREA,
    PageLayout,
    centred_on,
    cuts_through_text,
    map_ink,
    mirror_for,
    mirrored,
)
from generator.importing.pdf.pixels import cards_in_pixels, repetition
from generator.importing.pdf.rectangles import by_size
from generator.importing.sizes import (
    CARD_SIZES,
    MOST_BLEED,
    is_card_shaped,
    oriented_like,
    rounded_size,
    size_difference,
    size_name,
)
from generator.scene import Box
from generator.units import Size

_SURENESS = {"your settings": 5, "crop marks": 4, "outlines": 3, "spacing": 3, "shapes": 2, "page size": 2, "pixels": 1}
_MOST_MODELS = 8


def reconcile_layouts(
    pdf: SourcePdf, layouts: Sequence[PageLayout], backs: Set[int], told: Size | None
) -> list[PageLayout]:
    """`backs` are pages that the user says hold backs, which are cut like their fronts whatever they show.

    `told` is the size that they give, which places cards whose edges are partly hidden.
    """
    layouts = [_at_told_size(pdf, layout, told) if told and layout.blurred else layout for layout in layouts]
    models = _models(layouts)
    layouts = _only_cards(with_common_sizes([_like_surer_pages(layout, models) for layout in layouts]))
    models = _models(layouts)
    # The same page behind each page of cards is their backs, even if its pattern runs on from card to card.
    behind = Counter(page.digest for before, page in pairwise(layouts) if before.cards)
    result: list[PageLayout] = []
    for layout in layouts:
        is_partly_cut = layout.is_picture and layout.left_over > STRAY_AREA
        if models and (layout.blurred or is_partly_cut or not layout.cards) and not layout.blank:
            before = result[-1] if result and result[-1].cards and result[-1].size == layout.size else None
            with pdf.page(layout.number) as page:
                ink = map_ink(page, layout.skew)[0]
                layout = _cut_like_others(layout, page, ink, [before, *models] if before else models)
                if not layout.cards and (layout.number in backs or (before and behind[layout.digest] > 1)):
                    layout = _cut_behind(layout, page, ink, before or models[0], layout.number in backs)
        result.append(layout)
    return with_common_sizes(result)


def _at_told_size(pdf: SourcePdf, layout: PageLayout, told: Size) -> PageLayout:
    with pdf.page(layout.number) as page:
        ink = map_ink(page, layout.skew)[0]
    return _with_known_sizes(layout, ink, [told]) or layout


def _with_known_sizes(layout: PageLayout, ink: InkMap, known: Sequence[Size]) -> PageLayout | None:
    found = cards_in_pixels(ink, known)
    cards = [box for box in found.cards if any(size_difference(box.size, size) < 1 for size in known)]
    if len(cards) > (not layout.blurred) and ink.area_left_over(cards) <= STRAY_AREA / 5:
        tilts = {index: found.tilts[box] for index, box in enumerate(cards) if box in found.tilts}
        return replace(layout, cards=cards, tilts=tilts, method="pixels", left_over=0, guess=(), blurred=found.blurred)
    return None


def with_common_sizes(layouts: Sequence[PageLayout]) -> list[PageLayout]:
    """Gives cards that measure nearly the same exactly one size: the named size, if they are that."""
    groups: list[list[tuple[Size, float]]] = []

    def group_of(size: Size, tolerance: float) -> list[tuple[Size, float]]:
        for group in groups:
            if size_difference(group[0][0], size.upright()) <= 2.2 * max(tolerance, group[0][1]):
                return group
        groups.append([(size.upright(), tolerance)])
        return groups[-1]

    members = [[group_of(box.size, layout.tolerance) for box in layout.cards] for layout in layouts]
    for layout, own in zip(layouts, members, strict=True):
        for box, group in zip(layout.cards, own, strict=True):
            group.append((box.size.upright(), layout.tolerance))
    sizes, next_sizes = {}, {}
    for group in groups:
        tolerance = min(each for _, each in group)
        surest = [size for size, each in group if each == tolerance]
        measured = Size(*map(median, zip(*surest, strict=True)))
        sizes[id(group)] = rounded_size(measured, tolerance)
        near = sorted((size_difference(measured, size), size) for size in CARD_SIZES.values())
        next_sizes[id(group)] = near[1][1] if near[1][0] < min(tolerance, near[0][0] + 0.35) else None
    return [
        replace(
            layout,
            next_size=layout.next_size or (next_sizes[id(own[0])] if own else None),
            cards=[
                centred_on(oriented_like(sizes[id(group)], box.size), box)
                for box, group in zip(layout.cards, own, strict=True)
            ],
        )
        for layout, own in zip(layouts, members, strict=True)
    ]


def _sureness(layout: PageLayout) -> tuple[int, bool]:
    return _SURENESS.get(layout.method, 0), bool(size_name(layout.cards[0].size, layout.tolerance))


def _models(layouts: Sequence[PageLayout]) -> list[PageLayout]:
    """One page for each arrangement of cards, the surest and fullest first."""
    pages = [layout for layout in layouts if layout.cards and layout.left_over <= STRAY_AREA and not layout.blurred]
    distinct: dict[object, PageLayout] = {}
    for layout in sorted(pages, key=lambda layout: (_sureness(layout), len(layout.cards)), reverse=True):
        distinct.setdefault(frozenset(tuple(map(round, box)) for box in layout.cards), layout)
    return list(distinct.values())[:_MOST_MODELS]


def _arrangements(model: PageLayout, size: Size) -> Iterator[list[Box]]:
    if size_difference(model.size, size) < 2:
        for way in ("none", "across", "down"):
            yield [mirrored(box, way, Box(0, 0, *size)) for box in model.cards]


def _lie_on(cards: Sequence[Box], others: Sequence[Box], tolerance: float) -> bool:
    """Whether each card has the centre of one of the others."""
    return all(any(size_difference(Size(*a.centre), Size(*b.centre)) <= tolerance for b in others) for a in cards)


def _like_surer_pages(layout: PageLayout, models: Sequence[PageLayout]) -> PageLayout:
    """Backs often show more than the card, as bleed, or less, as art inside a white border."""
    if not layout.cards or layout.method == "crop marks" or len(by_size(layout.cards, 1.5)) > 1:
        return layout
    own = layout.cards[0].size
    for model in models:
        size = model.cards[0].size
        is_surer = _sureness(model) > _sureness(layout) or (
            _sureness(model) == _sureness(layout) and model.number < layout.number and len(layout.cards) > 1
        )
        if _sureness(layout)[1] and not _sureness(model)[1] and model.method != "crop marks":
            continue
        even = (
            abs(size.width - own.width - size.height + own.height) < 1.5 and size_difference(size, own) < 2 * MOST_BLEED
        )
        inside = len(layout.cards) > 2 and own.width < size.width and own.height < size.height
        even = even or (layout.method == "page size" and len(model.cards) == 1)  # backs often have no marks
        differs = size_difference(size, own) > 1.5
        arrangements = _arrangements(model, layout.size)
        if is_surer and differs and (even or inside) and any(_lie_on(layout.cards, each, 1.5) for each in arrangements):
            cards = [centred_on(size, box) for box in layout.cards]
            return replace(layout, cards=cards, method="other pages", rival=None, assumed_bleed=0)
    return layout


def _only_cards(layouts: Sequence[PageLayout]) -> list[PageLayout]:
    """Drops the cells of boards and tables, and the pictures in rules."""
    counts: Counter[Size] = Counter()
    apart: set[Size] = set()
    sure: set[Size] = set()
    for layout in layouts:
        for group in by_size(layout.cards, 0.01):
            size = group[0].size.upright()
            if layout.method in ("crop marks", "page size") or (size_name(size) and layout.left_over <= STRAY_AREA):
                sure.add(size)
            elif layout.left_over <= STRAY_AREA:
                counts[size] += len(group)
                if not any(one.grown(0.5).intersection(other) for one, other in combinations(group, 2)):
                    apart.add(size)
    sure |= {size for size in apart if counts[size] > 1 and is_card_shaped(size)}
    sure |= {size for size, count in counts.items() if count > 12 and is_card_shaped(size)}
    if not sure:
        sure = {size for size, count in counts.items() if count > 1 and is_card_shaped(size)}
    if not sure:
        sizes = Counter(box.size.upright() for layout in layouts for box in layout.cards)
        sure = {size for size, count in sizes.items() if size_name(size) or (count > 3 and is_card_shaped(size))}
    if not sure:
        sure = {size for size, count in counts.most_common(1) if count > 1 or is_card_shaped(size)}
    result = []
    for layout in layouts:
        kept = [box for box in layout.cards if box.size.upright() in sure]
        lost = sum(box.width * box.height for box in layout.cards if box not in kept)
        tilts = {
            kept.index(box): layout.tilts[i] for i, box in enumerate(layout.cards) if i in layout.tilts and box in kept
        }
        result.append(replace(layout, cards=kept, tilts=tilts, left_over=layout.left_over + lost))
    return result


def _cut_like_others(layout: PageLayout, page: SourcePage, ink: InkMap, models: Sequence[PageLayout]) -> PageLayout:
    known = [model.cards[0].size for model in models]
    if found := _with_known_sizes(layout, ink, known):
        return found
    if layout.blurred:
        return layout
    for model in models:
        for boxes in _arrangements(model, layout.size):
            cards = [box for box in boxes if ink.is_inked(box.grown(-2))]
            enough = len(cards) >= min(2, len(boxes)) and ink.area_left_over(cards) <= STRAY_AREA / 5
            if enough and _cuts_spare_art(cards, ink) and not cuts_through_text(page, cards):
                return replace(layout, cards=cards, method="other pages", left_over=0, guess=())
    return layout


def _cuts_spare_art(cards: Sequence[Box], ink: InkMap) -> bool:
    """Whether the cuts spare the page's art. Backs with bleed may have a pattern across a few of them."""
    # A cover that fills its page has no detail to cut through either. Cards show edges or paper, or a common frame.
    sides = [side for box in cards for side in sides_of(box)]
    is_covered = all(ink.mask[ink.region(side.box.grown(0.5))].mean() > 0.9 for side in sides)
    if is_covered and median(map(ink.edge_share, sides)) < 0.7 and (len(cards) < 2 or repetition(ink, cards) < 0.4):
        return False
    crossed = [ink.cuts_through_detail(side, 1) for side in sides]
    return ink.cuts_cleanly(cards) and sum(crossed) <= len(crossed) / 8


def _cut_behind(layout: PageLayout, page: SourcePage, ink: InkMap, fronts: PageLayout, asked: bool) -> PageLayout:
    """Cuts a page of backs where its fronts are."""
    cards = [mirrored(box, mirror_for("long", page.box), page.box) for box in fronts.cards]
    covered = all(ink.mask[ink.region(box)].mean() > 0.6 for box in cards if page.box.intersection(box))
    return replace(layout, cards=cards, method="other pages", left_over=0, guess=()) if asked or covered else layout
