"""Finds art whose corners are rounded off, whether by its outline, a clip, clear pixels or white ones."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.bleed.sampling import BLANK, SAMPLE_DEPTH, ColourSampler
from generator.scene import Colour, Matrix, Node
from generator.units import Size

_LARGEST_RADIUS = 10
"""Millimetres. Cards are cut with about 3. Much more is part of the design."""
_MARGIN = 0.8
"""Added to a radius, since pictures are sampled coarsely."""
_STEP = 0.05
_DIAGONAL = 1 - math.sqrt(0.5)
"""How far in a rounded corner's middle lies, in radii."""


class RoundedCorner(NamedTuple):
    matrix: Matrix
    """Leads from the top left corner to this one."""
    radius: float
    """Large enough to take in all that is blank."""
    colours: tuple[Colour, ...]
    """Of the level edge beside it, and of the upright one."""


def rounded_corners(scene: Node, size: Size) -> Iterator[RoundedCorner]:
    sampler = ColourSampler(scene)
    for across in (Matrix(), Matrix(a=-1, e=size.width)):
        for down in (Matrix(), Matrix(d=-1, f=size.height)):
            if radius := _radius(sampler, across @ down, min(_LARGEST_RADIUS, min(size) / 2 - _MARGIN)):
                points = ((across @ down).apply(*point) for point in ((radius, SAMPLE_DEPTH), (SAMPLE_DEPTH, radius)))
                yield RoundedCorner(across @ down, radius, tuple(sampler.colour(*point) for point in points))


def _radius(sampler: ColourSampler, matrix: Matrix, largest: float) -> float | None:
    def ink(x: float, y: float) -> float:
        return sampler.ink(*matrix.apply(x, y))

    edge = min(ink(largest + _MARGIN, SAMPLE_DEPTH), ink(SAMPLE_DEPTH, largest + _MARGIN))
    low, high = 0.1, largest * _DIAGONAL
    # A small radius blurs into a picture's corner pixel, so that need only be paler than the edge.
    if edge <= BLANK or ink(low, low) > 0.7 * edge:
        return None
    # Step outwards rather than bisect: a white panel may begin just inside a thin border.
    depths = (low + step * _STEP for step in range(int((high - low) / _STEP)))
    if (depth := next((depth for depth in depths if ink(depth, depth) > 0.7 * edge), None)) is None:
        return None
    radius = depth / _DIAGONAL + _MARGIN
    return radius if min(ink(radius, SAMPLE_DEPTH), ink(SAMPLE_DEPTH, radius)) > BLANK else None
