"""Finds where the cards lie on one page, from the best evidence that the page itself gives."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import Literal

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.document import SourcePage
from generator.importing.pdf.ink import InkMap, sides_of
from generator.importing.pdf.marks import cards_between_marks, cards_in_ruled_grid
from generator.importing.pdf.pixels import PIXEL_TOLERANCE, cards_in_pixels, rules_in_pixels
from generator.importing.pdf.rectangles import boxes_overlap, by_size, cards_from_rectangles
from generator.importing.sizes import LARGEST_CARD, MOST_BLEED, bleed_within, is_card_shaped, is_small_enough, size_name
from generator.scene import Box
from generator.units import Size

Method = Literal["your settings", "crop marks", "outlines", "spacing", "shapes", "page size", "pixels", "other pages"]
Mirror = Literal["across", "down", "none"]

STRAY_AREA = 500
"""Square millimetres. Less than this beside the cards is a caption or a credit."""
_FILLER = re.compile(
    r"left blank|blank page|intentionally|leere seite|absichtlich leer|page (blanche|vierge)|en blanco|em branco|"
    r"lasciata (in )?bianc|пуст(ая|ой)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class PageLayout:
    """Boxes are on the page as it lies once turned back by `skew` degrees."""

    number: int
    size: Size
    cards: Sequence[Box] = ()
    method: Method = "pixels"
    blank: bool = False
    skew: float = 0
    tilts: Mapping[int, float] = field(default_factory=dict)
    """The degrees by which single cards lie askew, by their place in `cards`."""
    is_picture: bool = False
    left_over: float = 0
    """Square millimetres of other things on the page."""
    guess: Sequence[Box] = ()
    """Cards that may be there, though nothing proves it."""
    rival: Size | None = None
    """Another size that the cards may as well be."""
    next_size: Size | None = None
    """A usual size that is almost as near to what was measured as the one that was chosen."""
    assumed_bleed: float = 0
    blurred: bool = False
    """Whether shadows hide some of the cards' edges, so that their size is unsure."""
    mirror_unknown: bool = False
    """Whether the user's grid is off centre, and fits this page as well in a mirror."""
    digest: bytes = b""
    """Equal for pages that look exactly alike."""

    @property
    def is_measured_in_pixels(self) -> bool:
        return self.is_picture or self.method == "pixels"

    @property
    def tolerance(self) -> float:
        """Millimetres by which its measurements may be out."""
        return PIXEL_TOLERANCE if self.is_measured_in_pixels else 0.25


def centred_on(size: Size, on: Box) -> Box:
    return Box.centred(*on.centre, *size)


def mirrored(box: Box, way: Mirror, within: Box) -> Box:
    if way == "across":
        return box._replace(x=within.x + within.right - box.right)
    return box._replace(y=within.y + within.bottom - box.bottom) if way == "down" else box


def mirror_for(flip: str, page: Box) -> Mirror:
    if flip == "unmirrored":
        return "none"
    return "across" if (flip == "long") == (page.height >= page.width) else "down"


def distinct_positions(values: Sequence[float]) -> list[float]:
    """The distinct columns or rows among some cards' coordinates."""
    ordered = sorted(values)
    return ordered[:1] + [value for before, value in pairwise(ordered) if value - before > 8]


def grid_shape(cards: Sequence[Box]) -> tuple[int, int]:
    """The most cards in a row, and the number of rows."""
    rows = distinct_positions([box.y for box in cards])
    return max((sum(0 <= box.y - row <= 8 for box in cards) for row in rows), default=0), len(rows)


def map_ink(page: SourcePage, skew: float | None = None) -> tuple[InkMap, float]:
    """The page's ink, straightened, and the skew that it had."""
    if not page.is_picture:
        return InkMap(page.overview, page.size), 0
    ink = InkMap(page.overview, page.size, faintest=12).without_rim()
    skew = ink.skew() if skew is None else skew
    return ink.straightened(skew), skew


