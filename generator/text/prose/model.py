"""What parsing prose needs to know, and the lines that it gives."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from generator.game.model import Keyword


class ProseContext(NamedTuple):
    """The card and the game that a text belongs to."""

    has_icon: Callable[[str], bool]
    field: Callable[[str], str] | None = None
    """Gives the text for `{card.NAME}`, and reports a name that is wrong. Without it, that prints as typed."""
    keywords: Sequence[Keyword] = ()
    reminders: bool = True


class ProseStyle(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: str = ""
    """"sub" or "super"."""
    colour: str = ""
    reminder_of: str = ""
    """In a keyword's reminder, that keyword's phrase."""


class ProseText(NamedTuple):
    text: str
    style: ProseStyle = ProseStyle()


class ProseIcon(NamedTuple):
    """An icon, perhaps with a value on it. With no name, a disc."""

    name: str
    value: str = ""
    style: ProseStyle = ProseStyle()


class ProseLine(NamedTuple):
    """A paragraph, a list item or a divider; or the part of a paragraph or item up to a `<br>`."""

    pieces: tuple[ProseText | ProseIcon, ...] = ()
    level: int = 0
    """How deep in a list it is, from 1."""
    marker: str = ""
    divider: bool = False
    align: Literal["", "left", "center", "right", "justify"] = ""
    gaps: float = 1
    """The space after it, in paragraph gaps."""
    blank_lines: int = 0
    """How many follow it."""
