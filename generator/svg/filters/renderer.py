"""Draws filters with resvg, first adapting each so that resvg draws it as specified."""

import math
from collections.abc import Iterator

from generator.problems import Place, Refusal, error
from generator.scene import Box, Colour, Group, Matrix
from generator.scene.nodes import Filter, Primitive, Setting
from generator.scene.tone import hexadecimal, luminance

_SPACE = "color-interpolation-filters"
_INTERIM = "interim"


def render_filter(markup: str, place: Place) -> bytes:
    """`markup` must come from `as_svg`: resvg reads any file that it is pointed at."""
    import resvg_py

    try:
        return bytes(resvg_py.svg_to_bytes(svg_string=markup, skip_system_fonts=True, dpi=96))
    except BaseException as fault:  # a panic in Rust is no Exception, and its class cannot be imported
        if not isinstance(fault, ValueError) and type(fault).__name__ != "PanicException":
            raise
        hint = "simplify it, or save this part as a PNG"
        raise Refusal(error("unsupported-svg", "this filter cannot be drawn", place, hint=hint)) from None


def adapt_for_resvg(effect: Filter, density: float) -> Filter:
    """`density` is pixels to the user unit."""
    steps: list[Primitive] = []
    for primitive in effect.primitives:
        primitive = _cropped(primitive, effect.region)
        if primitive.kind == "feTile" and (tile := _producer(steps, primitive.get("in"))):
            # It takes any tile for sRGB.
            steps.append(_with_settings(_copy(tile, primitive.get("in") or ""), {"result": _INTERIM}))
            primitive = _with_settings(primitive, {"in": _INTERIM})
        steps += _steps(primitive, density)
    return effect._replace(primitives=tuple(steps))


def _producer(primitives: list[Primitive], result: Setting | None) -> Primitive | None:
    return next((each for each in reversed(primitives) if each.get("result") == result), None)


def _cropped(primitive: Primitive, region: Box) -> Primitive:
    """What lies far beyond the region would overflow resvg's pixels, and an empty area would end the filter."""
    for name, most in (("dx", 2 * region.width), ("dy", 2 * region.height)):
        if abs(_number(primitive, name, 0)) > most:
            primitive = _with_settings(primitive, {name: (most,)})
    if primitive.get("x") is None:
        return primitive
    area = Box(*(_number(primitive, name, 0) for name in Box._fields))
    inside = area.intersection(region)
    if not inside or not inside.width or not inside.height:
        return Primitive("feFlood", (("flood-opacity", (0,)), *_settings_named(primitive, "result")))
    shift = Matrix.translation(area.x - inside.x, area.y - inside.y)
    primitive = primitive._replace(content=primitive.content and Group((primitive.content,), shift))
    return _with_settings(primitive, {name: (value,) for name, value in inside._asdict().items()})


def _steps(primitive: Primitive, density: float) -> Iterator[Primitive]:
    kind, radius = primitive.kind, primitive.get("radius") or (0,)
    if kind == "feOffset" and primitive.get("x"):
        # It does not cut an offset to its area.
        yield _with_settings(primitive, {"result": _INTERIM})
        yield _copy(primitive, _INTERIM)
    elif kind == "feMorphology" and isinstance(radius, tuple) and min(radius) <= 0:
        # It takes a radius of nothing for 1.
        yield _copy(primitive, primitive.get("in") or "")
    elif kind == "feComposite" and primitive.get("operator") == "lighter":
        yield _with_settings(primitive, {"operator": "arithmetic", "k1": (0,), "k2": (1,), "k3": (1,), "k4": (0,)})
    elif kind == "feDisplacementMap":
        yield from _displacing(primitive)
    elif kind.endswith("Lighting"):
        yield _lighting(primitive, density)
    else:
        yield primitive


def _displacing(primitive: Primitive) -> Iterator[Primitive]:
    """It squares the scale, which loses its sign too, and reads the map's colours multiplied by their opacity."""
    scale = _number(primitive, "scale", 0)
    rows: list[float] = []
    for name in ("xChannelSelector", "yChannelSelector"):
        rows += (*(math.copysign(channel == (primitive.get(name) or "A"), scale) for channel in "RGBA"), scale < 0)
    opaque = ("in", primitive.get("in2") or ""), ("values", (*rows, *[0] * 9, 1)), ("result", _INTERIM)
    yield Primitive("feColorMatrix", (*opaque, *_settings_named(primitive, _SPACE)))
    channels: dict[str, Setting] = {"in2": _INTERIM, "xChannelSelector": "R", "yChannelSelector": "G"}
    yield _with_settings(primitive, channels | {"scale": (math.sqrt(abs(scale)),)})


def _lighting(primitive: Primitive, density: float) -> Primitive:
    """It measures height in pixels, which flattens relief in print, and leaves the light's colour in sRGB."""
    changes: dict[str, Setting] = {"surfaceScale": (_number(primitive, "surfaceScale", 1) * density,)}
    if primitive.get(_SPACE) == "linearRGB":
        levels = (byte / 255 for byte in bytes.fromhex(str(primitive.get("lighting-color"))[1:]))
        changes["lighting-color"] = hexadecimal(Colour(*(luminance(Colour(level, level, level)) for level in levels)))
    return _with_settings(primitive, changes)


def _copy(primitive: Primitive, source: Setting) -> Primitive:
    """What gives `source` as the primitive's result, within its area."""
    part = Primitive("feMergeNode", (("in", source),))
    return Primitive("feMerge", (*_settings_named(primitive, "result", *Box._fields), (_SPACE, "sRGB")), (part,))


def _number(primitive: Primitive, name: str, default: float) -> float:
    value = primitive.get(name)
    return value[0] if isinstance(value, tuple) else default


def _settings_named(primitive: Primitive, *names: str) -> tuple[tuple[str, Setting], ...]:
    return tuple(item for item in primitive.settings if item[0] in names)


def _with_settings(primitive: Primitive, changes: dict[str, Setting]) -> Primitive:
    return primitive._replace(settings=tuple((dict(primitive.settings) | changes).items()))
