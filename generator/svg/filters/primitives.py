"""Reads an element's `filter`, and wraps its node in groups that say how to filter it.

Every setting is checked, put in user units and written anew, so nothing of the author's text goes any further.
"""

import math
from collections.abc import Callable, Mapping

from generator.problems import quote, suggest
from generator.scene import BLACK, Box, Group, Node
from generator.scene.nodes import Filter, Primitive, Setting
from generator.scene.tone import hexadecimal
from generator.svg import paints
from generator.svg.reading.tree import Element
from generator.svg.scope import ReferencedElement, Scope
from generator.svg.styling.style import FilterFunction
from generator.svg.syntax import filter_functions, transforms, values
from generator.svg.walk import Walk

Reader = Callable[[str], str | tuple[float, ...]]


def _numbers_reader(*counts: int) -> Reader:
    def read(text: str) -> tuple[float, ...]:
        found = values.numbers(text)
        if len(found) not in counts:
            raise values.InvalidValue("a number" if counts == (1,) else "one number or two", "write it like 4 or 0.5")
        return found

    return read


def _single_number_readers(names: str) -> dict[str, Reader]:
    return dict.fromkeys(names.split(), _numbers_reader(1))


_pair = _numbers_reader(1, 2)
_channel = values.keyword("R G B A")
_edges = values.keyword("duplicate wrap none")
_BLENDS = "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference"
_SETTINGS: Mapping[str, Mapping[str, Reader]] = {
    "feBlend": {"mode": values.keyword(_BLENDS + " exclusion hue saturation color luminosity")},
    "feColorMatrix": {"type": values.keyword("matrix saturate hueRotate luminanceToAlpha"), "values": values.numbers},
    "feComponentTransfer": {},
    "feComposite": {
        "operator": values.keyword("over in out atop xor lighter arithmetic"),
        **_single_number_readers("k1 k2 k3 k4"),
    },
    "feConvolveMatrix": {"order": _pair, "kernelMatrix": values.numbers, "edgeMode": _edges}
    | {"preserveAlpha": values.keyword("true false"), **_single_number_readers("divisor bias targetX targetY")},
    "feDiffuseLighting": _single_number_readers("surfaceScale diffuseConstant"),
    "feDisplacementMap": {
        "xChannelSelector": _channel,
        "yChannelSelector": _channel,
        **_single_number_readers("scale"),
    },
    "feDropShadow": {"stdDeviation": _pair, **_single_number_readers("dx dy")},
    "feFlood": {},
    "feGaussianBlur": {"stdDeviation": _pair},
    "feImage": {},
    "feMerge": {},
    "feMorphology": {"operator": values.keyword("erode dilate"), "radius": _pair},
    "feOffset": _single_number_readers("dx dy"),
    "feSpecularLighting": _single_number_readers("surfaceScale specularConstant specularExponent"),
    "feTile": {},
    "feTurbulence": {"type": values.keyword("fractalNoise turbulence"), "baseFrequency": _pair}
    | {"stitchTiles": values.keyword("stitch noStitch"), **_single_number_readers("numOctaves seed")},
}
_TRANSFER: dict[str, Reader] = {
    "type": values.keyword("identity table discrete linear gamma"),
    "tableValues": values.numbers,
    **_single_number_readers("slope intercept amplitude exponent offset"),
}
_LIGHTS = {
    "feDistantLight": _single_number_readers("azimuth elevation"),
    "fePointLight": _single_number_readers("x y z"),
    "feSpotLight": _single_number_readers("x y z pointsAtX pointsAtY pointsAtZ specularExponent limitingConeAngle"),
}
_PARTS: Mapping[str, Mapping[str, Mapping[str, Reader]]] = {
    "feComponentTransfer": {f"feFunc{channel}": _TRANSFER for channel in "RGBA"},
    "feDiffuseLighting": _LIGHTS,
    "feSpecularLighting": _LIGHTS,
    "feMerge": {"feMergeNode": {}},
}
_INPUTS = dict.fromkeys(("feBlend", "feComposite", "feDisplacementMap"), ("in", "in2")) | dict.fromkeys(
    ("feFlood", "feImage", "feMerge", "feTurbulence"), ()
)
_BACKDROPS = ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint")
_SHADOW = {"dx": (2.0,), "dy": (2.0,), "stdDeviation": (2.0,)}


