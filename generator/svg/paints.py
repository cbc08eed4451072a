"""Resolves fills and strokes: colours, gradients and patterns."""

import math
from collections.abc import Callable
from dataclasses import replace

from generator.scene import (
    IDENTITY,
    Box,
    Colour,
    Group,
    LinearGradient,
    Matrix,
    Paint,
    Pattern,
    RadialGradient,
    Stop,
    Stroke,
)
from generator.scene.nodes import Spread
from generator.svg.reading.tree import Element
from generator.svg.scope import ReferencedElement, Scope
from generator.svg.styling.style import Ink, PaintReference, PlainInk, Style
from generator.svg.syntax import transforms, values
from generator.svg.walk import Walk

Bounds = Callable[[], Box | None]
"""Few paints need the bounding box, so it is worked out on demand."""

CONTEXT_MARKERS = {"context-fill": -1, "context-stroke": -2}
"""Impossible values of red. Each stands for a context's gradient or pattern until the context's bounds are known."""
_GRADIENTS = ("linearGradient", "radialGradient")
_MISPLACED = {"linearGradient": ("cx", "cy", "r", "fx", "fy", "fr"), "radialGradient": ("x1", "y1", "x2", "y2")}
_SPREADS: dict[str, Spread] = {"pad": "pad", "reflect": "reflect", "repeat": "repeat"}
_spread = values.choice(_SPREADS)
by_bounds = values.choice({"objectBoundingBox": True, "userSpaceOnUse": False})


def fill(walk: Walk, element: Element, scope: Scope, bounds: Bounds) -> Paint | None:
    return paint(walk, element, scope, scope.style.fill, scope.style.fill_opacity, bounds)


def stroke(walk: Walk, element: Element, scope: Scope, bounds: Bounds) -> Stroke | None:
    ink = paint(walk, element, scope, scope.style.stroke, scope.style.stroke_opacity, bounds)
    return ink and pen(scope, ink)


def pen(scope: Scope, ink: Paint) -> Stroke | None:
    style = scope.style
    size, viewport = style.font_size, scope.viewport
    width = style.stroke_width.resolve(size, viewport)
    if width <= 0:
        return None
    solid = Stroke(ink, width, style.stroke_linecap, style.stroke_linejoin, style.stroke_miterlimit)
    dashes = [dash.resolve(size, viewport) for dash in style.stroke_dasharray]
    if sum(dashes) <= 0:
        return solid
    offset = style.stroke_dashoffset.resolve(size, viewport)
    dashes *= 1 + len(dashes) % 2
    return solid._replace(dashes=tuple(dashes), dash_offset=offset % sum(dashes))


def in_context(ink: Ink, style: Style) -> Ink:
    return style.context_fill if ink == "context-fill" else style.context_stroke if ink == "context-stroke" else ink


def as_context(source: Style, style: Style) -> Style:
    """`style`, in which `context-fill` and `context-stroke` mean the paints of `source`."""
    inks = (in_context(ink, source) for ink in (source.fill, source.stroke))
    fill, stroke = (source.color if ink == "currentcolor" else ink for ink in inks)
    return style._replace(context_fill=fill, context_stroke=stroke)


def has_paint_server(style: Style) -> bool:
    return any(isinstance(in_context(ink, style), PaintReference) for ink in (style.fill, style.stroke))


def flat(ink: PlainInk, style: Style, opacity: float = 1) -> Colour | None:
    colour = style.color if ink == "currentcolor" else ink
    if not isinstance(colour, Colour):
        return None
    return colour if opacity == 1 else colour._replace(alpha=colour.alpha * opacity)


