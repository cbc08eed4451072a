"""Draws the markers on a shape's vertices."""

import cmath
import math
from itertools import pairwise

from generator.scene import IDENTITY, Box, Clip, Group, Matrix, Node, Path
from generator.svg import paints
from generator.svg.bounding_box import PlacedMarker
from generator.svg.effects import with_effects
from generator.svg.placement import with_context
from generator.svg.reading.tree import Element
from generator.svg.scope import ReferencedElement, Scope
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import transforms, values
from generator.svg.syntax.pathdata import ParsedPath
from generator.svg.walk import Walk

_by_stroke = values.choice({"strokeWidth": True, "userSpaceOnUse": False})


def markers(walk: Walk, element: Element, outline: ParsedPath, scope: Scope) -> tuple[Node, ...]:
    style = scope.style
    vertices = [vertex for index, vertex in enumerate(_vertices(outline.path)) if index not in outline.seams]
    groups = (style.marker_start, vertices[:1]), (style.marker_mid, vertices[1:-1]), (style.marker_end, vertices[-1:])
    nodes: list[Node] = []
    for index, (url, chosen) in enumerate(groups):
        if not url or not chosen or not (target := walk.find(url, element, "marker")):
            continue
        cost = walk.cost
        with walk.inside(target.element):
            marker = _marker(walk, target, scope)
        walk.spend((walk.cost - cost) * (len(chosen) - 1), 0, element)
        walk.limit_parts(len(chosen), element)
        orient = target.element.attributes.get("orient")
        follows = orient in ("auto", "auto-start-reverse")
        turn = 0.0 if follows else walk.read(target.element, "orient", values.angle, 0.0)
        if index == 0 and orient == "auto-start-reverse":
            turn = 180
        for point, heading in chosen:
            matrix = Matrix.translation(point.real, point.imag) @ Matrix.rotation(turn + heading * follows)
            if marker:
                nodes.append(with_context(walk, element, PlacedMarker((marker,), matrix), scope, outline.path.bounds))
    return tuple(nodes)


def _marker(walk: Walk, target: ReferencedElement, user: Scope) -> Group | None:
    """The marker with its reference point at the origin."""
    element = target.element
    scope, own = walk.enter(element, user.styled(paints.as_context(user.style, target.inherited)))
    room = Box(0, 0, walk.length(element, "markerWidth", scope, "3"), walk.length(element, "markerHeight", scope, "3"))
    scale = 1.0
    if walk.read(element, "markerUnits", _by_stroke, True):
        scale = user.style.stroke_width.resolve(user.style.font_size, user.viewport)
    if min(room.width, room.height, scale) <= 0:
        return None
    fitting = IDENTITY
    if view := walk.read(element, "viewBox", values.box, None):
        fitting = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED).matrix(view, room)
    x, y = fitting.apply(walk.length(element, "refX", scope), walk.length(element, "refY", scope))
    content = walk.children(element, scope._replace(scale=scope.scale * scale * fitting.scale))
    clip = None if own.overflow in ("visible", "auto") else Clip(Path.rectangle(room))
    matrix = Matrix.scaling(scale) @ Matrix.translation(-x, -y)
    if content and (own.clip_path or own.mask or own.filter):
        effects = OwnStyle(clip_path=own.clip_path, mask=own.mask, filter=own.filter)
        content = (node,) if (node := with_effects(walk, element, Group(content), scope, effects)) else ()
    return Group((Group(content, fitting),), matrix, clip, opacity=own.opacity) if content else None


def _vertices(path: Path) -> list[tuple[complex, float]]:
    """Where each segment ends, and the heading there in degrees: half way between arriving and leaving."""
    points: list[complex] = []
    arriving: list[complex] = []
    leaving: list[complex] = []
    first = 0
    for verb, numbers in path.segments():
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)] or [points[first]]
        steps = [0j]
        if verb == "M":
            first = len(points)
        else:
            steps = [b - a for a, b in pairwise([points[-1], *given]) if abs(b - a) > 1e-9] or [arriving[-1]]
            leaving[-1] = steps[0]
        points.append(given[-1])
        arriving.append(steps[-1])
        leaving.append(0j)
        if verb == "Z":
            leaving[-1], arriving[first] = leaving[first], arriving[-1]
    return [(point, _between(a or b, b or a)) for point, a, b in zip(points, arriving, leaving, strict=True)]


def _between(arriving: complex, leaving: complex) -> float:
    start = cmath.phase(arriving)
    return math.degrees(start + math.remainder(cmath.phase(leaving) - start, math.tau) / 2)
