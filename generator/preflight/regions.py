"""Tells which points and boxes lie inside a path."""

import math
from collections.abc import Iterable

from generator.scene import Matrix, Path
from generator.scene.geometry import Point
from generator.scene.polygon import Polygon
from generator.scene.rings import straightened

Extent = tuple[float, float, float, float]
"""Left, top, right and bottom. A bare tuple, since thousands are made and compared for each deck."""
NOWHERE: Extent = (math.inf, math.inf, -math.inf, -math.inf)

_STEPS = 6


def transform_extent(extent: Extent, matrix: Matrix) -> Extent:
    left, top, right, bottom = extent
    if left > right:
        return NOWHERE
    a, b, c, d, e, f = matrix
    if not b and not c and a > 0 and d > 0:
        return a * left + e, d * top + f, a * right + e, d * bottom + f
    xs, ys = zip(*(matrix.apply(x, y) for x, y in corners(extent)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def corners(extent: Extent) -> tuple[Point, ...]:
    left, top, right, bottom = extent
    return (left, top), (right, top), (right, bottom), (left, bottom)


def expand(extent: Extent, by: float) -> Extent:
    return extent[0] - by, extent[1] - by, extent[2] + by, extent[3] + by


def union(extents: Iterable[Extent]) -> Extent:
    lefts, tops, rights, bottoms = zip(NOWHERE, *extents, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def intersection(one: Extent, other: Extent) -> Extent | None:
    left, top, right, bottom = (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )
    return (left, top, right, bottom) if left < right and top < bottom else None


def is_inside(inner: Extent, outer: Extent) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def control_extent(path: Path) -> Extent:
    """Around the control points: a little generous, and far quicker than the tight box."""
    xs, ys = path.numbers[::2], path.numbers[1::2]
    return (min(xs), min(ys), max(xs), max(ys)) if xs else NOWHERE


def sample_points(extent: Extent, count: int) -> list[Point]:
    """The centres of `count` by `count` cells."""
    left, top, right, bottom = extent
    shares = [(index + 0.5) / count for index in range(count)]
    return [(left + (right - left) * across, top + (bottom - top) * down) for down in shares for across in shares]


class Region(Polygon):
    """A path with its curves cut into straight edges."""

    def __init__(self, path: Path) -> None:
        super().__init__(straightened(path, _STEPS))
        self._hull = control_extent(path)
        self._core: Extent | None = None

    def crosses(self, extent: Extent) -> bool:
        if self._core and is_inside(extent, self._core):
            return False
        left, top, right, bottom = extent
        x, y, across, down = (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
        for x1, y1, x2, y2 in self.edges:
            if (y1 > top or y2 > top) and (y1 < bottom or y2 < bottom) and (x1 > left or x2 > left):
                dx, dy = x2 - x1, y2 - y1
                reach = abs(dx) * down + abs(dy) * across
                if (x1 < right or x2 < right) and abs(dx * (y - y1) - dy * (x - x1)) < reach:
                    return True
        return False

    def covers(self, extent: Extent, even_odd: bool = False) -> bool | None:
        """True for all of the extent, False for none of it, and None for a part."""
        if self._core and is_inside(extent, self._core):
            return True
        if self.crosses(extent):
            return None
        inside = self.holds((extent[0] + extent[2]) / 2, (extent[1] + extent[3]) / 2, even_odd)
        if inside and not self._core:
            self._core = self._find_core()
        return inside

    def _find_core(self) -> Extent:
        """A large box that is wholly inside by either rule, which answers most later questions at once."""
        left, top, right, bottom = self._hull
        if self.holds((left + right) / 2, (top + bottom) / 2, even_odd=True):
            for share in (0.001, 0.02, 0.06, 0.15):
                if not self.crosses(core := expand(self._hull, -share * min(right - left, bottom - top))):
                    return core
        return NOWHERE
