"""Estimates the work of drawing a filter.

The renderer cannot be interrupted, so the refusal has to come first. A unit of work is about a nanosecond.
"""

import math

from generator.scene import Box, GlyphRun, Group, Image, LinearGradient, Matrix, Node, Pattern, RadialGradient, Shape
from generator.scene.nodes import Filter, Primitive
from generator.scene.reach import PaintBounds

WORK = 5e9
_PIXELS = 16_000_000
_KEPT_PIXELS = 150_000_000
"""Every primitive's result stays in memory until the last is done."""
_WIDEST_BLUR = 5000
_FURTHEST = 4e6
"""Pixels. Shapes that reach much further overflow the renderer's numbers."""
_SMALLER = "make the filtered part or the filter's region smaller, or save it as a PNG"
_HINTS = {
    "feGaussianBlur": "use a smaller blur, on a smaller area",
    "feDropShadow": "use a smaller blur, on a smaller area",
    "feMorphology": "use a smaller radius in <feMorphology>, or a stroke in its place",
    "feTurbulence": "use fewer numOctaves in <feTurbulence>, or save the texture as a PNG",
    "feConvolveMatrix": "use a smaller order in <feConvolveMatrix>",
}


def estimate_work(group: Group, width: int, height: int) -> tuple[float, str]:
    """The work, and how to lessen the greatest part of it."""
    effect, pixels = group.filter, width * height
    assert isinstance(effect, Filter)
    if pixels > _PIXELS or max(width, height) > 30_000 or pixels * len(effect.primitives) > _KEPT_PIXELS:
        return math.inf, _SMALLER
    matrix = Matrix.scaling(width / effect.region.width, height / effect.region.height)
    canvas = _Canvas(pixels)
    parts = [(pixels * 80 + sum(canvas.work(child, matrix) for child in group.children), _SMALLER)]
    for primitive in effect.primitives:
        drawn = canvas.work(primitive.content, matrix) if primitive.content else 0
        parts.append((drawn + pixels * _per_pixel(primitive, matrix), _HINTS.get(primitive.kind, _SMALLER)))
    return sum(work for work, _ in parts), max(parts)[1]


def _per_pixel(primitive: Primitive, matrix: Matrix) -> float:
    def pair(name: str, default: float) -> tuple[float, float]:
        value = primitive.get(name)
        return (abs(value[0]), abs(value[-1])) if isinstance(value, tuple) else (default, default)

    if primitive.kind in ("feGaussianBlur", "feDropShadow"):
        across, down = pair("stdDeviation", 0)
        widest = max(across * matrix.a, down * matrix.d)
        # A narrow blur is drawn by a slower, finer method.
        return 350 if widest < 2 else 150 if widest < _WIDEST_BLUR else math.inf
    if primitive.kind == "feMorphology":
        across, down = pair("radius", 1)
        return 20 + 18 * ((across or 1) * matrix.a + 1) * ((down or 1) * matrix.d + 1)
    if primitive.kind == "feTurbulence":
        return 20 + 140 * pair("numOctaves", 1)[0]
    if primitive.kind == "feConvolveMatrix":
        return 20 + 8 * math.prod(pair("order", 3))
    if primitive.kind == "feBlend" and primitive.get("mode") not in (None, "normal"):
        return 170
    return 120 if primitive.kind.endswith("Lighting") else 25 * (1 + len(primitive.parts))


class _Canvas:
    def __init__(self, pixels: int) -> None:
        self._pixels, self._bounds = pixels, PaintBounds()
        self._left = 100_000

    def work(self, node: Node, matrix: Matrix) -> float:
        self._left -= 1
        reach = self._bounds.of(node)
        if self._left < 0 or max(map(abs, reach.transformed(matrix))) > _FURTHEST:
            return math.inf
        area = _area(reach, matrix)
        if isinstance(node, Image):
            return 40 * min(area, self._pixels) + 30 * node.picture.width * node.picture.height
        if isinstance(node, Group):
            inner = (*node.shown, node.mask.content) if node.mask else node.shown
            layered = node.mask or node.clip or node.opacity < 1 or node.blend != "normal" or node.isolated
            # A layer may reach two canvases beyond each side.
            own = (170 if node.blend != "normal" else 40 if layered else 0) * min(area, 25 * self._pixels)
            return own + sum(self.work(child, matrix @ node.transform) for child in inner)
        segments = 30 * sum(len(w.glyphs) for w in node.words) if isinstance(node, GlyphRun) else len(node.path.verbs)
        rows = math.sqrt(min(area, self._pixels))
        work = 3 * min(area, self._pixels) + segments * (2000 + 10 * rows)
        if isinstance(node, Shape) and node.stroke and node.stroke.dashes:
            span = max(reach[2:])
            work += (2000 + 6 * rows) * min(segments * span * len(node.stroke.dashes) / sum(node.stroke.dashes), 1e6)
        for paint in (node.fill, node.stroke and node.stroke.paint):
            if isinstance(paint, Pattern):
                inside = matrix @ paint.transform
                tile = _area(paint.tile, inside)
                work += 100 * tile + 40 * min(area, self._pixels) + self.work(paint.content, inside)
            elif isinstance(paint, LinearGradient | RadialGradient):
                work += (80 + 4 * len(paint.stops)) * min(area, self._pixels)
        return work


def _area(box: Box, matrix: Matrix) -> float:
    placed = box.transformed(matrix)
    return (placed.width + 1) * (placed.height + 1)
