"""A face's scene in; its texts and pictures out, each with what is painted under and over it."""

from typing import NamedTuple

from generator.preflight.layers import GeometryCache, GroupEffects, Layer, meeting
from generator.preflight.lettering import Fonts, PrintedText
from generator.preflight.regions import Extent
from generator.scene import Group, Image, Matrix, Node

MOST_TEXTS = 2000
"""Texts are compared with each other and with all the art, so the work on one face needs a limit."""


class LayersAround(NamedTuple):
    """The layers on either side of something, lowest first."""

    below: list[Layer]
    above: list[Layer]

    def at(self, extent: Extent) -> "LayersAround":
        return LayersAround(meeting(self.below, extent), meeting(self.above, extent))


class Survey(NamedTuple):
    """Each text and picture comes with the number of layers painted before it."""

    layers: list[Layer]
    texts: dict[PrintedText, int]
    pictures: dict[Layer, int]

    def stack(self, text: PrintedText) -> LayersAround:
        depth = self.texts[text]
        return LayersAround(meeting(self.layers[:depth], text.extent), meeting(self.layers[depth:], text.extent))


class Surveyor:
    def __init__(self) -> None:
        self._atlas, self._fonts = GeometryCache(), Fonts()
        self._roots: dict[float, GroupEffects] = {}
        self._items: dict[tuple[int, GroupEffects], list[Layer | PrintedText]] = {}
        self._telling: dict[int, tuple[Node, bool]] = {}

    def survey(self, scene: Group, scale: float) -> Survey:
        if scale not in self._roots:
            self._roots[scale] = GroupEffects(self._atlas, Matrix.scaling(scale))
        survey = layers, texts, pictures = Survey([], {}, {})
        for item in self._opened(scene, self._roots[scale]):
            if isinstance(item, Layer):
                if isinstance(item.node, Image):
                    pictures[item] = len(layers)
                layers.append(item)
            elif item.fills and len(texts) < MOST_TEXTS:
                texts[item] = len(layers)
        return survey

    def _opened(self, group: Group, outer: GroupEffects) -> list[Layer | PrintedText]:
        setting = outer.inside(group)
        items: list[Layer | PrintedText] = []
        for node in group.children:
            key = id(node), setting
            own = self._items.get(key)
            if own is None:
                if isinstance(node, Group) and node.written and node.written.href is None:
                    own = [PrintedText(node, setting, self._fonts)]
                elif isinstance(node, Group) and self._tells(node):
                    own = self._opened(node, setting)
                else:
                    own = [Layer(node, setting)]
                self._items[key] = own
            items += own
        return items

    def _tells(self, node: Node) -> bool:
        """Whether there is text or a picture in it."""
        if not isinstance(node, Group):
            return isinstance(node, Image)
        if node.written and node.written.href is None:
            return True
        if id(node) not in self._telling:
            self._telling[id(node)] = node, any(map(self._tells, node.children))
        return self._telling[id(node)][1]
