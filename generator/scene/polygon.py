"""Tells whether a point lies inside a path of straight edges, or on its line."""

import math
from collections.abc import Sequence
from itertools import pairwise

from generator.scene.geometry import Point


class Polygon:
    """`rings` are the corners of each part. For filling, a part that is open counts as closed."""

    def __init__(self, rings: Sequence[Sequence[Point]]) -> None:
        self._drawn = [(*start, *end) for ring in rings for start, end in pairwise(ring)]
        closing = [(*ring[-1], *ring[0]) for ring in rings]
        self.edges = [edge for edge in self._drawn + closing if edge[:2] != edge[2:]]

    def holds(self, x: float, y: float, even_odd: bool = False) -> bool:
        winding = 0
        for x1, y1, x2, y2 in self.edges:
            if (y1 <= y) != (y2 <= y) and x1 + (y - y1) * (x2 - x1) / (y2 - y1) > x:
                winding += 1 if y2 > y1 else -1
        return bool(winding % 2 if even_odd else winding)

    def near(self, x: float, y: float, reach: float) -> bool:
        """Whether a pen that reaches so far from the line paints the point."""
        for x1, y1, x2, y2 in self._drawn:
            dx, dy = x2 - x1, y2 - y1
            along = min(max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1), 0), 1)
            if math.hypot(x1 + along * dx - x, y1 + along * dy - y) <= reach:
                return True
        return False
