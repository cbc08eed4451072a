"""Pages in, the same pages in greys of the same luminance out, so that every contrast stays as it was checked."""

from collections.abc import Sequence
from functools import cache

from generator.ink.pictures import grey_picture
from generator.scene import Colour, Group, Image, Node, Page, Paint, Pattern, Stop
from generator.scene.tone import luminance


def grey_pages(pages: Sequence[Page]) -> list[Page]:
    greys = _Greys()
    return [page._replace(scene=greys.group(page.scene)) for page in pages]


def grey(colour: Colour) -> Colour:
    if colour.red == colour.green == colour.blue:
        return colour
    light = luminance(colour)
    level = light * 12.92 if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    return Colour(level, level, level, colour.alpha)


class _Greys:
    """Converts each node once, so that what was shared still is. Masks hold no ink, and are left as they are."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Node, Node]] = {}
        self._picture = cache(grey_picture)
        self._colour = cache(grey)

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
            return node._replace(children=tuple(map(self._node, node.children)))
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
