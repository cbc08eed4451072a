"""Changes every paint and picture in a scene."""

from collections.abc import Callable
from functools import cache

from generator.scene.nodes import Colour, FilterResult, Group, Image, Node, Paint, Pattern, Picture, Stop


class Recolourer:
    """Converts each node once, so that what was shared still is. Masks hold no ink, and are left as they are."""

    def __init__(self, colour: Callable[[Colour], Colour], picture: Callable[[Picture], Picture]) -> None:
        self._known: dict[int, tuple[Node, Node]] = {}
        self._colour, self._picture = cache(colour), cache(picture)

    def group(self, group: Group) -> Group:
        made = self._node(group)
        assert isinstance(made, Group)
        return made

    def _node(self, node: Node) -> Node:
        if id(node) not in self._known:
            self._known[id(node)] = node, self._convert(node)
        return self._known[id(node)][1]

    def _convert(self, node: Node) -> Node:
        if isinstance(node, Group):
            effect = node.filter
            if isinstance(effect, FilterResult):
                effect = effect._replace(picture=self.group(effect.picture))
            return node._replace(children=tuple(map(self._node, node.children)), filter=effect)
        if isinstance(node, Image):
            return node._replace(picture=self._picture(node.picture))
        stroke = node.stroke and node.stroke._replace(paint=self._paint(node.stroke.paint))
        return node._replace(fill=node.fill and self._paint(node.fill), stroke=stroke)

    def _paint(self, paint: Paint) -> Paint:
        if isinstance(paint, Colour):
            return self._colour(paint)
        if isinstance(paint, Pattern):
            return paint._replace(content=self.group(paint.content))
        return paint._replace(stops=tuple(Stop(offset, self._colour(colour)) for offset, colour in paint.stops))
