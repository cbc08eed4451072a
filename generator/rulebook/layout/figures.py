"""Lays out picture files, drawings, galleries of pieces and set-up diagrams, with their captions."""

import math
from collections.abc import Sequence

from generator.problems import Problem, warning
from generator.rulebook.blocks import (
    Diagram,
    DiagramLabel,
    EmptySpace,
    Figure,
    Gallery,
    Phrase,
    PictureFigure,
    PlacedPiece,
    TemplateFigure,
    phrase_text,
)
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.pieces import BoxedScene, fan_pieces, group_scenes, piece_outline, piece_picture
from generator.rulebook.layout.text_setter import TextSetter, side_by_side
from generator.rulebook.strips import Keep, Measure, Strip, kept_together, translated, with_space_above
from generator.scene import Box, Clip, Group, Matrix, Node, Path, Shape, Stroke
from generator.text.style import Line
from generator.units import POINT

_FULL_WIDTH = 40
"""In ems: on a narrower page, a diagram's labels shrink."""
_MOST_SEPARATED = 60
"""Separating labels compares each with every other."""
_NARROWEST = 5.2
"""In ems: the least room for a picture and its label, unless the author asks for more in a row."""


def figure_strips(figure: Figure, measure: Measure, setter: TextSetter) -> list[Strip]:
    """A figure is not drawn again when its document is set again for the sake of page numbers."""
    # 1, 1.0 and true are equal, but do not print alike.
    source = figure, measure, repr(figure.values) if isinstance(figure, TemplateFigure) else ""
    latest = setter.figures.get(figure.place)
    if not latest or latest[0] != source:
        latest = setter.figures[figure.place] = source, _figure_with_caption(figure, measure, setter)
    return list(latest[1])


def _figure_with_caption(figure: Figure, measure: Measure, setter: TextSetter) -> list[Strip]:
    if isinstance(figure, PictureFigure):
        strips = _picture_figure(figure, measure, setter)
    elif isinstance(figure, TemplateFigure):
        strips = _template_figure(figure, measure, setter)
    elif isinstance(figure, Gallery):
        strips = _gallery(figure, measure, setter)
    else:
        strips = _diagram(figure, measure, setter)
    design = setter.design
    side = max(0, measure.width - design.longest_line * 0.85) / 2
    caption = setter.strips(
        figure.caption, design.caption, Measure(measure.x + side, measure.width - 2 * side), "middle"
    )
    return strips + with_space_above(kept_together(caption, Keep.STRONG), design.em * 0.45, Keep.ALWAYS)


def asked_width(figure: PictureFigure, setter: TextSetter) -> float:
    """The width that a picture's attributes give it in a column, or 0 if they give none."""
    art = setter.picture(figure.name, figure.place, []) if figure.width or figure.height else None
    height = art and setter.asked_height(figure, art.size, setter.design.column_width)
    return height * art.size.width / art.size.height if art and height else 0


def _picture_figure(figure: PictureFigure, measure: Measure, setter: TextSetter) -> list[Strip]:
    """At the size asked for or else at its own, or smaller if it must be."""
    if not (art := setter.picture(figure.name, figure.place, setter.problems)):
        return []
    design, aspect = setter.design, art.size.width / art.size.height
    asked = setter.asked_height(figure, art.size, measure.width)
    height = min(asked or art.size.height, measure.width / aspect, design.tallest_asked if asked else design.tallest)
    if asked and height < asked * 0.98 and any(size and size.millimetres for size in (figure.width, figure.height)):
        message = (
            f"this picture prints {height * aspect:.0f} mm wide, as the page has no room for {asked * aspect:.0f} mm"
        )
        setter.problems.append(warning("ignored-markup", message, figure.place, hint="give it a smaller size, or 100%"))
    drawing = BoxedScene(art.scene, Box(0, 0, *art.size)).fitted(Box(measure.x, 0, measure.width, height))
    return [Strip(height, figure.place, design.unmirrored((drawing.scene,), measure.x + measure.width / 2))]


