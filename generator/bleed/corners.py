"""Finds art whose corners are rounded off, whether by its outline, a clip, clear pixels or white ones."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.ink.patches import FlattenedPath
from generator.ink.tints import mean_colour, over
from generator.scene import BLACK, WHITE, Colour, Group, Image, Matrix, Node, Path, Shape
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
    colours: tuple[Colour, ...]
    """Of the level edge beside it, and of the upright one."""


def rounded_corners(scene: Node, size: Size) -> Iterator[RoundedCorner]:
    sampler = _Sampler(scene)
    for across in (Matrix(), Matrix(a=-1, e=size.width)):
        for down in (Matrix(), Matrix(d=-1, f=size.height)):
            if radius := _radius(sampler, across @ down, min(_LARGEST_RADIUS, min(size) / 2 - _MARGIN)):
                points = ((across @ down).apply(*point) for point in ((radius, SAMPLE_DEPTH), (SAMPLE_DEPTH, radius)))
                yield RoundedCorner(across @ down, radius, tuple(sampler.colour(*point) for point in points))


def _radius(sampler: "_Sampler", matrix: Matrix, largest: float) -> float | None:
    def ink(x: float, y: float) -> float:
        return 1 - min(sampler.colour(*matrix.apply(x, y))[:3])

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

    def colour(self, x: float, y: float) -> Colour:
        """On white paper. A gradient counts as its mean colour."""
        return self._over(WHITE, self._scene, x, y)

    def _over(self, under: Colour, node: Node, x: float, y: float) -> Colour:
        if isinstance(node, Group):
            return self._group(under, node, *node.transform.inverse().apply(x, y)) if node.transform.scale else under
        if isinstance(node, Image):
            return over(_pixel(node, x, y), under)
        if isinstance(node, Shape):
            path, stroke = self._flattened(node.path), node.stroke
            if node.fill and path.holds(x, y, node.even_odd):
                under = over(mean_colour(node.fill), under)
            if stroke and path.near(x, y, stroke.width / 2):
                under = over(mean_colour(stroke.paint), under)
        return under

    def _group(self, under: Colour, group: Group, x: float, y: float) -> Colour:
        if group.clip and not self._flattened(group.clip.path).holds(x, y, group.clip.even_odd):
            return under
        colour, opacity = under, group.opacity
        for child in group.shown:
            colour = self._over(colour, child, x, y)
        if group.mask:
            on_black, on_white = (self._over(ground, group.mask.content, x, y).green for ground in (BLACK, WHITE))
            opacity *= on_black if group.mask.luminance else 1 - on_white + on_black
        return over(colour, under, opacity)

    def _flattened(self, path: Path) -> FlattenedPath:
        if id(path) not in self._paths:
            self._paths[id(path)] = FlattenedPath(path)
        return self._paths[id(path)]


def _pixel(image: Image, x: float, y: float) -> Colour:
    from generator.images.resizing import thumbnail

    box = image.box
    if not (box.x <= x < box.right and box.y <= y < box.bottom):
        return Colour(0, 0, 0, 0)
    pixels = thumbnail(image.picture)
    column, row = int((x - box.x) / box.width * pixels.width), int((y - box.y) / box.height * pixels.height)
    column, row = min(column, pixels.width - 1), min(row, pixels.height - 1)
    return Colour(*(byte / 255 for byte in pixels.crop((column, row, column + 1, row + 1)).tobytes()))
