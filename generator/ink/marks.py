"""Chooses the low-ink paints of a shape or a run of text, given what lies under it. Sizes are as printed."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.ink.patches import Background, FlattenedPath, Patch, background_at, inner_edges
from generator.ink.tints import (
    cached_contrast,
    chroma,
    composited_over,
    darkened_against,
    ink_of,
    is_lighter,
    mean_colour,
    tint,
)
from generator.scene import WHITE, Box, Colour, GlyphRun, Matrix, Paint, Pattern, Shape, Stroke

_OUTLINE = 0.2
"""Millimetres: the line that stands in for a fill."""
_BROAD_STROKE = 1.3
"""Millimetres. A stroke any broader is an area rather than a line."""
_SYMBOL = 5.5
"""Millimetres. A bare line within this is a symbol, and keeps most of its weight."""
_HATCHING_GAP = 2
"""Millimetres. Lines any closer are shading, and pale as a fill does."""
_DOT, _ICON, _PANEL = 3.5, 22, 90
"""Square millimetres. Outlined fills up to a dot keep their colour, and bare ones up to an icon."""
_TINTS = ((12, 0.34), (_ICON, 0.28), (50, 0.21), (_PANEL, 0.14), (260, 0.08), (900, 0.05))
"""The most ink for a fill, by the most area."""
_TEXTURE_PARTS = 6
"""This many faint parts, spread over a background that was removed, are its texture and are removed too."""
_TOKEN_AREA = 1300
"""Square millimetres. Pieces this small are told apart by their background, which stays as a tint."""
_TEXT_CONTRAST = 6
_TITLE = 5
_INK = Colour(0.12, 0.12, 0.12)


class PaintContext(NamedTuple):
    """Where a node is drawn. `window` is what clips leave of the piece and its bleed."""

    matrix: Matrix
    trim: Box
    window: Box
    opacity: float = 1
    masked: bool = False
    with_text: bool = True
    """Whether the face has any text. If not, its words may be in a picture."""


def low_shape(
    shape: Shape, polygon: FlattenedPath, context: PaintContext, under: Sequence[Patch]
) -> tuple[tuple[Shape, ...], list[Patch]]:
    """What to draw in its place, and what that leaves for later marks to lie on."""
    matrix, stroke = context.matrix, shape.stroke
    box = polygon.box.grown(stroke.width / 2 if stroke else 0).transformed(matrix).intersection(context.window)
    if not box:
        return (shape,), []
    if not shape.fill or not polygon.area:
        if not stroke:
            return (shape,), []
        ground = background_at(under, matrix.apply(*polygon.edge_point))
        if stroke.width * matrix.scale > _BROAD_STROKE and not shape.field:
            shapes, top = _broad_stroke(shape, stroke, context, ground)
            return shapes, [Patch(box, polygon, matrix, top, reach=stroke.width / 2)]
        pen = _line(stroke, context, ground, symbol=max(box.width, box.height) < _SYMBOL)
        if 0 < polygon.pitch * matrix.scale < _HATCHING_GAP and box.width * box.height > _PANEL:
            pen = pen._replace(paint=tint(mean_colour(pen.paint), 0.25))
        return (shape._replace(stroke=pen),), []
    centre = matrix.apply(*polygon.centre)
    ground = background_at(under, centre if box.has_point(centre) and polygon.parts < _TEXTURE_PARTS else box.centre)
    was = composited_over(mean_colour(shape.fill), ground.was, context.opacity)
    line = stroke and _line(stroke, context, ground)
    outlined = bool(
        line and cached_contrast(composited_over(mean_colour(line.paint), WHITE, context.opacity), WHITE) >= 1.8
    )
    fill, edge = _fill(shape.fill, polygon, box, context, ground, outlined)
    shapes = (shape._replace(fill=fill, stroke=line),)
    if edge and not outlined:
        pen = Stroke(edge, round(_OUTLINE / matrix.scale, 5), join="round")
        if context.trim.grown(-0.3).contains(box):
            shapes = (shape._replace(fill=fill, stroke=pen),)
        elif (path := inner_edges(shape.path, matrix, context.trim)).verbs:
            shapes = (shape._replace(fill=fill, stroke=None), Shape(path, stroke=pen))
    now = composited_over(mean_colour(fill), ground.now, context.opacity) if fill else ground.now
    return shapes, [Patch(box, polygon, matrix, Background(was, now), shape.even_odd)]


def _fill(
    paint: Paint, polygon: FlattenedPath, box: Box, context: PaintContext, ground: Background, outlined: bool
) -> tuple[Paint | None, Colour | None]:
    """The new fill, and the colour of an outline if the shape would be lost without one."""
    scale, trim, colour = context.matrix.scale, context.trim, mean_colour(paint)
    area = round(min(polygon.solid * scale**2, box.width * box.height), 2)
    was = composited_over(colour, ground.was, context.opacity)
    translucent = colour.alpha * context.opacity < 0.95
    # White still covers what the fill covered. A dark, translucent fill covered nothing, so it is dropped.
    blank = None if translucent and ink_of(colour) > 0.13 else WHITE._replace(alpha=colour.alpha)
    whole = trim.width * trim.height
    if box.contains(trim.grown(-0.5)) and area > 0.7 * whole and not context.masked:
        return (tint(colour, 0.14) if whole < _TOKEN_AREA and ink_of(was) > 0.2 else blank), None
    if isinstance(paint, Pattern):
        return (paint if area <= _ICON else paint._replace(opacity=paint.opacity * 0.3)), None
    step = cached_contrast(was, ground.was)
    distinct = step >= 1.6 or max(abs(a - b) for a, b in zip(was, ground.was, strict=True)) > 0.4
    light_on_dark = ground.now != ground.was and is_lighter(was, ground.was)
    texture = polygon.parts >= _TEXTURE_PARTS and box.width * box.height > 0.25 * whole and not outlined and step < 2
    if texture and ground.now != ground.was and ink_of(ground.was) > 0.05:
        return None, None
    if ground.inverted and distinct and area <= _ICON:
        return WHITE, None
    slender = polygon.breadth * scale < 0.6
    if area <= (_DOT if outlined else _PANEL if context.masked else _ICON) or (slender and not outlined and distinct):
        if outlined or ground.now == ground.was:
            return paint, None
        if not distinct:
            return _paled_with_ground(colour, ground), None
        if not light_on_dark or step < 2:
            return paint, None
        dark = _darkened_mark(colour, ground, 2.2, context.opacity)
        return (paint, dark) if chroma(colour) >= 0.3 and not slender else (dark, None)
    edge = None
    if distinct and not (translucent and step < 2.5):
        edge = darkened_against(ground.was if is_lighter(was, ground.was) and chroma(was) < 0.3 else was, WHITE, 2.5)
    elif polygon.is_boxlike and area > _PANEL and not translucent and trim.contains(box) and step > 1.08:
        # A pale panel, which groups what stands on it.
        edge = darkened_against(ground.was if is_lighter(was, ground.was) else was, WHITE, 1.7)
    most = next((most for largest, most in _TINTS if area <= largest), 0)
    if area <= _PANEL and ink_of(was) > 0.75 and chroma(was) < 0.1:
        most = min(2 * most, 0.4)  # black has no hue to tell it from white by
    if not outlined and not edge:
        if ink_of(ground.now) < 0.01 and area > 50 and (ground.now != ground.was or area > 260):
            return blank, None
        if ink_of(ground.now) >= 0.01:
            most = min(most, ink_of(ground.now) * 1.5)
    if not most or (area > _PANEL and ink_of(was) < 0.13):
        return blank, edge
    return tint(colour, most), edge


def _paled_with_ground(colour: Colour, ground: Background) -> Colour:
    """A mark that barely showed, such as a shadow, pales along with its ground."""
    return tint(colour, round(min(ink_of(ground.now) * 1.5 + 0.08, 0.5), 2))


def _darkened_mark(colour: Colour, ground: Background, ratio: float, opacity: float) -> Colour:
    """A light mark, made dark. If it has no hue of its own it takes that of the background that was removed."""
    if chroma(colour) >= 0.3:
        return darkened_against(colour, ground.now, ratio, opacity)
    start = ground.was if chroma(ground.was) > 0.04 or ink_of(ground.was) > 0.7 else _INK
    return darkened_against(start, ground.now, max(ratio, 4), opacity)


def _line(stroke: Stroke, context: PaintContext, ground: Background, *, symbol: bool = False) -> Stroke:
    scale, colour = context.matrix.scale, mean_colour(stroke.paint)
    was = composited_over(colour, ground.was, context.opacity)
    if ground.inverted and cached_contrast(was, ground.was) >= 2:
        return stroke._replace(paint=WHITE)
    if ground.now != ground.was and not isinstance(stroke.paint, Pattern):
        if is_lighter(was, ground.was) and cached_contrast(was, ground.was) >= 2:
            stroke = stroke._replace(paint=_darkened_mark(colour, ground, 2.2, context.opacity))
        elif cached_contrast(was, ground.was) < 1.3 and ink_of(was) < 0.7:
            stroke = stroke._replace(paint=_paled_with_ground(colour, ground))
    width = stroke.width * scale
    # Light lines cost nothing, and may be there to part one thing from another.
    if width <= 0.12 or ink_of(mean_colour(stroke.paint)) < 0.15:
        return stroke
    width = 0.12 + (width - 0.12) * 0.55 if symbol else min(0.12 + (width - 0.12) * 0.2, 0.35)
    return stroke._replace(width=round(width / scale, 5))


def _broad_stroke(
    shape: Shape, stroke: Stroke, context: PaintContext, ground: Background
) -> tuple[tuple[Shape, ...], Background]:
    """A broad stroke becomes a tint between two fine lines."""
    colour, scale = mean_colour(stroke.paint), context.matrix.scale
    was = composited_over(colour, ground.was, context.opacity)
    pale = tint(colour, 0.12 if stroke.width * scale < 3 else 0.05)
    top = Background(was, composited_over(pale, ground.now, context.opacity), is_broad_stroke=True)
    if ground.is_broad_stroke or colour.alpha < 1 or cached_contrast(was, ground.was) < 1.6:
        return (shape._replace(stroke=stroke._replace(paint=pale)),), top
    edge = _darkened_mark(colour, ground, 2.5, 1) if is_lighter(was, ground.was) else colour
    core = stroke._replace(paint=pale, width=round(stroke.width - 2 * _OUTLINE / scale, 5))
    return (shape._replace(stroke=stroke._replace(paint=edge)), Shape(shape.path, stroke=core)), top


def low_run(run: GlyphRun, context: PaintContext, under: Sequence[Patch]) -> GlyphRun:
    paint = run.fill or (run.stroke and run.stroke.paint)
    # An outlined square or disc is a sample of its colour, and shows on any ground.
    if not paint or (run.fill and run.stroke and run.text in ("■", "●")):
        return run
    points = (context.matrix.apply(run.x + run.width * share, run.y - run.size * 0.3) for share in (0.5, 0.15, 0.85))
    grounds = [background_at(under, point) for point in points]
    colour, ground = mean_colour(paint), grounds[0]
    was = composited_over(colour, ground.was, context.opacity)
    if ground.inverted:
        return run._replace(fill=WHITE, stroke=None)
    if is_lighter(was, ground.now) and ground.now == ground.was and cached_contrast(was, ground.now) >= 3:
        return run
    if not run.stroke and all(each.now == each.was for each in grounds) and cached_contrast(was, ground.was) >= 3:
        return run
    ground = ground._replace(
        now=max((each.now for each in grounds if ink_of(each.now) < 0.5), key=ink_of, default=WHITE)
    )
    if is_lighter(was, ground.was):
        # Gold looks dull when darkened, so a title takes its background's colour. Small words may need their own.
        if run.size * context.matrix.scale > _TITLE and chroma(ground.was) > 0.15:
            colour = WHITE
        colour = _darkened_mark(colour, ground, _TEXT_CONTRAST, context.opacity)
    else:
        colour = darkened_against(colour, ground.now, _TEXT_CONTRAST, context.opacity)
    if not run.fill:
        return run._replace(stroke=run.stroke and run.stroke._replace(paint=colour))
    # A stroke of the letters' own colour is their weight; any other only set them off from their ground.
    bold = run.stroke._replace(paint=colour) if run.stroke and run.stroke.paint == run.fill else None
    return run._replace(fill=colour, stroke=bold)
