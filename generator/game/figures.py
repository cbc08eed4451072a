"""Parses numbers as people write them, with either decimal mark and with groups of thousands."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])(\d{3})")
_GROUPS = " '’\u00a0\u202f\u2009"
_FIGURES = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d{{1,18}}|[1-9]\d{{0,2}}([{other}{_GROUPS}])\d{{3}}(?:\1\d{{3}}){{0,4}})(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][+-]?\d{{1,2}})?"
    )
    for mark, other in (".,", ",.")
}


class DecimalMarks(NamedTuple):
    """What is known of a column's decimal mark: the deck's `decimal`, or else the one that its other cells use."""

    given: str | None = None
    likely: str | None = "."


def column_marks(cells: Iterable[object], given: str | None, separator: str | None) -> DecimalMarks:
    """Semicolons between cells are the sign of a country in which 1.250 may be over a thousand."""
    texts = {cell for cell in cells if isinstance(cell, str) and not _EITHER.fullmatch(cell)}
    seen = [mark for mark in ".," if any(mark in text and _FIGURES[mark].fullmatch(text) for text in texts)]
    if len(seen) == 1:
        return DecimalMarks(given, seen[0])
    return DecimalMarks(given, None if seen or separator == ";" else ".")


def is_ambiguous(text: str, marks: DecimalMarks) -> bool:
    either = None if marks.given else _EITHER.fullmatch(text)
    return bool(either and (either[1] != marks.likely or either[2] == "000"))


def read_figure(text: str, marks: DecimalMarks) -> int | float | None:
    for mark in marks.given or (",." if marks.likely == "," else ".,"):
        if match := _FIGURES[mark].fullmatch(text):
            bare = text.replace(match[1], "") if match[1] else text
            return int(bare) if bare.lstrip("+-").isdecimal() else float(bare.replace(mark, "."))
    return None
