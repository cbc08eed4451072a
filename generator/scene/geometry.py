"""Matrices, boxes and paths."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.units import Size

Point = tuple[float, float]

_ARC = 4 * (math.sqrt(2) - 1) / 3
"""How far along its tangent a cubic's handle reaches to draw a quarter circle."""
_ARITY = {"M": 2, "L": 2, "C": 6, "Z": 0}


class Matrix(NamedTuple):
    """An affine map in the order of SVG and PDF. `outer @ inner` applies `inner` first."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @staticmethod
    def translation(x: float, y: float) -> "Matrix":
        return Matrix(1, 0, 0, 1, x, y)

    @staticmethod
    def scaling(x: float, y: float | None = None) -> "Matrix":
        return Matrix(x, 0, 0, x if y is None else y)

    @staticmethod
    def rotation(degrees: float, x: float = 0, y: float = 0) -> "Matrix":
        """Clockwise as seen, about (x, y). Right angles come out exact."""
        cos, sin = (round(ratio(math.radians(degrees)), 12) for ratio in (math.cos, math.sin))
        return Matrix(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)

    def __matmul__(self, inner: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        g, h, i, j, k, m = inner
        return Matrix(a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    @property
    def scale(self) -> float:
        """How much lengths grow, on average over directions. Zero means that the map has no inverse."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        det = a * d - b * c
        return Matrix(d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)


IDENTITY = Matrix()


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        """The smallest box that holds at least one point."""
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    @staticmethod
    def holding(*boxes: "Box") -> "Box":
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)

    @staticmethod
    def centred(x: float, y: float, width: float, height: float | None = None) -> "Box":
        """With its centre at (x, y). Without a height, it is square."""
        height = width if height is None else height
        return Box(x - width / 2, y - height / 2, width, height)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def corners(self) -> tuple[Point, Point, Point, Point]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def points(self, *shares: Point) -> list[Point]:
        """Points given as shares of its width and height."""
        return [(self.x + x * self.width, self.y + y * self.height) for x, y in shares]

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def transformed(self, matrix: Matrix) -> "Box":
        return Box.around(matrix.apply(x, y) for x, y in self.corners())

    def union(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def intersection(self, other: "Box") -> "Box | None":
        """What both cover, or None when they only touch or lie apart."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width > 1e-6 and height > 1e-6 else None

    def has_point(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def contains(self, other: "Box") -> bool:
        room = self.grown(1e-6)
        return room.x <= other.x and room.y <= other.y and other.right <= room.right and other.bottom <= room.bottom


class Path(NamedTuple):
    """Absolute segments: a verb each (Move, Line, Cubic, Z to close), and all their coordinates in a row."""

    verbs: str
    numbers: tuple[float, ...]

    @staticmethod
    def through(points: Iterable[Point], *, closed: bool = False) -> "Path":
        numbers = tuple(number for point in points for number in point)
        return Path("M" + "L" * (len(numbers) // 2 - 1) + "Z" * closed, numbers)

    @staticmethod
    def rectangle(box: Box, radius: float = 0, radius_y: float | None = None) -> "Path":
        """Clockwise from the top left. Radii of half the box make an ellipse."""
        rx, ry = min(radius, box.width / 2), min(radius if radius_y is None else radius_y, box.height / 2)
        if rx <= 0 or ry <= 0:
            return Path.through(box.corners(), closed=True)
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        hx, hy = rx * (1 - _ARC), ry * (1 - _ARC)
        numbers = (
            *(left + rx, top),
            *(right - rx, top, right - hx, top, right, top + hy, right, top + ry),
            *(right, bottom - ry, right, bottom - hy, right - hx, bottom, right - rx, bottom),
            *(left + rx, bottom, left + hx, bottom, left, bottom - hy, left, bottom - ry),
            *(left, top + ry, left, top + hy, left + hx, top, left + rx, top),
        )
        return Path("MLCLCLCLCZ", numbers)

    @staticmethod
    def joined(paths: Iterable["Path"]) -> "Path":
        parts = list(paths)
        return Path("".join(part.verbs for part in parts), tuple(n for part in parts for n in part.numbers))

    def segments(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        start = 0
        for verb in self.verbs:
            end = start + _ARITY[verb]
            yield verb, self.numbers[start:end]
            start = end

    def transformed(self, matrix: Matrix) -> "Path":
        points = map(matrix.apply, self.numbers[::2], self.numbers[1::2])
        return Path(self.verbs, tuple(number for point in points for number in point))

    def bounds(self) -> Box | None:
        """The tight box of the outline, or None for an empty path."""
        xs: list[float] = []
        ys: list[float] = []
        x = y = 0.0
        for verb, numbers in self.segments():
            if verb == "C":
                xs += _turning_points(x, *numbers[::2])
                ys += _turning_points(y, *numbers[1::2])
            if numbers:
                x, y = numbers[-2:]
                xs.append(x)
                ys.append(y)
        return Box.around([(min(xs), min(ys)), (max(xs), max(ys))]) if xs else None


def _turning_points(p0: float, p1: float, p2: float, p3: float) -> list[float]:
    """Where one coordinate of a cubic turns back, between its ends."""
    a, b, c = p3 - 3 * p2 + 3 * p1 - p0, 2 * (p2 - 2 * p1 + p0), p1 - p0
    if abs(a) < 1e-12:
        roots = [-c / b] if abs(b) > 1e-12 else []
    elif (square := b * b - 4 * a * c) >= 0:
        roots = [(-b + sign * math.sqrt(square)) / (2 * a) for sign in (-1, 1)]
    else:
        roots = []
    return [p0 + t * (3 * c + t * (1.5 * b + t * a)) for t in roots if 0 < t < 1]
