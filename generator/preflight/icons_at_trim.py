"""Finds icons so near the trim that a slightly inaccurate cut would take some of them."""

from collections import Counter
from collections.abc import Iterator

from generator.preflight.compositing import PointSample
from generator.preflight.contents import FaceContents, LayersAround
from generator.preflight.findings import Finding
from generator.preflight.layers import GroupEffects, Layer, PlacedIcon
from generator.preflight.paint_sampling import picture_at
from generator.preflight.regions import expand, sample_points, transform_extent
from generator.preflight.safe_area import MARGIN, SafeArea, distance_words
from generator.problems import quote, warning
from generator.scene import BLACK, Colour, Group, Image, Shape
from generator.scene.geometry import Point

# An icon that is large, faint or much repeated is decoration, which may run off the edge.
_LARGEST = 20
_LARGEST_SHARE = 0.6
_FAINT = 0.5
_MOST_REPEATS = 8


class IconsAtTrim:
    """Checks the faces of one size and shape."""

    def __init__(self, area: SafeArea) -> None:
        self._area = area
        left, top, right, bottom = area.extent
        self._largest = min(_LARGEST, _LARGEST_SHARE * min(right - left, bottom - top))
        # A token or a die's face is meant to be nearly filled by its icon.
        self._least = area.least if area.margin >= MARGIN else area.least / 2
        self._near: dict[Layer, list[tuple[PlacedIcon, float, Point, Layer]]] = {}

    def check(self, contents: FaceContents) -> Iterator[Finding]:
        nearest: dict[PlacedIcon, float] = {}
        for depth, layer in (*enumerate(contents.layers, 1), *self._icons_in_text(contents)):
            if (points := self._near.get(layer)) is None:
                points = self._near[layer] = sorted(self._points_near_trim(layer), key=lambda entry: entry[1])
            for icon, gap, point, part in points:
                if gap < nearest.get(icon, self._least):
                    above = LayersAround([], contents.layers[depth:])
                    if PointSample(above, point).shows(part.effects, BLACK):
                        nearest[icon] = gap
        repeats = Counter(icon.place for icon in nearest) if nearest else {}
        for icon, gap in nearest.items():
            if repeats[icon.place] <= _MOST_REPEATS:
                name = f"the icon {quote(icon.name)}" if icon.name else "an icon in this text"
                hint = f"keep it {self._area.margin:g} mm inside"
                yield Finding(warning("safe-area", f"{name} {distance_words(gap)}", icon.place, hint=hint), -gap)

    def _icons_in_text(self, contents: FaceContents) -> Iterator[tuple[int, Layer]]:
        """Those that are not clear of the trim, each with the number of layers painted before it."""
        for text, depth in contents.texts_with_icons.items():
            geometry = text.effects.geometry
            for node, matrix in text.icons:
                if not self._area.is_clear(extent := transform_extent(geometry.extent(node), matrix)):
                    effects = GroupEffects(geometry, matrix, text.effects)
                    effects.icon = PlacedIcon("", text.place, extent)
                    yield depth, Layer(node, effects)

    def _points_near_trim(self, layer: Layer) -> Iterator[tuple[PlacedIcon, float, Point, Layer]]:
        """Points of the icons' ink that are outside the safe area, each with its distance from the trim."""
        icon = layer.effects.icon
        if self._area.is_clear(layer.extent) or layer.effects.opacity < _FAINT:
            return
        if icon and max(icon.extent[2] - icon.extent[0], icon.extent[3] - icon.extent[1]) > self._largest:
            return
        if isinstance(layer.node, Group):
            for part in layer.parts:
                yield from self._points_near_trim(part)
        elif icon:
            # An icon is cut to its box, so ink beyond that counts as on its edge.
            left, top, right, bottom = expand(icon.extent, -0.01)
            for x, y, reach in _ink_points(layer):
                point = min(max(x, left), right), min(max(y, top), bottom)
                if (gap := self._area.clearance(*point) - reach) < self._least:
                    yield icon, gap, point, layer


def _ink_points(layer: Layer) -> Iterator[tuple[float, float, float]]:
    """The corners of a shape, each with how far its stroke reaches, or the opaque points of a picture."""
    node, matrix = layer.node, layer.effects.matrix
    if isinstance(node, Shape):
        paints = node.fill, node.stroke and node.stroke.paint
        if any(paint and (not isinstance(paint, Colour) or paint.alpha >= _FAINT) for paint in paints):
            reach = node.stroke.width * matrix.scale / 2 if node.stroke else 0
            for x, y, _, _ in layer.effects.geometry.region(node.path).edges:
                yield *matrix.apply(x, y), reach
    elif isinstance(node, Image):
        for point in sample_points(layer.effects.geometry.extent(node), 16):
            if (colour := picture_at(node, *point)) and colour.alpha >= _FAINT:
                yield *matrix.apply(*point), 0
