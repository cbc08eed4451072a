"""Parses `clip-path`, and outlines a CSS shape within a box."""

import math
import re

from generator.scene import Box, Clip, Matrix, Path
from generator.svg.styling.style import ClipShape
from generator.svg.syntax import transforms, values
from generator.svg.syntax.pathdata import parse_path
from generator.svg.syntax.values import InvalidValue, Length

_BOXES = ("fill-box", "content-box", "padding-box", "stroke-box", "border-box", "margin-box", "view-box")
_SIDES = ("closest-side", "farthest-side")
_FUNCTION = re.compile(r"(circle|ellipse|inset|rect|xywh|polygon|path)\((.*)\)", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:(nonzero|evenodd)\s*,)?(.*)")
_HINT = 'write it like "url(#name)", "circle(40% at 50% 30%)", "inset(2px round 3px)" or "polygon(0 0, 9px 0, 0 9px)"'


def clip_path(text: str) -> str | ClipShape | None:
    if text.lower() == "none" or text[:4].lower() == "url(":
        return values.reference(text)
    words = values.terms(text)
    boxes = [word.lower() for word in words if word.lower() in _BOXES]
    functions = [word for word in words if word.lower() not in _BOXES] or ["inset(0)"]
    if len(boxes) > 1 or len(functions) > 1 or not (match := _FUNCTION.fullmatch(functions[0])):
        raise InvalidValue("a clip", _HINT)
    shape = ClipShape(match[1].lower(), match[2], boxes[0] if boxes else "border-box")
    shape_clip(shape, Box(0, 0, 1, 1), 1)
    return shape


def shape_clip(shape: ClipShape, box: Box, font_size: float) -> Clip:
    def measure(length: str | Length, axis: str) -> float:
        length = values.length(length) if isinstance(length, str) else length
        return length.resolve(font_size, (box.width, box.height), axis)

    kind, rule = shape.kind, _RULE.fullmatch(shape.arguments)
    words = values.terms(shape.arguments.lower())
    assert rule
    if kind == "path":
        path, _, unread = parse_path(rule[2].strip().strip("\"'"))
        if unread:
            raise InvalidValue("a clip", "a path starts with M, and each command needs all its numbers")
    elif kind == "polygon":
        words = values.terms(rule[2])
        if not words or len(words) % 2:
            raise InvalidValue("a clip", _HINT)
        points = ((measure(x, "x"), measure(y, "y")) for x, y in zip(words[::2], words[1::2], strict=True))
        path = Path.through(points, closed=True)
    elif kind in ("circle", "ellipse"):
        sizes, place = _split(words, "at")
        if len(place) > 2 or len(sizes) not in (0, 1 if kind == "circle" else 2):
            raise InvalidValue("a clip", _HINT)
        x, y = map(measure, transforms.origin(" ".join(place) or "center"), "xy")
        gaps = {"x": (abs(x), abs(box.width - x)), "y": (abs(y), abs(box.height - y))}
        radii = [
            (min if size == _SIDES[0] else max)(gaps[axis] if axis else gaps["x"] + gaps["y"])
            if size in _SIDES
            else measure(values.extent(size), axis)
            for size, axis in zip(sizes or [_SIDES[0]] * 2, [""] if kind == "circle" else "xy", strict=False)
        ]
        path = _rounded(Box(x - radii[0], y - radii[-1], 2 * radii[0], 2 * radii[-1]), [(radii[0], radii[-1])] * 4)
    else:
        sides, corners = _split(words, "round")
        if kind == "rect":
            sides = [("0", "100%", "100%", "0")[i % 4] if side == "auto" else side for i, side in enumerate(sides)]
        a, b, c, d = map(measure, _four_sides(sides), "xyxy" if kind == "xywh" else "yxyx")
        frames = {"inset": (d, a, box.width - d - b, box.height - a - c), "rect": (d, a, b - d, c - a)}
        across, down = _split(corners or ["0"], "/")
        pairs = zip(_four_sides(across), _four_sides(down or across), strict=True)
        rounding = [(measure(values.extent(x), "x"), measure(values.extent(y), "y")) for x, y in pairs]
        path = _rounded(Box(*frames.get(kind, (a, b, c, d))), rounding)
    return Clip(path.transformed(Matrix.translation(box.x, box.y)), rule[1] == "evenodd")


def _split(words: list[str], at: str) -> tuple[list[str], list[str]]:
    return (words[: words.index(at)], words[words.index(at) + 1 :]) if at in words else (words, [])


def _four_sides(words: list[str]) -> list[str]:
    """As CSS fills in sides and corners that are left out."""
    if not 1 <= len(words) <= 4:
        raise InvalidValue("a clip", _HINT)
    return [*words, words[1]] if len(words) == 3 else (words * 4)[:4]


def _rounded(box: Box, radii: list[tuple[float, float]]) -> Path:
    """Radii go clockwise from the top left, and shrink together until they fit."""
    if box.width <= 0 or box.height <= 0:
        return Path("", ())
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = radii
    crowding = max(1, max(ax + bx, cx + dx) / box.width, max(ay + dy, by + cy) / box.height)
    handle = 1 - 4 * (math.sqrt(2) - 1) / 3
    numbers: list[float] = []
    for index, ((x, y), (rx, ry)) in enumerate(zip(box.corners(), radii, strict=True)):
        across, down = (rx if index in (0, 3) else -rx) / crowding, (ry if index < 2 else -ry) / crowding
        points = [(x, y + down), (x, y + down * handle), (x + across * handle, y), (x + across, y)]
        numbers += (number for point in points[:: -1 if index % 2 else 1] for number in point)
    return Path("MCLCLCLCZ", tuple(numbers))
