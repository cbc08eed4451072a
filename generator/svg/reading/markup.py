"""Parses XML, and reports a fault at its line."""

import re

from lxml import etree

from generator import limits
from generator.problems import Place, Refusal, error

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_PROLOGUE = re.compile(r"<!--.*?-->|<\?xml-stylesheet|<\w", re.DOTALL)
_MARKER = re.compile(r'data-at="([^"]*)"')
_POSITION = re.compile(r",? line \d+(, column \d+)?")
_SAVED_BY_INKSCAPE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}docname"
_HINTS = (
    ("Namespace prefix xlink", "write href in place of xlink:href"),
    ("Entity '", "write the character itself, or its number, such as &#160;"),
    ("EntityRef", "write & as &amp;"),
    ("invalid element name", "write < as &lt;"),
    ("mismatch", "close every tag, innermost first"),
    ("Premature end", "close every tag, innermost first"),
    ("amplification", "write the entities out in full"),
)


def marked_place(marker: str) -> Place:
    """The place that a `data-at` attribute names."""
    file, _, line = marker.rpartition(":")
    return Place(file, int(line)) if file and line.isdecimal() and len(line) < 10 else Place(marker)


def parser() -> etree.XMLParser:
    # Illustrator writes internal entities; libxml2 limits how far they multiply. Embedded pictures need `huge_tree`.
    return etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )


def parse(text: str, name: str, reader: etree.XMLParser, *, marked: bool) -> etree._Element:
    """`marked` text is an expanded template, whose tags say where they were written."""
    # The text is decoded already, and a template may leave blank lines before the declaration.
    text = text.removeprefix("\ufeff")
    if declared := _DECLARATION.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    if len(text) > limits.ELEMENTS and text.count("<") - text.count("</") > limits.ELEMENTS:
        raise too_many(Place(name, 1))
    try:
        root = etree.fromstring(text.encode(errors="replace"), reader)
    except etree.XMLSyntaxError as fault:
        line, column = fault.position
        place = _last_marked_place(text, line, column, name) if marked else Place(name, line or 1)
        reason = _POSITION.sub("", str(fault.msg)).strip().partition("\n")[0][:160]
        if "Excessive depth" in reason:
            raise too_deep(place) from None
        hint = next((hint for clue, hint in _HINTS if clue in reason), "look for a missing quote, space or bracket")
        raise Refusal(error("bad-svg", f"this is not well-formed SVG: {reason}", place, hint=hint)) from None
    if root.get(_SAVED_BY_INKSCAPE) is not None:
        _allow_for_inkscape(root)
    return root


def _allow_for_inkscape(root: etree._Element) -> None:
    """A template with stacks prints the same after Inkscape has saved it. Any other prints as Inkscape shows it."""
    stacks = root.findall(".//*[@data-stack]")
    if not stacks and "line-height" not in root.attrib:
        root.set("line-height", "1.25")  # its default, which it does not write down
    for child in (child for stack in stacks for child in stack):
        for side in ("width", "height"):
            if child.get(side) == "0":  # what it writes for a size that was left out
                del child.attrib[side]


def linked_sheet_line(text: str) -> int | None:
    """Where an `<?xml-stylesheet?>` stands before the first element, if one does."""
    for match in _PROLOGUE.finditer(text) if "<?xml-s" in text else ():
        if match[0] == "<?xml-stylesheet":
            return text.count("\n", 0, match.start()) + 1
        if not match[0].startswith("<!--"):
            break
    return None


def too_deep(place: Place | None) -> Refusal:
    message = f"the drawing is nested more than {limits.NESTING} deep"
    return Refusal(error("too-deep", message, place, hint="ungroup some of it"))


def too_many(place: Place) -> Refusal:
    message = f"the drawing has more than {limits.ELEMENTS:,} elements"
    return Refusal(error("too-large", message, place, hint="simplify it, or save it as a PNG"))


def too_much(place: Place) -> Refusal:
    hint = "move what every card shares into an SVG file and draw it with <image>, or save it as a PNG"
    return Refusal(error("too-large", "the game's drawings add up to more than one build can hold", place, hint=hint))


def _last_marked_place(text: str, line: int, column: int, name: str) -> Place:
    lines = text.split("\n")[: max(line, 1)]
    markers = _MARKER.findall("\n".join([*lines[:-1], lines[-1][:column]]))
    return marked_place(markers[-1]) if markers else Place(name, 1)
