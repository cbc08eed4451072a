"""Polygons and path data for blocks, in millimetres."""

import math
from collections.abc import Iterator, Sequence

from generator.scene.geometry import Point

SLACK = 1e-6
"""Lengths that differ by less are equal."""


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
