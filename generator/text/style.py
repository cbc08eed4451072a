"""The text engine's inputs (styles, runs, frames) and its output (lines).

Sizes are in the caller's own units, whatever those are.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from generator.scene import BLACK, Box, Group, Node, Paint, Stroke

Align = Literal["start", "middle", "end", "justify", "left", "right"]
"""A right-to-left paragraph starts on the right; "left" and "right" pay no heed to direction."""
Direction = Literal["auto", "ltr", "rtl"]
VerticalAlign = Literal["top", "middle", "bottom"]
Wrap = Literal["plain", "careful", "pretty", "balance", "nowrap"]
""""plain" fills each line in turn. The next three keep a number with its icon, and leave no lone last word in centred
text; "pretty" leaves none in any text, and "balance" makes a paragraph's lines about equally long."""
ICON_HEIGHT = 1.1


class ParagraphStyle(NamedTuple):
    """What makes a paragraph of prose more than a line of text."""

    space_after: float = 0
    level: int = 0
    """How deep in a list it is, from 1."""
    marker: str = ""
    divider: bool = False
    space_before: float = 0


class TextStyle(NamedTuple):
    """`families` are tried in order for each character, then the default family and the fallbacks."""

    size: float
    families: tuple[str, ...] = ()
    weight: int = 400
    italic: bool = False
    fill: Paint | None = BLACK
    stroke: Stroke | None = None
    stroke_first: bool = False
    letter_spacing: float = 0
    word_spacing: float = 0
    baseline_shift: float = 0
    """Upwards."""
    features: tuple[tuple[str, int], ...] = ()
    """OpenType features, such as ("smcp", 1), over the defaults: kerning, ligatures and lining figures."""
    underline: bool = False
    strike: bool = False
    link: str | None = None
    """Any label. Lines say where the text that carries it ended up."""
    stretch: float = 100
    """The width of the face, in per cent of normal."""
    variations: tuple[tuple[str, float], ...] = ()
    """Places on a variable font's axes, such as ("opsz", 12)."""
    language: str = ""
    """Overrides the typesetter's."""
    direction: Direction = "auto"
    """A paragraph takes that of its first run."""
    align: Align | None = None
    """Overrides the frame's. A paragraph takes that of its first run that has one."""
    line_heights: tuple[tuple[float, float], ...] = ()
    """Overrides the frame's. Each is a font size and a height, and the line makes room for them all."""
    wrap: Wrap = "plain"
    """A paragraph takes that of its first run."""
    hyphenate: bool = False
    paragraph: ParagraphStyle | None = None
    """A span with this prints no text. It styles the paragraph that it is in, and its marker or divider."""


class Span(NamedTuple):
    """Text in one style. Every space counts, and a line feed breaks the line."""

    text: str
    style: TextStyle


class Inline(NamedTuple):
    """A drawing that sits in the line like a letter. `scene` fills (0, 0) to (`aspect`, 1)."""

    scene: Group
    aspect: float
    style: TextStyle
    reading: str = ""
    """What copying it from a PDF gives."""
    value: str = ""
    """A number or a letter to print on it."""
    height: float = ICON_HEIGHT
    """In ems."""


Run: TypeAlias = Span | Inline


class Line(NamedTuple):
    """One line, drawn from (0, 0) on its baseline. `above` plus `below` is its height, leading included."""

    nodes: tuple[Node, ...]
    width: float
    above: float
    below: float
    links: tuple[tuple[str, Box], ...] = ()


class Frame(NamedTuple):
    """A box to fit text in. Text shrinks until its largest run is `min_size`, and no further."""

    box: Box
    min_size: float
    align: Align = "start"
    valign: VerticalAlign = "top"
    line_height: float = 1.2
    """Times the font size."""
    crops: bool = False
    """As in Inkscape: the last line may hang a little over the bottom, and lines that do not fit are left out."""


def printed_text(runs: Iterable[Run]) -> str:
    """Without icons, and without the markers of lists."""
    return "".join([run.text for run in runs if isinstance(run, Span) and not run.style.paragraph])


def font_families(written: str) -> tuple[str, ...]:
    """The names in a theme's list of fonts, such as "Fira Sans, serif"."""
    return tuple(name for part in written.split(",") if (name := part.strip(" '\"")))
