"""A text element in, set text out: fitted to a box, wrapped to a width, or placed where its positions say."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from generator.problems import Problem, Refusal
from generator.scene import IDENTITY, Box, Colour, GlyphRun, Group, Image, Matrix, Node, Paint
from generator.scene.bounds import bounds
from generator.scene.nodes import Written
from generator.svg import paints, transforms, values
from generator.svg.runs import Piece, Runs
from generator.svg.scope import Scope
from generator.svg.shapes import rectangle
from generator.svg.style import Own, Style
from generator.svg.tree import Element
from generator.svg.values import Invalid, Length
from generator.svg.walk import Walk
from generator.text.style import Align, Frame, Span, VerticalAlign
from generator.units import POINT, parse_length

MIN_SIZE = 6 * POINT
_SHARES = {"start": 0.0, "middle": 0.5, "end": 1.0}
_MIRRORED: dict[Align, Align] = {"start": "end", "middle": "middle", "end": "start"}
_VALIGNS: dict[str, VerticalAlign] = {"top": "top", "middle": "middle", "bottom": "bottom"}
_valign = values.choice(_VALIGNS)

Segment = tuple[dict[str, float], list[Piece]]
"""Text that is shaped as one, and the position written for its first character."""


def text(walk: Walk, element: Element, scope: Scope, own: Own) -> Node | None:
    box = walk.read(element, "data-box", values.box, None)
    region = None if box else _region(walk, element, scope, own)
    width = own.inline_size.resolve(scope.style.font_size, scope.viewport, "x")
    runs = Runs(walk, element, scope, own, flowed=bool(box or region or width))
    if not region and "data-box" not in element.attributes:
        for name in ("data-min-size", "data-valign"):
            if name in element.attributes:
                walk.fault(element, f"{name} has no effect without a box", 'add data-box="x y width height"')
    problems: list[Problem] = []
    if frame := box or region:
        align = (region and scope.style.text_align) or _anchor(scope.style)
        node = _fitted(walk, element, scope, runs, frame, align, problems)
    elif not runs.pieces:
        return None
    elif width:
        node = _wrapped(walk, element, scope, runs, width, problems)
    else:
        node = _positioned(walk, scope, runs, problems)
    walk.problems += (problem.at(element.place) for problem in problems)
    node = _with_late_paints(walk, node, runs) if node and runs.late else node
    return node._replace(written=Written(element.place)) if isinstance(node, Group) else node


def _region(walk: Walk, element: Element, scope: Scope, own: Own) -> Box | None:
    """The rectangle that Inkscape's flowed text fills."""
    shapes = [shape for child in element.children if child.tag == "flowRegion" for shape in child.children]
    url = own.shape_inside or (shapes[0].attributes.get("href") if shapes else None)
    if url and (target := walk.find(url, element)):
        shapes = [target.element]
    if not shapes:
        return None
    inner, its_own = walk.enter(shapes[0], scope)
    if len(shapes) > 1 or shapes[0].tag != "rect" or its_own.transform.b or its_own.transform.c:
        walk.unsupported(element, "text can flow only into one upright rectangle", "use a <rect>, or data-box")
        return None
    padding = own.shape_padding.resolve(scope.style.font_size, scope.viewport)
    box = rectangle(walk, shapes[0], inner)
    box = box and box.transformed(its_own.transform).grown(-padding)
    if not box or min(box.width, box.height) <= 0:
        walk.fault(element, "the rectangle that this text flows into has no room", "give it a width and a height")
        return None
    return box


def _anchor(style: Style) -> Align:
    return _MIRRORED[style.text_anchor] if style.direction == "rtl" else style.text_anchor


def _line_height(scope: Scope, runs: Runs) -> float:
    """Times the font size. Inkscape sets it near zero on the outer element when the inner ones are to decide."""
    for style in (scope.style, runs.pieces[0].scope.style):
        height = style.line_height
        if isinstance(height, Length):
            height = height.resolve(style.font_size, scope.viewport) / max(style.font_size, 1 / values.LARGEST)
        if height > 0.01:
            return height
    return 1.2


def _printed_size(written: str) -> float:
    try:
        return parse_length(written)
    except Refusal:
        raise Invalid("a printed size", "write it like 7pt or 2.5mm") from None


def _fitted(
    walk: Walk, element: Element, scope: Scope, runs: Runs, box: Box, align: Align, problems: list[Problem]
) -> Node | None:
    floor = walk.read(element, "data-min-size", _printed_size, MIN_SIZE)
    valign: VerticalAlign = walk.read(element, "data-valign", _valign, "top")
    scale = walk.printed_scale(scope)
    if not runs.pieces or not 1 / values.LARGEST < scale < values.LARGEST:
        return None
    frame = Frame(box, floor / scale, align, valign, _line_height(scope, runs))
    return walk.library.typesetter.fit([piece.run for piece in runs.pieces], frame, problems)


