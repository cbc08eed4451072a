"""The reader of each property's value, and what the shorthands stand for."""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType

from generator.svg.styling.style import Ink, PaintReference, PlainInk
from generator.svg.syntax import clip_shapes, filter_functions, transforms, values
from generator.svg.syntax.colours import colour
from generator.svg.syntax.values import InvalidValue, Length, choice, keyword

Declaration = tuple[str, str]
Features = tuple[tuple[str, int], ...]

_INKS: dict[str, PlainInk] = {
    "none": None,
    "currentcolor": "currentcolor",
    "context-fill": "context-fill",
    "context-stroke": "context-stroke",
}
_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_CAPS = {"small-caps": "smcp", "all-small-caps": "smcp c2sc", "petite-caps": "pcap", "titling-caps": "titl"}
_FIGURES = {
    "lining-nums": "lnum",
    "oldstyle-nums": "onum -lnum",
    "tabular-nums": "tnum",
    "proportional-nums": "pnum",
    "diagonal-fractions": "frac",
    "ordinal": "ordn",
    "slashed-zero": "zero",
}
_LIGATURES = {
    "none": "-liga -clig -calt",
    "common-ligatures": "liga",
    "no-common-ligatures": "-liga -clig",
    "discretionary-ligatures": "dlig",
    "no-discretionary-ligatures": "-dlig",
    "historical-ligatures": "hlig",
    "no-historical-ligatures": "-hlig",
    "contextual": "calt",
    "no-contextual": "-calt",
}
_FEATURE = re.compile(r"""\s*["']?(\w{4})["']?\s*(on|off|[0-9]{1,4})?\s*""", re.ASCII)
_FONT = re.compile(
    r"((?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|[1-9]00)\s+)*)([^\s/]+)(?:\s*/\s*(\S+))?\s+(.+)"
)
_VARIATION = re.compile(r"""\s*["']?(\w{4})["']?\s+(\S+)\s*""", re.ASCII)
_width = choice(
    {"ultra-condensed": 50, "extra-condensed": 62.5, "condensed": 75, "semi-condensed": 87.5, "normal": 100}
    | {"semi-expanded": 112.5, "expanded": 125, "extra-expanded": 150, "ultra-expanded": 200}
)
MOVES = ("transform", "translate", "rotate", "scale")
MITRED = ("miter-clip", "arcs")
"""Joins that PDF does not have. They are drawn as mitres, as browsers draw them."""
_layer = keyword("fill stroke markers normal")
_weight = choice({"normal": 400, "bold": 700, "bolder": "bolder", "lighter": "lighter"})
_decoration = keyword("none underline line-through solid currentcolor")
_text_wrap = choice({"auto": "wrap"} | {word: word for word in ("wrap", "nowrap", "balance", "pretty", "stable")})


def _plain_ink(text: str) -> PlainInk:
    return _INKS[text.lower()] if text.lower() in _INKS else colour(text)


def _ink(text: str) -> Ink:
    if found := values.url(text):
        return PaintReference(found[0], (_plain_ink(found[1]),) if found[1] else None)
    return _plain_ink(text)


def _dashes(text: str) -> tuple[Length, ...]:
    return () if text.lower() == "none" else tuple(map(values.extent, values.items(text)))


def _miter_limit(text: str) -> float:
    return max(1.0, values.number(text))


def _paint_order(text: str) -> tuple[str, ...]:
    first = [layer for layer in map(_layer, text.split()) if layer != "normal"]
    if len(set(first)) < len(first):
        raise InvalidValue("an order", "name each of fill, stroke and markers at most once")
    return tuple(dict.fromkeys([*first, "fill", "stroke", "markers"]))


def _families(text: str) -> tuple[str, ...]:
    return tuple(name for part in text.split(",") if (name := part.strip().strip("\"'").strip()))


def _font_size(text: str) -> Length:
    if text in _SIZES:
        return Length(_SIZES[text])
    return _of_font(values.extent({"larger": "1.2em", "smaller": "0.8333em"}.get(text, text)))


def _of_font(length: Length) -> Length:
    return Length(length.value / 100, "em") if length.unit == "%" else length


