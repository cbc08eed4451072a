"""A picture file, a gallery of pieces or a diagram of the table in, strips out, caption included."""

import math
from collections.abc import Sequence

from generator.problems import Problem
from generator.rulebook.blocks import Chart, Diagram, Figure, Gallery, Illustration, Label, Outlined, Placed, plain
from generator.rulebook.setting import ornaments
from generator.rulebook.setting.pieces import BoxedScene, fanned, pictured, together, trim
from generator.rulebook.setting.setter import Setter, abreast
from generator.rulebook.strips import Bond, Measure, Strip, bonded, led, moved
from generator.scene import Box, Clip, Group, Matrix, Node, Path, Shape, Stroke
from generator.units import POINT

_FULL_WIDTH = 40
"""In ems: on a narrower page, a diagram's labels shrink."""
_MOST_PARTED = 60
"""Parting labels compares each with every other."""
_NARROWEST = 5.2
"""In ems: the least room for an exhibit and its label, unless the author asks for more in a row."""


def figure_strips(figure: Figure, measure: Measure, setter: Setter) -> list[Strip]:
    """A figure is not drawn again when its document is set again for the sake of page numbers."""
    # 1, 1.0 and true are equal, but do not print alike.
    source = figure, measure, repr(figure.values) if isinstance(figure, Chart) else ""
    latest = setter.figures.get(figure.place)
    if not latest or latest[0] != source:
        latest = setter.figures[figure.place] = source, _captioned(figure, measure, setter)
    return list(latest[1])


def _captioned(figure: Figure, measure: Measure, setter: Setter) -> list[Strip]:
    if isinstance(figure, Illustration):
        strips = _illustration(figure, measure, setter)
    elif isinstance(figure, Chart):
        strips = _chart(figure, measure, setter)
    elif isinstance(figure, Gallery):
        strips = _gallery(figure, measure, setter)
    else:
        strips = _diagram(figure, measure, setter)
    look = setter.look
    side = max(0, measure.width - look.longest_line * 0.85) / 2
    caption = setter.strips(figure.caption, look.caption, Measure(measure.x + side, measure.width - 2 * side), "middle")
    return strips + led(bonded(caption, Bond.FIRM), look.em * 0.45, Bond.FAST)


def _illustration(figure: Illustration, measure: Measure, setter: Setter) -> list[Strip]:
    """At its own size, or smaller if it must be."""
    if not (art := setter.picture(figure.name, figure.place, setter.problems)):
        return []
    height = min(art.size.height, art.size.height * measure.width / art.size.width, setter.look.tallest)
    drawing = BoxedScene(art.scene, Box(0, 0, *art.size)).fitted(Box(measure.x, 0, measure.width, height))
    return [Strip(height, figure.place, setter.look.upright((drawing.scene,), measure.x + measure.width / 2))]


def _chart(figure: Chart, measure: Measure, setter: Setter) -> list[Strip]:
    """Cut to its viewBox. It may be taller than other pictures, since it usually holds text."""
    found: list[Problem] = []
    art = setter.renderer.drawing(figure.template, None, found, **figure.values)
    setter.problems += [problem.at(figure.place) for problem in found]
    look, box = setter.look, Box(0, 0, *art.size)
    tallest = max(look.tallest, look.area.height - look.em * 6)
    height = min(box.height, box.height * measure.width / box.width, tallest)
    drawing = BoxedScene(Group((art.scene,), clip=Clip(Path.rectangle(box))), box)
    scene = drawing.fitted(Box(measure.x, 0, measure.width, height)).scene
    return [Strip(height, figure.place, look.upright((scene,), measure.x + measure.width / 2))]


def _gallery(figure: Gallery, measure: Measure, setter: Setter) -> list[Strip]:
    """Rows of pictures of one height. A wide picture gets a wider cell; none is larger than life."""
    look = setter.look
    if not figure.exhibits:
        return []
    drawings = [fanned(exhibit.pieces, setter) for exhibit in figure.exhibits]
    weights = [min(max(drawing.box.width / drawing.box.height, 0.7), 1.6) for drawing in drawings]
    rows = math.ceil(len(drawings) / (figure.across or max(1, int(measure.width / (_NARROWEST * look.em)))))
    across = figure.across or math.ceil(len(drawings) / rows)
    starts = range(0, len(drawings), across)
    unit = measure.width / max(sum(weights[start : start + across]) for start in starts)
    highest = min(figure.height or look.em * 14, look.tallest)
    if len(drawings) > 1:
        unit = min(unit, highest * 1.3)

    strips: list[Strip] = []
    for start in starts:
        row = range(start, min(start + across, len(drawings)))
        widths = [weights[index] * unit for index in row]
        gap = min(look.em * 0.6, min(widths) / 6) if len(drawings) > 1 else 0
        x = measure.x + (measure.width - sum(widths)) / 2
        nodes: list[Node] = []
        labels, heights = [], []
        for index, width in zip(row, widths, strict=True):
            box = drawings[index].box
            heights.append(height := min(highest, box.height, box.height * (width - gap) / box.width))
            scene = drawings[index].fitted(Box(x + gap / 2, -height, width - gap, height)).scene
            nodes += look.upright((scene,), x + width / 2)
            labels.append(
                (x + gap / 4, setter.lines(figure.exhibits[index].label, look.small, width - gap / 2, "middle"))
            )
            x += width
        bond = Bond.FREE if not start or rows > 3 else Bond.FIRM
        strips.append(Strip(max(heights), figure.place, (moved(nodes, 0, max(heights)),), look.em * 0.6, bond))
        lines = [
            abreast([(x, lines[n]) for x, lines in labels if n < len(lines)], figure.place, Bond.FAST)
            for n in range(max(len(lines) for _, lines in labels))
        ]
        strips += led(lines, look.em * 0.25)
    return strips


