"""Rectangles, polygons and path data for blocks, in millimetres."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

SLACK = 1e-6
"""Lengths that differ by less are equal."""

Point = tuple[float, float]


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float | None = None) -> "Area":
        height = width if height is None else height
        return cls(x - width / 2, y - height / 2, width, height)

    @classmethod
    def holding(cls, *areas: "Area") -> "Area":
        x, y = min(area.x for area in areas), min(area.y for area in areas)
        return cls(x, y, max(area.right for area in areas) - x, max(area.bottom for area in areas) - y)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def points(self, *shares: Point) -> list[Point]:
        """Points given as shares of its width and height."""
        return [(self.x + x * self.width, self.y + y * self.height) for x, y in shares]


def polyline(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points)


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrowhead(source: Point, tip: Point, length: float) -> str:
    """A triangle with its point at `tip`, pointing away from `source`."""
    x, y = between(tip, source, length / math.dist(source, tip))
    dx, dy = (tip[0] - x) * 0.6, (tip[1] - y) * 0.6
    return polyline([tip, (x - dy, y + dx), (x + dy, y - dx)]) + "Z"


def hatching(corners: Sequence[Point], degrees: float, pitch: float) -> Iterator[list[Point]]:
    """Parallel lines across a convex polygon. They continue from one polygon into its neighbours."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    levels = [(y * cos - x * sin) / pitch for x, y in corners]
    for level in range(math.ceil(min(levels)), math.floor(max(levels)) + 1):
        ends = [
            between(
                corners[index - 1], corners[index], (level - levels[index - 1]) / (levels[index] - levels[index - 1])
            )
            for index in range(len(corners))
            if (levels[index - 1] < level) != (levels[index] < level)
        ]
        if len(ends) == 2:
            yield ends
