"""Finds the box that a node paints within."""

from generator.scene.geometry import IDENTITY, Box, Matrix
from generator.scene.nodes import Filter, GlyphRun, Group, Image, Node, Shape


def bounds(node: Node, matrix: Matrix = IDENTITY, *, painted: bool = True) -> Box | None:
    """The node's box once `matrix` is applied, or None if it is empty.

    `painted` takes strokes and clips into account; without it this is the bare geometry that SVG calls a bounding box.
    """
    if isinstance(node, Group):
        return _group_bounds(node, matrix @ node.transform, painted)
    if isinstance(node, Image):
        return node.box.transformed(matrix)
    if isinstance(node, Shape):
        box = (node.path if matrix == IDENTITY else node.path.transformed(matrix)).bounds()
    else:
        box = _ink(node)
        box = box and box.transformed(matrix)
    return box.grown(node.stroke.width * matrix.scale / 2) if box and painted and node.stroke else box


def _group_bounds(group: Group, matrix: Matrix, painted: bool) -> Box | None:
    if painted and isinstance(group.filter, Filter):
        return group.filter.region.transformed(matrix)
    children = group.shown if painted and group.filter else group.children
    boxes = [box for child in children if (box := bounds(child, matrix, painted=painted))]
    if not boxes:
        return None
    whole = Box.around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))
    if painted and group.clip:
        window = group.clip.path.transformed(matrix).bounds()
        return window and window.intersection(whole)
    return whole


def _ink(run: GlyphRun) -> Box | None:
    corners = []
    pen = 0.0
    for word in run.words:
        for glyph in word.glyphs:
            if ink := run.font.ink(glyph.id):
                x, y = pen + glyph.dx + ink.x, glyph.dy + ink.y
                corners += [(x, y), (x + ink.width, y + ink.height)]
            pen += glyph.advance
    return Box.around(corners).transformed(Matrix(run.size, 0, 0, run.size, run.x, run.y)) if corners else None