def _font_weight(text: str) -> object:
    return max(1, min(round(values.number(text)), 1000)) if text[0].isdigit() else _weight(text)


def _variant(meanings: Mapping[str, str]) -> Callable[[str], Features]:
    read = choice({"normal": "", **meanings})
    return lambda text: tuple((tag[-4:], int(tag[0] != "-")) for word in text.split() for tag in read(word).split())


def _features(text: str) -> Features:
    features = []
    for part in text.split(",") if text != "normal" else ():
        if not (match := _FEATURE.fullmatch(part)):
            raise InvalidValue("a list of font features", "write it like \"'smcp', 'liga' 0\"")
        features.append((match[1], int({None: "1", "on": "1", "off": "0"}.get(match[2], match[2]))))
    return tuple(features)


def _spacing(text: str) -> Length:
    return Length(0) if text == "normal" else _of_font(values.length(text))


def _line_height(text: str) -> float | Length:
    if text == "normal":
        return 1.2
    height = values.extent(text)
    return height.value if text[-1].isdigit() else _of_font(height)


def _baseline_shift(text: str) -> Length:
    return _of_font(values.length({"baseline": "0", "sub": "-0.2em", "super": "0.35em"}.get(text, text)))


def _stretch(text: str) -> float:
    return max(1.0, values.number(text[:-1])) if text.endswith("%") else _width(text)


def _variations(text: str) -> tuple[tuple[str, float], ...]:
    matches = [_VARIATION.fullmatch(part) for part in text.split(",") if text != "normal"]
    if not all(matches):
        raise InvalidValue("a list of font axes", "write it like \"'wght' 650, 'opsz' 12\"")
    return tuple((match[1], values.number(match[2])) for match in matches if match)


