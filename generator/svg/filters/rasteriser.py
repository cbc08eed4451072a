"""Turns the filters in a scene into pictures.

This comes last because only then is the printed size known: a file of art is read once, however large it is drawn.
"""

import hashlib
import math
from typing import TypeVar

from generator.problems import Problem, Refusal, error
from generator.scene import Box, Clip, Colour, GlyphRun, Group, Image, Matrix, Node, Paint, Path, Pattern, Shape
from generator.scene.nodes import Filter, FilterResult, Primitive
from generator.scene.reach import blends
from generator.scene.visiting import NodeSearch, distinct
from generator.svg.filters import cost, renderer
from generator.svg.filters.result import as_image
from generator.svg.syntax import filter_functions
from generator.svg.writer import as_svg
from generator.units import INCH
from generator.usage import spend

P = TypeVar("P", bound=Paint | None)

_DPI, _LETTERED_DPI, _LEAST_DPI = 300, 600, 210
_BEYOND = 30
"""Millimetres. What lies further outside a piece reaches neither its bleed nor, by a blur, its edge."""


class FilterRasteriser:
    """Draws each filtered node once for each size at which it is printed."""

    def __init__(self) -> None:
        self._filtered = NodeSearch(lambda node: isinstance(node, Group) and isinstance(node.filter, Filter))
        self._done: dict[object, tuple[Node, Node, list[Problem]]] = {}
        self._results: dict[object, tuple[Node, Group]] = {}
        self._pictures: dict[str, Group] = {}

    def rasterised(self, scene: Group, piece: Box, scale: float, problems: list[Problem]) -> Group:
        """`piece` is what is printed of the scene, at `scale` millimetres to its unit."""
        matrix = Matrix.scaling(scale)
        return self._group(scene, matrix, piece.transformed(matrix).grown(_BEYOND), problems)

    def _group(self, group: Group, matrix: Matrix, window: Box | None, problems: list[Problem]) -> Group:
        made = self._node(group, matrix, window, problems)
        assert isinstance(made, Group)
        return made

    def _node(self, node: Node, matrix: Matrix, window: Box | None, problems: list[Problem]) -> Node:
        if isinstance(node, Image) or not self._filtered.finds(node):
            return node
        key = id(node), matrix, window
        if key not in self._done:
            found: list[Problem] = []
            made: Node
            if isinstance(node, Group):
                made = self._rasterised_group(node, matrix @ node.transform, window, found)
            else:
                stroke = node.stroke and node.stroke._replace(paint=self._paint(node.stroke.paint, matrix, found))
                made = node._replace(fill=self._paint(node.fill, matrix, found), stroke=stroke)
            self._done[key] = node, made, list(dict.fromkeys(found))
        problems += self._done[key][2]
        return self._done[key][1]

    def _paint(self, paint: P, matrix: Matrix, problems: list[Problem]) -> P | Pattern:
        if not isinstance(paint, Pattern):
            return paint
        matrix @= paint.transform
        window = paint.tile.transformed(matrix).grown(_BEYOND)
        return paint._replace(content=self._group(paint.content, matrix, window, problems))

    def _rasterised_group(self, group: Group, matrix: Matrix, window: Box | None, problems: list[Problem]) -> Group:
        effect, mask = group.filter, group.mask
        mask = mask and mask._replace(content=self._group(mask.content, matrix, window, problems))
        children = tuple(self._node(child, matrix, window, problems) for child in group.children)
        made = group._replace(children=children, mask=mask, filter=None)
        if not isinstance(effect, Filter):
            return made
        region = effect.region if matrix.scale > 1e-9 else None
        if not (region := region and (window.transformed(matrix.inverse()).intersection(region) if window else region)):
            return Group(())
        # Rounded, so that copies which differ only by being moved or turned share one picture.
        scales = float(f"{math.hypot(*matrix[:2]):.4g}"), float(f"{math.hypot(*matrix[2:4]):.4g}")
        key = id(group), scales, tuple(f"{part:.6g}" for part in region)
        if key not in self._results:
            primitives = tuple(
                each._replace(content=each.content and self._group(each.content, matrix, None, problems))
                for each in effect.primitives
            )
            try:
                self._results[key] = group, self._result(made, Filter(region, primitives, effect.place), scales)
            except Refusal as refusal:
                problems.append(refusal.problem)
                return made
        return self._results[key][1]

    def _result(self, source: Group, effect: Filter, scales: tuple[float, float]) -> Group:
        leaves = list(distinct(source, lambda node: node.children if isinstance(node, Group) else ()))
        lettered = any(isinstance(node, GlyphRun) for node in leaves)
        if shadow := _shadow(effect.primitives, all(map(_is_opaque, leaves))):
            picture = self._picture(source, effect._replace(primitives=shadow), scales, (_DPI, _LEAST_DPI))
            clip = Clip(Path.rectangle(effect.region))
            return source._replace(filter=FilterResult(picture, beneath=True), clip=clip, isolated=blends(source))
        picture = self._picture(source, effect, scales, (_LETTERED_DPI, _DPI, _LEAST_DPI)[not lettered :])
        fields = any(isinstance(node, Shape) and node.field for node in leaves)
        return source._replace(filter=FilterResult(picture)) if lettered or fields else picture

    def _picture(self, source: Group, effect: Filter, scales: tuple[float, float], dpis: tuple[int, ...]) -> Group:
        region = effect.region
        for dpi in dpis:
            across, down = (scale * dpi / INCH for scale in scales)
            width, height = math.ceil(region.width * across) or 1, math.ceil(region.height * down) or 1
            scene = Group(source.children, filter=renderer.adapt_for_resvg(effect, math.sqrt(across * down)))
            work, hint = cost.estimate_work(scene, width, height)
            if work <= cost.WORK / (10 if dpi > _DPI else 1):
                break
        else:
            raise Refusal(error("too-large", "this filter would take too long to draw", effect.place, hint=hint))
        markup = as_svg(scene, region, width, height, unit="")
        digest = hashlib.sha256(markup.encode()).hexdigest()
        if digest not in self._pictures:
            message = "the game's filters add up to more than one build can draw"
            hint = "filter only what is the same on every card, or save the filtered parts as PNGs"
            spend("filter work", digest, work, error("too-large", message, effect.place, hint=hint))
            image = as_image(renderer.render_filter(markup, effect.place), region, digest)
            self._pictures[digest] = Group((image,) if image else ())
        return self._pictures[digest]


