"""The `<tspan>` attributes that carry parsed prose from the `prose` filter to the text engine."""

from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.syntax import values
from generator.svg.walk import Walk
from generator.text.prose import ProseIcon, ProseLine, ProseText
from generator.text.style import ParagraphStyle

_DEFAULT_GAP = values.length("0.35em")
_BLANK_LINE = 0.6
"""In ems."""
_ANCHORS = {"left": "start", "center": "middle", "right": "end", "justify": "start"}


def line_attributes(line: ProseLine) -> dict[str, str]:
    """`data-prose` holds the line's depth in a list, then the paragraph gaps and blank lines after it."""
    attributes = {"data-prose": f"{line.level} {line.gaps:g} {line.blank_lines}"}
    if line.marker or line.divider:
        attributes["data-marker"] = line.marker or "---"
    if line.align:
        attributes |= {"text-anchor": _ANCHORS[line.align], "text-align": line.align}
    return attributes


def piece_attributes(piece: ProseText | ProseIcon) -> dict[str, str]:
    style, attributes = piece.style, {}
    if isinstance(piece, ProseIcon):
        attributes = {"data-icon": piece.name, "data-value": piece.value}
    elif style.bold or style.reminder_of:
        attributes["font-weight"] = "bold" if style.bold else "normal"
    if style.italic and isinstance(piece, ProseText):
        attributes["font-style"] = "italic"
    if style.underline or style.strike:
        attributes["text-decoration"] = ("underline " * style.underline + "line-through" * style.strike).strip()
    if style.script:
        attributes |= {"baseline-shift": style.script, "font-size": "75%"}
    if style.colour:
        attributes["fill"] = style.colour
    return attributes


def has_prose(element: Element) -> bool:
    return any("data-prose" in child.attributes or (child.children and has_prose(child)) for child in element.children)


def paragraph_style(walk: Walk, text: Element, span: Element, scope: Scope) -> ParagraphStyle:
    numbers = walk.read(span, "data-prose", values.numbers, None) or ()
    level, gaps, blank_lines = (min(max(number, 0), 1000) for number in (*numbers, 0, 0, 0)[:3])
    size, marker = scope.style.font_size, span.attributes.get("data-marker", "")
    gap = walk.read(text, "data-paragraph-gap", values.extent, _DEFAULT_GAP).resolve(size, scope.viewport, "y")
    space = gaps * gap + blank_lines * _BLANK_LINE * size
    return ParagraphStyle(space, divider=True) if marker == "---" else ParagraphStyle(space, int(level), marker)
