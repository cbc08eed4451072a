"""Measures where a text element's ink lies: as a whole, by run, by word and by glyph."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from generator.preflight.layers import GroupEffects
from generator.preflight.regions import (
    NOWHERE,
    Extent,
    Region,
    control_extent,
    expand,
    is_inside,
    sample_points,
    transform_extent,
    union,
)
from generator.problems import Place
from generator.scene import Font, GlyphRun, Group, Matrix, Paint, Word
from generator.scene.geometry import Point
from generator.units import POINT

_SAMPLES = 5


class FontInk(dict[Word, tuple[float, float, float, float, float]]):
    """For each word of a font, in ems: its ink's left, top, reach past its width, and bottom; then that width."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self.widths = _Widths(self)
        self.reach = NOWHERE
        """The furthest that the ink of any word met so far goes, on each side."""
        self._regions: dict[int, Region] = {}
        self._sample_points: dict[int, list[Point]] = {}

    def __missing__(self, word: Word) -> tuple[float, float, float, float, float]:
        left = top = math.inf
        right = bottom = -math.inf
        pen = 0.0
        for glyph in word.glyphs:
            if ink := self._font.ink(glyph.id):
                x, y = pen + glyph.dx + ink.x, glyph.dy + ink.y
                left, top = min(left, x), min(top, y)
                right, bottom = max(right, x + ink.width), max(bottom, y + ink.height)
            pen += glyph.advance
        if not is_inside(own := (left, top, right - pen, bottom), self.reach):
            self.reach = union([self.reach, own])
        found = self[word] = left, top, right - pen, bottom, pen
        return found

    def region(self, glyph: int) -> Region:
        if glyph not in self._regions:
            self._regions[glyph] = Region(self._font.outline(glyph))
        return self._regions[glyph]

    def sample_points(self, glyph: int) -> list[Point]:
        """A few points spread over the glyph's ink."""
        if glyph not in self._sample_points:
            region = self.region(glyph)
            inked = [
                point for point in sample_points(control_extent(self._font.outline(glyph)), 6) if region.holds(*point)
            ]
            inked = inked or [edge[:2] for edge in region.edges]
            count = min(_SAMPLES, len(inked))
            self._sample_points[glyph] = [inked[int((index + 0.5) * len(inked) / count)] for index in range(count)]
        return self._sample_points[glyph]


class _Widths(dict[Word, float]):
    def __init__(self, inks: FontInk) -> None:
        self._inks = inks

    def __missing__(self, word: Word) -> float:
        width = self[word] = self._inks[word][-1]
        return width


class InkByFont(dict[Font, FontInk]):
    def __missing__(self, font: Font) -> FontInk:
        found = self[font] = FontInk(font)
        return found


class PrintedLetter(NamedTuple):
    """`matrix` leads from the glyph's ems to the piece."""

    glyph: int
    inks: FontInk
    matrix: Matrix
    extent: Extent

    def sample_points(self) -> list[Point]:
        return [self.matrix.apply(x, y) for x, y in self.inks.sample_points(self.glyph)]


class InkRun(NamedTuple):
    node: GlyphRun
    effects: GroupEffects
    inks: FontInk
    extent: Extent

    @property
    def points(self) -> float:
        return _points(self.node.size, self.effects.matrix)

    @property
    def edge(self) -> float:
        """How far its outline reaches beyond its letters, in millimetres."""
        return self.node.stroke.width * self.effects.matrix.scale / 2 if self.node.stroke else 0

    def words(self) -> Iterator["InkRun"]:
        node, x = self.node, self.node.x
        for word in node.words:
            left, top, beyond, bottom, width = self.inks[word]
            if top < bottom:
                size, y = node.size, node.y
                own = x + left * size, y + top * size, x + (width + beyond) * size, y + bottom * size
                alone = GlyphRun(node.font, size, x, y, (word,), node.fill, node.stroke)
                yield InkRun(
                    alone, self.effects, self.inks, expand(transform_extent(own, self.effects.matrix), self.edge)
                )
            x += width * node.size

    def letters(self) -> Iterator[PrintedLetter]:
        for glyph, place in self.node.placed():
            if ink := self.node.font.ink(glyph):
                matrix = self.effects.matrix @ place
                yield PrintedLetter(
                    glyph, self.inks, matrix, transform_extent((ink.x, ink.y, ink.right, ink.bottom), matrix)
                )


