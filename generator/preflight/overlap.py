"""Finds pairs of texts whose ink collides."""

import math
from collections.abc import Iterator

from generator.preflight.compositing import is_visible
from generator.preflight.contents import FaceContents
from generator.preflight.findings import Finding
from generator.preflight.regions import Extent, intersection, sample_points
from generator.preflight.text_ink import InkRun, PrintedLetter, PrintedText
from generator.problems import warning
from generator.scene.geometry import Point
from generator.units import POINT

_GRAZE = 0.1
"""Millimetres by which letters may touch."""
_LEADING = 0.8
"""Baselines this many ems apart are lines of one passage, whose tails and accents may meet."""
_MOST = 20
"""How many neighbours one text is compared with, which bounds the work on a heap of them."""


def neighbours(contents: FaceContents) -> list[tuple[PrintedText, PrintedText]]:
    """The texts whose boxes meet, with the one that is painted later second."""
    pairs = []
    passing: list[tuple[int, PrintedText]] = []
    for order, text in sorted(enumerate(contents.texts), key=lambda entry: entry[1].extent[1]):
        left, top, right, _ = text.extent
        if passing := [entry for entry in passing if entry[1].extent[3] > top]:
            near = [entry for entry in passing if entry[1].extent[0] < right and entry[1].extent[2] > left]
            pairs += [(other, text) if rank < order else (text, other) for rank, other in near[:_MOST]]
        passing.append((order, text))
    # The boxes are generous by an amount that depends on earlier faces, which must not show in the order.
    ranks = {text: rank for rank, text in enumerate(contents.texts)} if pairs else {}
    return sorted(pairs, key=lambda pair: (ranks[pair[0]], ranks[pair[1]]))


def text_overlap(under: PrintedText, over: PrintedText, contents: FaceContents) -> Finding | None:
    for one in under.runs:
        for other in over.runs if intersection(one.extent, over.extent) else ():
            common = intersection(one.extent, other.extent)
            if not common or _adjacent(one, other):
                continue
            lower, upper = contents.layers_around(under), contents.layers_around(over)
            if any(
                is_visible(one, lower, at) and is_visible(other, upper, at) for at in _collisions(one, other, common)
            ):
                width, height = common[2] - common[0], common[3] - common[1]
                message = f"text overlaps the text at {under.place} by {width:.1f} x {height:.1f} mm"
                hint = "move one of them, or give each a data-box of its own"
                problem = warning("text-overlap", message, over.place, hint=hint)
                return Finding(problem, width * height, under.place)
    return None


def _adjacent(one: InkRun, other: InkRun) -> bool:
    mine, theirs = one.effects.matrix, other.effects.matrix
    if abs(math.atan2(mine.b, mine.a) - math.atan2(theirs.b, theirs.a)) > 0.01:
        return False
    _, y = one.effects.inverse.apply(*theirs.apply(other.node.x, other.node.y))
    lower = other if y > one.node.y else one
    return abs(y - one.node.y) * mine.scale >= _LEADING * lower.points * POINT


def _collisions(one: InkRun, other: InkRun, common: Extent) -> Iterator[Point]:
    """Points that both runs put ink on."""
    theirs = _letters(other, common)
    for mine in _letters(one, common):
        for letter in theirs:
            both = intersection(mine.extent, letter.extent)
            if both and min(both[2] - both[0], both[3] - both[1]) > _GRAZE:
                yield from _inked(letter, _inked(mine, sample_points(both, 10)))


def _letters(run: InkRun, extent: Extent) -> list[PrintedLetter]:
    return [letter for word in run.words() if intersection(word.extent, extent) for letter in word.letters()]


def _inked(letter: PrintedLetter, points: list[Point]) -> list[Point]:
    region, inverse = letter.inks.region(letter.glyph), letter.matrix.inverse()
    return [point for point in points if region.holds(*inverse.apply(*point))]
