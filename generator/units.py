"""Parses lengths, sizes and papers into millimetres."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from generator.problems import Refusal, error, nearest, quote

INCH = 25.4
POINT = INCH / 72
MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": POINT}
LONGEST = 5000.0
"""PDF pages end at 200 inches."""

_NUMBER = r"(\d+(?:[.,]\d*)?|[.,]\d+)"
_UNIT = r"\s*(mm|cm|in|pt)?"
_LENGTH = re.compile(rf"([+-]?)\s*{_NUMBER}{_UNIT}")
_SIZE = re.compile(rf"{_NUMBER}{_UNIT}\s*[x×*]\s*{_NUMBER}{_UNIT}")


class Size(NamedTuple):
    """Width and height in millimetres."""

    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def upright(self) -> "Size":
        """Turned, if it is wider than it is tall."""
        return Size(*sorted(self))

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} x {round(self.height, 2):g} mm"


PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "legal": Size(215.9, 355.6),
}
PIECE_SIZES = {
    "poker": Size(63.5, 88.9),
    "standard": Size(63, 88),
    "bridge": Size(57.15, 88.9),
    "euro": Size(59, 92),
    "japanese": Size(59, 86),
    "mini": Size(44.45, 63.5),
    "mini-american": Size(41, 63),
    "mini-euro": Size(44, 67),
    "tarot": Size(69.85, 120.65),
    "square": Size(70, 70),
    "a5": Size(148, 210),
    "a6": Size(105, 148),
    "half-letter": Size(139.7, 215.9),
    "quarter-letter": Size(107.95, 139.7),
}


def _millimetres(number: str, unit: str | None) -> float:
    return round(float(number.replace(",", ".")) * MILLIMETRES[unit or "mm"], 6)


def parse_length(value: str | float, *, signed: bool = False) -> float:
    """`3`, `"3mm"` or `"0.125in"`. A bare number is millimetres."""
    match = _LENGTH.fullmatch(str(value).strip().lower())
    if not match:
        raise Refusal(error("bad-length", f"{quote(value)} is not a length", hint="write it like 3mm or 0.125in"))
    length = _millimetres(match[2], match[3]) * (-1 if match[1] == "-" else 1)
    if abs(length) > LONGEST or (length < 0 and not signed):
        hint = f"use a length from 0 to {LONGEST:g}mm"
        raise Refusal(error("bad-length", f"the length {quote(value)} is out of range", hint=hint))
    return length


def parse_size(text: str, named: Mapping[str, Size] = PIECE_SIZES) -> Size:
    """One of the `named` sizes, `"63x88mm"` or `"2.5x3.5in"`."""
    folded = text.strip().lower()
    if folded in named:
        return named[folded]
    match = _SIZE.fullmatch(folded)
    if not match or not match[4]:
        close = f"{folded}mm" if match else nearest(folded, named)
        hint = f'did you mean "{close}"?' if close else f'write it like "63x88mm", or use {", ".join(named)}'
        raise Refusal(error("bad-size", f"{quote(text)} is not a size", hint=hint))
    size = Size(_millimetres(match[1], match[2] or match[4]), _millimetres(match[3], match[4]))
    if min(size) < 1 or max(size) > LONGEST:
        raise Refusal(error("bad-size", f"{size} cannot be printed", hint=f"keep each side from 1 to {LONGEST:g} mm"))
    return size
