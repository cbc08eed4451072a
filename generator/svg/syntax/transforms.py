"""Parses transform lists, origins and `preserveAspectRatio` into matrices."""

import math
import re
from typing import NamedTuple

from generator.problems import suggest
from generator.scene import IDENTITY, Box, Matrix
from generator.svg.syntax import values
from generator.svg.syntax.values import InvalidValue, Length

_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]*)\)[\s,]*")
_NAMES = ("matrix", "translate", "scale", "rotate", "skewX", "skewY")
_SIDES = {"left": 0, "top": 0, "center": 50, "right": 100, "bottom": 100}


class AspectRatioFit(NamedTuple):
    """`preserveAspectRatio`: where spare room goes on each axis, from 0 to 1, and how the content is scaled."""

    x: float = 0.5
    y: float = 0.5
    mode: str = "meet"

    def matrix(self, content: Box, room: Box) -> Matrix:
        sx, sy = room.width / content.width, room.height / content.height
        if self.mode != "none":
            sx = sy = min(sx, sy) if self.mode == "meet" else max(sx, sy)
        x = room.x - content.x * sx + (room.width - content.width * sx) * self.x
        y = room.y - content.y * sy + (room.height - content.height * sy) * self.y
        return Matrix(sx, 0, 0, sy, x, y)


CENTRED = AspectRatioFit()
STRETCHED = AspectRatioFit(mode="none")
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}
_alignment = values.choice(
    {f"x{across}Y{down}": AspectRatioFit(x, y) for across, x in _SHARES.items() for down, y in _SHARES.items()}
    | {"none": STRETCHED}
)
_scaling = values.keyword("meet slice")


def fit(text: str) -> AspectRatioFit:
    first, _, rest = text.removeprefix("defer ").strip().partition(" ")
    result = _alignment(first)
    return result._replace(mode=_scaling(rest)) if rest and result != STRETCHED else result


def unit_square(box: Box) -> Matrix:
    """From fractions of `box` to the space that it is in."""
    return Matrix(box.width, 0, 0, box.height, box.x, box.y)


def drawable(matrix: Matrix) -> bool:
    """Whether it leaves anything to see, in numbers that can be written down."""
    return all(abs(part) <= values.LARGEST for part in matrix) and matrix.scale > 1 / values.LARGEST


def transform(text: str) -> Matrix:
    result, position = IDENTITY, 0
    while position < len(text) and text != "none":
        match = _FUNCTION.match(text, position)
        if not match:
            raise InvalidValue("a transform", 'write it like "translate(4 2) rotate(30)"')
        result @= _function(match[1], values.items(match[2]))
        position = match.end()
    if not all(abs(part) <= values.LARGEST for part in result):
        raise InvalidValue("a transform that can be drawn", "use smaller numbers")
    return result


def translate(text: str) -> Matrix:
    return IDENTITY if text == "none" else _function("translate", values.items(text)[:2])


def rotate(text: str) -> Matrix:
    return IDENTITY if text == "none" else Matrix.rotation(values.angle(text.removeprefix("z ")))


def scale(text: str) -> Matrix:
    return IDENTITY if text == "none" else _function("scale", values.items(text)[:2])


def _factor(text: str) -> float:
    return values.number(text[:-1]) / 100 if text.endswith("%") else values.number(text)


def _function(name: str, arguments: list[str]) -> Matrix:
    match name.lower(), arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*map(values.number, arguments))
        case "translate", [x]:
            return Matrix.translation(_distance(x), 0)
        case "translate", [x, y]:
            return Matrix.translation(_distance(x), _distance(y))
        case "translatex", [x]:
            return Matrix.translation(_distance(x), 0)
        case "translatey", [y]:
            return Matrix.translation(0, _distance(y))
        case "scale", [_] | [_, _]:
            return Matrix.scaling(*map(_factor, arguments))
        case "scalex", [x]:
            return Matrix.scaling(values.number(x), 1)
        case "scaley", [y]:
            return Matrix.scaling(1, values.number(y))
        case "rotate", [turn] | [turn, _, _]:
            return Matrix.rotation(values.angle(turn), *map(values.number, arguments[1:]))
        case "skew", [_] | [_, _]:
            across, down, *_ = (math.tan(math.radians(values.angle(turn))) for turn in (*arguments, "0"))
            return Matrix(b=down, c=across)
        case "skewx", [turn]:
            return Matrix(c=math.tan(math.radians(values.angle(turn))))
        case "skewy", [turn]:
            return Matrix(b=math.tan(math.radians(values.angle(turn))))
    hint = f"{name}() does not take {len(arguments)} values" if name in _NAMES else suggest(name, _NAMES)
    raise InvalidValue("a transform", hint)


def _distance(text: str) -> float:
    distance = values.length(text)
    if distance.unit:
        raise InvalidValue("a transform that can be drawn", "give the distance as a plain number")
    return distance.value


def origin(text: str) -> tuple[Length, Length]:
    first, second = [*values.terms(text.lower()), "center", "center"][:2]
    if first in ("top", "bottom") or second in ("left", "right"):
        first, second = second, first
    x, y = (Length(_SIDES[word], "%") if word in _SIDES else values.length(word) for word in (first, second))
    return x, y
