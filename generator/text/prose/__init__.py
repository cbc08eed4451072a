"""Parses prose: card text with paragraphs, lists, dividers, quoted fields, values on icons, HTML and keywords."""

from generator.text.prose.lines import parse_prose
from generator.text.prose.model import ProseContext, ProseIcon, ProseLine, ProseStyle, ProseText

__all__ = ["ProseContext", "ProseIcon", "ProseLine", "ProseStyle", "ProseText", "parse_prose"]