def paint(walk: Walk, element: Element, scope: Scope, ink: Ink, opacity: float, bounds: Bounds) -> Paint | None:
    if isinstance(ink, str) and isinstance(in_context(ink, scope.style), PaintReference):
        walk.cache.features.add("context")
        return Colour(CONTEXT_MARKERS[ink], 0, 0, opacity)
    ink = in_context(ink, scope.style)
    if not isinstance(ink, PaintReference):
        return flat(ink, scope.style, opacity)
    result = None
    if target := walk.find(ink.url, element, *_GRADIENTS, "pattern", quietly=bool(ink.fallback)):
        with walk.inside(target.element):
            server = _pattern if target.element.tag == "pattern" else _gradient
            result = server(walk, element, with_templates(walk, target), scope, opacity, bounds)
    return result or (flat(ink.fallback[0], scope.style, opacity) if ink.fallback else None)


def with_templates(walk: Walk, target: ReferencedElement) -> ReferencedElement:
    """A gradient, pattern or filter, with the attributes and content that it takes through `href`."""
    element = last = target.element
    inherited, seen = target.inherited, {element}
    tags = _GRADIENTS if element.tag in _GRADIENTS else (element.tag,)
    while (href := last.attributes.get("href")) and (template := walk.find(href, last, *tags)):
        if template.element in seen:
            walk.fault(last, f"a <{last.tag}> refers back to itself", "remove the href that closes the loop")
            break
        last = template.element
        seen.add(last)
        walk.spend(1, 0, last)
        given = {name: text for name, text in last.attributes.items() if name not in _MISPLACED.get(last.tag, ())}
        element = replace(element, attributes=given | dict(element.attributes))
        if not any(child.tag == "stop" or element.tag not in _GRADIENTS for child in element.children):
            element, inherited = replace(element, children=last.children, declared=last.declared), template.inherited
    return ReferencedElement(element, inherited)


def object_box(walk: Walk, user: Element, bounds: Bounds) -> Box | None:
    """The bounding box, if it has the area that `objectBoundingBox` units need."""
    box = bounds()
    if box and transforms.drawable(transforms.unit_square(box)):
        return box
    if box and (box.width or box.height):
        message = (
            f"this <{user.tag}> has no area, so a gradient, pattern, clip, mask or filter measured from it hides it"
        )
        walk.fault(user, message, 'set the units of the definition to "userSpaceOnUse"')
    return None


def effect_region(walk: Walk, user: Element, element: Element, units: str, scope: Scope, bounds: Bounds) -> Box | None:
    """Where a mask or a filter has its effect."""
    relative = walk.read(element, units, by_bounds, True)
    if not (frame := object_box(walk, user, bounds) if relative else Box(0, 0, 1, 1)):
        return None
    measure = scope._replace(viewport=(1, 1)) if relative else scope
    sides = ("x", "-10%"), ("y", "-10%"), ("width", "120%"), ("height", "120%")
    box = Box(*(walk.length(element, name, measure, default) for name, default in sides))
    return box.transformed(transforms.unit_square(frame)) if box.width > 0 and box.height > 0 else None


def _own_transform(walk: Walk, server: Element, name: str, scope: Scope, styled: Matrix) -> Matrix:
    """`styled` is the CSS property, which beats the attribute `name`. An attribute called transform means nothing."""
    by_css = styled != IDENTITY and "transform" not in server.attributes
    matrix = styled if by_css else walk.read(server, name, transforms.transform, IDENTITY)
    if origin := walk.read(server, "transform-origin", transforms.origin, None):
        x, y = (
            part.resolve(scope.style.font_size, scope.viewport, axis) for part, axis in zip(origin, "xy", strict=True)
        )
        return Matrix.translation(x, y) @ matrix @ Matrix.translation(-x, -y)
    return matrix


