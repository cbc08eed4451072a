"""Finds the bounding box of a group, as browsers do."""

from functools import reduce

from generator.scene import Box, Group, Node
from generator.scene.bounds import bounds


class PlacedMarker(Group):
    """A marker on a vertex. It is no part of any bounding box."""

    __slots__ = ()


def bounding_box(node: Node) -> Box | None:
    """A turned child counts as its own box, turned, which is more than the box around its outline."""
    if not isinstance(node, Group):
        return bounds(node, painted=False)
    boxes = [box for child in node.children if not isinstance(child, PlacedMarker) and (box := bounding_box(child))]
    return reduce(Box.union, boxes).transformed(node.transform) if boxes else None
