"""Parses `filter` and `text-shadow`, and expresses functions such as `blur()` as filter primitives."""

import re

from generator.problems import Place, suggest
from generator.scene import Box, Group, Image, Node
from generator.scene.bounds import bounds
from generator.scene.nodes import Filter, Primitive, Setting
from generator.scene.tone import hexadecimal
from generator.svg.styling.style import FilterFunction, Style
from generator.svg.syntax import values
from generator.svg.syntax.colours import parse_colour
from generator.svg.syntax.values import InvalidValue, Length, Viewport

_AMOUNTS = ("brightness", "contrast", "grayscale", "invert", "opacity", "saturate", "sepia")
_SEPIA = (0.393, 0.769, 0.189), (0.349, 0.686, 0.168), (0.272, 0.534, 0.131)
_SRGB = "color-interpolation-filters", "sRGB"
_SPREAD = 3.5
"""Beyond so many standard deviations, a blur leaves nothing that eight bits can hold."""


def filter_steps(text: str) -> tuple[str | FilterFunction, ...]:
    return () if text.lower() == "none" else tuple(map(_step, values.terms(text)))


def shadows(text: str) -> tuple[FilterFunction, ...]:
    """The commas between shadows are those outside a colour's brackets."""
    return () if text.lower() == "none" else tuple(map(_shadow, re.split(r",(?![^(]*\))", text.lower()[:2000])))


def _step(text: str) -> str | FilterFunction:
    if found := values.url(text):
        return found[0]
    name, _, inner = text.lower().removesuffix(")").partition("(")
    inner = inner.strip()
    if not text.endswith(")"):
        raise InvalidValue("a filter", 'write it like "url(#name)" or "blur(2px)"')
    if name == "blur":
        return FilterFunction(name, (values.extent(inner or "0"),))
    if name == "hue-rotate":
        return FilterFunction(name, (Length(values.angle(inner or "0")),))
    if name == "drop-shadow":
        return _shadow(inner)
    if name not in _AMOUNTS:
        raise InvalidValue("a filter", suggest(name, (*_AMOUNTS, "blur", "hue-rotate", "drop-shadow")))
    amount = values.number(inner.removesuffix("%") or "1") / (100 if inner.endswith("%") else 1)
    if amount < 0:
        raise InvalidValue("a filter", "an amount cannot be negative")
    return FilterFunction(name, (Length(amount),))


def _shadow(text: str) -> FilterFunction:
    words = [word for word in values.terms(text) if word != "currentcolor"]
    colours = [colour for word in words if (colour := parse_colour(word))]
    sizes = [word for word in words if not parse_colour(word)]
    if len(colours) > 1 or len(sizes) not in (2, 3):
        raise InvalidValue("a shadow", 'write it like "drop-shadow(1px 1px 2px black)"')
    lengths = *map(values.length, sizes[:2]), values.extent([*sizes, "0"][2])
    return FilterFunction("drop-shadow", lengths, colours[0] if colours else None)


def as_filter(function: FilterFunction, node: Node, style: Style, viewport: Viewport, place: Place) -> Filter | None:
    """Its region is wherever it can paint."""
    if not (box := _painted_bounds(node)):
        return None
    if function.name == "drop-shadow":
        return shadowing((function,), node, style, viewport, place, blur=1)
    amount = function.amounts[0].resolve(style.font_size, viewport)
    if function.name != "blur":
        return Filter(box, (_recolouring(function.name, amount),), place)
    return Filter(box.grown(_SPREAD * amount), (_primitive("feGaussianBlur", {"stdDeviation": (amount,)}),), place)


