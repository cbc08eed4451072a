"""Parses numbers, lengths and keywords. A reader raises `InvalidValue` for what it cannot take."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from generator.problems import suggest
from generator.scene import Box
from generator.svg.syntax import calc

T = TypeVar("T")
Viewport = tuple[float, float]

NUMBER = r"(?>[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
LARGEST = 1e12
"""No drawing needs more, and products of such numbers stay finite."""
PIXELS_PER_MM = 96 / 25.4
MEDIUM_FONT = 16.0
ESTIMATED_UNITS = ("ex", "rem", "q", "Q")
"""These are taken as half an em and as 16, or are unknown to editors."""
_UNMEASURED = ("ch", "ic", "cap", "lh", "rlh", "vw", "vh", "vi", "vb", "vmin", "vmax")
"""They go by a font's glyphs or by a window. No editor writes them, and a guess would print at the wrong size."""

_DIMENSION = re.compile(rf"({NUMBER})([a-zA-Z]*|%)")
_ITEM = re.compile(rf"{NUMBER}(?:%|[a-zA-Z]*)|[^\s,]+")
_TERM = re.compile(r"[^\s,(/]*+\(|[^\s,(/]+|/")
_LONGEST_SUMS = 20_000
_URL = re.compile(r"""url\(\s*("[^"]*"|'[^']*'|[^)\s]*)\s*\)\s*(.*)""", re.IGNORECASE | re.DOTALL)
_PIXELS = {"": 1, "px": 1, "in": 96, "pt": 4 / 3, "pc": 16, "rem": MEDIUM_FONT} | {
    unit: mm * PIXELS_PER_MM for unit, mm in (("mm", 1), ("cm", 10), ("q", 0.25))
}
_EMS = {"em": 1, "ex": 0.5}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}


class InvalidValue(Exception):
    """A value is not `expected`, which is worded to follow "is not". `subject` is the part at fault."""

    def __init__(self, expected: str, hint: str | None = None, subject: str | None = None) -> None:
        super().__init__(expected)
        self.expected, self.hint, self.subject = expected, hint, subject


class Length(NamedTuple):
    """In user units when `unit` is empty; otherwise in "em" or "%".

    `plus` holds the other terms of a `calc()`.
    """

    value: float
    unit: str = ""
    plus: tuple["Length", ...] = ()

    def with_font(self, size: float) -> "Length":
        plus = tuple(term.with_font(size) for term in self.plus)
        return Length(self.value * size, "", plus) if self.unit == "em" else Length(self.value, self.unit, plus)

    def resolve(self, font_size: float, viewport: Viewport, axis: str = "") -> float:
        """In user units. Percentages go by the `axis` "x" or "y" of the viewport, or else its diagonal."""
        if self.plus:
            return sum(term.resolve(font_size, viewport, axis) for term in (self._replace(plus=()), *self.plus))
        if not self.unit:
            return self.value
        width, height = viewport
        whole = {"x": width, "y": height}.get(axis, math.hypot(width, height) / math.sqrt(2))
        value = self.value * (font_size if self.unit == "em" else whole / 100)
        return max(-LARGEST, min(value, LARGEST))


def dimension(text: str, expected: str, hint: str | None = None) -> tuple[float, str]:
    """A number and its unit in lower case."""
    match = _DIMENSION.fullmatch(text.strip())
    if not match:
        raise InvalidValue(expected, hint)
    value = float(match[1])
    if abs(value) > LARGEST:
        raise InvalidValue(f"{expected} that can be drawn", "use a smaller number")
    return value, match[2].lower()


def number(text: str) -> float:
    value, unit = dimension(text, "a number", "write it like 4 or 0.5")
    if unit:
        raise InvalidValue("a number", "leave out the unit")
    return value


def items(text: str) -> list[str]:
    return _ITEM.findall(text)


def numbers(text: str) -> tuple[float, ...]:
    return tuple(map(number, items(text)))


def fraction(text: str) -> float:
    """A number or a percentage, held within 0 to 1."""
    hint = "write it like 0.5 or 50%"
    value, unit = dimension(text, "a number", hint)
    if unit not in ("", "%"):
        raise InvalidValue("a number", hint)
    return max(0.0, min(value / 100 if unit else value, 1.0))


