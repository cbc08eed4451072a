"""Finds cards, and the thin lines around them, in the pixels of a scan or of a page that is one picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.edges import CardEdges, find_edges, usual_size
from generator.importing.pdf.ink import InkMap, Mask, largest_channel, long_runs, sides_of, true_runs
from generator.importing.pdf.rectangles import by_size
from generator.importing.sizes import SMALLEST_SIDE, bleed_within, is_card_shaped, size_difference, size_name
from generator.scene import Box
from generator.units import Size

PIXEL_TOLERANCE = 0.7
"""Millimetres by which a size measured in pixels may be out."""
_LEAST_TILT = 0.25
_TILTS = (0, 0.2, -0.2, 0.4, -0.4, 0.65, -0.65, 0.9, -0.9)


class PixelCards(NamedTuple):
    """`tilts` are the degrees by which single cards lie askew. A `guess` is a grid that the pixels do not prove.

    `blurred` says that shadows hide some of the edges, and that the others give no usual size.
    """

    cards: list[Box]
    tilts: dict[Box, float]
    guess: list[Box]
    blurred: bool


def rules_in_pixels(ink: InkMap) -> list[Rule]:
    """The stretches that are darker, or lighter, than what lies close by on both sides."""
    grey = np.asarray(ink.picture.convert("L")).astype(np.int16)
    reach, length = max(round(0.6 * ink.scale), 2), max(round(1.8 * ink.scale), 3)
    rules = []
    for horizontal, rows in ((True, grey), (False, np.ascontiguousarray(grey.T))):
        middle = rows[reach:-reach]
        above, below = rows[: -2 * reach] - middle, rows[2 * reach :] - middle
        depth = np.maximum(np.minimum(above, below), np.minimum(-above, -below))
        ridge = long_runs(depth > max(ink.threshold, 16), length)
        for row, start, end in _row_runs(ridge):
            # A line is a few rows thick. The darkest stands for it, moved towards the darker of its neighbours.
            before, own, after = (float(np.maximum(depth[row + step, start:end], 0).mean()) for step in (-1, 0, 1))
            if before <= own > after:
                position = (row + reach + 0.5 + (after - before) / (before + own + after)) / ink.scale
                rules.append(Rule(horizontal, position, start / ink.scale, end / ink.scale))
    return rules


def _row_runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    changes = np.diff(mask[1:-1], axis=1, prepend=False, append=False)
    rows, columns = np.divmod(np.flatnonzero(changes), changes.shape[1])
    return zip((rows[::2] + 1).tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)


def cards_in_pixels(ink: InkMap, known: Sequence[Size] = ()) -> PixelCards:
    """`known` are the sizes of the cards on other pages."""
    patches = _patches(ink.solid, 0, 0, round(SMALLEST_SIDE * ink.scale))
    parts = (part for whole in patches for part in _split_into_rows(ink, whole, known))
    roughs = [Box(*(length / ink.scale for length in part)) for part in parts]
    page = Box(0, 0, *ink.size)
    cards: list[Box] = []
    guess: list[Box] = []
    loose: list[tuple[CardEdges, bool]] = []
    for rough in roughs:
        others, block = [other for other in roughs if other is not rough], _exact_edges(ink, rough)
        is_soft = page.grown(-1).contains(rough) and find_edges(ink, block or rough, others).is_soft
        if block and not is_soft and _is_usual(block.size, known, 0.45):
            cards.append(block)
        elif is_card_shaped(rough.size) and (
            ((is_soft or ink.noisy) and max(rough.size) < 102) or abs(ink.skew(rough.grown(1))) >= _LEAST_TILT
        ):
            loose.append((_lone_card(ink, rough, others), True))
        elif block:
            cells, proved = _divided(ink, block, known, is_soft)
            if is_soft and cells and not size_name(cells[0].size, 0.3):
                loose += [(_joined_card(ink, cell, [*cells, *others]), proved) for cell in cells]
            else:
                (cards if proved else guess).extend(_without_gaps(ink, cells, others))
    fitted = _fitted(loose, known, ink.noisy)
    return fitted._replace(cards=cards + fitted.cards, guess=guess + fitted.guess)


def _fitted(loose: Sequence[tuple[CardEdges, bool]], known: Sequence[Size], is_scan: bool) -> PixelCards:
    """Cards of about one size are measured together, as each may hide an edge. Each comes with whether it is proved."""
    found = PixelCards([], {}, [], blurred=False)
    for group in by_size((edges.rough for edges, _ in loose), 5):
        own = [(edges, proved) for edges, proved in loose if edges.rough in group]
        size = usual_size([edges for edges, _ in own], known)
        for edges, proved in own:
            if edges.is_lost and not size and not proved:
                continue
            box = edges.at_size(size) if size else edges.outermost()
            (found.cards if size or proved else found.guess).append(box)
            if abs(edges.tilt) >= _LEAST_TILT:
                found.tilts[box] = edges.tilt
            if edges.is_lost or (
                not size and (box in found.tilts or not all(edges.sides) or (is_scan and edges.is_soft))
            ):
                found = found._replace(blurred=True)
    return found


def _is_usual(size: Size, known: Sequence[Size], tolerance: float) -> bool:
    return bool(size_name(size, tolerance)) or any(size_difference(size, other) <= tolerance for other in known)


def _lone_card(ink: InkMap, rough: Box, others: Sequence[Box]) -> CardEdges:
    """A card that may have been laid on the scanner by hand."""
    tilt = ink.skew(rough.grown(1))
    edges = find_edges(ink, rough, others, [tilt + more for more in _TILTS])
    # The box around a tilted card is larger than the card.
    sine = abs(math.sin(math.radians(edges.tilt)))
    inside = Box.centred(
        *rough.centre, rough.width - (rough.height - 6) * sine, rough.height - (rough.width - 6) * sine
    )
    return find_edges(ink, inside, others, [edges.tilt])


def _joined_card(ink: InkMap, cell: Box, others: Sequence[Box]) -> CardEdges:
    edges = find_edges(ink, cell, others, _TILTS)
    return find_edges(ink, cell, others, np.arange(-6, 6.1, 0.3).tolist()) if edges.is_lost else edges


def _without_gaps(ink: InkMap, cells: list[Box], others: Sequence[Box]) -> list[Box]:
    """A coarse picture blurs a narrow gap, so that cards seem to touch and to be that much larger."""
    boxes = []
    for cell in cells if len(cells) > 1 else ():
        if not (box := find_edges(ink, cell, [*cells, *others]).within_gaps()):
            return cells
        boxes.append(box)
    return boxes if boxes and median(sum(box.size) for box in boxes) < sum(cells[0].size) - 0.4 else cells


def ink_block(ink: InkMap) -> Box | None:
    """The box around all the large patches of ink, if it has straight edges."""
    patches = list(_patches(ink.solid, 0, 0, round(SMALLEST_SIDE * ink.scale)))
    if not patches:
        return None
    around = Box.around((x / ink.scale, y / ink.scale) for patch in patches for x, y in patch.corners())
    return _exact_edges(ink, around)


def _patches(mask: Mask, left: int, top: int, least: int) -> Iterator[Box]:
    """Splits the ink along bare rows and columns until none is left, and keeps the parts large enough for a card."""
    rows, columns = true_runs(mask.max(axis=1)), true_runs(mask.max(axis=0))
    height, width = mask.shape
    if rows != [(0, height)]:
        for start, end in rows:
            if end - start >= least:
                yield from _patches(mask[start:end], left, top + start, least)
    elif columns != [(0, width)]:
        for start, end in columns:
            if end - start >= least:
                yield from _patches(mask[:, start:end], left + start, top, least)
    else:
        yield Box(left, top, width, height)


def _split_into_rows(ink: InkMap, patch: Box, known: Sequence[Size]) -> list[Box]:
    """Where rows touch and the last is centred, no gap runs the whole way down, though each row has its own gaps."""
    left, top, width, height = map(round, patch)
    for size in known:
        rows = round(height / ink.scale / size.height)
        if rows < 2 or abs(height / ink.scale / rows - size.height) > 1:
            continue
        parts = []
        for row in range(rows):
            y, inset = top + row * height // rows, height // rows // 8
            columns = true_runs(ink.solid[y + inset : y + 7 * inset, left : left + width].max(axis=0))
            parts += [Box(left + start, y, end - start, height // rows) for start, end in columns]
        if all(abs(part.width / ink.scale - size.width) < 2 for part in parts):
            return parts
    return [patch]


def _exact_edges(ink: InkMap, rough: Box) -> Box | None:
    """The box without marks that stick out of it, to a fraction of a pixel. None if it has no straight sides."""
    rows, columns = ink.region(rough)
    patch, least = ink.solid[rows, columns], round(0.8 * SMALLEST_SIDE * ink.scale)
    ys, xs = (np.flatnonzero(long_runs(each, least).any(axis=1)) for each in (patch, patch.T))
    if not xs.size or not ys.size:
        return None
    corners = (columns.start + xs[0], rows.start + ys[0]), (columns.start + xs[-1] + 1, rows.start + ys[-1] + 1)
    box = Box.around((float(x) / ink.scale, float(y) / ink.scale) for x, y in corners)
    if min(box.width, box.height) < SMALLEST_SIDE:
        return None
    top, bottom, left, right = (
        _edge(ink, side, inwards) for side, inwards in zip(sides_of(box), (1, -1, 1, -1), strict=True)
    )
    return Box(left, top, right - left, bottom - top)


def _edge(ink: InkMap, side: Rule, inwards: int) -> float:
    """Where the ink reaches half its strength; or, if it is only an outline, the middle of that."""
    band = ink.darkness(ink.band(side, 1.4))[::inwards]
    half = len(band) // 2
    inked = band[half : half + 4].max(axis=0) > ink.threshold
    if not inked.any():
        return side.position
    profile = np.maximum(band[:, inked].mean(axis=1), 0)
    peak = half - 3 + int(profile[half - 3 : half + 4].argmax())
    profile[: profile[: peak + 1].argmin()] = 0  # a neighbour, across a narrow gap
    level = profile[peak] / 2
    if profile[peak : peak + 4].min() < level * 0.6:
        near = np.arange(max(peak - 2, 0), min(peak + 3, len(profile)))
        offset = float((profile[near] * (near + 0.5)).sum() / profile[near].sum())
    else:
        first = int((profile >= level).argmax())
        before = profile[first - 1] if first else 0
        offset = first - 0.5 + float((level - before) / (profile[first] - before)) if first else half
    return (round(side.position * ink.scale) + inwards * (offset - half)) / ink.scale


def _divided(ink: InkMap, block: Box, known: Sequence[Size], is_soft: bool) -> tuple[list[Box], bool]:
    """A patch as one card, or as several that touch or that shadows join; and whether the pixels prove it."""

    def is_usual(size: Size) -> bool:
        if is_soft:
            return any(_is_usual(Size(size.width - more, size.height - more), known, 1.5) for more in (0, 2, 4))
        return _is_usual(size, known, PIXEL_TOLERANCE) or bool(bleed_within(size, 0.3))

    whole = block.size
    is_rectangle = all(ink.edge_share(side) > 0.5 for side in sides_of(block))
    if is_rectangle and (is_usual(whole) or max(whole) < 102) and max(whole) <= 2.3 * min(whole):
        return [block], True
    choices = []
    for area, columns, rows in product([block] if is_soft else [block, block.grown(-3)], range(1, 9), range(1, 9)):
        size = Size(area.width / columns, area.height / rows)
        if columns * rows == 1 or not (is_usual(size) or (area is block and is_card_shaped(size))):
            continue
        cards = [box for row in range(rows) for box in _row(ink, area, area.y + row * size.height, size)]
        shared = [side for box in cards for side in sides_of(box) if _is_shared(side, box, cards)]
        if not shared or any(map(ink.cuts_through_detail, shared)):
            continue
        edges = sum(ink.edge_share(side) > 0.7 for side in shared) / len(shared)
        repeats = repetition(ink, cards)
        proved = (
            edges > 0.95
            or (repeats > 0.6 and edges > 0.5)
            or (is_usual(size) and max(edges, repeats) > 0.5 and not is_soft)
        )
        may_be_cover = max(edges, repeats) < 0.25 and size_difference(whole, ink.size) < 3
        if proved or repeats > 0.6 or (is_usual(size) and not may_be_cover):
            choices.append(((proved or repeats > 0.8, is_usual(size), round(edges + repeats, 1), len(cards)), cards))
    if choices:
        (proved, *_), cards = max(choices, key=lambda choice: choice[0])
        return cards, proved
    return ([block], True) if is_rectangle and is_card_shaped(whole) else ([], True)


def _row(ink: InkMap, area: Box, top: float, size: Size) -> list[Box]:
    """The inked cells of one row, which may be centred if it is short."""
    count = round(area.width / size.width)
    lefts = [area.x + column * size.width for column in range(count)]
    inked = np.flatnonzero(ink.solid[ink.region(Box(area.x, top + 5, area.width, size.height - 10))].any(axis=0))
    if inked.size and all(abs(end / ink.scale % size.width - size.width / 2) < 1.5 for end in (inked[0], inked[-1])):
        lefts = [left + size.width / 2 for left in lefts[:-1]]
    return [box for left in lefts if ink.is_inked((box := Box(left, top, *size)).grown(-1))]


def _is_shared(side: Rule, box: Box, cards: Sequence[Box]) -> bool:
    middle = side._replace(start=side.start + 3, end=side.end - 3).box.grown(0.5)
    return any(other is not box and middle.intersection(other) for other in cards)


def repetition(ink: InkMap, cards: Sequence[Box]) -> float:
    """From 0 to 1, how far the cards have their long edges, such as frames and panels, in the same places."""
    profiles = []
    for box in cards:
        pixels = ink.pixels[ink.region(box.grown(-1))][::2, ::2].astype(np.int16)
        if min(pixels.shape[:2]) < 4:
            return 0
        parts = [(largest_channel(np.abs(np.diff(pixels, axis=axis))) > 30).mean(axis=1 - axis) for axis in (0, 1)]
        profiles.append(
            [np.interp(np.linspace(0, len(p), 60), range(len(p)), np.convolve(p, np.ones(5), "same")) for p in parts]
        )
    scores = []
    for way in np.array(profiles).swapaxes(0, 1):
        centred = way - way.mean(axis=1, keepdims=True)
        unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 0.5)
        scores.append(float(((unit @ unit.T).sum() - np.square(unit).sum()) / (len(unit) * (len(unit) - 1))))
    return min(scores)
