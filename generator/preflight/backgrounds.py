"""Bounds the darkest and lightest colour that layers paint within a box.

The bounds are generous and cheap. They clear nearly all text, so that little needs to be tried point by point.
"""

from generator.preflight.layers import Layer
from generator.preflight.paint_sampling import gradient_within, picture_within
from generator.preflight.regions import Extent, expand, is_inside, transform_extent
from generator.scene import BLACK, WHITE, Colour, Group, Image, Node, Paint, Pattern, Shape

_ColourRange = tuple[list[Colour], float, bool]
"""The colours that something may have, how strongly it is put on, and whether it surely covers the whole box."""


def background_range(
    layers: list[Layer], extent: Extent, paper: tuple[Colour, Colour] = (WHITE, WHITE)
) -> tuple[Colour, Colour]:
    ranges: list[_ColourRange] = []
    dark, light = paper
    for layer in reversed(layers):
        if own := _colour_ranges(layer, extent):
            colours, _, whole = own[-1]
            if whole and len(colours) == 1 and colours[0].alpha == 1:
                dark = light = colours[0]
                ranges += own[:-1]
                break
            ranges += own
    for colours, strength, whole in reversed(ranges):
        darks, lights = ([], []) if whole else ([dark[:3]], [light[:3]])
        for red, green, blue, alpha in colours:
            share = alpha * strength
            for (r, g, b, _), results in ((dark, darks), (light, lights)):
                results.append((r + (red - r) * share, g + (green - g) * share, b + (blue - b) * share))
        dark, light = Colour(*map(min, zip(*darks, strict=True))), Colour(*map(max, zip(*lights, strict=True)))
    return dark, light


def may_paint(layer: Layer, extent: Extent) -> bool:
    return bool(_colour_ranges(layer, extent))


def _colour_ranges(layer: Layer, extent: Extent) -> list[_ColourRange]:
    """Topmost first."""
    node, effects = layer.node, layer.effects
    strength, whole = 1.0, True
    for group, inner in effects.chain:
        if group.clip:
            covered = effects.geometry.region(group.clip.path).covers(
                transform_extent(extent, inner.inverse), group.clip.even_odd
            )
            if covered is False:
                return []
            whole = whole and bool(covered)
        if group.blend != "normal":
            return [([BLACK, WHITE], 1, False)]
        strength *= group.opacity
        whole = whole and group.opacity == 1 and not group.mask
    local = transform_extent(extent, effects.inverse)
    if isinstance(node, Image):
        return [(picture_within(node, local), strength, whole and is_inside(local, effects.geometry.extent(node)))]
    if not isinstance(node, Shape):
        return []
    region = effects.geometry.region(node.path)
    ranges = []
    if node.stroke and region.crosses(expand(local, node.stroke.width / 2)):
        ranges.append((_paint_colours(node.stroke.paint, local), strength, False))
    if node.fill and (covered := region.covers(local, node.even_odd)) is not False:
        ranges.append((_paint_colours(node.fill, local), strength, whole and bool(covered)))
    return ranges


def _paint_colours(paint: Paint, extent: Extent) -> list[Colour]:
    if isinstance(paint, Colour):
        return [paint]
    if isinstance(paint, Pattern):
        return [Colour(0, 0, 0, 0), *_colours(paint.content)]
    return gradient_within(paint, extent)


def _colours(node: Node) -> set[Colour]:
    """Solid, since faint parts of a pattern may pile up."""
    if isinstance(node, Group):
        return {colour for child in node.children for colour in _colours(child)}
    paints = [BLACK, WHITE] if isinstance(node, Image) else [node.fill, node.stroke and node.stroke.paint]
    flat = [paint._replace(alpha=1) for paint in paints if isinstance(paint, Colour)]
    return set(flat) if len(flat) == len([paint for paint in paints if paint]) else {BLACK, WHITE}
