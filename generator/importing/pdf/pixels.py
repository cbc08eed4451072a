"""Finds cards, and the thin lines around them, in the pixels of a scan or of a page that is one picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.ink import InkMap, Mask, largest_channel, long_runs, sides_of, true_runs
from generator.importing.sizes import SMALLEST_SIDE, bleed_within, is_card_shaped, size_difference, size_name
from generator.scene import Box, Matrix
from generator.units import Size

PIXEL_TOLERANCE = 0.7
"""Millimetres by which a size measured in pixels may be out."""
_FAINT_SHADOW = 35
_SHADOW_REACH = 2.5


class PixelCards(NamedTuple):
    """`tilts` are the degrees by which single cards lie askew. A `guess` is a grid that the pixels do not prove."""

    cards: list[Box]
    tilts: dict[Box, float]
    guess: list[Box]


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
    rows, columns = np.nonzero(np.diff(mask[1:-1], axis=1, prepend=False, append=False))
    return zip((rows[::2] + 1).tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)


def cards_in_pixels(ink: InkMap, known: Sequence[Size] = ()) -> PixelCards:
    """`known` are the sizes of the cards on other pages."""
    found = PixelCards([], {}, [])
    patches = _patches(ink.solid, 0, 0, round(SMALLEST_SIDE * ink.scale))
    for patch in (part for whole in patches for part in _split_into_rows(ink, whole, known)):
        rough = Box(*(length / ink.scale for length in patch))
        if is_card_shaped(rough.size) and abs(tilt := ink.skew(rough.grown(1))) >= 0.3:
            if box := _tilted_card(ink, rough, tilt):
                found.cards.append(box)
                found.tilts[box] = tilt
        elif block := _exact_edges(ink, rough):
            shadowed = _cards_without_shadows(ink, block, known)
            cards, proved = (shadowed, True) if shadowed else _divided(ink, block, known)
            (found.cards if proved else found.guess).extend(cards)
    return found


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
    peak = int(profile[: half + 4].argmax())
    level = profile[peak] / 2
    if profile[peak : peak + 4].min() < level * 0.6:
        near = np.arange(max(peak - 2, 0), min(peak + 3, len(profile)))
        offset = float((profile[near] * (near + 0.5)).sum() / profile[near].sum())
    else:
        first = int((profile >= level).argmax())
        before = profile[first - 1] if first else 0
        offset = first - 0.5 + float((level - before) / (profile[first] - before)) if first else half
    return (round(side.position * ink.scale) + inwards * (offset - half)) / ink.scale


def _cards_without_shadows(ink: InkMap, block: Box, known: Sequence[Size]) -> list[Box]:
    """The cards of a usual size that fill `block`, if their drop shadows make them seem larger or join them."""
    if size_name(block.size, PIXEL_TOLERANCE) or any(size_difference(block.size, size) < 1 for size in known):
        return []
    rows, columns = ink.region(block)
    strong = ink.darkness(ink.pixels[rows, columns]) > ink.threshold + _FAINT_SHADOW
    cards = []
    for patch in _patches(strong, columns.start, rows.start, round(SMALLEST_SIDE * ink.scale)):
        sides = zip(sides_of(Box(*(length / ink.scale for length in patch))), (1, -1, 1, -1), strict=True)
        top, bottom, left, right = (_sharpest_edge(ink, side, inwards) for side, inwards in sides)
        cards.append(Box(left, top, right - left, bottom - top))
        if not size_name(cards[-1].size, 0.5) or size_difference(cards[-1].size, cards[0].size) > 1:
            return []
    if not cards or not Box.holding(*cards).grown(2 * _SHADOW_REACH).contains(block):
        return []
    # A shadow falls to one side. What lies evenly around the cards is their border.
    is_uneven = math.dist(Box.holding(*cards).centre, block.centre) > 0.4
    return cards if is_uneven else []


def _sharpest_edge(ink: InkMap, side: Rule, inwards: int) -> float:
    """Where the colour changes fastest, just inside `side`. A shadow fades slowly, and a card's edge is sudden."""
    middle = side._replace(position=side.position + inwards * (_SHADOW_REACH - 1) / 2)
    band = np.median(ink.band(middle, (_SHADOW_REACH + 1) / 2), axis=1)
    changes = np.abs(np.diff(band, axis=0)).max(axis=1)
    peak = int((changes[:-1] + changes[1:]).argmax())
    offset = peak + 1 + float(changes[peak + 1] / max(changes[peak] + changes[peak + 1], 1))
    return (round(middle.position * ink.scale) - len(band) // 2 + offset) / ink.scale


def _tilted_card(ink: InkMap, rough: Box, tilt: float) -> Box | None:
    """A card that was laid on the scanner by hand, as it would lie if turned straight about its middle."""
    rows, columns = ink.region(rough)
    ys, xs = np.nonzero(ink.solid[rows, columns])
    turn = Matrix.rotation(-tilt)
    across, down = (turn.a * xs + turn.c * ys) / ink.scale, (turn.b * xs + turn.d * ys) / ink.scale
    (left, right), (top, bottom) = (np.percentile(each, (0.05, 99.95)).tolist() for each in (across, down))
    x, y = Matrix.rotation(tilt).apply((left + right) / 2, (top + bottom) / 2)
    spread = 1.5 / ink.scale if ink.noisy else 0  # by the blur that takes out the grain
    size = Size(right - left - spread, bottom - top - spread)
    x, y = x + (columns.start + 0.5) / ink.scale, y + (rows.start + 0.5) / ink.scale
    return Box.centred(x, y, *size) if is_card_shaped(size) else None


def _divided(ink: InkMap, block: Box, known: Sequence[Size]) -> tuple[list[Box], bool]:
    """A patch as one card, or as several that touch; and whether the pixels prove it."""

    def is_usual(size: Size) -> bool:
        is_known = any(size_difference(size, other) <= PIXEL_TOLERANCE for other in known)
        return is_known or bool(size_name(size, PIXEL_TOLERANCE) or bleed_within(size, 0.3))

    whole = block.size
    is_rectangle = all(ink.edge_share(side) > 0.5 for side in sides_of(block))
    if is_rectangle and (is_usual(whole) or max(whole) < 102) and max(whole) <= 2.3 * min(whole):
        return [block], True
    choices = []
    for area, columns, rows in product((block, block.grown(-3)), range(1, 9), range(1, 9)):
        size = Size(area.width / columns, area.height / rows)
        if columns * rows == 1 or not (is_usual(size) or (area is block and is_card_shaped(size))):
            continue
        cards = [box for row in range(rows) for box in _row(ink, area, area.y + row * size.height, size)]
        shared = [side for box in cards for side in sides_of(box) if _is_shared(side, box, cards)]
        if not shared or any(map(ink.cuts_through_detail, shared)):
            continue
        edges = sum(ink.edge_share(side) > 0.7 for side in shared) / len(shared)
        repeats = _repetition(ink, cards)
        proved = edges > 0.95 or (repeats > 0.6 and edges > 0.5) or (is_usual(size) and max(edges, repeats) > 0.5)
        if proved or is_usual(size) or repeats > 0.6:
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


def _repetition(ink: InkMap, cards: Sequence[Box]) -> float:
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