def shadowing(
    shadows_cast: tuple[FilterFunction, ...], node: Node, style: Style, viewport: Viewport, place: Place, blur: float
) -> Filter | None:
    """The first shadow lies on top. `blur` is the standard deviation for each unit of their third length."""
    if not (box := _painted_bounds(node)):
        return None
    region = box
    primitives: list[Primitive] = []
    for index, cast in enumerate(shadows_cast):
        dx, dy, size = (length.resolve(style.font_size, viewport) for length in cast.amounts)
        colour = cast.colour or style.color
        settings: dict[str, Setting] = {"dx": (dx,), "dy": (dy,), "stdDeviation": (size * blur,), "result": f"r{index}"}
        settings |= {"flood-color": hexadecimal(colour), "flood-opacity": (colour.alpha,)}
        primitives += shadow_alone(_primitive("feDropShadow", settings))
        spread = box.grown(_SPREAD * size * blur)
        region = region.union(spread).union(spread._replace(x=spread.x + dx, y=spread.y + dy))
    layers = [*(f"r{index}" for index in reversed(range(len(shadows_cast)))), "SourceGraphic"]
    merge = Primitive("feMerge", (_SRGB,), tuple(Primitive("feMergeNode", (("in", name),)) for name in layers))
    return Filter(region, (*primitives, merge), place)


def shadow_alone(drop: Primitive) -> tuple[Primitive, ...]:
    """An `feDropShadow` of the source, without the source."""

    def settings(*names: str) -> tuple[tuple[str, Setting], ...]:
        return *(item for item in drop.settings if item[0] in names), _SRGB

    return (
        Primitive("feGaussianBlur", (("in", "SourceAlpha"), *settings("stdDeviation"))),
        Primitive("feOffset", (("result", "shade"), *settings("dx", "dy"))),
        Primitive("feFlood", settings("flood-color", "flood-opacity")),
        Primitive("feComposite", (("in2", "shade"), ("operator", "in"), *settings("result", *Box._fields))),
    )


def _painted_bounds(node: Node) -> Box | None:
    """With room for mitred corners, which `bounds` leaves out."""
    box, bare = bounds(node), bounds(node, painted=False)
    return box and bare and box.grown(max(box[2:]) / 100 + 1.5 * max(box.width - bare.width, 0) * _has_stroke(node))


def _has_stroke(node: Node) -> bool:
    if isinstance(node, Group):
        return not node.filter and any(map(_has_stroke, node.children))
    return not isinstance(node, Image) and bool(node.stroke)


def _recolouring(name: str, amount: float) -> Primitive:
    share = min(amount, 1)
    if name in ("saturate", "grayscale", "hue-rotate"):
        kind = "hueRotate" if name == "hue-rotate" else "saturate"
        if kind == "hueRotate" or amount <= 1 or name == "grayscale":
            return _primitive(
                "feColorMatrix", {"type": kind, "values": (1 - share if name == "grayscale" else amount,)}
            )
        return _colour_matrix(((0.213, 0.715, 0.072),) * 3, 1 - amount)
    if name == "sepia":
        return _colour_matrix(_SEPIA, share)
    lines = {"brightness": (amount, 0), "contrast": (amount, 0.5 - amount / 2), "invert": (1 - 2 * share, share)}
    slope, intercept = lines.get(name, (share, 0))
    line = ("type", "linear"), ("slope", (slope,)), ("intercept", (intercept,))
    parts = tuple(Primitive(f"feFunc{channel}", line) for channel in ("A" if name == "opacity" else "RGB"))
    return _primitive("feComponentTransfer", {})._replace(parts=parts)


def _colour_matrix(rows: tuple[tuple[float, float, float], ...], share: float) -> Primitive:
    """A `share` of the way from leaving colours alone to mixing them by `rows`."""
    matrix: list[float] = []
    for row, weights in enumerate(rows):
        matrix += [*(weight * share + (row == column) * (1 - share) for column, weight in enumerate(weights)), 0, 0]
    return _primitive("feColorMatrix", {"values": (*matrix, 0, 0, 0, 1, 0)})


def _primitive(kind: str, settings: dict[str, Setting]) -> Primitive:
    return Primitive(kind, (*settings.items(), ("in", "SourceGraphic"), _SRGB))
