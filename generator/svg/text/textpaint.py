"""Applies gradients and patterns to text once it is set and its bounds are known."""

from collections.abc import Callable

from generator.scene import IDENTITY, Colour, Group, Image, Matrix, Node, Paint
from generator.scene.bounds import bounds
from generator.svg import paints
from generator.svg.syntax import transforms
from generator.svg.text.runs import DeferredPaint
from generator.svg.walk import Walk


def with_deferred_paints(walk: Walk, node: Node, deferred: dict[Paint, DeferredPaint]) -> Node:
    box = bounds(node, painted=False)
    real = {
        stand_in: paints.paint(walk, wanted.element, wanted.scope, wanted.ink, wanted.opacity, lambda: box)
        for stand_in, wanted in deferred.items()
    }

    def swap(paint: Paint | None, matrix: Matrix) -> Paint | None:
        if paint is None or paint not in real:
            return paint
        found = real[paint]
        if found is None or isinstance(found, Colour) or not transforms.drawable(matrix):
            return found
        return found._replace(transform=matrix.inverse() @ found.transform)

    return _repainted(node, IDENTITY, swap)


def _repainted(node: Node, matrix: Matrix, swap: Callable[[Paint | None, Matrix], Paint | None]) -> Node:
    """What needs no new paint, such as an icon, stays the same object."""
    if isinstance(node, Image):
        return node
    changed: Node
    if isinstance(node, Group):
        changed = node._replace(children=tuple(_repainted(c, matrix @ node.transform, swap) for c in node.children))
    else:
        outline = node.stroke and swap(node.stroke.paint, matrix)
        stroke = node.stroke._replace(paint=outline) if node.stroke and outline else None
        changed = node._replace(fill=swap(node.fill, matrix), stroke=stroke)
    return node if changed == node else changed
