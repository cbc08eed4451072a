"""Finds how far a node reaches: a box that holds its paint, and whether it blends with what is under it."""

from collections import Counter
from collections.abc import Iterable

from generator.scene.geometry import Box
from generator.scene.nodes import Filter, GlyphRun, Group, Image, Node
from generator.scene.visiting import distinct


def repeated(scenes: Iterable[Group]) -> set[int]:
    """The `id` of each node that occurs more than once."""

    def painted(node: Node) -> tuple[Node, ...]:
        return (*node.shown, *([node.mask.content] if node.mask else ())) if isinstance(node, Group) else ()

    uses = Counter(id(inner) for node in distinct(Group(tuple(scenes)), painted) for inner in painted(node))
    return {key for key, count in uses.items() if count > 1}


def blends(group: Group) -> bool:
    """Whether anything in the group blends with what lies under the group."""

    def exposed(node: Node) -> tuple[Node, ...]:
        if isinstance(node, Group) and (node is group or (not node.isolated and not node.mask and node.opacity == 1)):
            return node.children
        return ()

    inner = (node for node in distinct(group, exposed) if node is not group)
    return any(isinstance(node, Group) and node.blend != "normal" for node in inner)


class PaintBounds:
    """Output is clipped to these boxes, so they err on the large side."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Node, Box]] = {}

    def of(self, node: Node) -> Box:
        if id(node) not in self._known:
            if isinstance(node, Group):
                box = self.inner(node).transformed(node.transform)
            elif isinstance(node, Image):
                box = node.box
            else:
                if isinstance(node, GlyphRun):
                    box = Box(node.x, node.y, node.width, 0).grown(3 * node.size)
                else:
                    xs, ys = node.path.numbers[::2] or (0,), node.path.numbers[1::2] or (0,)
                    left, top = min(xs), min(ys)
                    box = Box(left, top, max(xs) - left, max(ys) - top)
                if node.stroke:
                    box = box.grown(node.stroke.width * max(node.stroke.miter_limit, 2) / 2)
            self._known[id(node)] = node, box if isinstance(node, Group) else box.grown(max(box[2:]) / 50)
        return self._known[id(node)][1]

    def inner(self, group: Group) -> Box:
        """In the space of its children."""
        if isinstance(group.filter, Filter):
            return group.filter.region
        boxes = [self.of(child) for child in (group.shown if group.filter else group.children)] or [Box(0, 0, 0, 0)]
        return Box.around(corner for box in boxes for corner in (box[:2], (box.right, box.bottom)))
