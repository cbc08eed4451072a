"""The names that SVG knows, so that a misspelt one can be told from one that merely has no effect in print."""

from types import MappingProxyType

from generator.svg.styling.properties import READERS, SHORTHANDS, UNSUPPORTED


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHAPES = _names("rect circle ellipse line polyline polygon path")
TEXTS = _names("text flowRoot")
DRAWN = SHAPES | TEXTS | _names("svg g a switch use image")
DEFINITIONS = _names("defs symbol clipPath mask marker pattern linearGradient radialGradient stop filter")
NOTES = _names("title desc metadata style view cursor color-profile")
ANIMATIONS = _names("animate animateColor animateMotion animateTransform set discard script")
OTHER_PAINTS = _names("meshgradient meshGradient hatch solidcolor solidColor")
"""Drafts of SVG 2 had these."""
UNDRAWN = OTHER_PAINTS | _names("foreignObject tref altGlyph font font-face video audio iframe canvas")
_SPANS = _names("tspan textPath")
ELEMENTS = DRAWN | DEFINITIONS | NOTES | ANIMATIONS | UNDRAWN | _SPANS

PROPERTIES = frozenset(READERS) | SHORTHANDS | frozenset(UNSUPPORTED)
GEOMETRY = _names("x y width height cx cy r rx ry")
"""Attributes that CSS may set too."""
OURS = MappingProxyType(
    dict.fromkeys(("data-min-size", "data-valign", "data-paragraph-gap"), ("text", "flowRoot"))
    | {"data-box": ("text", "flowRoot", "g"), "data-stack": ("g",)}
    | {"data-icon": ("use", "tspan"), "data-field": ("rect", "circle", "ellipse", "polygon", "path")}
    | dict.fromkeys(("data-fit", "data-focus"), ("image",))
)
"""This program's own attributes, and the elements that take each."""
ON_STACKS = _names("data-gap data-padding data-wrap data-justify data-align")
IN_STACKS = _names(
    """
    data-grow data-width data-height data-min-width data-min-height data-max-width data-max-height data-align-self
    data-backdrop data-optional
    """
)
"""These and `ON_STACKS` are checked only in stacks, since elsewhere such common names may belong to other tools."""
_PREFIXED = frozenset({*OURS, "data-if"})
"""`data-if` is dealt with while a template is expanded."""
KNOWN = (PROPERTIES | GEOMETRY | ON_STACKS | IN_STACKS) | _names(
    """
    id class style lang version baseProfile role tabindex target href d points pathLength x1 y1 x2 y2 fx fy fr dx dy
    rotate textLength lengthAdjust viewBox preserveAspectRatio offset gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits markerUnits markerWidth
    markerHeight refX refY orient systemLanguage requiredExtensions requiredFeatures type media data-at
    data-bleed data-prose data-value data-marker data-block data-block-need
    startOffset side path method spacing aria-label crossorigin
    filterUnits primitiveUnits filterRes in in2 result mode values operator k1 k2 k3 k4 order kernelMatrix
    kernelUnitLength edgeMode preserveAlpha divisor bias targetX targetY surfaceScale diffuseConstant specularConstant
    specularExponent xChannelSelector yChannelSelector stdDeviation radius baseFrequency numOctaves seed stitchTiles
    tableValues slope intercept amplitude exponent azimuth elevation z pointsAtX pointsAtY pointsAtZ limitingConeAngle
    shape-rendering text-rendering color-rendering color-interpolation-filters enable-background pointer-events cursor
    flood-color flood-opacity lighting-color solid-color solid-opacity font-variant-alternates
    font-variant-east-asian text-decoration-color text-decoration-style text-orientation block-progression
    white-space-collapse shape-margin -inkscape-font-specification -inkscape-stroke
    """
)


def intended_name(name: str) -> str | None:
    """The attribute or property that `name` misspells. Names that resemble none may belong to other tools."""
    if name in KNOWN or name in _PREFIXED:
        return None
    from difflib import get_close_matches

    if f"data-{name}" in _PREFIXED:
        return f"data-{name}"
    # Compared without the prefix, which would make every data- attribute look like one of ours.
    known = _PREFIXED if name.startswith("data-") else KNOWN | _PREFIXED
    stems = {word.lower().removeprefix("data-") if known is _PREFIXED else word.lower(): word for word in sorted(known)}
    matches = get_close_matches(name.lower().removeprefix("data-")[:80], stems, n=1, cutoff=0.75)
    return stems[matches[0]] if matches else None
