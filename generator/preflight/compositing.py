"""Works out the colour that is printed at one point of a face."""

from collections.abc import Callable, Iterator, Mapping

from generator.preflight.contents import LayersAround
from generator.preflight.layers import GeometryCache, GroupEffect, GroupEffects, Layer, layers_at
from generator.preflight.paint_sampling import gradient_at, picture_at
from generator.preflight.regions import Region
from generator.preflight.text_ink import InkRun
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

_PointPaint = tuple[Colour, tuple[GroupEffect, ...]]


class PointSample:
    """One point of a face, at a level between its layers."""

    def __init__(self, around: LayersAround, point: Point) -> None:
        self._point = point
        self._below, self._above = list(_paints_at(around.below, point)), list(_paints_at(around.above, point))

    def colour(self, effects: GroupEffects, *paints: Paint) -> Colour:
        """As printed, with `paints` put on at this level."""
        local = effects.inverse.apply(*self._point)
        own = [(_paint_at(paint, local, effects.geometry), effects.chain) for paint in paints]
        return _composite([*self._below, *own, *self._above], self._point, WHITE)

    def shows(self, effects: GroupEffects, *paints: Paint) -> bool:
        """Whether `paints` would be seen here, were they of another colour than their background."""
        local = effects.inverse.apply(*self._point)
        alpha = max(_paint_at(paint, local, effects.geometry).alpha for paint in paints)
        dark, light = (self.colour(effects, colour._replace(alpha=alpha)) for colour in (BLACK, WHITE))
        return max(abs(one - other) for one, other in zip(dark, light, strict=True)) > _FAINTEST


def paints_of(run: InkRun) -> list[Paint]:
    return [paint for paint in (run.node.fill, run.node.stroke and run.node.stroke.paint) if paint]


def is_visible(run: InkRun, around: LayersAround, point: Point) -> bool:
    """False where the run is clear, clipped away or covered."""
    return PointSample(LayersAround([], around.above), point).shows(run.effects, *paints_of(run))


def _paints_at(layers: list[Layer], point: Point) -> Iterator[_PointPaint]:
    for layer in layers_at(layers, (*point, *point)):
        node, effects = layer.node, layer.effects
        x, y = local = effects.inverse.apply(*point)
        if isinstance(node, Shape):
            region = effects.geometry.region(node.path)
            if node.fill and region.holds(x, y, node.even_odd):
                yield _paint_at(node.fill, local, effects.geometry), effects.chain
            if node.stroke and region.near(x, y, node.stroke.width / 2):
                yield _paint_at(node.stroke.paint, local, effects.geometry), effects.chain
        elif isinstance(node, Image):
            if colour := picture_at(node, x, y):
                yield colour, effects.chain
        elif isinstance(node, GlyphRun) and node.fill and Region(node.outlines()).holds(x, y):
            yield _paint_at(node.fill, local, effects.geometry), effects.chain


def _paint_at(paint: Paint, point: Point, geometry: GeometryCache) -> Colour:
    if isinstance(paint, Colour):
        return paint
    if not isinstance(paint, Pattern):
        return gradient_at(paint, *point)
    (x, y), tile = paint.transform.inverse().apply(*point), paint.tile
    in_tile = tile.x + (x - tile.x) % tile.width, tile.y + (y - tile.y) % tile.height
    red, green, blue, alpha = _content_at(paint.content, in_tile, geometry)
    return Colour(red / alpha, green / alpha, blue / alpha, alpha * paint.opacity) if alpha else _CLEAR


def _content_at(content: Group, point: Point, geometry: GeometryCache) -> Colour:
    """With its parts multiplied by its alpha."""
    return _composite(list(_paints_at([geometry.content(content)], point)), point, _CLEAR)


def _composite(paints: list[_PointPaint], point: Point, colour: Colour) -> Colour:
    """A group that is half seen leaves a mix of what was there before it and after it."""
    entered: list[tuple[GroupEffect, Colour]] = []
    for (red, green, blue, alpha), chain in (*paints, (_CLEAR, ())):
        while entered and (len(entered) > len(chain) or entered[-1][0] is not chain[len(entered) - 1]):
            effect, before = entered.pop()
            colour = mixed(before, colour, _effect_strength(effect, point))
        entered += [(effect, colour) for effect in chain[len(entered) :]]
        for effect in chain:
            if blend := BLENDS.get(effect.group.blend):
                red, green, blue = map(blend, colour[:3], (red, green, blue))
        colour = mixed(colour, Colour(red, green, blue), alpha)
    return colour


def is_in_clip(effect: GroupEffect, point: Point) -> bool:
    clip, effects = effect.group.clip, effect.effects
    return not clip or effects.geometry.region(clip.path).holds(*effects.inverse.apply(*point), clip.even_odd)


def _effect_strength(effect: GroupEffect, point: Point) -> float:
    group, geometry = effect.group, effect.effects.geometry
    if group.clip and not is_in_clip(effect, point):
        return 0
    if not group.mask:
        return group.opacity
    red, green, blue, alpha = _content_at(group.mask.content, effect.effects.inverse.apply(*point), geometry)
    return group.opacity * (0.2126 * red + 0.7152 * green + 0.0722 * blue if group.mask.luminance else alpha)
