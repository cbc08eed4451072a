"""The computed properties of an element: those that its children inherit, and those that are its own."""

from typing import Literal, NamedTuple, TypeAlias

from generator.scene import BLACK, IDENTITY, WHITE, Colour, Matrix
from generator.svg.syntax.values import MEDIUM_FONT, Length
from generator.text.style import Align

PlainInk: TypeAlias = Colour | Literal["currentcolor", "context-fill", "context-stroke"] | None


class PaintReference(NamedTuple):
    """A gradient or pattern named by `url()`, and the paint that was written after it, if any was."""

    url: str
    fallback: tuple[PlainInk] | None = None


Ink: TypeAlias = PlainInk | PaintReference


class FilterFunction(NamedTuple):
    """Such as `blur(2px)`. A shadow without a colour takes the current one."""

    name: str
    amounts: tuple[Length, ...]
    colour: Colour | None = None


class ClipShape(NamedTuple):
    """Such as `circle(40%) fill-box`."""

    kind: str
    arguments: str
    box: str


class Style(NamedTuple):
    color: Colour = BLACK
    fill: Ink = BLACK
    fill_opacity: float = 1
    fill_rule: str = "nonzero"
    clip_rule: str = "nonzero"
    stroke: Ink = None
    stroke_opacity: float = 1
    stroke_width: Length = Length(1)
    stroke_linecap: Literal["butt", "round", "square"] = "butt"
    stroke_linejoin: Literal["miter", "round", "bevel"] = "miter"
    stroke_miterlimit: float = 4
    stroke_dasharray: tuple[Length, ...] = ()
    stroke_dashoffset: Length = Length(0)
    context_fill: Ink = None
    context_stroke: Ink = None
    paint_order: tuple[str, ...] = ("fill", "stroke", "markers")
    marker_start: str | None = None
    marker_mid: str | None = None
    marker_end: str | None = None
    visibility: str = "visible"
    image_rendering: str = "auto"
    font_family: tuple[str, ...] = ()
    font_size: float = MEDIUM_FONT
    font_weight: int = 400
    font_style: str = "normal"
    font_kerning: str = "auto"
    font_variant_caps: tuple[tuple[str, int], ...] = ()
    font_variant_numeric: tuple[tuple[str, int], ...] = ()
    font_variant_ligatures: tuple[tuple[str, int], ...] = ()
    font_feature_settings: tuple[tuple[str, int], ...] = ()
    letter_spacing: Length = Length(0)
    word_spacing: Length = Length(0)
    line_height: float | Length = 1.2
    text_anchor: Align = "start"
    text_align: Align | None = None
    direction: str = ""
    """Empty until it is set. Text then runs as its letters do, and stacks as the game's language does."""
    writing_mode: str = "horizontal-tb"
    text_orientation: str = "mixed"
    lang: str = ""
    dominant_baseline: str = "auto"
    text_decoration: frozenset[str] = frozenset()
    text_transform: str = "none"
    white_space: str = "normal"
    text_wrap: str = "wrap"
    hyphens: str = "manual"
    font_stretch: float = 100
    font_variation_settings: tuple[tuple[str, float], ...] = ()
    text_shadow: tuple[FilterFunction, ...] = ()
    color_interpolation_filters: str = "linearRGB"
    variables: tuple[tuple[str, str], ...] = ()
    """CSS custom properties."""


class OwnStyle(NamedTuple):
    """The properties that are not inherited."""

    display: str = "inline"
    opacity: float = 1
    transform: Matrix = IDENTITY
    transform_origin: tuple[Length, Length] | None = None
    transform_box: str = "view-box"
    clip_path: str | ClipShape | None = None
    mask: str | None = None
    mask_type: str = "luminance"
    mix_blend_mode: str = "normal"
    isolation: str = "auto"
    overflow: str = "hidden"
    stop_color: PlainInk = BLACK
    stop_opacity: float = 1
    background_color: PlainInk = None
    baseline_shift: Length = Length(0)
    shape_inside: str | None = None
    shape_padding: Length = Length(0)
    inline_size: Length = Length(0)
    shape_subtract: tuple[str, ...] = ()
    shape_margin: Length = Length(0)
    unicode_bidi: str = "normal"
    vector_effect: str = "none"
    filter: tuple[str | FilterFunction, ...] = ()
    flood_color: PlainInk = BLACK
    flood_opacity: float = 1
    lighting_color: PlainInk = WHITE


PLAIN = OwnStyle()
