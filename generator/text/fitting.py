"""Finds the largest scale at which text fits a box, draws it there, and explains an overflow."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from generator.problems import Problem, error, quote, warning
from generator.scene import Group
from generator.text.breaks import ICON
from generator.text.drawing import LinePainter, ink_span
from generator.text.hyphenation import SOFT_HYPHEN
from generator.text.paragraph import SLACK, LineRange, ShapedParagraph
from generator.text.style import Frame
from generator.text.wrapping import even_out

_PRECISION = 1.004
_SMALLEST = 1e-3
OVERHANG = 0.1
"""Inkscape shows a line if all but this share of its height is within the frame."""


class FittedText(NamedTuple):
    """`wide_word` is a word that had to be broken even at the smallest size, with its width there."""

    rows: list[LineRange]
    scale: float
    tall: bool = False
    wide_word: tuple[str, float] | None = None


def fit_paragraphs(paragraphs: Sequence[ShapedParagraph], frame: Frame) -> FittedText:
    width, height = max(frame.box.width, 0), max(frame.box.height, 0)
    rows = _wrap(paragraphs, width)
    if _largest_scale(rows, width, height) >= 1:
        return FittedText(rows, 1)
    if frame.crops and len(_shown_rows(rows, height)) == len(rows) and _largest_scale(rows, width, math.inf) >= 1:
        return FittedText(rows, 1)
    low = smallest_scale(paragraphs, frame.min_size)
    rows = _wrap(paragraphs, width / low)
    if (fitting := _largest_scale(rows, width, height)) < low * (1 - 1e-6):
        return _wrap_overflow(paragraphs, low, width, height)
    # Each wrapping that fits is grown until it touches the frame, so the search ends on an exact size.
    low, high = min(max(low, fitting), 1), 1.0
    while high > low * _PRECISION:
        middle = math.sqrt(low * high)
        trial = _wrap(paragraphs, width / middle)
        if (fitting := _largest_scale(trial, width, height)) >= middle:
            rows, low = trial, min(fitting, 1)
        else:
            high = middle
    return FittedText(rows, low)


def cropped(fit: FittedText, frame: Frame) -> FittedText:
    """The lines that Inkscape shows, at full size; and always the first."""
    paragraphs = list(dict.fromkeys(row.paragraph for row in fit.rows))
    rows = _wrap([paragraph.broken(frame.box.width) for paragraph in paragraphs], frame.box.width)
    return FittedText(_shown_rows(rows, frame.box.height) or rows[:1], 1)


def _shown_rows(rows: list[LineRange], height: float) -> list[LineRange]:
    bottoms = accumulate(row.above + row.below for row in rows)
    return [row for row, y in zip(rows, bottoms, strict=True) if y - OVERHANG * (row.above + row.below) <= height]


def overflow_problem(frame: Frame, message: str, hint: str, words: str) -> Problem:
    if frame.crops:
        message = "this text does not fit its frame, so the lines that an editor hides are left out"
        return warning("svg-fallback", message, hint="enlarge the frame, or convert the text to paths")
    return error("overflow", message, hint=hint, subject=words)


def smallest_scale(paragraphs: Sequence[ShapedParagraph], min_size: float) -> float:
    """The scale at which the largest run has that size, and at most 1."""
    largest = max([part.run.style.size for paragraph in paragraphs for part in paragraph.parts])
    return min(1, max(min_size / largest, _SMALLEST))


def _wrap(paragraphs: Sequence[ShapedParagraph], width: float) -> list[LineRange]:
    return [row for paragraph in paragraphs for row in paragraph.rows(width)]


def _height(rows: list[LineRange]) -> float:
    return sum([row.above + row.below for row in rows])


def _largest_scale(rows: list[LineRange], width: float, height: float) -> float:
    """The scale at which these rows would touch the frame."""
    return min((width + SLACK) / max(SLACK, *[row.width for row in rows]), _scale_for_height(rows, height))


def _scale_for_height(rows: list[LineRange], height: float) -> float:
    """A lone line needs room only for its ink."""
    needed = _height(rows)
    if len(rows) == 1 and needed > height:
        top, bottom = ink_span(rows[0])
        needed = bottom - top
    return (height + SLACK) / max(needed, SLACK)


def _wrap_overflow(paragraphs: Sequence[ShapedParagraph], scale: float, width: float, height: float) -> FittedText:
    wide_word, widest = None, width / scale + SLACK
    for paragraph in paragraphs:
        widths = paragraph.unit_widths()
        if widths and max(widths) > widest:
            widest = max(widths)
            wide_word = paragraph.unit_text(widths.index(widest)), widest * scale
    rows = _wrap([paragraph.broken(width / scale) for paragraph in paragraphs], width / scale)
    return FittedText(rows, scale, _scale_for_height(rows, height) < scale, wide_word)


def draw_fit(fit: FittedText, frame: Frame) -> Group:
    box, scale = frame.box, fit.scale
    painter = LinePainter(scale)
    fit = FittedText(even_out(fit.rows, box.width / scale, frame.align), scale)
    y = _top(fit, frame)
    for row in fit.rows:
        y += row.above * scale
        painter.align(row, box.x, y, box.width, frame.align)
        y += row.below * scale
    return Group(painter.nodes)


def _top(fit: FittedText, frame: Frame) -> float:
    """Where the first line's leading begins."""
    box, scale, rows = frame.box, fit.scale, fit.rows
    first, height = rows[0], _height(rows) * scale
    if frame.valign == "middle":
        # The eye centres what lies between the top of the capitals and the last baseline, not the leading.
        parts = first.paragraph.parts
        rise = max(part.shaper.font.cap_height * part.run.style.size for part in parts[: _parts_in(first)])
        if len(rows) == 1 and first.paragraph.text.strip(" +-−×").isdigit():
            rise = -sum(ink_span(first))  # figures are often shorter than capitals
        top = box.y + (box.height - height - (first.above - rise - rows[-1].below) * scale) / 2
    else:
        top = box.y if frame.valign == "top" else box.bottom - height
    if len(rows) > 1:
        return max(box.y, min(top, box.bottom - height))
    ink_top, ink_bottom = ink_span(first)
    return max(box.y - (first.above + ink_top) * scale, min(top, box.bottom - (first.above + ink_bottom) * scale))