READERS: Mapping[str, Callable[[str], object]] = MappingProxyType(
    {
        "color": colour,
        "fill": _ink,
        "fill-opacity": values.fraction,
        "fill-rule": keyword("nonzero evenodd"),
        "clip-rule": keyword("nonzero evenodd"),
        "stroke": _ink,
        "stroke-opacity": values.fraction,
        "stroke-width": values.extent,
        "stroke-linecap": keyword("butt round square"),
        "stroke-linejoin": choice({"round": "round", "bevel": "bevel"} | dict.fromkeys(("miter", *MITRED), "miter")),
        "stroke-miterlimit": _miter_limit,
        "stroke-dasharray": _dashes,
        "stroke-dashoffset": values.length,
        "paint-order": _paint_order,
        "marker-start": values.reference,
        "marker-mid": values.reference,
        "marker-end": values.reference,
        "visibility": keyword("visible hidden collapse"),
        "image-rendering": str.lower,
        "font-family": _families,
        "font-size": _font_size,
        "font-weight": _font_weight,
        "font-style": keyword("normal italic oblique"),
        "font-kerning": keyword("auto normal none"),
        "font-variant-caps": _variant(_CAPS),
        "font-variant-numeric": _variant(_FIGURES),
        "font-variant-ligatures": _variant(_LIGATURES),
        "font-feature-settings": _features,
        "letter-spacing": _spacing,
        "word-spacing": _spacing,
        "line-height": _line_height,
        "text-anchor": keyword("start middle end"),
        "text-align": choice(
            {"start": "start", "left": "left", "center": "middle", "end": "end", "right": "right", "justify": "justify"}
        ),
        "unicode-bidi": keyword("normal embed isolate plaintext bidi-override isolate-override"),
        "font-stretch": _stretch,
        "font-variation-settings": _variations,
        "text-shadow": filter_functions.shadows,
        "direction": keyword("ltr rtl"),
        "writing-mode": keyword(
            "horizontal-tb lr lr-tb rl rl-tb tb tb-rl tb-lr vertical-rl vertical-lr sideways-rl sideways-lr"
        ),
        "text-orientation": keyword("mixed upright sideways sideways-right"),
        "lang": str,
        "dominant-baseline": keyword(
            "auto alphabetic middle central hanging mathematical ideographic text-before-edge text-after-edge "
            "text-top text-bottom before-edge after-edge baseline no-change reset-size use-script"
        ),
        "text-decoration": lambda text: frozenset(map(_decoration, text.split())),
        "text-transform": keyword("none uppercase lowercase capitalize"),
        "white-space": keyword("normal nowrap pre pre-wrap pre-line break-spaces preserve-spaces"),
        "text-wrap": _text_wrap,
        "hyphens": keyword("none manual auto"),
        "display": keyword("none inline block inline-block contents flex grid table list-item"),
        "opacity": values.fraction,
        "transform": transforms.transform,
        "transform-origin": transforms.origin,
        "transform-box": keyword("view-box fill-box stroke-box content-box border-box"),
        "translate": transforms.translate,
        "rotate": transforms.rotate,
        "scale": transforms.scale,
        "vector-effect": keyword("none non-scaling-stroke"),
        "filter": filter_functions.filter_steps,
        "flood-color": _plain_ink,
        "flood-opacity": values.fraction,
        "lighting-color": _plain_ink,
        "color-interpolation-filters": keyword("auto sRGB linearRGB"),
        "clip-path": clip_shapes.clip_path,
        "mask": values.reference,
        "mask-type": keyword("luminance alpha"),
        "mix-blend-mode": keyword(
            "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
            "difference exclusion hue saturation color luminosity"
        ),
        "isolation": keyword("auto isolate"),
        "overflow": keyword("visible hidden scroll auto clip"),
        "stop-color": _plain_ink,
        "stop-opacity": values.fraction,
        "background-color": _plain_ink,
        "baseline-shift": _baseline_shift,
        "shape-inside": values.reference,
        "shape-subtract": lambda text: tuple(re.findall(r"#[^\s\"')]+", text)),
        "shape-margin": values.extent,
        "shape-padding": values.extent,
        "inline-size": lambda text: Length(0) if text == "auto" else values.extent(text),
    }
)
_ALIASES = {
    "text-decoration-line": "text-decoration",
    "text-wrap-style": "text-wrap",
    "background": "background-color",
    "mask-image": "mask",
}
SHORTHANDS = frozenset({"font", "font-variant", "marker", "alignment-baseline", *_ALIASES})
UNSUPPORTED: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "backdrop-filter": ("none",),
        "font-size-adjust": ("none",),
        "font-variant-position": ("normal",),
        "text-indent": ("0", "0px"),
        "color-interpolation": ("auto", "srgb"),
        "clip": ("auto",),
        "mask-mode": ("match-source",),
        "mask-composite": ("add",),
        **dict.fromkeys(("offset-path", "perspective", "mask-border"), ("none",)),
    }
)
"""Properties that are not drawn, each with the values at which it does nothing anyway."""


def longhands(name: str, text: str) -> list[Declaration]:
    """What one of the `SHORTHANDS` sets."""
    if name == "marker":
        return [(f"marker-{where}", text) for where in ("start", "mid", "end")]
    if name == "font":
        return _font(text)
    if name == "font-variant":
        groups = {"numeric": _FIGURES, "ligatures": _LIGATURES}
        words = {"caps": ["normal"], "numeric": ["normal"], "ligatures": ["normal"]}
        for word in text.split():
            words[next((group for group, known in groups.items() if word in known), "caps")].append(word)
        return [(f"font-variant-{group}", text if text == "inherit" else " ".join(words[group])) for group in words]
    if name == "alignment-baseline":
        return [] if text in ("auto", "baseline") else [("dominant-baseline", text)]
    return [(_ALIASES[name], text)]


def _font(text: str) -> list[Declaration]:
    if text == "inherit":
        return []
    if not (match := _FONT.fullmatch(text)):
        raise InvalidValue("a font", 'write it like "italic bold 4px Vollkorn"')
    kinds = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant-caps"}
    return [
        *((name, "normal") for name in ("font-style", "font-variant-caps", "font-weight")),
        *((kinds.get(word, "font-weight"), word) for word in match[1].split() if word != "normal"),
        ("font-size", match[2]),
        ("line-height", match[3] or "normal"),
        ("font-family", match[4]),
    ]