def with_filter(
    walk: Walk, user: Element, node: Node, steps: tuple[str | FilterFunction, ...], scope: Scope, box: paints.Bounds
) -> Node | None:
    for step in steps:
        if isinstance(step, FilterFunction):
            effect = filter_functions.as_filter(step, node, scope.style, scope.viewport, user.place)
        elif target := walk.find(step, user, "filter"):
            with walk.inside(target.element):
                effect = _filter(walk, user, paints.with_templates(walk, target), scope, box)
        else:
            continue
        if not effect:
            return None
        walk.cache.features.add("filter")
        node = Group((node,), filter=effect)
    return node


def with_shadows(walk: Walk, text: Element, node: Node, scope: Scope) -> Node:
    """With its `text-shadow`, whose blur is given as twice the standard deviation."""
    walk.cache.features.add("filter")
    return Group(
        (node,),
        filter=filter_functions.shadowing(
            scope.style.text_shadow, node, scope.style, scope.viewport, text.place, blur=0.5
        ),
    )


def _filter(walk: Walk, user: Element, target: ReferencedElement, scope: Scope, box: paints.Bounds) -> Filter | None:
    element = target.element
    scope, _ = walk.enter(element, scope.styled(target.inherited))
    if not (region := paints.effect_region(walk, user, element, "filterUnits", scope, box)):
        return None
    frame = None
    if walk.read(element, "primitiveUnits", paints.by_bounds, False) and not (
        frame := paints.object_box(walk, user, box)
    ):
        return None
    chain = _Chain(walk, scope, region, frame)
    for child in element.children:
        chain.add(child)
    if not chain.primitives:
        walk.fault(element, "this <filter> is empty, so it hides what uses it", "remove the filter from the element")
        return None
    return Filter(region, tuple(chain.primitives), user.place)


