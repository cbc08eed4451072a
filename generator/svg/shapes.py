"""Draws paths and the basic shapes."""

import math
import re
from operator import eq

from generator.problems import quote
from generator.scene import WHITE, Box, Group, Matrix, Node, Path, Shape, Stroke
from generator.scene.fields import parse_field
from generator.svg import paints
from generator.svg.placement import UnscaledStroke
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.styling.style import OwnStyle
from generator.svg.syntax import values
from generator.svg.syntax.pathdata import ParsedPath, parse_path
from generator.svg.walk import Walk

_PATH_COMMAND = re.compile(r"[a-df-zA-DF-Z]")
_UNIT_CIRCLE = parse_path("M1 0A1 1 0 0 1 0 1A1 1 0 0 1-1 0A1 1 0 0 1 0-1A1 1 0 0 1 1 0Z").path


def shape(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> Node | None:
    for child in element.children:
        walk.skip(child)
    found = outline(walk, element, scope)
    style = scope.style
    if not found or len(found.path.verbs) < 2:
        return None
    path = found.path
    if style.visibility != "visible":
        # It paints nothing, but still counts towards its group's bounding box.
        return None if scope.clipping else Shape(path)
    if scope.clipping:
        return Shape(path, WHITE, even_odd=style.clip_rule == "evenodd")
    fill = None if element.tag == "line" else paints.fill(walk, element, scope, path.bounds)
    stroke = paints.stroke(walk, element, scope, path.bounds)
    if stroke and stroke.dashes:
        stroke = _scale_dashes(stroke, path, walk.read(element, "pathLength", values.number, 0.0))
    if stroke and own.vector_effect != "none":
        walk.cache.features.add("unscaled")
        stroke = UnscaledStroke(*stroke)
    area = _with_area(path) if fill else path
    whole = area is path
    if stroke and stroke.cap != "butt":
        path = _with_dots(path, stroke.width / 1000)
    even_odd = style.fill_rule == "evenodd"
    marks: tuple[Node, ...] = ()
    if style.marker_start or style.marker_mid or style.marker_end:
        from generator.svg.markers import markers

        marks = markers(walk, element, found, scope)
    field = walk.read(element, "data-field", _field, None)
    if whole and not marks and style.paint_order[0] == "fill":
        return Shape(path, fill, stroke, even_odd, field)
    layers = {
        "fill": (Shape(area, fill, None, even_odd, field),) if area.verbs and (fill or field) else (),
        "stroke": (Shape(path, None, stroke),) if stroke or not whole else (),
        "markers": marks,
    }
    if whole and not marks and [name for name in style.paint_order if layers[name]] != ["stroke", "fill"]:
        return Shape(path, fill, stroke, even_odd, field)
    return Group(tuple(node for name in style.paint_order for node in layers[name]))


def _field(text: str) -> str:
    try:
        parse_field(text)
    except ValueError as fault:
        raise values.InvalidValue("a form field", str(fault)) from None
    return text


def outline(walk: Walk, element: Element, scope: Scope) -> ParsedPath | None:
    tag = element.tag
    if tag == "path":
        return _path(walk, element)
    if tag == "line":
        return ParsedPath(Path("ML", tuple(walk.length(element, name, scope) for name in ("x1", "y1", "x2", "y2"))))
    if tag in ("polyline", "polygon"):
        return _points(walk, element)
    if tag == "rect":
        box = rectangle(walk, element, scope)
        return box and ParsedPath(Path.rectangle(box, *_radii(walk, element, scope)))
    rx, ry = _radii(walk, element, scope) if tag == "ellipse" else (walk.extent(element, "r", scope) or 0,) * 2
    matrix = Matrix(rx, 0, 0, ry, walk.length(element, "cx", scope), walk.length(element, "cy", scope))
    return ParsedPath(_UNIT_CIRCLE.transformed(matrix)) if rx and ry else None


def rectangle(walk: Walk, element: Element, scope: Scope) -> Box | None:
    x, y = walk.length(element, "x", scope), walk.length(element, "y", scope)
    width, height = walk.extent(element, "width", scope), walk.extent(element, "height", scope)
    return Box(x, y, width, height) if width and height else None


def _radii(walk: Walk, element: Element, scope: Scope) -> tuple[float, float]:
    rx, ry = walk.extent(element, "rx", scope), walk.extent(element, "ry", scope)
    return (ry or 0 if rx is None else rx), (rx or 0 if ry is None else ry)


def _path(walk: Walk, element: Element) -> ParsedPath:
    data = element.attributes.get("d", "")
    if not (found := walk.cache.outlines.get(data)):
        found = walk.cache.outlines[data] = parse_path(data)
    if found.unread and data != "none":
        hint = "a path starts with M, and each command needs all its numbers"
        walk.fault(element, f"the path cannot be read from {quote(found.unread, 30)} on", hint, data)
    return found


def _points(walk: Walk, element: Element) -> ParsedPath:
    points = element.attributes.get("points", "")
    # Viewers stop at a path command, so art does. In a template, what it means is plain.
    numbers = points if walk.origin.template else _PATH_COMMAND.split(points, maxsplit=1)[0]
    path, _, unread = parse_path(f"M{numbers}") if numbers else ParsedPath(Path("", ()))
    if unread or numbers != points:
        walk.fault(element, f"points {quote(points, 30)} is not a list of points", "give an x and a y for each", points)
    closed = element.tag == "polygon" and len(path.verbs) > 1
    return ParsedPath(Path(path.verbs + "Z" * closed, path.numbers))


def _subpaths(path: Path) -> list[Path]:
    if path.verbs.count("M") == 1:
        return [path]
    parts, start = [], 0
    for rest in path.verbs.split("M")[1:]:
        end = start + 2 + 2 * len(rest) + 4 * rest.count("C") - 2 * rest.count("Z")
        parts.append(Path("M" + rest, path.numbers[start:end]))
        start = end
    return parts


def _with_area(path: Path) -> Path:
    """Without the subpaths that lie along one line. They enclose nothing, but PDF fills them as hairlines."""
    parts = _subpaths(path)
    kept = [part for part in parts if _encloses(part.numbers)]
    return path if len(kept) == len(parts) else Path.joined(kept)


def _encloses(numbers: tuple[float, ...]) -> bool:
    heading = 0j
    for index in range(2, len(numbers), 2):
        step = complex(numbers[index] - numbers[0], numbers[index + 1] - numbers[1])
        if heading and abs((step / heading).imag) > 1e-9:
            return True
        heading = heading or (step if abs(step) > 1e-12 else 0j)
    return False


def _with_dots(path: Path, length: float) -> Path:
    """A subpath that goes nowhere is drawn as its caps. PDF viewers need it to have a direction for that."""
    points = list(zip(path.numbers[::2], path.numbers[1::2], strict=True))
    if "MZ" not in path.verbs and not any(map(eq, points, points[1:])):
        return path
    parts, dotted = _subpaths(path), False
    for index, (verbs, numbers) in enumerate(parts):
        x, y = numbers[:2]
        if len(verbs) > 1 and numbers == (x, y) * (len(numbers) // 2):
            parts[index], dotted = Path("ML", (x, y, x + length, y)), True
    return Path.joined(parts) if dotted else path


def _scale_dashes(stroke: Stroke, path: Path, claimed: float) -> Stroke:
    """Dashes are measured in the author's `pathLength`, where there is one."""
    if claimed < 1 / values.LARGEST or not (ratio := _length(path) / claimed):
        return stroke
    return stroke._replace(dashes=tuple(dash * ratio for dash in stroke.dashes), dash_offset=stroke.dash_offset * ratio)


def _length(path: Path) -> float:
    total, steps = 0.0, 32
    at = start = 0j
    for verb, numbers in path.segments():
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)] or [start]
        if verb == "M":
            at = start = points[0]
        elif verb == "C":
            controls = list(enumerate([at, *points]))
            times = [step / steps for step in range(1, steps + 1)]
            points = [sum((math.comb(3, k) * t**k * (1 - t) ** (3 - k) * p for k, p in controls), 0j) for t in times]
        for point in points:
            total, at = total + abs(point - at), point
    return total
