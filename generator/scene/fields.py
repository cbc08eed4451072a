"""Finds the places in a scene that players tick or write in."""

import math
from collections.abc import Iterator

from generator.scene.geometry import IDENTITY, Matrix
from generator.scene.nodes import Group, Shape
from generator.scene.pages import FormField


def form_fields(scene: Group) -> tuple[FormField, ...]:
    return tuple(_fields(scene, IDENTITY))


def _fields(group: Group, outer: Matrix) -> Iterator[FormField]:
    matrix = outer @ group.transform
    for node in group.children:
        if isinstance(node, Group):
            yield from _fields(node, matrix)
        elif isinstance(node, Shape) and node.field and (box := node.path.transformed(matrix).bounds()):
            quarter_turns = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90)
            yield FormField(node.field, box, quarter_turns % 4 * 90)
