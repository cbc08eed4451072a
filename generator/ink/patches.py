"""Measures how much paths cover, and what colour lies under a point before and after ink is saved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from generator.ink.tints import ink_of
from generator.scene import WHITE, Box, Colour, Matrix, Path
from generator.scene.geometry import Point
from generator.scene.polygon import Polygon
from generator.scene.rings import straightened

_HATCHING_LINES = 16


class FlattenedPath(Polygon):
    """A path with its curves cut into straight edges."""

    def __init__(self, path: Path) -> None:
        rings = straightened(path, 4) or [[(0, 0)]]
        self.box = Box.around(point for ring in rings for point in ring)
        super().__init__(rings)
        self.area, largest = max((_area(ring), ring) for ring in rings)
        """Of its largest part, holes and all: a scatter of stars is small, however many there are."""
        self.edge_point = largest[len(largest) // 2]
        box = Box.around(largest)
        within = [ring for ring in rings if ring is not largest and box.contains(Box.around(ring))]
        holes = sum(map(_area, within))
        if holes >= self.area:  # some are islands within holes, as in line art, and those wind as the outside does
            holes = self.area - abs(sum(map(_signed_area, [largest, *within])))
        self.solid = self.area - holes if 0 <= holes < self.area else self.area
        length = sum(math.dist(*edge) for edge in pairwise([*largest, largest[0]]))
        self.breadth = 2 * self.solid / (length * (2 if holes > self.area / 2 else 1) or 1)
        """The width of a strip, or the radius of a disc."""
        self.centre = box.centre
        self.parts = len(rings)
        self.is_boxlike = self.area > 0.85 * box.width * box.height
        self.pitch = _pitch([ring[0] for ring in rings]) if len(rings) >= _HATCHING_LINES else math.inf
        """How far apart its lines lie, if there are enough of them to be hatching."""


def _pitch(starts: list[Point]) -> float:
    """Hatching is often drawn in mirrored pairs, so the line after next counts as a neighbour too."""
    return min(median(map(math.dist, starts, starts[skip:])) for skip in (1, 2))


def _area(ring: list[Point]) -> float:
    return abs(_signed_area(ring))


def _signed_area(ring: list[Point]) -> float:
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise([*ring, ring[0]])) / 2


class Background(NamedTuple):
    """The colour of a place in full colour, and in low ink."""

    was: Colour = WHITE
    now: Colour = WHITE
    is_broad_stroke: bool = False

    @property
    def inverted(self) -> bool:
        """Whether it is a light mark that was made dark, so that what is drawn on it must turn light."""
        return ink_of(self.now) > ink_of(self.was) + 0.3


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """Something painted within `box`, in millimetres on the piece: a fill, or with a `reach` a broad stroke."""

    box: Box
    polygon: FlattenedPath
    matrix: Matrix
    ground: Background
    even_odd: bool = False
    reach: float = 0


def background_at(patches: Sequence[Patch], point: Point) -> Background:
    x, y = point
    for patch in reversed(patches):
        left, top, width, height = patch.box
        if left <= x <= left + width and top <= y <= top + height:
            own, polygon = patch.matrix.inverse().apply(x, y), patch.polygon
            if polygon.near(*own, patch.reach) if patch.reach else polygon.holds(*own, patch.even_odd):
                return patch.ground
    return Background()


def inner_edges(path: Path, matrix: Matrix, trim: Box) -> Path:
    """The path without the straight sides that lie along or beyond the trim, where a line would spoil the cut."""
    room = trim.grown(-0.3)

    def sides(point: Point) -> set[int]:
        x, y = matrix.apply(*point)
        return {side for side, out in enumerate((x < room.x, y < room.y, x > room.right, y > room.bottom)) if out}

    parts: list[Path] = []
    start = here = (0.0, 0.0)
    drawing = False
    for verb, numbers in path.segments():
        end = (numbers[-2], numbers[-1]) if numbers else start
        if verb == "M":
            start, drawing = end, False
        elif verb != "C" and sides(here) & sides(end):
            drawing = False
        else:
            parts += [] if drawing else [Path("M", here)]
            parts.append(Path("C", numbers) if verb == "C" else Path("L", end))
            drawing = True
        here = end
    return Path.joined(parts)
