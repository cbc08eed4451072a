"""Measures a paragraph once, and wraps it into lines at any width.

Widths are at full size and do not depend on the width wrapped at, so trying another size costs only a few bisections.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from generator.text.breaks import break_units
from generator.text.scripts import is_simple, uses
from generator.text.shaping import ShapedText, Shaper
from generator.text.style import Inline, Run

ICON = "\ufffc"
ICON_HEIGHT = 1.1
ICON_MARGIN = 0.04
SLACK = 1e-7
"""Text that fits exactly must not wrap because of rounding."""
_TALL_LINE = (1.0, 0.42)
"""In ems above and below the baseline: what most lines of a tall script need, so that paragraphs are spaced alike."""
_CLEARANCE = 0.02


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


class ShapedParagraph:
    """Pieces in reading order. A piece ends wherever a line may break, or the style or direction changes."""

    def __init__(self, parts: Sequence[ParagraphRun], units: list[str] | None = None, *, rtl: bool = False) -> None:
        """`units` are the texts between the places where a line may break, if not the usual ones."""
        self.parts = parts
        self.text = text = "".join([part.text for part in parts])
        self._units = break_units(_icons_as_letters(text)) if units is None else units
        self.rtl = rtl
        self.pieces: list[ShapedText] = []
        self.owners: list[int] = []
        """The index of each piece's part."""
        self.levels: list[int] = []
        """Each piece's bidirectional level; empty when all run from left to right."""
        if rtl or uses("right-to-left", text):
            self._stops = self._shape_directed()
        else:
            self._stops = self._shape()
        self._measure()

    def _shape(self) -> Sequence[int]:
        """Returns the number of pieces up to the end of each unit."""
        parts, units, pieces = self.parts, self._units, self.pieces
        if len(parts) == 1 and ICON not in self.text:
            pieces += map(parts[0].shaper.__getitem__, units)
            self.owners = [0] * len(units)
            return range(1, len(units) + 1)
        breaks = list(accumulate(map(len, units)))
        stops: list[int] = []
        text, start = self.text, 0
        for owner, part in enumerate(parts):
            if not part.text:
                continue
            end = start + len(part.text)
            cuts = breaks[len(stops) : bisect_right(breaks, end)]
            stops += range(len(pieces) + 1, len(pieces) + len(cuts) + 1)
            if isinstance(part.run, Inline):
                pieces.append(_icon(part.run, part.shaper))
            elif not cuts:
                pieces.append(part.shaper[part.text])
            else:
                # Only its first and last units can be shared with a neighbour.
                pieces.append(part.shaper[text[start : cuts[0]]])
                pieces += map(part.shaper.__getitem__, units[len(stops) - len(cuts) + 1 : len(stops)])
                if cuts[-1] < end:
                    pieces.append(part.shaper[text[cuts[-1] : end]])
            self.owners += [owner] * (len(pieces) - len(self.owners))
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
        sizes = [part.run.style.size for part in parts]
        edges, tips = [0.0], [0.0]
        x = tip = 0.0
        missing = ""
        for piece, owner in zip(self.pieces, self.owners, strict=True):
            size = sizes[owner]
            if piece.last or piece.icon:
                tip = x + piece.last_width * size
            if piece.missing:
                missing += piece.missing
            x += piece.width * size
            edges.append(x)
            tips.append(tip)
        self._edges = edges
        self._ends = tips[1:] if isinstance(self._stops, range) else [tips[stop] for stop in self._stops]
        """Where the line would end if it broke after each unit."""
        self.width = tip
        self.spaced_width = x
        self.missing = missing
        """The characters that no font has."""
        self._heights = heights = [(part.above, part.below) for part in parts]
        if not is_simple(self.text) and (uses("tall", self.text) or uses("stacked", self.text)):
            self._make_room_for_marks()
        self._even = heights[0] if heights.count(heights[0]) == len(heights) else None

    def _make_room_for_marks(self) -> None:
        """Leading meant for Latin would let one line's marks run into the next. All the lines open up alike."""
        above, below = _TALL_LINE if uses("tall", self.text) else (0, 0)
        for piece in self.pieces:
            above, below = max(above, _CLEARANCE - piece.top), max(below, piece.bottom + _CLEARANCE)
        for index, part in enumerate(self.parts):
            size, shift = part.run.style.size, part.run.style.baseline_shift
            self._heights[index] = max(part.above, above * size + shift), max(part.below, below * size - shift)

    def unit_widths(self) -> list[float]:
        edges = self._edges
        return [end - edges[first] for first, end in zip([0, *self._stops], self._ends, strict=False)]

    def unit_text(self, index: int) -> str:
        start = sum(map(len, self._units[:index]))
        return self.text[start : start + len(self._units[index])]

    def broken(self, width: float) -> "ShapedParagraph":
        """The same text, where a word wider than `width` may break between any two graphemes."""
        limit = width + SLACK
        if self.width <= limit or max(widths := self.unit_widths()) <= limit:
            return self
        units: list[str] = []
        for unit, own in zip(self._units, widths, strict=True):
            body = unit.rstrip(" ")
            units += graphemes(body, True) if own > limit and body else [body]
            units[-1] += unit[len(body) :]
        return ShapedParagraph(self.parts, units, rtl=self.rtl)

    def rows(self, width: float, first: int = 0) -> list[LineRange]:
        """As many units on each line as fit, and always at least one. `first` is where an earlier row stopped."""
        if not first and self.width <= width + SLACK:
            return [LineRange(self, 0, len(self.pieces), self.width, *self._height(0, len(self.pieces)))]
        rows = []
        edges, ends, stops = self._edges, self._ends, self._stops
        unit = bisect_right(stops, first) if first else 0
        while unit < len(stops):
            left = edges[first]
            unit = bisect_right(ends, left + width + SLACK, unit + 1)
            stop = stops[unit - 1]
            above, below = self._even or self._height(first, stop)
            rows.append(LineRange(self, first, stop, max(ends[unit - 1] - left, 0), above, below))
            first = stop
        return rows

    def _height(self, first: int, stop: int) -> tuple[float, float]:
        if self._even:
            return self._even
        heights = self._heights[self.owners[first] : self.owners[stop - 1] + 1] if stop else self._heights
        return max([above for above, _ in heights]), max([below for _, below in heights])


def _icons_as_letters(text: str) -> str:
    """An icon clings to figures and punctuation as a letter does, but a row of icons may wrap."""
    return re.sub(f"(?<!{ICON}){ICON}", "x", text) if ICON in text else text


def _icon(inline: Inline, shaper: Shaper) -> ShapedText:
    width = inline.aspect * ICON_HEIGHT + 2 * ICON_MARGIN
    top = -(shaper.font.cap_height + ICON_HEIGHT) / 2
    return ShapedText((), width, (), width, top, top + ICON_HEIGHT, icon=True)
