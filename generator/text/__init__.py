"""Shapes, wraps and fits styled text, and draws it as glyph runs."""

from generator.text.badges import disc
from generator.text.catalogue import DEFAULT_FAMILY
from generator.text.rich import RichIcon, RichText, parse_rich
from generator.text.scripts import extra_leading, right_to_left
from generator.text.stars import literal_stars
from generator.text.style import Align, Frame, Inline, Line, ParagraphStyle, Run, Span, TextStyle, VerticalAlign
from generator.text.typesetter import Typesetter

__all__ = [
    "DEFAULT_FAMILY",
    "Align",
    "Frame",
    "Inline",
    "Line",
    "ParagraphStyle",
    "RichIcon",
    "RichText",
    "Run",
    "Span",
    "TextStyle",
    "Typesetter",
    "VerticalAlign",
    "disc",
    "extra_leading",
    "literal_stars",
    "parse_rich",
    "right_to_left",
]
