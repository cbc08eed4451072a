"""Draws a text element: fitted to a box or a shape, wrapped to a width, or at its written position."""

from generator.problems import Problem, Refusal
from generator.scene import Box, Group, Matrix, Node, Paint
from generator.scene.nodes import SourceElement
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import values
from generator.svg.syntax.values import InvalidValue
from generator.svg.text import vertical
from generator.svg.text.chunks import anchor_share, baseline_drop, draw_positioned
from generator.svg.text.pieces import boxed_alignment, plain_text, with_direction_marks
from generator.svg.text.regions import FlowRegion, flow_region
from generator.svg.text.runs import DeferredPaint, RunCollector
from generator.svg.text.textpaint import with_deferred_paints
from generator.svg.walk import Walk
from generator.text.style import Align, Frame, VerticalAlign
from generator.units import POINT, parse_length

MIN_SIZE = 6 * POINT
_VALIGNS: dict[str, VerticalAlign] = {"top": "top", "middle": "middle", "bottom": "bottom"}
_valign = values.choice(_VALIGNS)


def text(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> Node | None:
    turned = vertical.in_columns(scope.style)
    vertical.report_unsupported_modes(walk, element, scope.style)
    space = None
    if box := walk.read(element, "data-box", values.box, None):
        space = FlowRegion(box.transformed(vertical.TURN.inverse()) if turned else box)
    elif own.shape_inside or element.tag == "flowRoot":
        space = flow_region(walk, element, scope, own)
    width = own.inline_size.resolve(scope.style.font_size, scope.viewport, "y" if turned else "x")
    runs = RunCollector(walk, element, scope, own, flowed=bool(space or width))
    if not space and "data-box" not in element.attributes:
        for name in ("data-min-size", "data-valign"):
            if name in element.attributes:
                walk.fault(element, f"{name} has no effect without a box", 'add data-box="x y width height"')
    problems: list[Problem] = []
    if space:
        align = boxed_alignment(scope.style) if box else scope.style.text_align or scope.style.text_anchor
        node = _draw_fitted(walk, element, scope, runs, space, align, problems)
    elif not runs.pieces:
        return None
    elif width:
        node = _draw_wrapped(walk, element, scope, runs, width, problems)
    else:
        node = draw_positioned(walk, runs, problems)
    walk.report(problems, element)
    node = vertical.as_columns(node, scope.style, plain_text(runs.pieces)) if node and turned else node
    return node and finish_text(walk, element, node, runs.deferred_paints)


def finish_text(walk: Walk, element: Element, node: Node, deferred: dict[Paint, DeferredPaint]) -> Node:
    """Gives set text its gradients and patterns, and its place for warnings."""
    node = with_deferred_paints(walk, node, deferred) if deferred else node
    return node._replace(written=SourceElement(element.place)) if isinstance(node, Group) else node


def read_frame(walk: Walk, element: Element, scope: Scope, runs: RunCollector, box: Box, align: Align) -> Frame | None:
    """None if there is nothing to draw."""
    floor = walk.read(element, "data-min-size", _printed_size, MIN_SIZE)
    valign: VerticalAlign = walk.read(element, "data-valign", _valign, "top")
    scale = walk.printed_scale(scope)
    if not runs.pieces or not 1 / values.LARGEST < scale < values.LARGEST:
        return None
    return Frame(box, floor / scale, align, valign, runs.line_height)


def _printed_size(written: str) -> float:
    try:
        return parse_length(written)
    except Refusal:
        raise InvalidValue("a printed size", "write it like 7pt or 2.5mm") from None


def _draw_fitted(
    walk: Walk,
    element: Element,
    scope: Scope,
    runs: RunCollector,
    space: FlowRegion,
    align: Align,
    problems: list[Problem],
) -> Node | None:
    if not (frame := read_frame(walk, element, scope, runs, space.box, align)):
        return None
    if not walk.origin.template and "data-box" not in element.attributes:
        frame = frame._replace(crops=True)
    if space.area or space.obstacles:
        from generator.text.flowing import fit_to_shape

        return fit_to_shape(walk.library.typesetter, with_direction_marks(runs.pieces), frame, space.room, problems)
    return walk.library.typesetter.fit(with_direction_marks(runs.pieces), frame, problems)


def _draw_wrapped(
    walk: Walk, element: Element, scope: Scope, runs: RunCollector, width: float, problems: list[Problem]
) -> Node:
    style = scope.style
    align: Align = "justify" if style.text_align == "justify" else style.text_anchor
    x, y = walk.length(element, "x", scope), walk.length(element, "y", scope)
    if vertical.in_columns(style):
        x, y = y, -x
    x, y = x - width * anchor_share(style), y + baseline_drop(walk, runs.pieces[0])
    typesetter = walk.library.typesetter
    lines = typesetter.lines(
        with_direction_marks(runs.pieces), problems, width=width, align=align, line_height=runs.line_height
    )
    nodes = []
    for index, line in enumerate(lines):
        y += lines[index - 1].below + line.above if index else 0
        nodes.append(Group(line.nodes, Matrix.translation(x, y)))
    return Group(tuple(nodes))
