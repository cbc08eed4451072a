"""Evens out wrapped lines, without making a paragraph any taller: `text-wrap: balance`, and no lone last word."""

from itertools import groupby

from generator.text.paragraph import SLACK, LineRange
from generator.text.style import Align

_BALANCE_STEPS = 8
_MOST_BALANCED_LINES = 12


def even_out(rows: list[LineRange], width: float, align: Align) -> list[LineRange]:
    """`rows` were wrapped at `width`, and may belong to several paragraphs."""
    if len(rows) < 2 or {row.paragraph.wrap for row in rows} == {"plain"}:
        return rows
    evened: list[LineRange] = []
    for paragraph, own in groupby(rows, lambda row: row.paragraph):
        lines = list(own)
        if len(lines) > 1 and paragraph.wrap != "plain":
            alignment = paragraph.alignment(align)
            if paragraph.wrap == "balance" and alignment != "justify" and len(lines) <= _MOST_BALANCED_LINES:
                lines = _balanced(lines, width)
            if paragraph.wrap == "pretty" or alignment == "middle":
                lines = _without_lone_word(lines, width)
        evened += lines
    return evened


def _balanced(rows: list[LineRange], width: float) -> list[LineRange]:
    """As wrapped at the least width that needs no more lines."""
    best, low, high = rows, width / 2, min(width, max(row.width for row in rows))
    for _ in range(_BALANCE_STEPS):
        middle = (low + high) / 2
        trial = rows[0].paragraph.rows(middle)
        if _takes_no_more_room(trial, rows, middle):
            best, high = trial, max(row.width for row in trial)
        else:
            low = middle
    return best


def _without_lone_word(rows: list[LineRange], width: float) -> list[LineRange]:
    *earlier, before, last = rows
    paragraph, shortened = last.paragraph, before
    if _words(last) > 1 or not _ends_with_space(before):
        return rows
    while _words(shortened) > 1:
        shorter = paragraph.rows(shortened.width - 100 * SLACK, before.first)[0]
        if shorter.stop == shortened.stop:
            break
        shortened = shorter
        if _ends_with_space(shortened):
            trial = [shortened, *paragraph.rows(width, shortened.stop)]
            return earlier + trial if _takes_no_more_room(trial, [before, last], width) else rows
    return rows


def _takes_no_more_room(trial: list[LineRange], rows: list[LineRange], width: float) -> bool:
    height, most = (sum(row.above + row.below for row in each) for each in (trial, rows))
    return len(trial) == len(rows) and height <= most + SLACK and max(row.width for row in trial) <= width + SLACK


def _words(row: LineRange) -> int:
    return 1 + sum(piece.width > piece.last_width for piece in row.paragraph.pieces[row.first : row.stop - 1])


def _ends_with_space(row: LineRange) -> bool:
    piece = row.paragraph.pieces[row.stop - 1]
    return piece.width > piece.last_width
