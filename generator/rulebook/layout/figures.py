"""Lays out picture files, drawings, galleries of pieces and set-up diagrams, with their captions."""

import math

from generator.problems import Problem, errors, warning
from generator.rulebook.blocks import (
    Figure,
    Gallery,
    Phrase,
    PictureFigure,
    TemplateFigure,
)
from generator.rulebook.layout.checks import figure_warnings
from generator.rulebook.layout.diagrams import diagram_strips
from generator.rulebook.layout.pieces import BoxedScene, fan_pieces
from generator.rulebook.layout.text_setter import TextSetter, side_by_side
from generator.rulebook.strips import ColumnPart, Keep, Strip, kept_together, translated, with_space_above
from generator.scene import Box, Clip, Group, Node, Path
from generator.text.style import Line
from generator.units import POINT

_NARROWEST = 5.2
"""In ems: the least room for a picture and its label, unless the author asks for more in a row."""


def figure_strips(figure: Figure, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """A figure is not drawn again when its document is set again for the sake of page numbers."""
    # 1, 1.0 and true are equal, but do not print alike.
    source = figure, measure, repr(figure.values) if isinstance(figure, TemplateFigure) else ""
    latest = setter.figures.get(figure.place)
    if not latest or latest[0] != source:
        latest = setter.figures[figure.place] = source, _figure_with_caption(figure, measure, setter)
    return list(latest[1])


def _figure_with_caption(figure: Figure, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    if isinstance(figure, PictureFigure):
        strips = _picture_figure(figure, measure, setter)
    elif isinstance(figure, TemplateFigure):
        strips = _template_figure(figure, measure, setter)
    elif isinstance(figure, Gallery):
        strips = _gallery(figure, measure, setter)
    else:
        strips = diagram_strips(figure, measure, setter)
    design = setter.design
    side = max(0, measure.width - design.longest_line * 0.85) / 2
    caption = setter.strips(
        figure.caption, design.caption, ColumnPart(measure.x + side, measure.width - 2 * side), "middle"
    )
    return strips + with_space_above(kept_together(caption, Keep.STRONG), design.em * 0.45, Keep.ALWAYS)


def asked_width(figure: PictureFigure, setter: TextSetter) -> float:
    """The width that a picture's attributes give it in a column, or 0 if they give none."""
    art = setter.pictures.art(figure.name, figure.place, []) if figure.width or figure.height else None
    height = art and setter.asked_height(figure, art.size, setter.design.column_width)
    return height * art.size.width / art.size.height if art and height else 0


def _picture_figure(figure: PictureFigure, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """At the size asked for or else at its own, or smaller if it must be."""
    if not (art := setter.pictures.art(figure.name, figure.place, setter.problems)):
        return []
    design, aspect = setter.design, art.size.width / art.size.height
    asked = setter.asked_height(figure, art.size, measure.width)
    height = min(asked or art.size.height, measure.width / aspect, design.tallest_asked if asked else design.tallest)
    if asked and height < asked * 0.98 and any(size and size.millimetres for size in (figure.width, figure.height)):
        message = (
            f"this picture prints {height * aspect:.0f} mm wide, as the page has no room for {asked * aspect:.0f} mm"
        )
        setter.problems.append(warning("ignored-markup", message, figure.place, hint="give it a smaller size, or 100%"))
    box = Box(0, 0, *art.size)
    setter.problems += figure_warnings(art.scene, box, height / box.height, figure.place, figure.name)
    drawing = BoxedScene(art.scene, box).fitted(Box(measure.x, 0, measure.width, height))
    return [Strip(height, figure.place, design.unmirrored((drawing.scene,), measure.x + measure.width / 2))]


def _template_figure(figure: TemplateFigure, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """Cut to its viewBox. It may be taller than other pictures, since it usually holds text."""
    found: list[Problem] = []
    art = setter.renderer.drawing(figure.template, None, found, **{"room": measure.width, **figure.values})
    setter.problems += [problem.at(figure.place) for problem in found]
    design, box = setter.design, Box(0, 0, *art.size)
    height = min(box.height, box.height * measure.width / box.width, design.tallest_asked)
    if not errors(found):
        setter.problems += figure_warnings(art.scene, box, height / box.height, figure.place)
    drawing = BoxedScene(Group((art.scene,), clip=Clip(Path.rectangle(box))), box)
    scene = drawing.fitted(Box(measure.x, 0, measure.width, height)).scene
    return [Strip(height, figure.place, design.unmirrored((scene,), measure.x + measure.width / 2))]


def _gallery(figure: Gallery, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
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
