"""Finds art whose corners are rounded off, whether by its outline, a clip, clear pixels or white ones."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.ink.patches import FlattenedPath
from generator.ink.tints import mean_colour
from generator.scene import Group, Image, Matrix, Node, Path, Shape
from generator.units import Size

_LARGEST_RADIUS = 8
"""Millimetres. Cards are cut with about 3. Much more is part of the design."""
SAMPLE_DEPTH = 0.3
"""Millimetres from the trim at which the edge's colour is taken, clear of any soft rim."""
_MARGIN = 0.8
"""Added to a radius, since pictures are sampled coarsely."""
_BLANK, _STEP = 0.1, 0.05
_DIAGONAL = 1 - math.sqrt(0.5)
"""How far in a rounded corner's middle lies, in radii."""


class RoundedCorner(NamedTuple):
    matrix: Matrix
    """Leads from the top left corner to this one."""
    radius: float
    """Large enough to take in all that is blank."""


def rounded_corners(scene: Node, size: Size) -> Iterator[RoundedCorner]:
    sampler = _Sampler(scene)
    for across in (Matrix(), Matrix(a=-1, e=size.width)):
        for down in (Matrix(), Matrix(d=-1, f=size.height)):
            if radius := _radius(sampler, across @ down, min(_LARGEST_RADIUS, min(size) / 2 - _MARGIN)):
                yield RoundedCorner(across @ down, radius)


def _radius(sampler: "_Sampler", matrix: Matrix, largest: float) -> float | None:
    def ink(x: float, y: float) -> float:
        return sampler.ink(*matrix.apply(x, y))

    edge = min(ink(largest + _MARGIN, SAMPLE_DEPTH), ink(SAMPLE_DEPTH, largest + _MARGIN))
    low, high = 0.1, largest * _DIAGONAL
    # A small radius blurs into a picture's corner pixel, so that need only be paler than the edge.
    if edge <= _BLANK or ink(low, low) > 0.7 * edge:
        return None
    # Step outwards rather than bisect: a white panel may begin just inside a thin border.
    depths = (low + step * _STEP for step in range(int((high - low) / _STEP)))
    if (depth := next((depth for depth in depths if ink(depth, depth) > 0.7 * edge), None)) is None:
        return None
    radius = depth / _DIAGONAL + _MARGIN
    return radius if min(ink(radius, SAMPLE_DEPTH), ink(SAMPLE_DEPTH, radius)) > _BLANK else None


class _Sampler:
    def __init__(self, scene: Node) -> None:
        self._scene = scene
        self._paths: dict[int, FlattenedPath] = {}

    def ink(self, x: float, y: float) -> float:
        """How far from white the scene is at a point, from 0 to 1."""
        return self._over(0, self._scene, x, y)

    def _over(self, under: float, node: Node, x: float, y: float) -> float:
        if isinstance(node, Group):
            if not node.transform.scale:
                return under
            x, y = node.transform.inverse().apply(x, y)
            if node.clip and not self._flattened(node.clip.path).holds(x, y, node.clip.even_odd):
                return under
            ink, opacity = under, node.opacity
            for child in node.shown:
                ink = self._over(ink, child, x, y)
            if node.mask:
                # White is no ink on white paper, but takes ink away from black.
                content = node.mask.content
                on_black, on_white = self._over(1, content, x, y), self._over(0, content, x, y)
                opacity *= 1 - on_black if node.mask.luminance else 1 - on_black + on_white
            return under + (ink - under) * opacity
        if isinstance(node, Image):
            ink, opacity = _pixel(node, x, y)
            return under + (ink - under) * opacity
        if isinstance(node, Shape):
            path, stroke = self._flattened(node.path), node.stroke
            filled = node.fill if node.fill and path.holds(x, y, node.even_odd) else None
            for paint in (filled, stroke.paint if stroke and path.near(x, y, stroke.width / 2) else None):
                if paint:
                    colour = mean_colour(paint)
                    under += (1 - min(colour[:3]) - under) * colour.alpha
        return under

    def _flattened(self, path: Path) -> FlattenedPath:
        if id(path) not in self._paths:
            self._paths[id(path)] = FlattenedPath(path)
        return self._paths[id(path)]


def _pixel(image: Image, x: float, y: float) -> tuple[float, float]:
    """Its ink and its opacity."""
    from generator.images.resizing import thumbnail

    box = image.box
    if not (box.x <= x < box.right and box.y <= y < box.bottom):
        return 0, 0
    pixels = thumbnail(image.picture)
    at = int((x - box.x) / box.width * pixels.width), int((y - box.y) / box.height * pixels.height)
    *colour, alpha = pixels.getpixel((min(at[0], pixels.width - 1), min(at[1], pixels.height - 1)))  # type: ignore[misc]
    return 1 - min(colour) / 255, alpha / 255
