"""Resolves the paints and strokes that depend on where a finished node stands.

A gradient taken by `context-fill` is measured from its context element, and a `non-scaling-stroke` from the page.
"""

from collections.abc import Callable

from generator.scene import IDENTITY, Colour, Group, Image, Matrix, Node, Paint, Pattern, Shape, Stroke
from generator.svg import paints
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.syntax import transforms
from generator.svg.syntax.values import PIXELS_PER_MM
from generator.svg.walk import Walk


class UnscaledStroke(Stroke):
    """Its width and dashes are in CSS pixels."""

    __slots__ = ()


def with_context(walk: Walk, context: Element, node: Node, scope: Scope, bounds: paints.Bounds) -> Node:
    """`node` is what a `use` or a marker draws, in the space of the `context`."""
    if "context" not in walk.cache.features or not paints.has_paint_server(scope.style):
        return node

    def resolved(paint: Paint | None, matrix: Matrix) -> Paint | None:
        if not isinstance(paint, Colour) or paint.red >= 0:
            return paint
        ink = scope.style.fill if paint.red == paints.CONTEXT_MARKERS["context-fill"] else scope.style.stroke
        found = paints.paint(walk, context, scope, ink, paint.alpha, bounds)
        return _transformed_paint(found, matrix.inverse()) if found and transforms.drawable(matrix) else None

    def repaint(leaf: Node, matrix: Matrix) -> Node:
        if isinstance(leaf, Group | Image):
            return leaf
        line = leaf.stroke and resolved(leaf.stroke.paint, matrix)
        stroke = leaf.stroke._replace(paint=line) if leaf.stroke and line else None
        result = leaf._replace(fill=resolved(leaf.fill, matrix), stroke=stroke)
        return leaf if result == leaf else result

    return _map_leaves(node, IDENTITY, repaint)


def with_unscaled_strokes(scene: Group) -> Group:
    """`scene` is in millimetres."""

    def unscale(leaf: Node, matrix: Matrix) -> Node:
        if not isinstance(leaf, Shape):
            return leaf
        if isinstance(fill := leaf.fill, Pattern):
            content = _map_leaves(fill.content, matrix @ fill.transform, unscale)
            leaf = leaf if content is fill.content else leaf._replace(fill=fill._replace(content=Group((content,))))
        if not isinstance(leaf.stroke, UnscaledStroke) or not transforms.drawable(matrix):
            return leaf
        page = Matrix.scaling(PIXELS_PER_MM) @ matrix
        line = Shape(
            leaf.path.transformed(page), stroke=Stroke(_transformed_paint(leaf.stroke.paint, page), *leaf.stroke[1:])
        )
        return Group((leaf._replace(stroke=None), Group((line,), page.inverse())))

    result = _map_leaves(scene, IDENTITY, unscale)
    assert isinstance(result, Group)
    return result


def _transformed_paint(paint: Paint, matrix: Matrix) -> Paint:
    return paint if isinstance(paint, Colour) else paint._replace(transform=matrix @ paint.transform)


def _map_leaves(node: Node, matrix: Matrix, change: Callable[[Node, Matrix], Node]) -> Node:
    """What needs no change stays the same object."""
    if not isinstance(node, Group):
        return change(node, matrix)
    matrix, mask = matrix @ node.transform, node.mask
    children = tuple(_map_leaves(child, matrix, change) for child in node.children)
    if mask and (content := _map_leaves(mask.content, matrix, change)) is not mask.content:
        mask = mask._replace(content=Group((content,)))
    same = mask is node.mask and all(new is old for new, old in zip(children, node.children, strict=True))
    return node if same else node._replace(children=children, mask=mask)
