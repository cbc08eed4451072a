"""Lists a scene's texts and pictures, each with what is painted under and over it."""

from typing import NamedTuple

from generator.preflight.layers import GeometryCache, GroupEffects, Layer, layers_at
from generator.preflight.regions import Extent
from generator.preflight.text_ink import InkByFont, PrintedText
from generator.scene import Group, Image, Matrix, Node

MOST_TEXTS = 2000
"""Texts are compared with each other and with all the art, so the work on one face needs a limit."""


class LayersAround(NamedTuple):
    """The layers on either side of something, lowest first."""

    below: list[Layer]
    above: list[Layer]

    def at(self, extent: Extent) -> "LayersAround":
        return LayersAround(layers_at(self.below, extent), layers_at(self.above, extent))


class FaceContents(NamedTuple):
    """Each text and picture comes with the number of layers painted before it."""

    layers: list[Layer]
    texts: dict[PrintedText, int]
    pictures: dict[Layer, int]
    texts_with_icons: dict[PrintedText, int]

    def layers_around(self, text: PrintedText) -> LayersAround:
        depth = self.texts[text]
        return LayersAround(layers_at(self.layers[:depth], text.extent), layers_at(self.layers[depth:], text.extent))


class SceneFlattener:
    def __init__(self) -> None:
        self._geometry, self._fonts = GeometryCache(), InkByFont()
        self._roots: dict[float, GroupEffects] = {}
        self._items: dict[tuple[int, GroupEffects], list[Layer | PrintedText]] = {}
        self._text_or_picture: dict[int, tuple[Node, bool]] = {}

    def flatten(self, scene: Group, scale: float) -> FaceContents:
        if scale not in self._roots:
            self._roots[scale] = GroupEffects(self._geometry, Matrix.scaling(scale))
        contents = layers, texts, pictures, with_icons = FaceContents([], {}, {}, {})
        for item in self._flatten(scene, self._roots[scale]):
            if isinstance(item, Layer):
                if isinstance(item.node, Image):
                    pictures[item] = len(layers)
                layers.append(item)
            elif len(texts) < MOST_TEXTS:
                if item.fills:
                    texts[item] = len(layers)
                if item.icons:
                    with_icons[item] = len(layers)
        return contents

    def _flatten(self, group: Group, outer: GroupEffects) -> list[Layer | PrintedText]:
        effects = outer.inside(group)
        items: list[Layer | PrintedText] = []
        for node in group.children:
            key = id(node), effects
            own = self._items.get(key)
            if own is None:
                if isinstance(node, Group) and node.written and node.written.href is None:
                    own = [PrintedText(node, effects, self._fonts)]
                elif isinstance(node, Group) and self._has_text_or_picture(node):
                    own = self._flatten(node, effects)
                else:
                    own = [Layer(node, effects)]
                self._items[key] = own
            items += own
        return items

    def _has_text_or_picture(self, node: Node) -> bool:
        if not isinstance(node, Group):
            return isinstance(node, Image)
        if node.written and node.written.href is None:
            return True
        if id(node) not in self._text_or_picture:
            self._text_or_picture[id(node)] = node, any(map(self._has_text_or_picture, node.children))
        return self._text_or_picture[id(node)][1]
