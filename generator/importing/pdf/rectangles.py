"""Finds cards among the rectangles that a page draws: outlines, backgrounds and pictures."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from generator.importing.pdf.contents import DrawnRectangle, PageContents
from generator.importing.sizes import MOST_BLEED, is_card_shaped, is_small_enough, size_difference, size_name
from generator.scene import Box
from generator.units import Size

SAME_SIZE = 0.6
"""A browser rounds each edge to its own pixels, of a quarter of a millimetre."""
_MOST_RECTANGLES = 1_500


def by_size(boxes: Iterable[Box], tolerance: float = SAME_SIZE) -> list[list[Box]]:
    """Groups of one size, those that cover most first. A box that is drawn twice counts once."""
    groups: list[list[Box]] = []
    for box in boxes:
        group = next((each for each in groups if size_difference(each[0].size, box.size) <= tolerance), None)
        if group is None:
            groups.append([box])
        elif not any(abs(box.x - other.x) + abs(box.y - other.y) < 2 for other in group):
            group.append(box)
    return sorted(groups, key=lambda group: -len(group) * group[0].width * group[0].height)


def boxes_overlap(one: Box, other: Box) -> bool:
    return one.grown(-0.5).intersection(other.grown(-0.5)) is not None


class RectangleCards(NamedTuple):
    """`exact` says that an outline or a background shows where they are cut. `rival` is a size that is as likely."""

    cards: list[Box]
    exact: bool = False
    rival: Size | None = None


def cards_from_rectangles(contents: PageContents) -> RectangleCards:
    found = [each for each in contents.rectangles if _may_be_a_card(each.box.size)]
    shadows = {each for each, above in pairwise(found) if _is_drop_shadow(each, above, contents)}
    found = [each for each in found if each not in shadows]
    found = sorted(found, key=lambda each: -each.box.width * each.box.height)[:_MOST_RECTANGLES]
    trims = [box for group in by_size(each.box for each in found if each.kind == "trim") for box in group]
    cards = [box for box in trims if not any(other is not box and boxes_overlap(box, other) for other in trims)]
    cards = cards or _within_shared_bleed(found)
    exact, rival = bool(cards), None
    groups = by_size(each.box for each in found if each.kind != "trim")
    candidates = [box for group in groups for box in group if not _holds_cards(box, groups)]
    for group in by_size(box for box in candidates if not any(_encloses(other, box) for other in candidates)):
        free = [box for box in group if not any(boxes_overlap(box, card) for card in cards)]
        if not free or any(boxes_overlap(one, other) for one, other in combinations(free, 2)):
            continue
        if cards and len(free) == 1 and not is_card_shaped(free[0].size):
            continue
        trimmed = _without_bleed(free, found, contents)
        cards, exact, rival = cards + trimmed.cards, exact or trimmed.exact, rival or trimmed.rival
    cards = _at_one_size(cards)
    sizes = [group[0].size for group in by_size(cards)]
    # Sizes that nearly agree are parts of cards, or cards with bleed on some sides only.
    if any(size_difference(one, other) < MOST_BLEED for one, other in combinations(sizes, 2)):
        return _outlined(found) or RectangleCards(by_size(cards)[0] if exact else [], exact)
    outlines = [each.box for each in found if each.kind == "outline"]
    return RectangleCards(cards, exact or all(any(_coincide(box, line) for line in outlines) for box in cards), rival)


def _is_drop_shadow(below: DrawnRectangle, above: DrawnRectangle, contents: PageContents) -> bool:
    """Whether `below` is a copy of `above` that is moved a little to one side, or blurred, or both."""
    offset = math.dist(below.whole.centre, above.whole.centre)
    if below.kind != "fill" or above.order != below.order + 1 or offset >= MOST_BLEED:
        return False
    drawn, is_moved = contents.objects[below.order], offset > 0.45
    across, down = below.whole.width - above.whole.width, below.whole.height - above.whole.height
    if max(abs(across), abs(down)) <= SAME_SIZE:
        return is_moved
    is_blurred = 0 < across <= 3 * MOST_BLEED and abs(across - down) <= SAME_SIZE and drawn.may_be_clear
    # A picture that lies evenly around a panel may be the card's own art.
    may_be_art = size_name(below.box.size, 0.3) or not (is_moved or size_name(above.box.size, 0.3))
    return is_blurred and not may_be_art


def _at_one_size(cards: list[Box]) -> list[Box]:
    """Among cards of a usual size, one that is evenly smaller or larger has a white border, or bleed."""
    usual = next((box for box in cards if size_name(box.size, 0.3)), None)
    if not usual:
        return cards
    insets = [((box.width - usual.width) / 2, (box.height - usual.height) / 2) for box in cards]
    sized = [
        box.grown(-across) if abs(across - down) < SAME_SIZE and abs(across) <= MOST_BLEED else box
        for box, (across, down) in zip(cards, insets, strict=True)
    ]
    return cards if any(boxes_overlap(one, other) for one, other in combinations(sized, 2)) else sized


def _outlined(found: Sequence[DrawnRectangle]) -> RectangleCards | None:
    """The outlines, if they are drawn after every other rectangle, as lines to cut along are."""
    last = max((each.order for each in found if each.kind != "outline"), default=-1)
    groups = by_size(each.box for each in found if each.order > last)
    return RectangleCards(groups[0], exact=True) if len(groups) == 1 else None


def _without_bleed(boxes: list[Box], found: Sequence[DrawnRectangle], contents: PageContents) -> RectangleCards:
    named = [inner for box in boxes if (inner := _named_within(box, found))]
    if len(named) == len(boxes):
        return RectangleCards(named, exact=True)
    if shadowed := _over_a_shadow(boxes[0], found, contents):
        return RectangleCards(boxes, rival=shadowed.size)
    outlines = [outline for box in boxes if (outline := _outline_on_top(box, found, contents))]
    if len(outlines) < len(boxes):
        return RectangleCards(boxes)
    return _outlined(found) or RectangleCards(boxes, rival=outlines[0].box.size)


def _may_be_a_card(size: Size) -> bool:
    return is_small_enough(size) and max(size) <= 2.6 * min(size)


def _coincide(one: Box, other: Box) -> bool:
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) <= SAME_SIZE


def _encloses(outer: Box, inner: Box) -> bool:
    return outer.grown(SAME_SIZE).contains(inner) and not _coincide(outer, inner)


def _holds_cards(box: Box, groups: Sequence[Sequence[Box]]) -> bool:
    """Whether it is a row or a panel behind several cards, rather than a card with two halves."""
    if max(box.width, box.height) < 100 or size_name(box.size, SAME_SIZE):
        return False
    for group in groups:
        inside = [each for each in group if _encloses(box, each)]
        covered = len(inside) * group[0].width * group[0].height / (box.width * box.height)
        if len(inside) > 1 and covered > 0.7 and is_card_shaped(group[0].size):
            return True
    return False


def _within_shared_bleed(found: Sequence[DrawnRectangle]) -> list[Box]:
    """Backgrounds that run as far under their neighbours across as down are cut in the middle of what they share."""
    for group in by_size(each.whole for each in found if each.kind == "fill")[:2]:
        shared = [one.intersection(other) for one, other in combinations(group, 2) if boxes_overlap(one, other)]
        across = [part.width for part in shared if part and part.height > group[0].height - 1]
        down = [part.height for part in shared if part and part.width > group[0].width - 1]
        depths = across + down
        if depths and max(depths) - min(depths) < 0.2 and depths[0] <= 2 * MOST_BLEED:
            cards = [box.grown(-depths[0] / 2) for box in group]
            if (across and down) or size_name(cards[0].size, 0.2):
                return cards
    return []


def _named_within(box: Box, found: Sequence[DrawnRectangle]) -> Box | None:
    """A rectangle of a usual size just inside `box`, which is then its bleed."""
    return next((each.box for each in _concentric(box, found) if size_name(each.box.size, 0.3)), None)


def _outline_on_top(box: Box, found: Sequence[DrawnRectangle], contents: PageContents) -> DrawnRectangle | None:
    """A hairline just inside `box` that was drawn over the finished card. It is the cut, or else a frame in the art."""
    for each in _concentric(box, found):
        later = (other for other in contents.objects[each.order + 1 :] if not other.outlines)
        if each.kind == "outline" and not any(each.box.grown(-2).intersection(other.box) for other in later):
            return each
    return None


def _over_a_shadow(box: Box, found: Sequence[DrawnRectangle], contents: PageContents) -> Box | None:
    """A flat background just inside `box`, if that is see-through and drawn right before it, as a shadow is."""
    orders = [each.order for each in found if each.box == box and contents.objects[each.order].may_be_clear]
    return next(
        (each.box for each in _concentric(box, found) if each.kind == "fill" and each.order - 1 in orders), None
    )


def _concentric(box: Box, found: Sequence[DrawnRectangle]) -> list[DrawnRectangle]:
    if size_name(box.size, 0.3):
        return []
    insets = ((each, (box.width - each.box.width) / 2) for each in found)
    return [each for each, inset in insets if 0.8 <= inset <= MOST_BLEED and _coincide(box.grown(-inset), each.box)]
