"""Measures a paragraph once, and wraps it into lines at any width.

Widths are at full size and do not depend on the width wrapped at, so trying another size costs only a few bisections.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from generator.text.breaks import ICON, paragraph_units
from generator.text.hyphenation import SOFT_HYPHEN
from generator.text.scripts import has_script, is_simple
from generator.text.shaping import ShapedText, Shaper
from generator.text.style import ICON_HEIGHT as ICON_HEIGHT
from generator.text.style import Align, Inline, Run, Wrap

ICON_MARGIN = 0.04
SLACK = 1e-7
"""Text that fits exactly must not wrap because of rounding."""
_TALL_LINE = (1.0, 0.42)
"""In ems above and below the baseline: what most lines of a tall script need, so that paragraphs are spaced alike."""
_CLEARANCE = 0.02
_HYPHENATION_ZONE = 1.5
"""In ems. A word is not divided only to fill a gap smaller than this."""
_DIVIDER_HEIGHT = 0.2


class ParagraphRun(NamedTuple):
    """The share of a run that falls in one paragraph, and the room its line needs about the baseline."""

    text: str
    run: Run
    shaper: Shaper
    above: float
    below: float


class LineRange(NamedTuple):
    """The pieces of one line, from `first` up to `stop`."""

    paragraph: "ShapedParagraph"
    first: int
    stop: int
    width: float
    above: float
    below: float


class ParagraphLayout(NamedTuple):
    """How a paragraph of prose stands among its neighbours."""

    space_before: float
    indent: float
    marker: "ShapedParagraph | None"
    marker_end: float
    """How far from the starting edge the marker ends."""
    divider: bool


class ShapedParagraph:
    """Pieces in reading order. A piece ends wherever a line may break, or the style or direction changes."""

    layout: ParagraphLayout | None = None
    _syllables: frozenset[int] = frozenset()
    """In hyphenated text, the units that end inside a word."""

    def __init__(self, parts: Sequence[ParagraphRun], units: list[str] | None = None, *, rtl: bool = False) -> None:
        """`units` are the texts between the places where a line may break, if not the usual ones."""
        self.parts = parts
        self.text = text = "".join([part.text for part in parts])
        style = parts[0].run.style
        self.wrap = wrap = style.wrap
        if units is None:
            units = paragraph_units(text) if wrap == "plain" else _careful_units(parts, wrap)
        self._units = units
        self.rtl = rtl
        self.pieces: list[ShapedText] = []
        self.owners: list[int] = []
        """The index of each piece's part."""
        self.levels: list[int] = []
        """Each piece's bidirectional level; empty when all run from left to right."""
        if rtl or has_script("right-to-left", text):
            self._stops = self._shape_directed()
        else:
            self._stops = self._shape()
        if style.hyphenate and SOFT_HYPHEN in text:
            self._join_syllables()
        self._measure()

    @property
    def indent(self) -> float:
        return self.layout.indent if self.layout else 0

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and not (self.layout and self.layout.divider)

    def alignment(self, default: Align) -> Align:
        for part in self.parts:
            if part.run.style.align:
                default = part.run.style.align
                break
        return "start" if self.layout and self.layout.indent and default != "justify" else default

    def _join_syllables(self) -> None:
        units = self._units
        self._syllables = frozenset(index for index, unit in enumerate(units[:-1]) if unit[-1] == SOFT_HYPHEN)
        for index in () if self.levels else self._syllables:
            last = self._stops[index] - 1
            if self.owners[last] == self.owners[last + 1]:
                shaper = self.parts[self.owners[last]].shaper
                self.pieces[last] = shaper.kerned(self.pieces[last], units[index + 1][0])

    def _shape(self) -> Sequence[int]:
        """Returns the number of pieces up to the end of each unit."""
        parts, units, pieces = self.parts, self._units, self.pieces
        if len(parts) == 1 and ICON not in self.text:
            pieces += map(parts[0].shaper.__getitem__, units)
            self.owners = [0] * len(units)
            return range(1, len(units) + 1)
        breaks = list(accumulate(map(len, units)))
        stops: list[int] = []
        text, start, last = self.text, 0, 0
        for owner, part in enumerate(parts):
            if not part.text:
                continue
            end = start + len(part.text)
            first, last, count = last, bisect_right(breaks, end), len(pieces)
            cuts = breaks[first:last]
            stops += range(count + 1, count + last - first + 1)
            if isinstance(part.run, Inline):
                pieces.append(_icon(part.run, part.shaper))
            elif not cuts:
                pieces.append(part.shaper[part.text])
            else:
                # Only its first and last units can be shared with a neighbour.
                pieces.append(part.shaper[text[start : cuts[0]]])
                pieces += map(part.shaper.__getitem__, units[first + 1 : last])
                if cuts[-1] < end:
                    pieces.append(part.shaper[text[cuts[-1] : end]])
            self.owners += [owner] * (len(pieces) - count)
            start = end
        return stops

    def _shape_directed(self) -> Sequence[int]:
        from generator.text.bidi import embedding_levels

        text = self.text
        _, levels = embedding_levels(text, int(self.rtl))
        breaks = list(accumulate(map(len, self._units)))
        ends = list(accumulate(len(part.text) for part in self.parts))
        turns = [index for index in range(1, len(text)) if levels[index] != levels[index - 1]]
        cuts = sorted({0, *breaks, *ends, *turns})
        for start, end in pairwise(cuts):
            owner = bisect_right(ends, start)
            part = self.parts[owner]
            if isinstance(part.run, Inline):
                self.pieces.append(_icon(part.run, part.shaper))
            else:
                before = text[max(start - 3, 0) : start].rpartition(" ")[2]
                after = "" if text[end - 1] == " " else text[end : end + 3].partition(" ")[0]
                self.pieces.append(part.shaper.directed(text[start:end], levels[start] % 2 == 1, before, after))
            self.owners.append(owner)
            self.levels.append(levels[start])
        return [bisect_left(cuts, offset) for offset in breaks]

    def _measure(self) -> None:
        parts = self.parts
        sized = list(
            zip(self.pieces, map([part.run.style.size for part in parts].__getitem__, self.owners), strict=True)
        )
        self._edges = edges = list(accumulate([piece.width * size for piece, size in sized], initial=0.0))
        tip = 0.0  # where the last piece that is not just spaces ends
        tips = [
            tip := x + piece.last_width * size if piece.last or piece.icon else tip
            for x, (piece, size) in zip(edges, sized, strict=False)
        ]
        self._ends = tips if isinstance(self._stops, range) else [tips[stop - 1] for stop in self._stops]
        """Where the line would end if it broke after each unit."""
        self.width = tip
        self.spaced_width = edges[-1]
        self.missing = "".join([piece.missing for piece in self.pieces])
        """The characters that no font has."""
        self._heights = heights = [(part.above, part.below) for part in parts]
        if not is_simple(self.text) and (has_script("tall", self.text) or has_script("stacked", self.text)):
            self._make_room_for_marks()
        self._even = heights[0] if heights.count(heights[0]) == len(heights) else None

    def _make_room_for_marks(self) -> None:
        """Leading meant for Latin would let one line's marks run into the next. All the lines open up alike."""
        above, below = _TALL_LINE if has_script("tall", self.text) else (0, 0)
        for piece in self.pieces:
            above, below = max(above, _CLEARANCE - piece.top), max(below, piece.bottom + _CLEARANCE)
        for index, part in enumerate(self.parts):
            size, shift = part.run.style.size, part.run.style.baseline_shift
            self._heights[index] = max(part.above, above * size + shift), max(part.below, below * size - shift)

    def unit_widths(self) -> list[float]:
        edges, indent = self._edges, self.indent
        return [indent + end - edges[first] for first, end in zip([0, *self._stops], self._ends, strict=False)]

    def unit_text(self, index: int) -> str:
        start = sum(map(len, self._units[:index]))
        return self.text[start : start + len(self._units[index])]

    def broken(self, width: float) -> "ShapedParagraph":
        """The same text, where a word wider than `width` may break between any two graphemes."""
        limit = width + SLACK
        if self.width + self.indent <= limit or max(widths := self.unit_widths()) <= limit:
            return self
        units: list[str] = []
        for unit, own in zip(self._units, widths, strict=True):
            body = unit.rstrip(" ")
            units += graphemes(body, True) if own > limit and body else [body]
            units[-1] += unit[len(body) :]
        paragraph = ShapedParagraph(self.parts, units, rtl=self.rtl)
        paragraph.layout = self.layout
        return paragraph

    def rows(self, width: float, first: int = 0) -> list[LineRange]:
        """As many units on each line as fit, and always at least one. `first` is where an earlier row stopped."""
        if not self.layout:
            return self._rows(width, first)
        space, indent, _, _, divider = self.layout
        if divider:
            half = self.parts[0].run.style.size * _DIVIDER_HEIGHT / 2
            return [LineRange(self, 0, 0, 0, space + half, half)]
        return [
            LineRange(self, start, stop, own + indent, above if start else above + space, below)
            for _, start, stop, own, above, below in self._rows(width - indent, first)
        ]

    def _rows(self, width: float, first: int) -> list[LineRange]:
        if not first and self.width <= width + SLACK:
            return [LineRange(self, 0, len(self.pieces), self.width, *self._height(0, len(self.pieces)))]
        rows = []
        edges, ends, stops = self._edges, self._ends, self._stops
        unit = bisect_right(stops, first) if first else 0
        units = len(stops)
        while unit < units:
            left = edges[first]
            start, unit = unit, bisect_right(ends, left + width + SLACK, unit + 1)
            if unit - 1 in self._syllables:
                unit = self._before_needless_hyphen(start, unit, left + width)
            stop = stops[unit - 1]
            above, below = self._even or self._height(first, stop)
            rows.append(LineRange(self, first, stop, max(ends[unit - 1] - left, 0), above, below))
            first = stop
        return rows

    def _before_needless_hyphen(self, start: int, stop: int, edge: float) -> int:
        """The unit at which a line stops, given that it could stop inside a word at `stop`."""
        whole = stop
        while whole > start and whole - 1 in self._syllables:
            whole -= 1
        zone = _HYPHENATION_ZONE * self.parts[0].run.style.size
        return whole if whole > start and edge - self._ends[whole - 1] < zone else stop

    def _height(self, first: int, stop: int) -> tuple[float, float]:
        if self._even:
            return self._even
        heights = self._heights[self.owners[first] : self.owners[stop - 1] + 1] if stop else self._heights
        return max([above for above, _ in heights]), max([below for _, below in heights])


def _careful_units(parts: Sequence[ParagraphRun], wrap: Wrap) -> list[str]:
    """A disc with a value on it counts as a number."""
    text = "".join(["0" if type(run) is Inline and run.value and not run.reading else own for own, run, *_ in parts])
    return [text] if wrap == "nowrap" and text else paragraph_units(text, careful=True)


def _icon(inline: Inline, shaper: Shaper) -> ShapedText:
    width = inline.aspect * inline.height + 2 * ICON_MARGIN
    top = -(shaper.font.cap_height + inline.height) / 2
    return ShapedText((), width, (), width, top, top + inline.height, icon=True)
