"""Lays out a table seen from above: pieces, empty spaces, and labels with lines to what they name."""

import math
from collections.abc import Sequence

from generator.rulebook.blocks import (
    Diagram,
    DiagramLabel,
    EmptySpace,
    PlacedPiece,
    phrase_text,
)
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.design import DocumentDesign
from generator.rulebook.layout.pieces import BoxedScene, group_scenes, piece_outline, piece_picture
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.strips import ColumnPart, Strip, translated
from generator.scene import WHITE, Box, Group, Matrix, Node, Path, Shape, Stroke
from generator.scene.geometry import Point
from generator.units import POINT

_FULL_WIDTH = 40
"""In ems: on a narrower page, a diagram's labels shrink."""
_MOST_SEPARATED = 60
"""Separating labels compares each with every other."""


def diagram_strips(figure: Diagram, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """The pieces shrink until they and the labels, which do not shrink, all lie on the tinted table."""
    design = setter.design
    if not figure.items:
        return []
    padding = min(design.em * 0.9, measure.width / 10)
    width = measure.width - 2 * padding
    pieces = [_on_table(item, setter) for item in figure.items if not isinstance(item, DiagramLabel)]
    # A booklet's page shrinks the table, so its labels shrink a little too.
    shrink = Matrix.scaling(min(1, max(design.area.width / (_FULL_WIDTH * design.em), 7 * POINT / (design.em * 0.83))))
    written = sorted((item for item in figure.items if isinstance(item, DiagramLabel)), key=lambda label: label.badge)
    labels = [(item, _label(item, width / 2, figure, setter).transformed(shrink)) for item in written]
    height = max(min(figure.height or design.em * 26, design.tallest) - 2 * padding, design.em)

    def placed(scale: float) -> list[BoxedScene]:
        apart = [drawing.transformed(Matrix.translation(p.x * scale, p.y * scale)) for p, drawing in labels]
        return _separate_labels(apart) if len(apart) <= _MOST_SEPARATED else apart

    laid = [group_scenes(pieces)] if pieces else []
    low, high = 0.0, 1.0
    for _ in range(12):
        scale = (low + high) / 2
        box = group_scenes([*(each.transformed(Matrix.scaling(scale)) for each in laid), *placed(scale)]).box
        low, high = (scale, high) if box.width <= width and box.height <= height else (low, scale)
    scale = low or high
    boxes = placed(scale)
    leaders = [
        _pointer_line(drawing.box, (label.to[0] * scale, label.to[1] * scale), design)
        for label, drawing in zip(written, boxes, strict=True)
        if label.to
    ]
    whole = group_scenes([*(piece.transformed(Matrix.scaling(scale)) for piece in pieces), *leaders, *boxes])
    height = min(height, whole.box.height)
    whole = whole.fitted(Box(measure.x + padding, padding, width, height))
    table = Path.rectangle(Box(measure.x, 0, measure.width, height + 2 * padding), design.em * 0.8)
    # The table keeps its left and right in any language, since the rules may speak of them.
    nodes = design.unmirrored((Shape(table, design.tint(0.08)), whole.scene), measure.x + measure.width / 2)
    return [Strip(height + 2 * padding, figure.place, nodes)]


def _pointer_line(label: Box, end: Point, design: DocumentDesign) -> BoxedScene:
    """A line that ends in a dot, edged in white to show on dark art. Its label is drawn over its start."""
    (x, y), (_, middle) = end, label.centre
    beside = not label.x <= x <= label.right
    start = (min(max(x, label.x), label.right), middle) if beside else label.centre
    line, dot = Path.through([start, end]), Box(x, y, 0, 0).grown(0.55)
    disc = Path.rectangle(dot, 0.55)
    edges = (Shape(path, stroke=Stroke(WHITE, width)) for path, width in ((line, 0.65), (disc, 0.45)))
    nodes = *edges, Shape(line, stroke=Stroke(design.accent, 0.25)), Shape(disc, design.accent)
    return BoxedScene(Group(nodes), dot)


def _separate_labels(labels: Sequence[BoxedScene]) -> list[BoxedScene]:
    """A label that would cover an earlier one is moved, by the shortest distance that clears them all."""
    placed: list[BoxedScene] = []
    for label in labels:
        box, moves = label.box, [(0.0, 0.0)]
        for other in (earlier.box for earlier in placed if _overlap(earlier.box, box)):
            moves += [
                (other.x - box.right, 0),
                (other.right - box.x, 0),
                (0, other.y - box.bottom),
                (0, other.bottom - box.y),
            ]
        if len(moves) == 1:
            placed.append(label)
            continue
        tries = (label.transformed(Matrix.translation(*move)) for move in sorted(moves, key=lambda m: math.hypot(*m)))
        placed.append(next((t for t in tries if not any(_overlap(t.box, s.box) for s in placed)), label))
    return placed


def _overlap(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.x, other.x)
    return min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) > 0.3


def _on_table(item: PlacedPiece | EmptySpace, setter: TextSetter) -> BoxedScene:
    if isinstance(item, PlacedPiece):
        drawing = piece_picture(item.piece, setter)
    else:
        size, outline = piece_outline(item.piece, setter)
        weight = min(size) / 55
        shape = Shape(outline, stroke=Stroke(setter.design.tint(0.7), weight, dashes=(4 * weight, 3 * weight)))
        box = Box(-size.width / 2, -size.height / 2, *size)
        drawing = BoxedScene(translated([shape], box.x, box.y), box)
    return drawing.transformed(Matrix.translation(item.x, item.y) @ Matrix.rotation(item.turn))


def _label(label: DiagramLabel, width: float, figure: Diagram, setter: TextSetter) -> BoxedScene:
    """Centred on (0, 0). Words lie on a patch of the table's colour, so they can be read over a piece too."""
    design = setter.design
    if label.badge:
        radius = design.em * 0.62
        nodes: Sequence[Node] = ornaments.badge(phrase_text(label.phrase), radius, setter, figure.place)
        return BoxedScene(Group(design.unmirrored(tuple(nodes), 0)), Box(0, 0, 0, 0).grown(radius * 1.2))
    role = design.small.changed(scale=0.92, weight=500)._replace(leading=1.1)
    width = min(width, setter.widths(label.phrase, role)[1] + 0.01)
    strips = setter.strips(label.phrase, role, ColumnPart(-width / 2, width), "middle")
    height = sum(strip.height for strip in strips)
    box = Box(-width / 2 - 0.5, -height / 2, width + 1, height or 1)
    nodes, y = [Shape(Path.rectangle(box, 0.8), design.tint(0.08))], box.y
    for strip in strips:
        nodes = [*nodes, translated(strip.nodes, 0, y)]
        y += strip.height
    return BoxedScene(Group(design.unmirrored(tuple(nodes), 0)), box)