def _shadow(primitives: tuple[Primitive, ...], solid: bool) -> tuple[Primitive, ...]:
    """If the filter ends by laying its source over something, what draws that alone. The source can then stay sharp."""
    *earlier, last = primitives
    plain = all(last.get(name) in (None, primitives[0].get(name)) for name in Box._fields)
    if not plain or not (solid or last.get("color-interpolation-filters") == "sRGB"):
        return ()
    rest = tuple(item for item in last.settings if item[0] in (*Box._fields, "color-interpolation-filters"))
    if last.kind == "feMerge" and len(last.parts) > 1 and last.parts[-1].get("in") == "SourceGraphic":
        return *earlier, last._replace(parts=last.parts[:-1])
    if last.get("in") != "SourceGraphic":
        return ()
    manner = last.get("mode") or last.get("operator") or "over"
    if last.kind in ("feBlend", "feComposite") and manner in ("normal", "over"):
        return *earlier, Primitive("feOffset", (("in", last.get("in2") or ""), *rest))
    return filter_functions.shadow_alone(last) if last.kind == "feDropShadow" else ()


def _is_opaque(node: Node) -> bool:
    """Whether it hides what it covers, so that the colour space in which it is laid on makes no difference."""
    if isinstance(node, Group):
        return node.opacity == 1 and not node.mask and node.blend == "normal"
    if isinstance(node, Image):
        return True
    paints = [paint for paint in (node.fill, node.stroke and node.stroke.paint) if paint]
    return not any(isinstance(paint, Pattern) for paint in paints) and all(
        colour.alpha == 1
        for paint in paints
        for colour in ([paint] if isinstance(paint, Colour) else [stop.colour for stop in getattr(paint, "stops", ())])
    )