def _diagram(figure: Diagram, measure: Measure, setter: Setter) -> list[Strip]:
    """The pieces shrink until they and the labels, which do not shrink, all lie on the tinted table."""
    look = setter.look
    if not figure.props:
        return []
    padding = min(look.em * 0.9, measure.width / 10)
    width = measure.width - 2 * padding
    pieces = [_on_table(prop, setter) for prop in figure.props if not isinstance(prop, Label)]
    # A booklet's page shrinks the table, so its labels give way a little too.
    shrink = Matrix.scaling(min(1, max(look.area.width / (_FULL_WIDTH * look.em), 7 * POINT / (look.em * 0.83))))
    written = sorted((prop for prop in figure.props if isinstance(prop, Label)), key=lambda label: label.badge)
    labels = [(prop, _label(prop, width / 2, figure, setter).transformed(shrink)) for prop in written]
    height = max(min(figure.height or look.em * 26, look.tallest) - 2 * padding, look.em)

    def placed(scale: float) -> list[BoxedScene]:
        apart = [drawing.transformed(Matrix.translation(p.x * scale, p.y * scale)) for p, drawing in labels]
        return _parted(apart) if len(apart) <= _MOST_PARTED else apart

    laid = [together(pieces)] if pieces else []
    low, high = 0.0, 1.0
    for _ in range(12):
        scale = (low + high) / 2
        box = together([*(each.transformed(Matrix.scaling(scale)) for each in laid), *placed(scale)]).box
        low, high = (scale, high) if box.width <= width and box.height <= height else (low, scale)
    scale = low or high
    whole = together([*(piece.transformed(Matrix.scaling(scale)) for piece in pieces), *placed(scale)])
    height = min(height, whole.box.height)
    whole = whole.fitted(Box(measure.x + padding, padding, width, height))
    table = Path.rectangle(Box(measure.x, 0, measure.width, height + 2 * padding), look.em * 0.8)
    # The table keeps its left and right in any language, since the rules may speak of them.
    nodes = look.upright((Shape(table, look.tint(0.08)), whole.scene), measure.x + measure.width / 2)
    return [Strip(height + 2 * padding, figure.place, nodes)]


def _parted(labels: Sequence[BoxedScene]) -> list[BoxedScene]:
    """A label that would cover an earlier one steps aside, by the shortest move that clears them all."""
    settled: list[BoxedScene] = []
    for label in labels:
        box, moves = label.box, [(0.0, 0.0)]
        for other in (earlier.box for earlier in settled if _overlap(earlier.box, box)):
            moves += [
                (other.x - box.right, 0),
                (other.right - box.x, 0),
                (0, other.y - box.bottom),
                (0, other.bottom - box.y),
            ]
        if len(moves) == 1:
            settled.append(label)
            continue
        tries = (label.transformed(Matrix.translation(*move)) for move in sorted(moves, key=lambda m: math.hypot(*m)))
        settled.append(next((t for t in tries if not any(_overlap(t.box, s.box) for s in settled)), label))
    return settled


def _overlap(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.x, other.x)
    return min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) > 0.3


def _on_table(prop: Placed | Outlined, setter: Setter) -> BoxedScene:
    if isinstance(prop, Placed):
        drawing = pictured(prop.piece, setter)
    else:
        size, outline = trim(prop.piece, setter)
        weight = min(size) / 55
        shape = Shape(outline, stroke=Stroke(setter.look.tint(0.7), weight, dashes=(4 * weight, 3 * weight)))
        box = Box(-size.width / 2, -size.height / 2, *size)
        drawing = BoxedScene(moved([shape], box.x, box.y), box)
    return drawing.transformed(Matrix.translation(prop.x, prop.y) @ Matrix.rotation(prop.turn))


def _label(label: Label, width: float, figure: Diagram, setter: Setter) -> BoxedScene:
    """Centred on (0, 0). Words lie on a patch of the table's colour, so they can be read over a piece too."""
    look = setter.look
    if label.badge:
        radius = look.em * 0.62
        nodes: Sequence[Node] = ornaments.badge(plain(label.phrase), radius, setter, figure.place)
        return BoxedScene(Group(look.upright(tuple(nodes), 0)), Box(0, 0, 0, 0).grown(radius * 1.2))
    voice = look.small.but(scale=0.92, weight=500)._replace(leading=1.1)
    width = min(width, setter.widths(label.phrase, voice)[1] + 0.01)
    strips = setter.strips(label.phrase, voice, Measure(-width / 2, width), "middle")
    height = sum(strip.height for strip in strips)
    box = Box(-width / 2 - 0.5, -height / 2, width + 1, height or 1)
    nodes, y = [Shape(Path.rectangle(box, 0.8), look.tint(0.08))], box.y
    for strip in strips:
        nodes = [*nodes, moved(strip.nodes, 0, y)]
        y += strip.height
    return BoxedScene(Group(look.upright(tuple(nodes), 0)), box)
