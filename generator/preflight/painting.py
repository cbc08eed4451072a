"""Layers and a point in, the colour that the printer puts there out."""

from collections.abc import Callable, Iterator, Mapping

from generator.preflight.layers import GeometryCache, GroupEffect, GroupEffects, Layer, meeting
from generator.preflight.lettering import Run
from generator.preflight.paint_sampling import gradient_at, picture_at
from generator.preflight.regions import Region
from generator.preflight.survey import LayersAround
from generator.scene import BLACK, WHITE, Colour, GlyphRun, Group, Image, Paint, Pattern, Shape
from generator.scene.geometry import Point
from generator.scene.tone import mixed

BLENDS: Mapping[str, Callable[[float, float], float]] = {
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "darken": min,
    "lighten": max,
}
_CLEAR = Colour(0, 0, 0, 0)
_FAINTEST = 0.02

Coat = tuple[Colour, tuple[GroupEffect, ...]]


class Spot:
    """One point of a face, at a level between its layers."""

    def __init__(self, stack: LayersAround, point: Point) -> None:
        self._point = point
        self._below, self._above = list(_coats(stack.below, point)), list(_coats(stack.above, point))

    def colour(self, setting: GroupEffects, *paints: Paint) -> Colour:
        """As printed, with `paints` put on at this level."""
        local = setting.inverse.apply(*self._point)
        own = [(_paint_at(paint, local, setting.atlas), setting.veils) for paint in paints]
        return _composite([*self._below, *own, *self._above], self._point, WHITE)

    def shows(self, setting: GroupEffects, *paints: Paint) -> bool:
        """Whether `paints` would be seen here, were they of another colour than their ground."""
        local = setting.inverse.apply(*self._point)
        alpha = max(_paint_at(paint, local, setting.atlas).alpha for paint in paints)
        dark, light = (self.colour(setting, colour._replace(alpha=alpha)) for colour in (BLACK, WHITE))
        return max(abs(one - other) for one, other in zip(dark, light, strict=True)) > _FAINTEST


def paints_of(run: Run) -> list[Paint]:
    return [paint for paint in (run.node.fill, run.node.stroke and run.node.stroke.paint) if paint]


def seen(run: Run, stack: LayersAround, point: Point) -> bool:
    """False where the run is clear, clipped away or covered."""
    return Spot(LayersAround([], stack.above), point).shows(run.setting, *paints_of(run))


def _coats(layers: list[Layer], point: Point) -> Iterator[Coat]:
    for layer in meeting(layers, (*point, *point)):
        node, setting = layer.node, layer.setting
        x, y = local = setting.inverse.apply(*point)
        if isinstance(node, Shape):
            region = setting.atlas.region(node.path)
            if node.fill and region.holds(x, y, node.even_odd):
                yield _paint_at(node.fill, local, setting.atlas), setting.veils
            if node.stroke and region.near(x, y, node.stroke.width / 2):
                yield _paint_at(node.stroke.paint, local, setting.atlas), setting.veils
        elif isinstance(node, Image):
            if colour := picture_at(node, x, y):
                yield colour, setting.veils
        elif isinstance(node, GlyphRun) and node.fill and Region(node.outlines()).holds(x, y):
            yield _paint_at(node.fill, local, setting.atlas), setting.veils


def _paint_at(paint: Paint, point: Point, atlas: GeometryCache) -> Colour:
    if isinstance(paint, Colour):
        return paint
    if not isinstance(paint, Pattern):
        return gradient_at(paint, *point)
    (x, y), tile = paint.transform.inverse().apply(*point), paint.tile
    within = tile.x + (x - tile.x) % tile.width, tile.y + (y - tile.y) % tile.height
    red, green, blue, alpha = _content_at(paint.content, within, atlas)
    return Colour(red / alpha, green / alpha, blue / alpha, alpha * paint.opacity) if alpha else _CLEAR


def _content_at(content: Group, point: Point, atlas: GeometryCache) -> Colour:
    """With its parts multiplied by its alpha."""
    return _composite(list(_coats([atlas.content(content)], point)), point, _CLEAR)


def _composite(coats: list[Coat], point: Point, colour: Colour) -> Colour:
    """A group that is half seen leaves a mix of what was there before it and after it."""
    entered: list[tuple[GroupEffect, Colour]] = []
    for (red, green, blue, alpha), veils in (*coats, (_CLEAR, ())):
        while entered and (len(entered) > len(veils) or entered[-1][0] is not veils[len(entered) - 1]):
            veil, before = entered.pop()
            colour = mixed(before, colour, _share(veil, point))
        entered += [(veil, colour) for veil in veils[len(entered) :]]
        for veil in veils:
            if blend := BLENDS.get(veil.group.blend):
                red, green, blue = map(blend, colour[:3], (red, green, blue))
        colour = mixed(colour, Colour(red, green, blue), alpha)
    return colour


def _share(veil: GroupEffect, point: Point) -> float:
    group, atlas = veil.group, veil.setting.atlas
    x, y = local = veil.setting.inverse.apply(*point)
    if group.clip and not atlas.region(group.clip.path).holds(x, y, group.clip.even_odd):
        return 0
    if not group.mask:
        return group.opacity
    red, green, blue, alpha = _content_at(group.mask.content, local, atlas)
    return group.opacity * (0.2126 * red + 0.7152 * green + 0.0722 * blue if group.mask.luminance else alpha)