class _Chain:
    """A filter's primitives so far. With a `frame`, their lengths are fractions of it."""

    def __init__(self, walk: Walk, scope: Scope, region: Box, frame: Box | None) -> None:
        self.primitives: list[Primitive] = []
        self._walk, self._scope, self._region, self._frame = walk, scope, region, frame
        self._results = {"SourceGraphic": "SourceGraphic", "SourceAlpha": "SourceAlpha"}
        self._areas: dict[str, Box] = {}
        self._latest = "SourceGraphic"

    def add(self, element: Element) -> None:
        walk, kind = self._walk, element.tag
        if kind not in _SETTINGS:
            self._skip(element, _SETTINGS)
            return
        walk.spend(1, 0, element)
        scope, own = walk.enter(element, self._scope)
        for name in ("kernelUnitLength", "edgeMode"):
            if name not in _SETTINGS[kind] and element.attributes.get(name, "none") != "none":
                walk.unsupported(element, f"{name} is ignored in <{kind}>", "remove it", slight=True)
        settings = self._settings(element, _SETTINGS[kind], _INPUTS.get(kind, ("in",)))
        parts = tuple(self._part(child) for child in element.children if self._belongs(child, kind))
        sources = [settings.get("in"), settings.get("in2"), *(part.get("in") for part in parts)]
        area = self._area(element, scope, [] if kind == "feTile" else [str(name) for name in sources if name])
        if kind in ("feFlood", "feDropShadow"):
            colour = paints.flat(own.flood_color, scope.style, own.flood_opacity) or BLACK
            settings |= {"flood-color": hexadecimal(colour), "flood-opacity": (colour.alpha,)}
        elif kind.endswith("Lighting"):
            settings["lighting-color"] = hexadecimal(paints.flat(own.lighting_color, scope.style) or BLACK)
        self._latest = f"r{len(self.primitives)}"
        self._areas[self._latest] = area
        self._results[element.attributes.get("result") or self._latest] = self._latest
        settings |= {name: (value,) for name, value in area._asdict().items()}
        space = "linearRGB" if scope.style.color_interpolation_filters == "linearRGB" else "sRGB"
        settings |= {"result": self._latest, "color-interpolation-filters": space}
        content = self._content(element, scope, area) if kind == "feImage" else None
        self.primitives.append(Primitive(kind, tuple(settings.items()), parts, content))

    def _belongs(self, child: Element, kind: str) -> bool:
        if child.tag not in (allowed := _PARTS.get(kind, {})):
            self._skip(child, allowed)
        return child.tag in allowed

    def _skip(self, element: Element, allowed: Mapping[str, object]) -> None:
        if element.tag.startswith("fe"):
            self._walk.fault(element, f"<{element.tag}> has no effect here", suggest(element.tag, allowed))
        else:
            self._walk.skip(element)

    def _part(self, element: Element) -> Primitive:
        self._walk.spend(1, 0, element)
        readers = next(parts[element.tag] for parts in _PARTS.values() if element.tag in parts)
        settings = self._settings(element, readers, ("in",) if element.tag == "feMergeNode" else ())
        return Primitive(element.tag, tuple(settings.items()))

    def _settings(self, element: Element, readers: Mapping[str, Reader], inputs: tuple[str, ...]) -> dict[str, Setting]:
        settings: dict[str, Setting] = dict(_SHADOW) if element.tag == "feDropShadow" else {}
        for name, reader in readers.items():
            if value := self._walk.read(element, name, reader, None):
                settings[name] = value
        if frame := self._frame:
            settings = {n: v if isinstance(v, str) else _in_user_units(n, v, frame) for n, v in settings.items()}
        for name in inputs:
            source = element.attributes.get(name, "")
            if source in _BACKDROPS:
                hint = "for a blend, remove the filter and use mix-blend-mode"
                self._walk.unsupported(element, f"a filter cannot take {quote(source)}", hint)
            settings[name] = self._results.get(source, self._latest)
        return settings

    def _area(self, element: Element, scope: Scope, sources: list[str]) -> Box:
        """Where it paints: as written, or else wherever its inputs do."""
        boxes = [self._areas.get(source, self._region) for source in sources] or [self._region]
        area = Box.around(corner for box in boxes for corner in box.corners())
        if not any(name in element.attributes for name in Box._fields):
            return area
        unit = transforms.unit_square(self._frame or Box(0, 0, 1, 1))
        measure = scope._replace(viewport=(1, 1)) if self._frame else scope
        x, y, width, height = (
            self._walk.length(element, name, measure) if name in element.attributes else default
            for name, default in area.transformed(unit.inverse())._asdict().items()
        )
        return Box(x, y, max(width, 0), max(height, 0)).transformed(unit)

    def _content(self, element: Element, scope: Scope, area: Box) -> Group:
        walk, href = self._walk, element.attributes.get("href", "")
        node: Node | None = None
        if href.startswith("#"):
            target = walk.find(href, element)
            node = target and walk.draw(target.element, scope.styled(target.inherited))
            return Group((node,) if node else ())
        if not href or not (drawing := walk.linked(element, href)):
            return Group(())
        fit = walk.read(element, "preserveAspectRatio", transforms.fit, transforms.CENTRED)
        return Group((drawing.scene,), fit.matrix(Box(0, 0, *drawing.size), Box(0, 0, area.width, area.height)))


def _in_user_units(name: str, value: tuple[float, ...], frame: Box) -> tuple[float, ...]:
    if name in ("stdDeviation", "radius"):
        return value[0] * frame.width, value[-1] * frame.height
    diagonal = math.hypot(frame.width, frame.height) / math.sqrt(2)
    measures: dict[str, tuple[float, float]] = {"dx": (0, frame.width), "dy": (0, frame.height), "scale": (0, diagonal)}
    measures |= {"x": (frame.x, frame.width), "y": (frame.y, frame.height), "z": (0, diagonal)}
    if measure := measures.get(name.removeprefix("pointsAt").lower()):
        return (measure[0] + value[0] * measure[1],)
    return value