def cuts_through_text(page: SourcePage, cards: Sequence[Box]) -> bool:
    """Whether a cut passes through a letter, or between two that stand side by side."""
    edges = [side.box for box in cards for side in sides_of(box)]
    boxes = [letter.box for letter in page.letters if letter.text != " "]
    pairs = (one.union(other) for one, other in pairwise(boxes) if one.grown(1.5).intersection(other))
    return any(any(map(pair.intersection, edges)) for pair in pairs)


def find_layout(page: SourcePage) -> PageLayout:
    ink, skew = map_ink(page)
    digest = hashlib.blake2b(ink.picture.reduce(4).tobytes(), digest_size=8).digest()
    bare = PageLayout(page.number, page.size, skew=skew, is_picture=page.is_picture, digest=digest)
    if _is_filler(page, ink):
        return replace(bare, blank=True)
    if is_small_enough(page.size) and (single := _one_card(page, ink, bare)):
        return single
    best = replace(bare, left_over=ink.area_left_over(()))
    for found in _candidates(page, ink, bare):
        cards = [box for box in found.cards if is_small_enough(box.size) and ink.is_inked(box)]
        if found.guess and not best.guess:
            best = replace(best, guess=found.guess)
        if not cards:
            continue
        if not found.tilts:
            cards = _with_edgeless_cards(cards, page, ink)
        found = _at_true_size(replace(found, cards=cards, left_over=ink.area_left_over(cards)), page)
        if found.left_over <= STRAY_AREA:
            return found
        if not best.cards or found.left_over < best.left_over / 2:
            best = found
    return best


def _is_filler(page: SourcePage, ink: InkMap) -> bool:
    """Whether it is blank, but for crop marks, a footer, or words that say so."""
    if is_small_enough(page.size):
        return not ink.is_inked(page.box) and ink.paper.min() > 250
    area = ink.area_left_over(())
    if area > 3 * STRAY_AREA or ink.paper.min() < 190:
        return False
    middle = Box(0, 0, *page.size).grown(-14)
    words = "".join(letter.text for letter in page.letters if middle.contains(letter.box))
    drawn = any(
        each.filled and middle.intersection(each.box) for each in page.contents.objects if each.kind != "picture"
    )
    return (len(words) < 120 and bool(_FILLER.search(words))) or (not drawn and area < 60)


def _one_card(page: SourcePage, ink: InkMap, bare: PageLayout) -> PageLayout | None:
    """The card of a page that is little larger than one. None if it holds several."""
    if page.trim:
        return replace(bare, cards=[page.trim], method="crop marks")
    whole = _at_true_size(replace(bare, cards=[page.box], method="page size"), page)
    if size_name(page.size, 0.25):
        return whole
    marked = cards_between_marks(page.contents.rules, ink)
    drawn = cards_from_rectangles(page.contents)
    inner = marked or drawn.cards
    if len(inner) == 1 and (marked or size_name(inner[0].size, 0.3)):
        return replace(bare, cards=inner, method="crop marks" if marked else "outlines")
    if len(inner) > 1 and max(page.size) > 130 and all(is_card_shaped(box.size) for box in inner):
        return None
    if not whole.assumed_bleed and len(marked := cards_between_marks(rules_in_pixels(ink), ink)) == 1:
        return replace(bare, cards=marked, method="crop marks", is_picture=True)
    return whole


