"""Divides strips among the columns of pages, in time linear in the number of strips."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from generator.rulebook.strips import Keep, Section, Strip, total_height

_SLACK = 1e-6
_MOST_EMPTY = 0.25
"""The share of a page's height that may stay empty to keep a box or a row in one piece."""
_BOOKLET_MOST_EMPTY = 0.4
"""The same on a booklet's page, of which an ordinary example takes more than a quarter."""
_SHORT = 0.12
"""Text that takes no more than this share of a page's height stays in one column, rather than two short ones."""
_IMBALANCE = {Keep.NONE: 0.0, Keep.WEAK: 0.015, Keep.STRONG: _MOST_EMPTY}
"""How much longer a page may get, as a share of its height, to avoid such a break when columns are balanced."""


class PageColumn(NamedTuple):
    """Column `number` of `of`, starting `top` down the page's text area."""

    number: int
    of: int
    top: float
    strips: tuple[Strip, ...]
    mirrored: bool = False

    @property
    def bottom(self) -> float:
        return self.top + total_height(self.strips)


def paginate(
    sections: Iterable[Section], height: float, gap: float, *, booklet: bool = False
) -> list[list[PageColumn]]:
    """Every strip once, in order. `gap` lies between sections. Only a strip taller than a page overflows."""
    pages: list[list[PageColumn]] = [[]]
    ran_over = False
    for section in sections:
        breaker = _ColumnBreaker(section.strips, height, _BOOKLET_MOST_EMPTY if booklet else _MOST_EMPTY)
        start = 0
        # Authors place page breaks for full-size pages. A booklet skips one that would leave a page over half empty.
        skips_break = booklet and ran_over and max(column.bottom for column in pages[-1]) < height / 2
        needs_page = section.new_page and not skips_break
        while start < len(section.strips):
            if needs_page and pages[-1]:
                pages.append([])
                ran_over = bool(start) or not section.new_page
            page = pages[-1]
            top = max(column.bottom for column in page) + max(gap, section.strips[start].space) if page else 0
            for number, end in enumerate(breaker.ends(start, section.columns, height - top, fresh=not page)):
                page.append(PageColumn(number, section.columns, top, breaker.cut(start, end), section.mirrored))
                start = end
            needs_page = True
    return pages


def _space_taken(strips: Sequence[Strip]) -> float:
    return sum(strip.space + strip.height for strip in strips)


class _ColumnBreaker:
    def __init__(self, strips: Sequence[Strip], page_height: float, most_empty: float) -> None:
        self._most_empty = most_empty * page_height
        self._strips = strips
        self._page_height = page_height
        self._tops = [0.0, *accumulate(strip.space + strip.height for strip in strips)]
        self._notes = [0.0, *accumulate(_space_taken(strip.notes[1:]) for strip in strips)]
        self._note_rule = next((strip.notes[:1] for strip in strips if strip.notes), ())

    def cut(self, start: int, end: int) -> tuple[Strip, ...]:
        """The strips of one column, with whatever its two breaks add."""
        first, *others = self._strips[start:end]
        notes = [note for strip in (first, *others) for note in strip.notes[1:]]
        notes[:0] = self._note_rule if notes else ()
        return (*first.reopening, replace(first, space=0), *others, *self._closing(end), *notes)

    def ends(self, start: int, columns: int, room: float, *, fresh: bool) -> list[int]:
        """Where each column of this page ends. There are none if the section had better start on the next page."""
        ends: list[int] = []
        end = start
        while len(ends) < columns and end < len(self._strips):
            further = self._fill(end, room, fresh=fresh)
            if further == end:
                return ends if room > _MOST_EMPTY * self._page_height else []
            ends.append(end := further)
        return self._balanced(start, room) or ends if columns == 2 and end == len(self._strips) else ends

    def _closing(self, end: int) -> tuple[Strip, ...]:
        return self._strips[end].closing if end < len(self._strips) else ()

    def _height(self, start: int, end: int) -> float:
        first = self._strips[start]
        own = self._tops[end] - self._tops[start] - first.space
        if notes := self._notes[end] - self._notes[start]:
            own += notes + _space_taken(self._note_rule)
        return total_height(first.reopening) + own + _space_taken(self._closing(end))

    def _fill(self, start: int, room: float, *, fresh: bool) -> int:
        """The best end for a column. On a `fresh` page it takes at least one strip, since no page has more room."""
        last = dict.fromkeys(Keep, start)
        for end in range(start + 1, len(self._strips) + 1):
            if self._tops[end] - self._tops[start + 1] > room + _SLACK:
                break
            if self._height(start, end) <= room + _SLACK:
                if end == len(self._strips):
                    return end
                last[self._strips[end].keep] = end
        clean = max(last[Keep.NONE], last[Keep.WEAK])
        empty = room - (self._height(start, clean) if clean > start else 0)
        best = clean if empty <= self._most_empty else max(clean, last[Keep.STRONG])
        return best if best > start or not fresh else max(last[Keep.ALWAYS], start + 1)

    def _balanced(self, start: int, room: float) -> list[int]:
        """The rest of the section as two columns of about one height; if they cannot be equal, the first is longer."""
        stop = len(self._strips)
        if self._height(start, stop) <= min(room, _SHORT * self._page_height):
            return [stop]
        costs = []
        for end in range(start + 1, stop + 1):
            keep = self._strips[end].keep if end < stop else Keep.NONE
            left, right = self._height(start, end), self._height(end, stop) if end < stop else 0
            if keep in _IMBALANCE and max(left, right) <= room + _SLACK:
                costs.append((max(left, right + 1) + _IMBALANCE[keep] * self._page_height, end))
        return sorted({min(costs)[1], stop}) if costs else []
