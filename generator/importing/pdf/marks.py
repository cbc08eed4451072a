"""Finds cards from thin lines: the crop marks around them, or a grid ruled between them."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.ink import InkMap, Mask, sides_of
from generator.importing.sizes import LARGEST_CARD, MOST_BLEED, SMALLEST_SIDE, is_card_shaped, size_name
from generator.scene import Box
from generator.units import Size

Span = tuple[float, float]

_SAME_LINE = 0.3
_OVERHANG = 0.6
"""How far a mark must reach past a corner. Less is only the end of an outline."""
_STANDOFF = 13.0
"""The widest space between a crop mark and its corner."""
_MOST_LINES = 600
_MOST_GRIDS = 6
_MOST_CORNERS = 80
"""Of each of the four kinds, the outermost."""


class _Lines(NamedTuple):
    level: list[Rule]
    upright: list[Rule]


def joined_rules(rules: Iterable[Rule], bridge: float = 0.15) -> list[Rule]:
    """Pieces of one line as one rule, across gaps of up to `bridge`."""
    tracks: list[list[Rule]] = []
    for rule in sorted(rules):
        first = tracks[-1][0] if tracks else None
        if first and first.horizontal == rule.horizontal and rule.position - first.position <= _SAME_LINE:
            tracks[-1].append(rule)
        else:
            tracks.append([rule])
    joined = []
    for track in tracks:
        lines: list[list[Rule]] = []
        end = -1e9
        for rule in sorted(track, key=lambda rule: rule.start):
            if rule.start > end + bridge:
                lines.append([])
            lines[-1].append(rule)
            end = max(end, rule.end)
        for parts in lines:
            position = sum(part.position * (part.end - part.start) for part in parts)
            position /= sum(part.end - part.start for part in parts)
            dashed = any(part.dashed for part in parts) or (bridge > 1 and len(parts) > 12)
            joined.append(Rule(parts[0].horizontal, position, parts[0].start, max(p.end for p in parts), dashed))
    return joined


def cards_between_marks(rules: Sequence[Rule], ink: InkMap) -> list[Box]:
    """The inked cells of the grids that crop marks point at."""
    lines = _split(joined_rules(rules), ink.size)
    cards: list[Box] = []
    taken: list[Box] = []
    for frame in _marked_frames(lines):
        if len(taken) < _MOST_GRIDS and not any(frame.grown(-1).intersection(other) for other in taken):
            taken.append(frame)
            cards += _cards_in_frame(frame, lines, ink)
            if not cards:
                break
    return cards


def _cards_in_frame(frame: Box, lines: _Lines, ink: InkMap) -> list[Box]:
    left, right = _marks_beyond(lines.level, lines.upright, (frame.x, frame.right), (frame.y, frame.bottom))
    top, bottom = _marks_beyond(lines.upright, lines.level, (frame.y, frame.bottom), (frame.x, frame.right))
    # A last row that is centred has marks of its own, which are no cuts through the rows above it.
    sets = [top + bottom] if _includes(top, bottom) or _includes(bottom, top) else [top, bottom]
    rows, row_choices = _spans(left + right, top + bottom), [_spans(cuts, left + right) for cuts in sets]
    cards = [box for row in rows for box in _best_row(row, row_choices, ink)]
    return cards if cards and _marks_stand_clear(frame, lines, cards, ink) else []


def cards_in_ruled_grid(rules: Sequence[Rule], ink: InkMap) -> list[Box]:
    """The inked cells of a table whose lines end at its edges."""
    lines = _split([rule for rule in joined_rules(rules, 3) if rule.end - rule.start >= SMALLEST_SIDE], ink.size)
    xs, ys = (_distinct(rule.position for rule in each) for each in (lines.upright, lines.level))
    if not (2 <= len(xs) <= 40 and 2 <= len(ys) <= 60):
        return []

    def is_drawn(side: Rule) -> bool:
        return any(
            abs(rule.position - side.position) < 0.5 and rule.start < side.start + 4 and rule.end > side.end - 4
            for rule in (lines.level if side.horizontal else lines.upright)
        )

    best: tuple[tuple[float, bool, int], list[Box]] = (0, False, 0), []
    for width, height in product(_lengths(xs), _lengths(ys)):
        size = Size(width, height)
        if max(size) > LARGEST_CARD.width or max(size) > 2.3 * min(size):
            continue
        cards: list[Box] = []
        for (top, bottom), (left, right) in product(_pairs_apart(ys, height), _pairs_apart(xs, width)):
            box = Box(left, top, right - left, bottom - top)
            if not any(box.grown(-0.2).intersection(other) for other in cards) and all(map(is_drawn, sides_of(box))):
                cards.append(box)
        # Lines within the cards make smaller cells, and pairs of cards larger ones, that cover just as much.
        smallest = min((box.width * box.height for box in cards), default=0)
        covered = round(len(cards) * smallest / 1000) * (1 if is_card_shaped(size) else 0.6)
        score = covered, bool(size_name(size, 0.5)), len(cards)
        best = max(best, (score, cards), key=lambda each: each[0])
    return [box for box in best[1] if ink.is_inked(box)]


def _split(rules: Sequence[Rule], page: Size) -> _Lines:
    """Where a page has very many lines, those nearest its edges are kept."""

    def depth(rule: Rule) -> float:
        return min(rule.start, (page.width if rule.horizontal else page.height) - rule.end)

    return _Lines(
        *(sorted((r for r in rules if r.horizontal == way), key=depth)[:_MOST_LINES] for way in (True, False))
    )


def _pointing(rules: Sequence[Rule], crossing: Sequence[Rule]) -> tuple[Mask, Mask]:
    """For each rule and each crossing line: whether the rule marks it from before, and whether from after."""
    position, start, end = (np.array([[rule[part]] for rule in rules]) for part in (1, 2, 3))
    at, low, high = (np.array([rule[part] for rule in crossing]) for part in (1, 2, 3))
    # A line that ends on another belongs to a table or a frame.
    meets = (low - 0.4 <= position) & (position <= high + 0.4) & (high - low > SMALLEST_SIDE)
    free_start, free_end = (~(meets & (np.abs(tip - at) < 0.5)).any(axis=1, keepdims=True) for tip in (start, end))
    return (
        free_start & (start < at - _OVERHANG) & (end > at - _STANDOFF) & ((end < at + _STANDOFF) | (end - start > 40)),
        free_end & (end > at + _OVERHANG) & (start < at + _STANDOFF) & ((start > at - _STANDOFF) | (end - start > 40)),
    )


def _marked_frames(lines: _Lines) -> list[Box]:
    """The boxes that have marks pointing outwards from at least three corners, the largest first."""
    if not lines.level or not lines.upright:
        return []
    leftwards, rightwards = _pointing(lines.level, lines.upright)
    upwards, downwards = (each.T for each in _pointing(lines.upright, lines.level))
    corners = {
        (across, down): {
            (round(lines.upright[column].position, 2), round(lines.level[row].position, 2))
            for row, column in np.argwhere(sideways & lengthways).tolist()
        }
        for (across, sideways), (down, lengthways) in product(
            ((-1, leftwards), (1, rightwards)), ((-1, upwards), (1, downwards))
        )
    }
    for (across, down), points in corners.items():
        corners[across, down] = set(nlargest(_MOST_CORNERS, points, key=lambda at: (across * at[0] + down * at[1], at)))
    frames = []
    for (across, down), points in corners.items():
        for x, y in sorted(points):
            widths = [(x - x2) * across for x2, y2 in corners[-across, down] if abs(y2 - y) <= _SAME_LINE]
            heights = [(y - y2) * down for x2, y2 in corners[across, -down] if abs(x2 - x) <= _SAME_LINE]
            width, height = max(widths, default=0), max(heights, default=0)
            if min(width, height) >= SMALLEST_SIDE:
                frames.append(Box.around([(x, y), (x - across * width, y - down * height)]))
    return sorted(frames, key=lambda frame: -frame.width * frame.height)


def _marks_beyond(
    rules: Sequence[Rule], crossing: Sequence[Rule], ends: Span, within: Span
) -> tuple[list[float], list[float]]:
    """Where the marks before the frame stand, and those after it."""
    before, after = _pointing(rules, [*crossing, *(Rule(False, end, 0, 0) for end in ends)])
    inside = [within[0] - 0.5 <= rule.position <= within[1] + 0.5 for rule in rules]
    sides = []
    for flags, tip in ((before[:, -2], 2), (after[:, -1], 3)):
        marks = [rule for rule, points, counts in zip(rules, flags, inside, strict=True) if points and counts]
        # A line in the art may run out into the bleed, but seldom exactly as far as the marks at the corners.
        tips = [rule[tip] for rule in marks if min(abs(rule.position - end) for end in within) <= 0.5]
        sides.append([rule.position for rule in marks if any(abs(rule[tip] - other) < 0.9 for other in tips)])
    return sides[0], sides[1]


def _distinct(values: Iterable[float]) -> list[float]:
    groups: list[list[float]] = []
    for value in sorted(values):
        if groups and value - groups[-1][0] <= 0.45:
            groups[-1].append(value)
        else:
            groups.append([value])
    return [sum(group) / len(group) for group in groups]


def _spans(cuts: Sequence[float], crossing: Sequence[float]) -> list[Span]:
    """The stretches between marks that are wide enough for a card. The rest are gaps."""
    positions = _distinct(cuts)
    if len(positions) % 2 and len(positions) <= 5 and crossing:
        # A print shop's page has a register mark at the middle of each side of its one card.
        middle = len(positions) // 2
        before, centre, after = (
            positions[max(middle - 1, 0)],
            positions[middle],
            positions[min(middle + 1, len(positions) - 1)],
        )
        length, other = after - before, max(crossing) - min(crossing)
        whole = is_card_shaped(Size(length, other))
        half = is_card_shaped(Size(length / 2, other)) or is_card_shaped(Size(length / 2, other / 2))
        if abs(before + after - 2 * centre) < 0.5 and whole and not half and len(_distinct(crossing)) % 2:
            del positions[middle]
    spans = [(start, end) for start, end in pairwise(positions) if end - start >= SMALLEST_SIDE]
    if not spans or _is_even(spans, positions):
        return spans
    tilings = (_tiling(positions, length) for length in _lengths(positions))
    return next((tiling for tiling in tilings if _is_even(tiling, positions)), spans)


def _is_even(spans: Sequence[Span], positions: Sequence[float]) -> bool:
    """Whether they are of one length, fill most of the frame, and leave no more than bleed at its ends."""
    lengths = [end - start for start, end in spans]
    ends = max(spans[0][0] - positions[0], positions[-1] - spans[-1][1])
    return (
        max(lengths) - min(lengths) < 1 and ends <= MOST_BLEED and sum(lengths) > 0.7 * (positions[-1] - positions[0])
    )


def _tiling(positions: Sequence[float], length: float) -> list[Span]:
    """Spans of this length from the first mark on, whatever other marks lie within them."""
    spans: list[Span] = []
    for start, end in _pairs_apart(positions, length):
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
    return spans or [(positions[0], positions[0] + length)]


def _includes(positions: Sequence[float], some: Sequence[float]) -> bool:
    return all(any(abs(one - other) < 0.5 for other in positions) for one in some)


def _best_row(row: Span, choices: Sequence[Sequence[Span]], ink: InkMap) -> list[Box]:
    """The cards of one row: between the marks, or fewer of them in the middle of the row."""
    options = [list(spans) for spans in choices if spans]
    for spans in options[:]:
        if len(spans) > 1:
            half = (spans[1][0] - spans[0][0]) / 2
            options.append([(start + half, end + half) for start, end in spans[:-1]])

    def cards(spans: Sequence[Span]) -> list[Box]:
        boxes = (Box(start, row[0], end - start, row[1] - row[0]) for start, end in spans)
        return [box for box in boxes if ink.is_inked(box)]

    def misfit(boxes: Sequence[Box]) -> tuple[int, int]:
        """The ink that is left out, and then the cells that it takes."""
        strip = ink.region(Box(0, row[0] + 4, ink.size.width, row[1] - row[0] - 8))
        inked = ink.mask[strip].mean(axis=0) > 0.03
        for box in boxes:
            inked[ink.region(box.grown(6))[1]] = False
        return round(int(inked.sum()) / ink.scale / 8), len(boxes)

    return min(map(cards, options), key=misfit, default=[])


def _marks_stand_clear(frame: Box, lines: _Lines, cards: Sequence[Box], ink: InkMap) -> bool:
    """Lines in a card's own art can meet as crop marks do. Real ones end on bare paper, or mark a usual size."""
    if size_name(Size(cards[0].width, cards[0].height), 0.5):
        return True
    clear = []
    for rules, (low, high), edges in (
        (lines.level, (frame.x, frame.right), (frame.y, frame.bottom)),
        (lines.upright, (frame.y, frame.bottom), (frame.x, frame.right)),
    ):
        for rule in rules:
            if any(abs(rule.position - edge) <= _SAME_LINE for edge in edges):
                tips = [rule.start - 2] * (rule.start < low - _OVERHANG) + [rule.end + 0.8] * (
                    rule.end > high + _OVERHANG
                )
                for tip in tips:
                    beyond = ink.mask[ink.region(rule._replace(start=tip, end=tip + 1.2).box.grown(0.3))]
                    clear.append(not beyond.size or beyond.mean() < 0.2)
    return sum(clear) >= 3 and ink.cuts_cleanly(cards)


def _lengths(positions: Sequence[float]) -> list[float]:
    """The distances from the first few lines to the others."""
    found = _distinct(end - start for start in positions[:3] for end in positions)
    return [length for length in found if SMALLEST_SIDE <= length <= LARGEST_CARD.width]


def _pairs_apart(positions: Sequence[float], length: float) -> list[Span]:
    return [(start, end) for start, end in product(positions, repeat=2) if abs(end - start - length) <= 0.5]