def _parts_in(row: LineRange) -> int:
    return row.paragraph.owners[row.stop - 1] + 1 if row.stop else 1


def describe_overflow(fit: FittedText, frame: Frame, *, partial: bool) -> tuple[str, str]:
    """The message and hint for text that does not fit. `partial` means that only its beginning was measured."""
    box = frame.box
    hint = "shorten the text, enlarge its box, or lower data-min-size"
    if fit.wide_word and not partial:
        word, width = fit.wide_word
        shown = quote(word.replace(SOFT_HYPHEN, "").replace(ICON, "{…}"), 40)
        excess = _excess(width, box.width)
        hint = "widen its box, lower data-min-size, or let it break at a soft hyphen or zero-width space"
        return f"the text does not fit: at its smallest size, the word {shown} is {excess}wider than its box", hint
    available, y = 0, 0.0
    for row in fit.rows:
        y += (row.above + row.below) * fit.scale
        available += y <= box.height + SLACK
    if len(fit.rows) == 1:
        top, bottom = ink_span(fit.rows[0])
        excess = _excess((bottom - top) * fit.scale, box.height)
        hint = "make its box taller, or lower data-min-size"
        return f"the text does not fit: at its smallest size, it is {excess}taller than its box", hint
    if not available and _scale_for_height(fit.rows[:1], box.height) >= fit.scale:
        available = 1
    needed = f"{'over ' * partial}{len(fit.rows):,} lines"
    return f"the text does not fit: at its smallest size, it needs {needed} and its box holds {available:,}", hint


def _excess(needed: float, available: float) -> str:
    return f"{math.ceil(100 * (needed / available - 1))}% " if needed < 100 * available else "far "
