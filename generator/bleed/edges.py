"""Stretches the outermost sliver of a face into its bleed."""

import math
from collections.abc import Iterator
from itertools import product

from generator.bleed.corners import RoundedCorner, rounded_corners
from generator.bleed.outlines import bands_around
from generator.bleed.sampling import SAMPLE_DEPTH
from generator.scene.bounds import bounds
from generator.scene.geometry import IDENTITY, Box, Matrix, Path
from generator.scene.nodes import Clip, GlyphRun, Group, Image, Node, Shape
from generator.units import Size

_INSET = 0.1
_SLIVER = 0.1
_UNDERLAP = 0.05
"""The extension starts just inside the trim, so that no hairline of paper shows between the two."""
_PICTURE_RIM = 0.2
"""An exported picture often has a clear or soft rim of a pixel or two, so its sliver is taken this much further in."""


class BleedExtender:
    """Remembers the bounds of nodes, since most of a face is shared with other faces."""

    def __init__(self, bleed: float) -> None:
        self._bleed = bleed
        self._bounds: dict[int, tuple[Node, Box | None]] = {}

    def extended(self, scene: Group, size: Size, outline: Path | None = None) -> Group:
        """A side is left alone if a background runs past all of it. An ornament that pokes out does not count."""
        trim, bleed = Box(0, 0, *size), self._bleed
        rim = self._rim(scene, IDENTITY, trim.grown(-_INSET - _SLIVER))
        if not rim:
            return scene
        if outline and (bands := bands_around(rim, outline, size, bleed)):
            return Group((scene, *bands))
        backgrounds = [box.grown(1e-3) for box in _backgrounds(rim, IDENTITY)]

        def bare(*strip: float) -> bool:
            return not any(box.contains(Box(*strip)) for box in backgrounds)

        skipped = _PICTURE_RIM if _has_picture(rim) else 0
        across = _spans(size.width, bleed, skipped, *(bare(x, 0, bleed, size.height) for x in (-bleed, size.width)))
        down = _spans(size.height, bleed, skipped, *(bare(0, y, size.width, bleed) for y in (-bleed, size.height)))
        strips: list[Node] = []
        for (x, width, a, e), (y, height, d, f) in list(product(across, down))[1:]:
            window = Clip(Path.rectangle(Box(x, y, width, height)))
            strips.append(Group((Group((rim,), Matrix(a, 0, 0, d, e, f)),), clip=window))
        if not strips:
            return scene
        patches = [patch for corner in rounded_corners(rim, size) for patch in _patches(rim, corner, bleed)]
        return Group((*strips, scene, *patches))

    def _rim(self, node: Node, matrix: Matrix, inside: Box) -> Node | None:
        """What paints near the edge. Text is left out: stretched it means nothing, and it would be copied twice."""
        if isinstance(node, GlyphRun):
            return None
        if isinstance(node, Group) and not node.clip:
            return self._rim_of_children(node, matrix, inside)
        if id(node) not in self._bounds:
            self._bounds[id(node)] = node, bounds(node)
        box = self._bounds[id(node)][1]
        if not box or inside.contains(box.transformed(matrix)):
            return None
        if isinstance(node, Group):
            return self._rim_of_children(node, matrix, inside)
        return node

    def _rim_of_children(self, group: Group, matrix: Matrix, inside: Box) -> Group | None:
        matrix = matrix @ group.transform
        kept = tuple(rim for child in group.shown if (rim := self._rim(child, matrix, inside)))
        return group._replace(children=kept, filter=None) if kept else None


def _patches(rim: Node, corner: RoundedCorner, bleed: float) -> Iterator[Node]:
    """What lies outside a rounded corner is painted over, each half in the colour of the edge that it continues."""
    radius = corner.radius
    # Each half reaches a little past the diagonal, so that no hairline shows between them.
    angles = (math.radians(step * 5) for step in range(11))
    arc = [(radius * (1 - math.sin(angle)), radius * (1 - math.cos(angle))) for angle in angles]
    half = Path.through([(-bleed, -bleed), (radius, -bleed), *arc, (-bleed, _SLIVER - bleed)], closed=True)
    scale = 2 * (radius + bleed) / _SLIVER
    middle = (radius - bleed) / 2
    stretch = Matrix(scale, 0, 0, scale, middle - radius * scale, middle - SAMPLE_DEPTH * scale)
    for side, colour in zip((corner.matrix, corner.matrix @ Matrix(0, 1, 1, 0)), corner.colours, strict=True):
        # Stretching follows a gradient exactly, but a picture enlarged so far is slow to print.
        if _has_picture(rim):
            yield Shape(half.transformed(side), colour)
        else:
            yield Group((Group((rim,), side @ stretch @ side.inverse()),), clip=Clip(half.transformed(side)))


def _has_picture(node: Node) -> bool:
    return any(map(_has_picture, node.children)) if isinstance(node, Group) else isinstance(node, Image)


def _backgrounds(node: Node, matrix: Matrix) -> Iterator[Box]:
    """The upright rectangles that are painted all over."""
    if isinstance(node, Group):
        matrix = matrix @ node.transform
        window = _upright(node.clip.path, matrix) if node.clip else None
        if not node.mask and (window or not node.clip):
            inner = (box for child in node.shown for box in _backgrounds(child, matrix))
            yield from filter(None, map(window.intersection, inner)) if window else inner
    elif isinstance(node, Image):
        yield from filter(None, [_upright(Path.rectangle(node.box), matrix)])
    elif isinstance(node, Shape) and node.fill:
        yield from filter(None, [_upright(node.path, matrix)])


def _upright(path: Path, matrix: Matrix) -> Box | None:
    if path.verbs.rstrip("Z") not in ("MLLL", "MLLLL"):
        return None
    numbers = [round(number, 4) for number in path.transformed(matrix).numbers]
    xs, ys = numbers[::2], numbers[1::2]
    corners = set(zip(xs, ys, strict=True))
    return Box.around(corners) if (len(set(xs)), len(set(ys)), len(corners)) == (2, 2, 4) else None


def _spans(
    length: float, bleed: float, skipped: float, before: bool, after: bool
) -> list[tuple[float, float, float, float]]:
    """Along one axis: each span's start and length, and the scale and shift that fill it. The face's own is first."""
    inset, underlap = _INSET + skipped, _UNDERLAP + skipped
    depth = bleed + underlap
    scale = depth / _SLIVER
    start, end = 0.0 if before else -bleed, length if after else length + bleed
    spans = [(start, end - start, 1.0, 0.0)]
    if before:
        spans.append((-bleed, depth, scale, -bleed - inset * scale))
    if after:
        spans.append((length - underlap, depth, scale, length + bleed - (length - inset) * scale))
    return spans