def _wrapped(walk: Walk, element: Element, scope: Scope, runs: Runs, width: float, problems: list[Problem]) -> Node:
    align = _anchor(scope.style)
    x, y = walk.length(element, "x", scope) - width * _SHARES[align], walk.length(element, "y", scope)
    lines = walk.library.typesetter.lines(
        [piece.run for piece in runs.pieces], problems, width=width, align=align, line_height=_line_height(scope, runs)
    )
    nodes = []
    for index, line in enumerate(lines):
        y += lines[index - 1].below + line.above if index else 0
        nodes.append(Group(line.nodes, Matrix.translation(x, y)))
    return Group(tuple(nodes))


def _positioned(walk: Walk, scope: Scope, runs: Runs, problems: list[Problem]) -> Node:
    """A chunk starts at each absolute position and each line break, and is anchored as a whole."""
    nodes: list[Node] = []
    chunk: list[tuple[tuple[Node, ...], Matrix]] = []
    x = y = left = share = 0.0

    def close_chunk() -> None:
        shift = (left - x) * share
        nodes.extend(Group(part, matrix._replace(e=matrix.e + shift)) for part, matrix in chunk if part)
        chunk.clear()

    for position, pieces in _segments(runs):
        if not chunk or "x" in position or "y" in position:
            close_chunk()
            x, y = position.get("x", x), position.get("y", y)
            left, share = x + position.get("dx", 0), _SHARES[_anchor(pieces[0].scope.style)]
        x, y = x + position.get("dx", 0), y + position.get("dy", 0)
        drop = _baseline_drop(walk, pieces[0])
        height = _line_height(scope, runs)
        lines = walk.library.typesetter.lines([piece.run for piece in pieces], problems, line_height=height)
        for index, line in enumerate(lines):
            if index:
                close_chunk()
                x, y = left, y + lines[index - 1].below + line.above
            matrix = Matrix.translation(x, y + drop)
            chunk.append((line.nodes, matrix @ Matrix.rotation(position["rotate"]) if "rotate" in position else matrix))
            x += line.width
    close_chunk()
    return nodes[0] if len(nodes) == 1 else Group(tuple(nodes))


def _segments(runs: Runs) -> Iterator[Segment]:
    if not any(runs.positions):
        yield runs.positions.get(0, {}), runs.pieces
        return
    segment: Segment = {}, []
    start = 0
    for run, scope in runs.pieces:
        length = len(run.text) if isinstance(run, Span) else 1
        cuts = [index for index in range(1, length) if start + index in runs.positions]
        for begin, end in pairwise([0, *cuts, length]):
            if (position := runs.positions.get(start + begin)) is not None:
                if segment[1]:
                    yield segment
                segment = position, []
            segment[1].append(Piece(Span(run.text[begin:end], run.style) if isinstance(run, Span) else run, scope))
        start += length
    yield segment


def _baseline_drop(walk: Walk, piece: Piece) -> float:
    """How far below the written y the alphabetic baseline lies, for the piece's `dominant-baseline`."""
    baseline = piece.scope.style.dominant_baseline
    if baseline == "auto":
        return 0
    probe = Span("x", piece.run.style._replace(fill=Colour(0, 0, 0), stroke=None, baseline_shift=0))
    nodes = walk.library.typesetter.lines([probe], [])[0].nodes
    if not (run := next((node for node in nodes if isinstance(node, GlyphRun)), None)):
        return 0
    ink = run.font.ink(run.words[0].glyphs[0].id)
    ascent, descent = run.font.ascent, run.font.descent
    drops = (
        {"middle": -ink.y / 2 if ink else 0.25, "central": (ascent - descent) / 2}
        | {"hanging": 0.8 * ascent, "mathematical": ascent / 2}
        | dict.fromkeys(("text-before-edge", "before-edge", "text-top"), ascent)
        | dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -descent)
    )
    return drops.get(baseline, 0) * probe.style.size


def _with_late_paints(walk: Walk, node: Node, runs: Runs) -> Node:
    box = bounds(node, painted=False)
    real = {
        stand_in: paints.paint(walk, late.element, late.scope, late.ink, late.opacity, lambda: box)
        for stand_in, late in runs.late.items()
    }

    def swap(paint: Paint | None, matrix: Matrix) -> Paint | None:
        if paint is None or paint not in real:
            return paint
        found = real[paint]
        if found is None or isinstance(found, Colour) or not transforms.drawable(matrix):
            return found
        return found._replace(transform=matrix.inverse() @ found.transform)

    return _repainted(node, IDENTITY, swap)


def _repainted(node: Node, matrix: Matrix, swap: Callable[[Paint | None, Matrix], Paint | None]) -> Node:
    """What needs no new paint, such as an icon, stays the same object."""
    if isinstance(node, Image):
        return node
    changed: Node
    if isinstance(node, Group):
        changed = node._replace(children=tuple(_repainted(c, matrix @ node.transform, swap) for c in node.children))
    else:
        outline = node.stroke and swap(node.stroke.paint, matrix)
        stroke = node.stroke._replace(paint=outline) if node.stroke and outline else None
        changed = node._replace(fill=swap(node.fill, matrix), stroke=stroke)
    return node if changed == node else changed