def _candidates(page: SourcePage, ink: InkMap, bare: PageLayout) -> Iterator[PageLayout]:
    """Each way of finding cards, the surest first."""
    rules: Sequence[Rule] = page.contents.rules
    yield replace(bare, cards=cards_between_marks(rules, ink), method="crop marks")
    drawn, ruled = cards_from_rectangles(page.contents), cards_in_ruled_grid(rules, ink)
    shapes = replace(bare, cards=drawn.cards, method="outlines" if drawn.exact else "shapes", rival=drawn.rival)
    lines = replace(bare, cards=ruled, method="outlines")
    # A long picture may be a whole row of cards.
    shapes_last = any(max(box.width, box.height) > LARGEST_CARD.width for box in drawn.cards)
    if _area(ruled) > 1.02 * _area(drawn.cards) or shapes_last:
        yield lines
    if not shapes_last:
        yield from (shapes, lines)
    if bare.is_picture:
        rules = rules_in_pixels(ink)
        yield replace(bare, cards=cards_between_marks(rules, ink), method="crop marks")
    found = cards_in_pixels(ink)
    tilts = {index: found.tilts[box] for index, box in enumerate(found.cards) if box in found.tilts}
    ruled = cards_in_ruled_grid(rules, ink) if bare.is_picture else []
    if _area(ruled) > 1.05 * _area([*found.cards, *found.guess]):
        yield replace(bare, cards=ruled, method="outlines")
    yield replace(bare, cards=found.cards, tilts=tilts, guess=found.guess, blurred=found.blurred)
    yield from [shapes] * shapes_last


def _area(boxes: Sequence[Box]) -> float:
    return sum(box.width * box.height for box in boxes)


def _with_edgeless_cards(cards: list[Box], page: SourcePage, ink: InkMap) -> list[Box]:
    """Adds the cards that have no edge of their own: the rest of the grid, or the half across a fold."""
    if ink.area_left_over(cards) <= STRAY_AREA / 10:
        return cards
    main = by_size(cards)[0]
    options = [[mirrored(box, way, page.box) for box in cards] for way in ("across", "down")]
    columns, rows = (
        _extended([box.x for box in main], page.size.width),
        _extended([box.y for box in main], page.size.height),
    )
    options.append([main[0]._replace(x=x, y=y) for y, x in product(rows, columns)])
    best, whole = cards, ink.area_left_over(())
    for boxes in options:
        free = [
            box
            for box in boxes
            if page.box.grown(1).contains(box) and not any(boxes_overlap(box, card) for card in cards)
        ]
        more = [box for box in free if ink.is_inked(box.grown(-3)) and ink.area_left_over([box]) < whole - 40]
        if more and ink.cuts_cleanly(more, 1) and not cuts_through_text(page, more):
            left = ink.area_left_over(cards + more)
            if left <= STRAY_AREA and left < ink.area_left_over(best) / 2:
                best = cards + more
    return best


def _extended(values: Sequence[float], length: float) -> list[float]:
    """Evenly spaced columns or rows, continued to the edges of the page."""
    known = distinct_positions(values)
    if len(known) < 2:
        return known
    pitch = min(after - before for before, after in pairwise(known))
    return [known[0] % pitch + index * pitch for index in range(int(length / pitch) + 1)]


def _at_true_size(layout: PageLayout, page: SourcePage) -> PageLayout:
    """What was measured may be the art inside a white border, or the card with its bleed."""
    groups, tolerance = by_size(layout.cards, 2 * layout.tolerance), min(layout.tolerance, 0.35)
    size = Size(*(sum(box[part] for box in groups[0]) / len(groups[0]) for part in (2, 3)))
    if layout.method == "crop marks" or layout.blurred or len(groups) > 1 or size_name(size, layout.tolerance):
        return layout
    steps = [[b - a for a, b in pairwise(distinct_positions([box[part] for box in layout.cards]))] for part in (0, 1)]
    if all(steps):
        pitch = Size(*map(max, steps))
        across, down = pitch.width - size.width, pitch.height - size.height
        if size_name(pitch, tolerance) and 2 < across <= 2 * MOST_BLEED and abs(across - down) < 2 * tolerance:
            return replace(layout, cards=[centred_on(pitch, box) for box in layout.cards], method="spacing", rival=None)
    bleed = bleed_within(size, tolerance) if layout.method != "outlines" else 0
    trims = [box.grown(-bleed) for box in layout.cards]
    if bleed and not cuts_through_text(page, trims):
        return replace(layout, cards=trims, assumed_bleed=bleed, rival=None)
    return layout
