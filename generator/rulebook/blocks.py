"""Defines a document's content before layout: blocks of inline text and of pictures."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from generator.game.model import Card, Component, Side
from generator.problems import Place
from generator.text.style import Align, ParagraphStyle

NOTE_LINK = "^"
"""A footnote's anchor is this and its number."""


class Emphasis(NamedTuple):
    """`link` is the anchor of a heading or a footnote. `shift` is 1 for raised text and -1 for lowered."""

    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str | None = None
    underline: bool = False
    shift: int = 0
    colour: str = ""
    paragraph: ParagraphStyle | None = None
    """Text with this is not printed: it styles its paragraph of a card's text. The space after it is in ems."""

    def combined(self, inner: "Emphasis") -> "Emphasis":
        return Emphasis._make(own or outer for outer, own in zip(self, inner, strict=True))


class InlineText(NamedTuple):
    """Printed as it stands: every space counts, and a line feed breaks the line."""

    text: str
    place: Place
    emphasis: Emphasis = Emphasis()


class InlineIcon(NamedTuple):
    """With a `value` and no name, it is a disc."""

    name: str
    place: Place
    emphasis: Emphasis = Emphasis()
    value: str = ""


class PictureLength(NamedTuple):
    """So many millimetres, or a share of the room that there is."""

    millimetres: float
    share: float = 0

    def within(self, room: float) -> float:
        return self.millimetres + self.share * room


class InlinePicture(NamedTuple):
    """A picture file within a line, as high as the text unless it has a size. Only a figure prints its `caption`."""

    name: str
    place: Place
    emphasis: Emphasis = Emphasis()
    caption: "Phrase" = ()
    width: PictureLength | None = None
    height: PictureLength | None = None


PhrasePart: TypeAlias = InlineText | InlineIcon | InlinePicture
Phrase: TypeAlias = tuple[PhrasePart, ...]


class Heading(NamedTuple):
    """`level` is Markdown's, from 1. In house rules, `replaces` or `after` is the anchor of a section of the base."""

    level: int
    phrase: Phrase
    anchor: str
    place: Place
    replaces: str = ""
    after: str = ""
    aliases: tuple[str, ...] = ()


class Paragraph(NamedTuple):
    phrase: Phrase
    place: Place


class ItemList(NamedTuple):
    """Numbered from `start`, or bulleted if that is None."""

    start: int | None
    items: tuple[tuple["Block", ...], ...]
    place: Place


class Callout(NamedTuple):
    """Blocks set apart in a box."""

    kind: Literal["example", "note", "quote", "code"]
    title: Phrase
    blocks: tuple["Block", ...]
    place: Place


class Footnote(NamedTuple):
    number: int
    blocks: tuple["Block", ...]
    place: Place


class TableRow(NamedTuple):
    cells: tuple[Phrase, ...]
    place: Place


class MarkdownTable(NamedTuple):
    aligns: tuple[Align, ...]
    header: TableRow
    rows: tuple[TableRow, ...]
    place: Place


class Term(NamedTuple):
    sign: Phrase
    meaning: Phrase


class TermList(NamedTuple):
    """A glossary, or with `icons` a legend of icons."""

    terms: tuple[Term, ...]
    icons: bool
    place: Place


class Contents(NamedTuple):
    """The headings of the outermost `depth` levels, with their pages."""

    depth: int
    place: Place


class Divider(NamedTuple):
    place: Place


class PageBreak(NamedTuple):
    place: Place


class WideBlock(NamedTuple):
    """Blocks that run across the page, above and below which the columns are balanced."""

    blocks: tuple["Block", ...]
    place: Place


class PictureFigure(NamedTuple):
    """A picture file on a line of its own."""

    name: str
    caption: Phrase
    place: Place
    width: PictureLength | None = None
    height: PictureLength | None = None


class TemplateFigure(NamedTuple):
    """An SVG template of the game, and what it is given besides the game and the theme."""

    template: str
    values: Mapping[str, Any]
    caption: Phrase
    place: Place


class PieceFigure(NamedTuple):
    """One side of a real piece. `pile` is how many lie stacked there."""

    component: Component
    card: Card
    side: Side = "front"
    pile: int = 1


class GalleryItem(NamedTuple):
    """Pieces fanned out as one picture, and the words under them."""

    pieces: tuple[PieceFigure, ...]
    label: Phrase


class Gallery(NamedTuple):
    """Items side by side, in as many rows as it takes. `across` and `height` are limits; None leaves them open."""

    items: tuple[GalleryItem, ...]
    across: int | None
    height: float | None
    caption: Phrase
    place: Place


class PlacedPiece(NamedTuple):
    """A piece with its centre at (x, y) on the table, in real millimetres, turned clockwise."""

    piece: PieceFigure
    x: float
    y: float
    turn: float


class EmptySpace(NamedTuple):
    """An empty place on the table, the size of a piece."""

    piece: PieceFigure
    x: float
    y: float
    turn: float


class DiagramLabel(NamedTuple):
    """Words centred on a point of the table, or with `badge` a number in a disc. Labels keep their printed size."""

    phrase: Phrase
    x: float
    y: float
    badge: bool
    to: tuple[float, float] | None = None
    """The point of the table that a line from it leads to."""


DiagramItem: TypeAlias = PlacedPiece | EmptySpace | DiagramLabel


class Diagram(NamedTuple):
    """A table seen from above, scaled down to fit."""

    items: tuple[DiagramItem, ...]
    height: float | None
    caption: Phrase
    place: Place


Figure: TypeAlias = PictureFigure | TemplateFigure | Gallery | Diagram
Block: TypeAlias = (
    Heading
    | Paragraph
    | ItemList
    | Callout
    | MarkdownTable
    | TermList
    | Contents
    | Divider
    | PageBreak
    | WideBlock
    | Figure
)


def unwrapped(blocks: Iterable[Block]) -> list[Block]:
    """With each wide block replaced by the blocks that it holds."""
    return [inner for block in blocks for inner in (block.blocks if isinstance(block, WideBlock) else (block,))]


def phrase_text(phrase: Phrase) -> str:
    """The words alone, on one line, as a bookmark shows them."""
    texts = (part.text for part in phrase if isinstance(part, InlineText) and not is_note_mark(part))
    return " ".join("".join(texts).split())


def is_note_mark(part: InlineText) -> bool:
    return (part.emphasis.link or "").startswith(NOTE_LINK)