def _template_figure(figure: TemplateFigure, measure: Measure, setter: TextSetter) -> list[Strip]:
    """Cut to its viewBox. It may be taller than other pictures, since it usually holds text."""
    found: list[Problem] = []
    art = setter.renderer.drawing(figure.template, None, found, **figure.values)
    setter.problems += [problem.at(figure.place) for problem in found]
    design, box = setter.design, Box(0, 0, *art.size)
    height = min(box.height, box.height * measure.width / box.width, design.tallest_asked)
    drawing = BoxedScene(Group((art.scene,), clip=Clip(Path.rectangle(box))), box)
    scene = drawing.fitted(Box(measure.x, 0, measure.width, height)).scene
    return [Strip(height, figure.place, design.unmirrored((scene,), measure.x + measure.width / 2))]


def _gallery(figure: Gallery, measure: Measure, setter: TextSetter) -> list[Strip]:
    """Rows of pictures of one height. A wide picture gets a wider cell; none is larger than life."""
    design = setter.design
    if not figure.items:
        return []
    drawings = [fan_pieces(item.pieces, setter) for item in figure.items]
    weights = [min(max(drawing.box.width / drawing.box.height, 0.7), 1.6) for drawing in drawings]
    rows = math.ceil(len(drawings) / (figure.across or max(1, int(measure.width / (_NARROWEST * design.em)))))
    across = figure.across or math.ceil(len(drawings) / rows)
    starts = range(0, len(drawings), across)
    unit = measure.width / max(sum(weights[start : start + across]) for start in starts)
    highest = min(figure.height or design.em * 14, design.tallest)
    if len(drawings) > 1:
        unit = min(unit, highest * 1.3)

    strips: list[Strip] = []
    for start in starts:
        row = range(start, min(start + across, len(drawings)))
        widths = [weights[index] * unit for index in row]
        gap = min(design.em * 0.6, min(widths) / 6) if len(drawings) > 1 else 0
        x = measure.x + (measure.width - sum(widths)) / 2
        nodes: list[Node] = []
        labels, heights = [], []
        for index, width in zip(row, widths, strict=True):
            box = drawings[index].box
            heights.append(height := min(highest, box.height, box.height * (width - gap) / box.width))
            scene = drawings[index].fitted(Box(x + gap / 2, -height, width - gap, height)).scene
            nodes += design.unmirrored((scene,), x + width / 2)
            labels.append((x + gap / 4, _gallery_label(figure.items[index].label, width - gap / 2, setter)))
            x += width
        keep = Keep.NONE if not start or rows > 3 else Keep.STRONG
        strips.append(Strip(max(heights), figure.place, (translated(nodes, 0, max(heights)),), design.em * 0.6, keep))
        lines = [
            side_by_side([(x, lines[n]) for x, lines in labels if n < len(lines)], figure.place, Keep.ALWAYS)
            for n in range(max(len(lines) for _, lines in labels))
        ]
        strips += with_space_above(lines, design.em * 0.25)
    return strips


def _gallery_label(label: Phrase, width: float, setter: TextSetter) -> list[Line]:
    """It shrinks, as far as 7 pt, before a word is broken."""
    role = setter.design.small
    fitting = width / (setter.widths(label, role)[0] + 0.01)
    return setter.lines(label, role.changed(scale=min(1, max(fitting, 7 * POINT / role.style.size))), width, "middle")


def _diagram(figure: Diagram, measure: Measure, setter: TextSetter) -> list[Strip]:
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
    whole = group_scenes([*(piece.transformed(Matrix.scaling(scale)) for piece in pieces), *placed(scale)])
    height = min(height, whole.box.height)
    whole = whole.fitted(Box(measure.x + padding, padding, width, height))
    table = Path.rectangle(Box(measure.x, 0, measure.width, height + 2 * padding), design.em * 0.8)
    # The table keeps its left and right in any language, since the rules may speak of them.
    nodes = design.unmirrored((Shape(table, design.tint(0.08)), whole.scene), measure.x + measure.width / 2)
    return [Strip(height + 2 * padding, figure.place, nodes)]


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
    strips = setter.strips(label.phrase, role, Measure(-width / 2, width), "middle")
    height = sum(strip.height for strip in strips)
    box = Box(-width / 2 - 0.5, -height / 2, width + 1, height or 1)
    nodes, y = [Shape(Path.rectangle(box, 0.8), design.tint(0.08))], box.y
    for strip in strips:
        nodes = [*nodes, translated(strip.nodes, 0, y)]
        y += strip.height
    return BoxedScene(Group(design.unmirrored(tuple(nodes), 0)), box)
