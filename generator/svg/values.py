"""The text of an attribute in, numbers, lengths and keywords out. A reader raises `Invalid` for what it cannot take."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from generator.problems import suggest
from generator.scene import Box

T = TypeVar("T")
Viewport = tuple[float, float]

NUMBER = r"(?>[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
LARGEST = 1e12
"""No drawing needs more, and products of such numbers stay finite."""
PIXELS_PER_MM = 96 / 25.4
MEDIUM_FONT = 16.0
ESTIMATED_UNITS = ("ex", "ch", "ic", "cap", "lh", "vw", "vh", "vmin", "vmax")
"""These depend on a font's measurements, or on a window."""

_DIMENSION = re.compile(rf"({NUMBER})([a-zA-Z]*|%)")
_ITEM = re.compile(rf"{NUMBER}(?:%|[a-zA-Z]*)|[^\s,]+")
_URL = re.compile(r"""url\(\s*("[^"]*"|'[^']*'|[^)\s]*)\s*\)\s*(.*)""", re.IGNORECASE | re.DOTALL)
_PIXELS = {"": 1, "px": 1, "in": 96, "pt": 4 / 3, "pc": 16, "rem": MEDIUM_FONT, "rlh": 1.2 * MEDIUM_FONT} | {
    unit: mm * PIXELS_PER_MM for unit, mm in (("mm", 1), ("cm", 10), ("q", 0.25))
}
# The values that CSS prescribes for when no font is measured.
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "ic": 1, "cap": 0.7, "lh": 1.2}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}


class Invalid(Exception):
    """A value is not `expected`, which is worded to follow "is not". `subject` is the part at fault."""

    def __init__(self, expected: str, hint: str | None = None, subject: str | None = None) -> None:
        super().__init__(expected)
        self.expected, self.hint, self.subject = expected, hint, subject


class Length(NamedTuple):
    """In user units when `unit` is empty; otherwise in "em", "%" or a unit of the viewport."""

    value: float
    unit: str = ""

    def with_font(self, size: float) -> "Length":
        return Length(self.value * size) if self.unit == "em" else self

    def resolve(self, font_size: float, viewport: Viewport, axis: str = "") -> float:
        """In user units. Percentages go by the `axis` "x" or "y" of the viewport, or else its diagonal."""
        if not self.unit:
            return self.value
        width, height = viewport
        whole = {"x": width, "y": height}.get(axis, math.hypot(width, height) / math.sqrt(2))
        wholes = {"%": whole, "vw": width, "vh": height, "vmin": min(viewport), "vmax": max(viewport)}
        value = self.value * (font_size if self.unit == "em" else wholes[self.unit] / 100)
        return max(-LARGEST, min(value, LARGEST))


def dimension(text: str, expected: str, hint: str | None = None) -> tuple[float, str]:
    """A number and its unit in lower case."""
    match = _DIMENSION.fullmatch(text.strip())
    if not match:
        raise Invalid(expected, hint)
    value = float(match[1])
    if abs(value) > LARGEST:
        raise Invalid(f"{expected} that can be drawn", "use a smaller number")
    return value, match[2].lower()


def number(text: str) -> float:
    value, unit = dimension(text, "a number", "write it like 4 or 0.5")
    if unit:
        raise Invalid("a number", "leave out the unit")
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
        raise Invalid("a number", hint)
    return max(0.0, min(value / 100 if unit else value, 1.0))


@lru_cache(maxsize=4096)
def length(text: str) -> Length:
    hint = "write it like 4, 2.5mm or 50%"
    value, unit = dimension(text, "a length", hint)
    if unit in _PIXELS:
        return Length(value * _PIXELS[unit])
    if unit in _EMS:
        return Length(value * _EMS[unit], "em")
    if unit in ("%", "vw", "vh", "vmin", "vmax"):
        return Length(value, unit)
    raise Invalid("a length", hint)


def extent(text: str) -> Length:
    """A length that cannot be negative."""
    result = length(text)
    if result.value < 0:
        raise Invalid("a length of 0 or more", "a size cannot be negative")
    return result


@lru_cache(maxsize=4096)
def lengths(text: str) -> tuple[Length, ...]:
    return tuple(map(length, items(text)))


def angle(text: str) -> float:
    """In degrees."""
    hint = "write it like 45 or 45deg"
    value, unit = dimension(text, "an angle", hint)
    if unit not in _DEGREES:
        raise Invalid("an angle", hint)
    return value * _DEGREES[unit]


@lru_cache(maxsize=4096)
def box(text: str) -> Box:
    hint = "write x, y, width and height; the last two must be more than 0"
    try:
        parts = numbers(text)
    except Invalid:
        parts = ()
    if len(parts) != 4 or min(parts[2:]) < 1 / LARGEST:
        raise Invalid("a box", hint)
    return Box(*parts)


def choice(meanings: Mapping[str, T]) -> Callable[[str], T]:
    """A reader of keywords, in any case."""
    folded = {word.lower(): meaning for word, meaning in meanings.items()}

    def read(text: str) -> T:
        word = text.strip().lower()
        if word not in folded:
            raise Invalid("one of its keywords", suggest(word, meanings))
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
        raise Invalid("a reference", "write it like url(#name)")
    return found[0]
