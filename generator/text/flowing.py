"""Fits text to a shape, where each line is as wide as the shape is at that height."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.problems import Problem, error
from generator.scene import Group
from generator.text.drawing import LinePainter
from generator.text.fitting import OVERHANG, overflow_problem, smallest_scale
from generator.text.paragraph import SLACK, LineRange, ShapedParagraph
from generator.text.style import Frame, Run, Span
from generator.text.typesetter import Typesetter

FreeSpans = Callable[[float, float], list[tuple[float, float]]]
"""From a line's top and bottom to the stretches, left to right, in which it may go."""

_TRIALS = 6
_MOST_LINES = 200
_MOST_CHARACTERS = 20_000


class _PlacedLine(NamedTuple):
    row: LineRange
    x: float
    baseline: float
    width: float


def fit_to_shape(
    typesetter: Typesetter, runs: Sequence[Run], frame: Frame, room: FreeSpans, problems: list[Problem]
) -> Group:
    """`frame` is around the shape. As in a box, text shrinks to fit; what overflows is reported, and still drawn."""
    plain = "".join(run.text for run in runs if isinstance(run, Span))
    if len(plain) > _MOST_CHARACTERS:
        message = f"text in a shape may have {_MOST_CHARACTERS:,} characters, and this has more"
        problems.append(error("too-large", message, hint="shorten it, or flow it into a rectangle"))
        return Group(())
    paragraphs = typesetter.printed_paragraphs(runs, frame.line_height, problems)
    if not paragraphs:
        return Group(())
    top, bottom = frame.box.y, frame.box.bottom
    if frame.crops:
        bottom += OVERHANG * paragraphs[-1].parts[-1].run.style.size * frame.line_height
    floor = smallest_scale(paragraphs, frame.min_size)
    scale = _furthest(floor, 1, lambda trial: _place_lines(paragraphs, room, top, bottom, trial))
    if scale is None:
        hint = "shorten the text, enlarge its shape, or lower data-min-size"
        message = "the text does not fit: at its smallest size, it needs more room than its shape has"
        problems.append(overflow_problem(frame, message, hint, plain))
        return typesetter.fit(runs, frame, [])
    slots = _place_lines(paragraphs, room, top, bottom, scale) or []
    if frame.valign != "top":
        lowest = _furthest(top, bottom, lambda trial: _place_lines(paragraphs, room, trial, bottom, scale)) or top
        start = lowest if frame.valign == "bottom" else (top + lowest) / 2
        slots = _place_lines(paragraphs, room, start, bottom, scale) or slots
    painter = LinePainter(scale)
    for slot in slots:
        painter.align(*slot, frame.align)
    return Group(painter.nodes)


def _furthest(sure: float, wanted: float, works: Callable[[float], object]) -> float | None:
    """The value nearest to `wanted` that works, or None if not even `sure` does."""
    if works(wanted):
        return wanted
    if not works(sure):
        return None
    for _ in range(_TRIALS):
        middle = (sure + wanted) / 2
        sure, wanted = (middle, wanted) if works(middle) else (sure, middle)
    return sure


def _place_lines(
    paragraphs: Sequence[ShapedParagraph], room: FreeSpans, y: float, bottom: float, scale: float
) -> list[_PlacedLine] | None:
    """Where each row goes, from `y` down. A line too narrow for the next word stays empty. None if text is left."""
    slots = []
    budget = _MOST_LINES
    for paragraph in paragraphs:
        first, done = 0, False
        size = max(part.run.style.size for part in paragraph.parts)
        while not done:
            # A line is as tall as its tallest word, so it is tried at its first word's height, and grown if need be.
            opening = paragraph.rows(0, first)[0]
            above, below = opening.above, opening.below
            while True:
                budget -= 1
                if y + (above + below) * scale > bottom + SLACK or budget < 0:
                    return None
                # Only the letters must keep inside the outline, and not the leading.
                space = paragraph.layout.space_before if paragraph.layout and not first else 0
                leading = max(above - space + below - size, 0) / 2
                stretches = room(y + (space + leading) * scale, y + (above + below - leading) * scale)
                line = _line(paragraph, first, stretches[::-1] if paragraph.rtl else stretches, scale)
                needed = max([above, *(s.row.above for s in line)]), max([below, *(s.row.below for s in line)])
                if needed == (above, below):
                    break
                above, below = needed
            slots += [slot._replace(baseline=y + above * scale) for slot in line]
            y += (above + below) * scale
            if line:
                first = line[-1].row.stop
                done = first >= len(paragraph.pieces)
    return slots


def _line(
    paragraph: ShapedParagraph, first: int, stretches: list[tuple[float, float]], scale: float
) -> list[_PlacedLine]:
    line = []
    for left, right in stretches:
        row = paragraph.rows((right - left) / scale, first)[0]
        if row.width * scale <= right - left + SLACK:
            line.append(_PlacedLine(row, left, 0, right - left))
            if (first := row.stop) >= len(paragraph.pieces):
                break
    return line
