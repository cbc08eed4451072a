"""Says where each element of a template was drawn on a face, for an editor to show and drag."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from generator.files import Source
from generator.problems import Place, Refusal
from generator.scene import IDENTITY, Box, Group, Matrix, Node
from generator.scene.bounds import bounds
from generator.scene.nodes import SourceElement
from generator.svg import document
from generator.svg.effects import own_matrix
from generator.svg.node_cache import NodeCache
from generator.svg.reading.tree import DocumentSource, Element
from generator.svg.resolver import Resolver
from generator.svg.scope import Scope
from generator.svg.structure import element_to_node
from generator.svg.styling.properties import MOVES
from generator.svg.syntax import transforms, values
from generator.svg.walk import Walk
from generator.units import Size

_CONTAINERS = ("g", "a", "svg", "switch")


class ElementBox(NamedTuple):
    place: Place
    tag: str
    box: Box
    """In the element's own space. In a stack, it is the box that the stack gave it, from (0, 0)."""
    matrix: Matrix
    """From that space to the face's millimetres."""
    parent: Matrix
    """The same, without the element's own transform."""
    stacked: bool = False


class _Mark(NamedTuple):
    element: Element
    box: Box
    own: Matrix
    stacked: bool


def element_boxes(
    resolver: Resolver, svg: str, template: Source, size: Size | None, *, back: bool = False
) -> list[ElementBox]:
    """One for each time that an element is drawn, in painting order, and none for what is in art or definitions."""
    origin = DocumentSource(template, template=True)
    try:
        root = resolver.trees.read(svg.lstrip(), origin, [])
        walk = _MarkingWalk(root, origin, resolver)
        scene, _ = document.face(walk, root, resolver.style, size, back=back)
    except (Refusal, RecursionError):
        return []
    return list(_boxes(scene, IDENTITY, walk.marks, None))


class _MarkingWalk(Walk):
    """Puts each node in a group whose `written` says which of `marks` it is. It shares no nodes with a build."""

    def __init__(self, root: Element, origin: DocumentSource, resolver: Resolver) -> None:
        super().__init__(root, origin, resolver.style, resolver, NodeCache(), self._convert_and_mark, [])
        self.marks: dict[SourceElement, _Mark] = {}

    def in_stack(self, element: Element, node: Node, size: Size) -> Node:
        return self._marked(node, _Mark(element, Box(0, 0, *size), IDENTITY, stacked=True))

    def _convert_and_mark(self, walk: Walk, element: Element, outer: Scope) -> Node | None:
        node = element_to_node(walk, element, outer)
        scope, own = walk.enter(element, outer)
        box = _written_box(walk, element, scope)
        if not node and not (box and element.tag == "text" and own.display != "none"):
            return None
        drawn = node or Group(())
        untransformed = replace(element, declared=tuple(each for each in element.declared if each[0] not in MOVES))
        matrix = own_matrix(
            own, scope, lambda: bounds(element_to_node(walk, untransformed, outer) or drawn, painted=False)
        )
        box = box or _bounds_before(drawn, matrix)
        return self._marked(drawn, _Mark(element, box, matrix, stacked=False)) if box else node

    def _marked(self, node: Node, mark: _Mark) -> Group:
        label = SourceElement(mark.element.place, f"\0{len(self.marks)}")
        self.marks[label] = mark
        return Group((node,), written=label)


def _written_box(walk: Walk, element: Element, scope: Scope) -> Box | None:
    if element.tag not in ("image", "use"):
        return walk.read(element, "data-box", values.box, None)
    width, height = walk.extent(element, "width", scope), walk.extent(element, "height", scope)
    x, y = walk.length(element, "x", scope), walk.length(element, "y", scope)
    return Box(x, y, width, height) if width and height else None


def _bounds_before(node: Node, matrix: Matrix) -> Box | None:
    return bounds(node, matrix.inverse(), painted=False) if transforms.drawable(matrix) else None


def _boxes(
    node: Node, matrix: Matrix, marks: dict[SourceElement, _Mark], around: Element | None
) -> Iterator[ElementBox]:
    if not isinstance(node, Group):
        return
    matrix @= node.transform
    # A drawing in a stack is marked twice, and the stack's box is the one that counts.
    if (mark := node.written and marks.get(node.written)) and mark.element is not around:
        around = element = mark.element
        yield ElementBox(element.place, element.tag, mark.box, matrix @ mark.own, matrix, mark.stacked)
        if element.tag not in _CONTAINERS:
            return
    for child in node.children:
        yield from _boxes(child, matrix, marks, around)
