"""A scene in, a short digest of what it shows out. Equal drawings give equal digests, on any machine."""

import hashlib

from generator.scene.nodes import Colour, GlyphRun, Group, Image, Node, Paint, Pattern, Shape, Stroke
from generator.units import Size

METHOD = 1
"""Raise this whenever the same drawing would get another digest, so that old manifests are not misread."""


class Fingerprints:
    """Remembers each node that it has seen, since most of a face is shared with other faces."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Node, str]] = {}

    def of(self, scene: Group, size: Size) -> str:
        return _digest(_rounded(size) + self._node(scene))

    def _node(self, node: Node) -> str:
        if isinstance(node, GlyphRun):
            # The text rather than its glyph numbers, which change with every release of a font.
            place = _rounded((node.size, node.x, node.y, node.width))
            return f"T{node.font.name}{place}{self._paint(node.fill)}{self._stroke(node.stroke)}{node.text!r}"
        if id(node) not in self._known:
            self._known[id(node)] = node, _digest(self._describe(node))
        return self._known[id(node)][1]

    def _describe(self, node: Group | Shape | Image) -> str:
        if isinstance(node, Image):
            return f"I{node.picture.digest}{_rounded(node.box)}{node.smooth}"
        if isinstance(node, Shape):
            outline = node.path.verbs + _rounded(node.path.numbers)
            return f"S{outline}{self._paint(node.fill)}{self._stroke(node.stroke)}{node.even_odd}"
        clip = node.clip and (node.clip.path.verbs, _rounded(node.clip.path.numbers), node.clip.even_odd)
        mask = node.mask and (self._node(node.mask.content), node.mask.luminance)
        effects = f"{_rounded((*node.transform, node.opacity))}{clip}{mask}{node.blend}{node.isolated}"
        return f"G{effects}{','.join(map(self._node, node.children))}"

    def _paint(self, paint: Paint | None) -> str:
        if paint is None or isinstance(paint, Colour):
            return _rounded(paint or ())
        if isinstance(paint, Pattern):
            return _rounded((*paint.tile, *paint.transform, paint.opacity)) + self._node(paint.content)
        geometry = tuple(part for part in paint if isinstance(part, int | float))
        stops = tuple(number for offset, colour in paint.stops for number in (offset, *colour))
        return _rounded((*geometry, *paint.transform, *stops)) + paint.spread

    def _stroke(self, stroke: Stroke | None) -> str:
        if stroke is None:
            return ""
        pen = _rounded((stroke.width, stroke.miter_limit, stroke.dash_offset, *stroke.dashes))
        return self._paint(stroke.paint) + pen + stroke.cap + stroke.join


def _rounded(numbers: tuple[float, ...]) -> str:
    """Rounding hides the last bits, in which one platform's trigonometry differs from another's."""
    return ("(" + "%.4f," * len(numbers) % numbers + ")").replace("-0.0000", "0.0000")


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=10).hexdigest()
