"""A scene in, what it paints out: a flat list of layers, each placed in millimetres on the piece.

Most of a face is the very nodes of the last one, so all is kept by identity. Art is only opened where text lies on it.
"""

from functools import cached_property
from typing import NamedTuple

from generator.preflight.regions import NOWHERE, Extent, Region, around, grown, hull, moved, shared
from generator.scene import GlyphRun, Group, Image, Matrix, Node, Path, Shape
from generator.scene.geometry import IDENTITY
from generator.scene.nodes import SourceElement


class GroupEffect(NamedTuple):
    """A group that clips, masks, fades or blends what it holds, and the setting of its children."""

    group: Group
    setting: "GroupEffects"


class GroupEffects:
    """All that the groups around a node do to it."""

    def __init__(
        self,
        atlas: "GeometryCache",
        matrix: Matrix,
        veils: tuple[GroupEffect, ...] = (),
        written: SourceElement | None = None,
    ):
        self.atlas, self.matrix, self.veils, self.written = atlas, matrix, veils, written
        self._inner: dict[object, GroupEffects] = {}

    @cached_property
    def inverse(self) -> Matrix:
        return self.matrix.inverse() if self.matrix.scale else IDENTITY

    def inside(self, group: Group) -> "GroupEffects":
        veiled = group.clip or group.mask or group.opacity != 1 or group.blend != "normal"
        key = id(group) if veiled else (group.transform, group.written)
        inner = self._inner.get(key)
        if not inner:
            # Lines of an embedded drawing are in no file, so it goes by the element that holds it.
            written = group.written if group.written and group.written.place.file else self.written
            inner = self._inner[key] = GroupEffects(self.atlas, self.matrix @ group.transform, self.veils, written)
            if veiled:
                inner.veils += (GroupEffect(group, inner),)
        return inner


class Layer:
    """A shape, a picture, or a group of shapes."""

    def __init__(self, node: Node, setting: GroupEffects) -> None:
        self.node, self.setting = node, setting
        self.extent = moved(setting.atlas.extent(node), setting.matrix)

    @cached_property
    def parts(self) -> list["Layer"]:
        assert isinstance(self.node, Group)
        inner = self.setting.inside(self.node)
        return [Layer(child, inner) for child in self.node.children]


def meeting(layers: list[Layer], extent: Extent) -> list[Layer]:
    """The shapes and pictures that may paint within the extent, lowest first."""
    left, top, right, bottom = extent
    found = []
    for layer in layers:
        x1, y1, x2, y2 = layer.extent
        if y1 < bottom and y2 > top and x1 < right and x2 > left:
            if isinstance(layer.node, Group):
                found += meeting(layer.parts, extent)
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
            return grown(hull(node.path), node.stroke.width / 2) if node.stroke else hull(node.path)
        if isinstance(node, Image):
            return node.box.x, node.box.y, node.box.right, node.box.bottom
        if isinstance(node, GlyphRun):
            return node.x, node.y - node.size, node.x + node.width, node.y + node.size / 2
        if id(node) not in self._extents:
            whole = around(map(self.extent, node.children))
            if node.clip:
                whole = shared(whole, hull(node.clip.path)) or NOWHERE
            self._extents[id(node)] = node, moved(whole, node.transform)
        return self._extents[id(node)][1]
