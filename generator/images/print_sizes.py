"""Scenes in; the largest size at which each picture in them prints, through every transform, out."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.scene import Group, Image, Matrix, Node, Pattern, Picture

_UPRIGHT = 1.0, 0.0, 0.0, 1.0
_Linear = tuple[float, float, float, float]


class PrintSize(NamedTuple):
    """Millimetres along the picture's own sides. They are infinite if its pixels are meant to be seen."""

    width: float
    height: float


class PrintSizeFinder:
    """Remembers which nodes lead to a picture, since most of a face is shared and holds none."""

    def __init__(self, scenes: Iterable[Group]) -> None:
        self.demands: dict[Picture, PrintSize] = {}
        self._pictured: dict[int, bool] = {}
        self._measured: set[tuple[int, _Linear]] = set()
        for scene in scenes:
            self._measure(scene, _UPRIGHT)

    def pictured(self, node: Node) -> bool:
        if isinstance(node, Image):
            return True
        if not isinstance(node, Group):
            if not isinstance(node.fill, Pattern) and not (node.stroke and isinstance(node.stroke.paint, Pattern)):
                return False
            return any(self.pictured(part) for part, _ in _parts(node))
        if (known := self._pictured.get(id(node))) is None:
            known = any(map(self.pictured, node.children)) or bool(node.mask and self.pictured(node.mask.content))
            self._pictured[id(node)] = known
        return known

    def _measure(self, node: Node, linear: _Linear) -> None:
        if not self.pictured(node) or (id(node), linear) in self._measured:
            return
        self._measured.add((id(node), linear))
        if isinstance(node, Image):
            sides = abs(node.box.width) * math.hypot(*linear[:2]), abs(node.box.height) * math.hypot(*linear[2:])
            known = self.demands.get(node.picture, PrintSize(0, 0))
            self.demands[node.picture] = PrintSize(*map(max, known, sides if node.smooth else (math.inf, math.inf)))
        for part, transform in _parts(node):
            self._measure(part, (Matrix(*linear) @ transform)[:4])


def _parts(node: Node) -> Iterator[tuple[Node, Matrix]]:
    if isinstance(node, Group):
        for child in (*node.children, node.mask.content) if node.mask else node.children:
            yield child, node.transform
    elif not isinstance(node, Image):
        for paint in node.fill, node.stroke and node.stroke.paint:
            if isinstance(paint, Pattern):
                yield paint.content, paint.transform