def _gradient(
    walk: Walk, user: Element, target: ReferencedElement, scope: Scope, opacity: float, bounds: Bounds
) -> Paint | None:
    element = target.element
    scope, own = walk.enter(element, scope.styled(target.inherited))
    stops = _stops(walk, element, scope, opacity)
    if len(stops) < 2:
        return stops[0].colour if stops else None
    matrix = _own_transform(walk, element, "gradientTransform", scope, own.transform)
    if not transforms.drawable(matrix):
        walk.fault(element, "the gradient's transform flattens it to nothing", "correct its gradientTransform")
        matrix = IDENTITY
    if walk.read(element, "gradientUnits", by_bounds, True):
        if not (box := object_box(walk, user, bounds)):
            return None
        matrix, scope = transforms.unit_square(box) @ matrix, scope._replace(viewport=(1, 1))
    if not transforms.drawable(matrix):
        return None
    spread: Spread = walk.read(element, "spreadMethod", _spread, "pad")
    if element.tag == "linearGradient":
        x1, y1, y2 = (walk.length(element, name, scope) for name in ("x1", "y1", "y2"))
        x2 = walk.length(element, "x2", scope, "100%")
        return stops[-1].colour if (x1, y1) == (x2, y2) else LinearGradient(x1, y1, x2, y2, stops, spread, matrix)
    cx, cy, r = (walk.length(element, name, scope, "50%") for name in ("cx", "cy", "r"))
    fx = walk.length(element, "fx", scope) if "fx" in element.attributes else cx
    fy = walk.length(element, "fy", scope) if "fy" in element.attributes else cy
    fr = walk.extent(element, "fr", scope) or 0
    if r > 0 and (fx, fy, fr) == (cx, cy, r):
        walk.fault(element, "the gradient starts and ends on the same circle", "make fr smaller than r")
        fr *= 0.999
    elif fr and spread != "pad" and abs(r - fr) < math.dist((fx, fy), (cx, cy)):
        message = "a gradient that repeats between two circles which cross may print differently from how it looks"
        walk.unsupported(element, message, "keep the focal circle inside the other", slight=True)
    return stops[-1].colour if r <= 0 else RadialGradient(fx, fy, fr, cx, cy, r, stops, spread, matrix)


def _stops(walk: Walk, gradient: Element, scope: Scope, opacity: float) -> tuple[Stop, ...]:
    stops = []
    offset = 0.0
    for child in gradient.children:
        if child.tag != "stop":
            walk.skip(child)
            continue
        inner, own = walk.enter(child, scope)
        offset = max(offset, walk.read(child, "offset", values.fraction, 0.0))
        stops.append(Stop(offset, flat(own.stop_color, inner.style, own.stop_opacity * opacity) or Colour(0, 0, 0, 0)))
    return tuple(stops)


def _pattern(
    walk: Walk, user: Element, target: ReferencedElement, scope: Scope, opacity: float, bounds: Bounds
) -> Paint | None:
    element = target.element
    scope, own = walk.enter(element, scope.styled(target.inherited))
    view = walk.read(element, "viewBox", values.box, None)
    relative_tile = walk.read(element, "patternUnits", by_bounds, True)
    relative_content = not view and walk.read(element, "patternContentUnits", by_bounds, False)
    box = object_box(walk, user, bounds) if relative_tile or relative_content else Box(0, 0, 1, 1)
    if not box:
        return None
    measure = scope._replace(viewport=(1, 1)) if relative_tile else scope
    x, y = walk.length(element, "x", measure), walk.length(element, "y", measure)
    tile = Box(x, y, walk.extent(element, "width", measure) or 0, walk.extent(element, "height", measure) or 0)
    if relative_tile:
        tile = tile.transformed(transforms.unit_square(box))
    matrix = _own_transform(walk, element, "patternTransform", scope, own.transform)
    if not transforms.drawable(matrix @ transforms.unit_square(tile)):
        return None
    placing = Matrix.translation(tile.x, tile.y)
    if view:
        placing = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED).matrix(view, tile)
    elif relative_content:
        placing @= Matrix.scaling(box.width, box.height)
    content = walk.children(element, scope._replace(scale=scope.scale * matrix.scale * placing.scale))
    return Pattern(tile, walk.isolated_if_blending(Group(content, placing)), matrix, opacity) if content else None