@lru_cache(maxsize=4096)
def length(text: str) -> Length:
    hint = "write it like 4, 2.5mm or 50%"
    if calc.FUNCTION.match(text):
        first, *rest = (length(f"{amount!r}{unit}") for unit, amount in sorted(_sum(text).items()))
        return first._replace(plus=tuple(rest))
    value, unit = dimension(text, "a length", hint)
    if unit in _PIXELS:
        return Length(value * _PIXELS[unit])
    if unit in _EMS:
        return Length(value * _EMS[unit], "em")
    if unit == "%":
        return Length(value, unit)
    if unit in _UNMEASURED:
        raise InvalidValue("a length that print can measure", "use a plain number, mm, em or %")
    raise InvalidValue("a length", hint)


def _sum(text: str) -> calc.Sum:
    def measure(term: str) -> tuple[float, str]:
        value, unit = dimension(term, "a sum", "write it like calc(50% - 2px)")
        for common, sizes in (("px", _PIXELS), ("em", _EMS), ("deg", _DEGREES)):
            if unit and unit in sizes:
                return value * sizes[unit], common
        return value, unit

    try:
        return calc.evaluate_calc(text, measure)
    except calc.CalcError as fault:
        raise InvalidValue("a sum", str(fault)) from None


def resolve_functions(text: str, variables: tuple[tuple[str, str], ...]) -> str:
    """With each `var()` filled in, and each `calc()` that comes to one unit replaced by its result."""
    try:
        text, start = calc.substitute_variables(text, dict(variables)), 0
        while (match := calc.FUNCTION.search(text, start)) and start < _LONGEST_SUMS:
            start = calc.closing_bracket(text, match.end()) + 1
            if len(result := _sum(text[match.start() : start])) == 1:
                [(unit, amount)] = result.items()
                text, start = f"{text[: match.start()]}{amount:.10g}{unit}{text[start:]}", match.start() + 1
    except calc.CalcError as fault:
        raise InvalidValue("a value that can be worked out", str(fault)) from None
    return text


def terms(text: str) -> list[str]:
    """Split at spaces and commas, but not within brackets. A slash is a term too."""
    found, start = [], 0
    while match := _TERM.search(text, start):
        try:
            start = calc.closing_bracket(text, match.end()) + 1 if match[0].endswith("(") else match.end()
        except calc.CalcError as fault:
            raise InvalidValue("complete", str(fault)) from None
        found.append(text[match.start() : start])
    return found


def extent(text: str) -> Length:
    """A length that cannot be negative."""
    result = length(text)
    if result.value < 0 and not result.plus:
        raise InvalidValue("a length of 0 or more", "a size cannot be negative")
    return result


@lru_cache(maxsize=4096)
def lengths(text: str) -> tuple[Length, ...]:
    return tuple(map(length, items(text)))


def angle(text: str) -> float:
    """In degrees."""
    hint = "write it like 45 or 45deg"
    value, unit = dimension(text, "an angle", hint)
    if unit not in _DEGREES:
        raise InvalidValue("an angle", hint)
    return value * _DEGREES[unit]


@lru_cache(maxsize=4096)
def box(text: str) -> Box:
    hint = "write x, y, width and height; the last two must be more than 0"
    try:
        parts = numbers(text)
    except InvalidValue:
        parts = ()
    if len(parts) != 4 or min(parts[2:]) < 1 / LARGEST:
        raise InvalidValue("a box", hint)
    return Box(*parts)


def choice(meanings: Mapping[str, T]) -> Callable[[str], T]:
    """A reader of keywords, in any case."""
    folded = {word.lower(): meaning for word, meaning in meanings.items()}

    def read(text: str) -> T:
        word = text.strip().lower()
        if word not in folded:
            raise InvalidValue("one of its keywords", suggest(word, meanings))
        return folded[word]

    return read


def keyword(words: str) -> Callable[[str], str]:
    return choice({word: word for word in words.split()})


def url(text: str) -> tuple[str, str] | None:
    """What a leading `url(...)` points at, and the text after it."""
    match = _URL.fullmatch(text)
    return (match[1].strip("\"'").strip(), match[2]) if match else None


def reference(text: str) -> str | None:
    if text.lower() == "none":
        return None
    found = url(text)
    if not found or found[1]:
        raise InvalidValue("a reference", "write it like url(#name)")
    return found[0]
