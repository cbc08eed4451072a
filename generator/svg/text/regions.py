"""Finds the rectangle or other shape that a flowed text's lines must stay within."""

from typing import NamedTuple

from generator.scene import Box, Path
from generator.svg.reading import vocabulary
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.shapes import outline
from generator.svg.styling.style import OwnStyle
from generator.svg.text.tracks import EnclosedArea, Interval, subtract_intervals
from generator.svg.text.vertical import TURN, in_columns
from generator.svg.walk import Walk

_MOST_SEGMENTS = 500


class FlowRegion(NamedTuple):
    """`box` is around it. Without an `area`, it is all of that box. For columns, it is turned as their text is."""

    box: Box
    area: EnclosedArea | None = None
    padding: float = 0
    obstacles: tuple[tuple[EnclosedArea, float], ...] = ()
    """Each with the margin to keep from it."""

    def room(self, top: float, bottom: float) -> list[Interval]:
        """Where a line of that height may go."""
        free = self.area.throughout(top, bottom, self.padding) if self.area else [(self.box.x, self.box.right)]
        return subtract_intervals(
            free, [taken for area, margin in self.obstacles for taken in area.anywhere(top, bottom, margin)]
        )


class _Outline(NamedTuple):
    path: Path
    scope: Scope
    own: OwnStyle


def flow_region(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> FlowRegion | None:
    shapes = [shape for child in element.children if child.tag == "flowRegion" for shape in child.children]
    if own.shape_inside and (target := walk.find(own.shape_inside, element)):
        shapes = [target.element]
    if len(shapes) > 1:
        walk.unsupported(element, "text can flow into only one shape", "join the shapes into one path")
    if not shapes or not (figure := _read_outline(walk, shapes[0], element, scope)):
        return None
    # Inkscape's handle writes the padding on the text, and its older versions on the shape.
    padding = max(side.shape_padding.resolve(scope.style.font_size, scope.viewport) for side in (own, figure.own))
    whole = figure.path.bounds()
    if not whole or min(whole.width, whole.height) <= 2 * padding:
        walk.fault(element, "the shape that this text flows into has no room", "give it a width and a height")
        return None
    cut = [shape for child in element.children if child.tag == "flowRegionExclude" for shape in child.children]
    cut += [target.element for url in own.shape_subtract if (target := walk.find(url, element))]
    obstacles = tuple(
        (_area(other), other.own.shape_margin.resolve(scope.style.font_size, scope.viewport))
        for shape in cut
        if (other := _read_outline(walk, shape, element, scope))
    )
    area = None if _is_rectangle(figure.path, whole) else _area(figure)
    found = FlowRegion(whole.grown(-padding), area, padding, obstacles)
    walk.limit_parts(sum(len(part.edges) for part in (area, *(part for part, _ in obstacles)) if part), element)
    return found


def _read_outline(walk: Walk, shape: Element, text: Element, scope: Scope) -> _Outline | None:
    """Inkscape applies the shape's own transform, but not those of the groups around it."""
    inner, own = walk.enter(shape, scope)
    matrix = own.transform
    if shape.tag == "use" and (target := walk.find(shape.attributes.get("href", ""), text)):
        shape = target.element
        inner, own = walk.enter(shape, inner)
        matrix @= own.transform
    if shape.tag not in vocabulary.SHAPES:
        if shape.tag != "use":
            walk.unsupported(text, f"text cannot flow by a <{shape.tag}>", "use a rectangle, an ellipse or a path")
        return None
    if in_columns(scope.style):
        matrix = TURN.inverse() @ matrix
    found = outline(walk, shape, inner)
    if found and len(found.path.verbs) > _MOST_SEGMENTS:
        walk.unsupported(text, f"text cannot flow by a path of over {_MOST_SEGMENTS} nodes", "simplify the path")
        return None
    return _Outline(found.path.transformed(matrix) if found else Path("", ()), inner, own)


def _area(figure: _Outline) -> EnclosedArea:
    return EnclosedArea(figure.path, even_odd=figure.scope.style.fill_rule == "evenodd")


def _is_rectangle(path: Path, box: Box) -> bool:
    xs, ys = path.numbers[::2], path.numbers[1::2]
    corners = {(round(x, 6), round(y, 6)) for x, y in zip(xs, ys, strict=True)}
    return "C" not in path.verbs and corners == {(round(x, 6), round(y, 6)) for x, y in box.corners()}
