"""Plain drawing data: groups, shapes, glyph runs and images. It knows no SVG, Jinja or PDF.

The y axis points down. Everything is immutable, and what repeats is the very same object each time, which is how
exporters know to store it once.
"""

from generator.scene.geometry import IDENTITY, Box, Matrix, Path
from generator.scene.glyphs import Font, Glyph, Subset, Word
from generator.scene.nodes import (
    BLACK,
    WHITE,
    Clip,
    Colour,
    GlyphRun,
    Group,
    Image,
    LinearGradient,
    Mask,
    Node,
    Paint,
    Pattern,
    Picture,
    RadialGradient,
    Shape,
    Stop,
    Stroke,
)
from generator.scene.pages import Bookmark, FormField, Link, Page

__all__ = [
    "BLACK",
    "IDENTITY",
    "WHITE",
    "Bookmark",
    "Box",
    "Clip",
    "Colour",
    "Font",
    "FormField",
    "Glyph",
    "GlyphRun",
    "Group",
    "Image",
    "LinearGradient",
    "Link",
    "Mask",
    "Matrix",
    "Node",
    "Page",
    "Paint",
    "Path",
    "Pattern",
    "Picture",
    "RadialGradient",
    "Shape",
    "Stop",
    "Stroke",
    "Subset",
    "Word",
]