class PrintedText:
    """What one text element prints, with its `icons` apart, and without its underlines."""

    def __init__(self, group: Group, outer: GroupEffects, fonts: InkByFont) -> None:
        self.node, self._fonts = group, fonts
        self.effects = outer.inside(group)
        self.fills: set[Paint | None] = set()
        self.icons: list[tuple[Group, Matrix]] = []
        self.smallest = math.inf
        """The size of its smallest run, in points."""
        self.extent = self._measure(group, self.effects.matrix)
        """Generous, and quick to find: most text is cleared by this alone, and never needs its `runs`."""

    def _measure(self, group: Group, matrix: Matrix) -> Extent:
        left = top = least = math.inf
        right = bottom = -math.inf
        inner = []
        for node in group.children:
            if type(node) is GlyphRun:
                font, size, x, y, words, fill, stroke = node
                inks = self._fonts[font]
                width = sum(map(inks.widths.__getitem__, words))
                before, above, beyond, below = expand(inks.reach, stroke.width / size / 2) if stroke else inks.reach
                self.fills.add(fill)
                # Bare comparisons, since this is the hottest loop of all the checks.
                if (edge := x + before * size) < left:
                    left = edge
                if (edge := x + (width + beyond) * size) > right:
                    right = edge
                if (edge := y + above * size) < top:
                    top = edge
                if (edge := y + below * size) > bottom:
                    bottom = edge
                if size < least:
                    least = size
            elif type(node) is Group and not node.clip:
                inner.append(self._measure(node, matrix @ node.transform))
            elif type(node) is Group:  # an icon is always clipped
                self.icons.append((node, matrix))
        self.smallest = min(self.smallest, _points(least, matrix))
        own = transform_extent((left, top, right, bottom), matrix)
        return union([own, *inner]) if inner else own

    @cached_property
    def runs(self) -> list[InkRun]:
        """Those that have ink."""
        return list(self._runs(self.node, self.effects))

    def _runs(self, group: Group, effects: GroupEffects) -> Iterator[InkRun]:
        for node in group.children:
            if isinstance(node, GlyphRun) and node.words and (node.fill or node.stroke):
                font, size, x, y, words, _, stroke = node
                inks = self._fonts[font]
                lefts, tops, beyonds, bottoms, widths = zip(*map(inks.__getitem__, words), strict=True)
                if (top := min(tops)) < math.inf:
                    right = x + (sum(widths) + max(beyonds)) * size
                    own = x + min(lefts) * size, y + top * size, right, y + max(bottoms) * size
                    yield InkRun(
                        node,
                        effects,
                        inks,
                        transform_extent(expand(own, stroke.width / 2 if stroke else 0), effects.matrix),
                    )
            elif isinstance(node, Group) and not node.clip:
                yield from self._runs(node, GroupEffects(effects.geometry, effects.matrix @ node.transform, effects))

    @property
    def place(self) -> Place | None:
        return self.effects.written.place if self.effects.written else None

    @property
    def subject(self) -> str | None:
        """The words by which to look for the card's field that it prints. Text in an icon or in art prints none."""
        return None if self.effects.in_art else self.wording

    @cached_property
    def wording(self) -> str:
        filled = [run for run in self.runs if run.node.fill] or self.runs
        return " ".join(" ".join(run.node.text for run in filled).split())

    def is_copy_of(self, other: "PrintedText") -> bool:
        """Whether the two are the same words in nearly the same place, as an outline or a shadow is."""
        if not self.runs or not other.runs:
            return False
        mine, theirs = self.runs[0], other.runs[0]
        here, there = (run.effects.matrix.apply(run.node.x, run.node.y) for run in (mine, theirs))
        return math.dist(here, there) < 0.3 * mine.points * POINT and self.wording == other.wording


def _points(size: float, matrix: Matrix) -> float:
    """The printed size. Type that is squeezed either way counts as smaller."""
    scale = matrix.scale
    return size * min(scale, scale * scale / (math.hypot(matrix.a, matrix.b) or 1)) / POINT
