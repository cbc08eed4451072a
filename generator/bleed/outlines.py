"""Gives a bleed to a round or hexagonal piece whose art stops at its outline."""

import math
from itertools import pairwise

from generator.bleed.sampling import BLANK, SAMPLE_DEPTH, ColourSampler
from generator.scene import Box, Clip, Group, Matrix, Node, Path
from generator.scene.geometry import Point
from generator.scene.rings import straightened
from generator.units import Size

_BAND = 0.4
"""Millimetres: how much of the art's edge is repeated outwards."""
_MOST_BANDS = 16
_INSET = 0.1


def bands_around(rim: Node, outline: Path, size: Size, bleed: float) -> list[Node]:
    """Ever larger copies of the art, of which only the edges show. Empty if the art has a bleed, or no edge."""
    (ring, *_), centre = straightened(outline, 3), Box(0, 0, *size).centre

    def grown(distance: float) -> Matrix:
        across, down = (1 + 2 * distance / side for side in size)
        return Matrix(across, 0, 0, down, centre[0] * (1 - across), centre[1] * (1 - down))

    # A rectangle's corners are further from the middle than any part of a circle or a hexagon.
    if any(_reach(point, size) > 1.25 for point in ring):
        return []
    sampler, inside, outside = ColourSampler(rim), grown(-SAMPLE_DEPTH), grown(1)
    points = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(ring)]
    points = ring if "C" in outline.verbs else points
    stops = [sampler.ink(*inside.apply(*point)) > BLANK >= sampler.ink(*outside.apply(*point)) for point in points]
    if sum(stops) < 0.75 * len(stops):
        return []
    count = min(math.ceil(bleed / _BAND), _MOST_BANDS)
    # Further than the bleed, since a hexagon's sides are nearer to its middle than its corners are.
    step = (bleed + _INSET) * 1.2 / count
    bands: list[Node] = []
    for index in range(count, 0, -1):
        edges = (
            outline.transformed(grown(distance - _INSET)) for distance in (index * step, (index - 1) * step - _INSET)
        )
        bands.append(Group((Group((rim,), grown(index * step)),), clip=Clip(Path.joined(edges), even_odd=True)))
    return bands


def _reach(point: Point, size: Size) -> float:
    return math.hypot(2 * point[0] / size.width - 1, 2 * point[1] / size.height - 1)
