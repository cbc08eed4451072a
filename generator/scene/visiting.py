"""The ways of going through a scene. Nodes are often shared, so each way can remember those that it has met."""

from collections.abc import Callable, Iterator
from operator import is_not

from generator.scene.geometry import IDENTITY, Matrix
from generator.scene.nodes import Colour, GlyphRun, Group, Image, Node, Paint, Pattern

Change = Callable[[Node, Matrix], Node]


def contents(node: Node) -> tuple[Node, ...]:
    """What lies directly within a node: a group's children and mask, or the tiles of the patterns that paint it."""
    if isinstance(node, Group):
        return (*node.children, node.mask.content) if node.mask else node.children
    if isinstance(node, Image) or (type(node.fill) is not Pattern and not node.stroke):
        return ()
    return tuple(paint.content for paint in (node.fill, node.stroke and node.stroke.paint) if type(paint) is Pattern)


def distinct(node: Node, within: Callable[[Node], tuple[Node, ...]] = contents) -> Iterator[Node]:
    """The node and all that is in it, each once."""
    seen, waiting = set(), [node]
    while waiting:
        if id(node := waiting.pop()) not in seen:
            seen.add(id(node))
            waiting += within(node)
            yield node


def placed(node: Node, matrix: Matrix = IDENTITY) -> Iterator[tuple[Node, Matrix]]:
    """Each shape, glyph run and image in painting order, with the map from its own space."""
    if isinstance(node, Group):
        inner = matrix @ node.transform
        for child in node.children:
            yield from placed(child, inner)
    else:
        yield node, matrix


def with_contents(node: Node, change: Change) -> Node:
    """The node with each of its `contents` changed. `change` is also given the map to the space around the node."""

    def changed_group(group: Group, matrix: Matrix) -> Group:
        changed = change(group, matrix)
        assert isinstance(changed, Group)
        return changed

    def changed_paint(paint: Paint) -> Paint:
        if not isinstance(paint, Pattern):
            return paint
        return paint._replace(content=changed_group(paint.content, paint.transform))

    if isinstance(node, Group):
        children = tuple(change(child, node.transform) for child in node.children)
        mask = node.mask and node.mask._replace(content=changed_group(node.mask.content, node.transform))
        return (
            node._replace(children=children, mask=mask) if mask or any(map(is_not, children, node.children)) else node
        )
    if isinstance(node, Image):
        return node
    stroke = node.stroke and node.stroke._replace(paint=changed_paint(node.stroke.paint))
    return node._replace(fill=node.fill and changed_paint(node.fill), stroke=stroke)


class NodeSearch:
    """Tells whether a node, or anything in it, passes a test. Letters in one flat colour never do."""

    def __init__(self, test: Callable[[Node], bool]) -> None:
        self._test = test
        self._known: dict[int, tuple[Node, bool]] = {}

    def finds(self, node: Node) -> bool:
        if type(node) is GlyphRun and type(node.fill) is Colour and not node.stroke:
            return False
        if not isinstance(node, Group):
            return self._test(node) or any(map(self.finds, contents(node)))
        if not (known := self._known.get(id(node))):
            known = self._known[id(node)] = node, self._test(node) or any(map(self.finds, contents(node)))
        return known[1]
