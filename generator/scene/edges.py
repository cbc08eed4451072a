"""A face that stops at its trim in; the same face, with its outermost sliver stretched into a bleed, out."""

from itertools import product

from generator.scene.bounds import bounds
from generator.scene.geometry import IDENTITY, Box, Matrix, Path
from generator.scene.nodes import Clip, GlyphRun, Group, Node
from generator.units import Size

_INSET = 0.1
_SLIVER = 0.1
_UNDERLAP = 0.05
"""The extension starts just inside the trim, so that no hairline of paper shows between the two."""


class Extender:
    """Remembers the bounds of nodes, since most of a face is shared with other faces."""

    def __init__(self, bleed: float) -> None:
        self._bleed = bleed
        self._bounds: dict[int, tuple[Node, Box | None]] = {}

    def extended(self, scene: Group, size: Size) -> Group:
        """Sides that the face already paints past are left alone."""
        trim, bleed = Box(0, 0, *size), self._bleed
        rim = self._rim(scene, IDENTITY, trim.grown(-_INSET - _SLIVER))
        reach = rim and bounds(rim)
        if not rim or not reach:
            return scene
        short = bleed - 1e-3
        across = _spans(size.width, bleed, -reach.x < short, reach.right - size.width < short)
        down = _spans(size.height, bleed, -reach.y < short, reach.bottom - size.height < short)
        strips: list[Node] = []
        for (x, width, a, e), (y, height, d, f) in list(product(across, down))[1:]:
            window = Clip(Path.rectangle(Box(x, y, width, height)))
            strips.append(Group((Group((rim,), Matrix(a, 0, 0, d, e, f)),), clip=window))
        return Group((*strips, scene)) if strips else scene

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


def _spans(length: float, bleed: float, before: bool, after: bool) -> list[tuple[float, float, float, float]]:
    """Along one axis: each span's start and length, and the scale and shift that fill it. The face's own is first."""
    depth = bleed + _UNDERLAP
    scale = depth / _SLIVER
    start, end = 0.0 if before else -bleed, length if after else length + bleed
    spans = [(start, end - start, 1.0, 0.0)]
    if before:
        spans.append((-bleed, depth, scale, -bleed - _INSET * scale))
    if after:
        spans.append((length - _UNDERLAP, depth, scale, length + bleed - (length - _INSET) * scale))
    return spans
