"""Represents what a scene paints as layers, each placed in millimetres on the piece.

Faces of one deck share most of their nodes, so geometry is cached by identity. Groups are only opened under text.
"""

from functools import cached_property
from typing import NamedTuple

from generator.preflight.regions import (
    NOWHERE,
    Extent,
    Region,
    control_extent,
    expand,
    intersection,
    transform_extent,
    union,
)
from generator.problems import Place
from generator.scene import GlyphRun, Group, Image, Matrix, Node, Path, Shape
from generator.scene.geometry import IDENTITY
from generator.scene.nodes import SourceElement

ICON_HREF = "icon:"
"""What the `href` of an icon's source element starts with."""


class GroupEffect(NamedTuple):
    """A group that clips, masks, fades or blends what it holds, and the effects on its children."""

    group: Group
    effects: "GroupEffects"


class PlacedIcon(NamedTuple):
    """An icon within a text has no `name`."""

    name: str
    place: Place | None
    extent: Extent


class GroupEffects:
    """All that the groups around a node do to it, and which element, icon or art file it is part of."""

    def __init__(self, geometry: "GeometryCache", matrix: Matrix, outer: "GroupEffects | None" = None) -> None:
        self.geometry, self.matrix = geometry, matrix
        self.chain: tuple[GroupEffect, ...] = outer.chain if outer else ()
        self.opacity: float = outer.opacity if outer else 1
        self.written: SourceElement | None = outer.written if outer else None
        self.icon: PlacedIcon | None = outer.icon if outer else None
        self.in_art: bool = outer.in_art if outer else False
        self._inner: dict[object, GroupEffects] = {}

    @cached_property
    def inverse(self) -> Matrix:
        return self.matrix.inverse() if self.matrix.scale else IDENTITY

    def inside(self, group: Group) -> "GroupEffects":
        has_effect = group.clip or group.mask or group.opacity != 1 or group.blend != "normal"
        key = id(group) if has_effect else (group.transform, group.written)
        inner = self._inner.get(key)
        if not inner:
            inner = self._inner[key] = GroupEffects(self.geometry, self.matrix @ group.transform, self)
            if has_effect:
                inner.chain += (GroupEffect(group, inner),)
                inner.opacity *= group.opacity
            if written := group.written:
                # Lines of an embedded drawing are in no file, so it goes by the element that holds it.
                inner.written = written if written.place.file else self.written
                inner.in_art = self.in_art or written.href is not None
                if (written.href or "").startswith(ICON_HREF) and not self.icon:
                    extent = transform_extent(self.geometry.extent(group), self.matrix)
                    inner.icon = PlacedIcon((written.href or "").removeprefix(ICON_HREF), written.place, extent)
        return inner


class Layer:
    """A shape, a picture, or a group of shapes."""

    def __init__(self, node: Node, effects: GroupEffects) -> None:
        self.node, self.effects = node, effects
        self.extent = transform_extent(effects.geometry.extent(node), effects.matrix)

    @cached_property
    def parts(self) -> list["Layer"]:
        assert isinstance(self.node, Group)
        inner = self.effects.inside(self.node)
        return [Layer(child, inner) for child in self.node.children]


def layers_at(layers: list[Layer], extent: Extent) -> list[Layer]:
    """The shapes and pictures that may paint within the extent, lowest first."""
    left, top, right, bottom = extent
    found = []
    for layer in layers:
        x1, y1, x2, y2 = layer.extent
        if y1 < bottom and y2 > top and x1 < right and x2 > left:
            if isinstance(layer.node, Group):
                found += layers_at(layer.parts, extent)
            else:
                found.append(layer)
    return found


class GeometryCache:
    """The geometry of nodes and paths, each in its own space and worked out once."""

    def __init__(self) -> None:
        self._extents: dict[int, tuple[Node, Extent]] = {}
        self._regions: dict[int, tuple[Path, Region]] = {}
        self._contents: dict[int, Layer] = {}

    def region(self, path: Path) -> Region:
        if id(path) not in self._regions:
            self._regions[id(path)] = path, Region(path)
        return self._regions[id(path)][1]

    def content(self, group: Group) -> Layer:
        """What a mask or a pattern holds."""
        if id(group) not in self._contents:
            self._contents[id(group)] = Layer(group, GroupEffects(self, IDENTITY))
        return self._contents[id(group)]

    def extent(self, node: Node) -> Extent:
        if isinstance(node, Shape):
            return (
                expand(control_extent(node.path), node.stroke.width / 2) if node.stroke else control_extent(node.path)
            )
        if isinstance(node, Image):
            return node.box.x, node.box.y, node.box.right, node.box.bottom
        if isinstance(node, GlyphRun):
            return node.x, node.y - node.size, node.x + node.width, node.y + node.size / 2
        if id(node) not in self._extents:
            whole = union(map(self.extent, node.children))
            if node.clip:
                whole = intersection(whole, control_extent(node.clip.path)) or NOWHERE
            self._extents[id(node)] = node, transform_extent(whole, node.transform)
        return self._extents[id(node)][1]
