"""Chooses a document's colours, text styles, margins and columns from the theme and the paper, in millimetres."""

from dataclasses import dataclass
from typing import NamedTuple

from generator.faces import FaceRenderer
from generator.problems import Problem, error, quote
from generator.rulebook.settings import DocumentSettings
from generator.rulebook.strips import ColumnPart, reflected
from generator.scene import BLACK, WHITE, Box, Colour, Node
from generator.scene.tone import luminance, mixed
from generator.svg import parse_colour
from generator.text import extra_leading, right_to_left
from generator.text.style import Span, TextStyle, font_families
from generator.units import PAPERS, POINT, Size

_SAMPLE = "Each player draws two cards from the deck, and may then move one token around the board. "
_BOOKLET_SHARE = 0.8
"""A page narrower than this share of A4 is a booklet's."""
_SHORTEST_LINE, _LONGEST_LINE, _BOOKLET_LINE = 45, 67, 70
"""Characters in a line. A line of narrow letters holds about a tenth more than the average one."""


class TextRole(NamedTuple):
    """The style and line spacing of one kind of text, such as the body or a caption."""

    style: TextStyle
    leading: float = 1.3

    @property
    def line(self) -> float:
        return self.style.size * self.leading

    def changed(self, *, scale: float = 1, weight: int | None = None, fill: Colour | None = None) -> "TextRole":
        old = self.style
        return self._replace(
            style=old._replace(size=old.size * scale, weight=weight or old.weight, fill=fill or old.fill)
        )


@dataclass(frozen=True, slots=True)
class DocumentDesign:
    accent: Colour
    ink: Colour
    paper: Colour
    """Behind examples. The page itself stays white, to spare ink."""
    body: TextRole
    display: TextRole
    page: Size
    area: Box
    """Where the columns go."""
    columns: int
    column_width: float
    gutter: float
    longest_line: float
    dense: bool
    """True for a reference sheet, which should fit on one leaf."""
    rtl: bool = False

    def unmirrored(self, nodes: tuple[Node, ...], middle: float) -> tuple[Node, ...]:
        """Text or a picture centred on `middle`, reflected beforehand if its whole page is going to be."""
        return (reflected(nodes, middle),) if self.rtl else nodes

    @property
    def booklet(self) -> bool:
        return is_booklet_page(self.page)

    @property
    def spacing(self) -> float:
        """The share of the usual space that is left between blocks."""
        return 0.75 if self.dense else 1

    @property
    def em(self) -> float:
        return self.body.style.size

    @property
    def small(self) -> TextRole:
        """For tables and labels, whose words are never hyphenated."""
        return TextRole(self.body.style._replace(size=self.em * 0.9, hyphenate=False), 1.22)

    @property
    def caption(self) -> TextRole:
        return TextRole(self.small.style._replace(italic=True, wrap="balance"), 1.22)

    @property
    def tallest(self) -> float:
        """The limit on a picture, which leaves room for its heading and caption."""
        return self.area.height * 0.72

    @property
    def tallest_asked(self) -> float:
        """The limit on a drawing or a picture whose size its author chose."""
        return max(self.tallest, self.area.height - self.em * 6)

    def heading(self, level: int) -> TextRole:
        if level == 0:
            return self.display.changed(scale=1.28 if self.dense else 1.42)
        role = self.body._replace(style=self.body.style._replace(wrap="pretty", hyphenate=False))
        if level == 1:
            return role.changed(scale=1.14, weight=700, fill=self.accent)._replace(leading=1.2)
        return role.changed(weight=700)

    def tint(self, strength: float) -> Colour:
        return mixed(WHITE, self.accent, strength)

    def measure(self, *, wide: bool) -> ColumnPart:
        if wide:
            return ColumnPart(0, self.area.width)
        return ColumnPart((self.area.width - self.column_width) / 2 if self.columns == 1 else 0, self.column_width)


def is_booklet_page(page: Size) -> bool:
    return min(page) <= _BOOKLET_SHARE * PAPERS["a4"].width


def document_design(
    renderer: FaceRenderer, settings: DocumentSettings, paper: Size, problems: list[Problem], *, dense: bool
) -> DocumentDesign:
    """Type grows with papers beyond A4. A paper too narrow for two columns of decent lines gets one."""
    accent, ink = (darkened_for_tints(_colour(renderer, key, problems)) for key in ("accent", "ink"))
    ground = _colour(renderer, "paper", problems)
    ground = ground if 0.8 < luminance(ground) < 0.99 else mixed(WHITE, accent, 0.04)
    proportion = min(paper) / PAPERS["a4"].width
    zoom = proportion if proportion > 1.1 else 1
    roomy = settings.columns == 1 and proportion > 0.9
    points = settings.text_size or (
        (10.5 if roomy else 9.5) if dense else 12 if roomy else 10.5 if proportion > _BOOKLET_SHARE else 10
    )
    size = points * POINT * zoom
    body = TextStyle(size, _families(renderer, "font", problems), fill=ink)._replace(
        wrap="pretty" if settings.hyphens else "careful", hyphenate=settings.hyphens
    )
    display = TextStyle(size, _families(renderer, "title_font", problems), weight=700, fill=accent, wrap="balance")

    letter = renderer.typesetter.widths([Span(_SAMPLE, body)], [])[1] / len(_SAMPLE)
    margin, gutter = min(15 * zoom, max(7, 15 * proportion), min(paper) / 6), 7.5 * zoom
    width, top = paper.width - 2 * margin, margin
    if paper == PAPERS["letter"]:
        # Lines as long as on A4, and nearly as many, so that a book looks much the same on both papers.
        width, top = PAPERS["a4"].width - 30, 11.5
    columns = 2 if settings.columns == 2 and (width - gutter) / 2 >= _SHORTEST_LINE * letter else 1
    column = min((width - gutter * (columns - 1)) / columns, _LONGEST_LINE * letter)
    # A single column lies in the middle of a wider area, which the cover and wide blocks fill.
    width = 2 * column + gutter if columns == 2 else min(width, (2.2 if dense else 1.7) * column)
    longest = _LONGEST_LINE * letter
    if columns == 1 and width < 1.4 * column:
        # On a booklet's page a wide block would be barely wider than the text, so everything shares two edges.
        width = column = min(width, _BOOKLET_LINE * letter * 1.18)
        longest = _BOOKLET_LINE * letter
    foot = min(1.4 * size, margin)
    area = Box((paper.width - width) / 2, top, width, paper.height - 2 * top - foot)
    roles = TextRole(body, (1.22 if dense else 1.3) + extra_leading(renderer.game.language)), TextRole(display, 1.12)
    rtl = right_to_left(renderer.game.language)
    return DocumentDesign(accent, ink, ground, *roles, paper, area, columns, column, gutter, longest, dense, rtl)


def _colour(renderer: FaceRenderer, key: str, problems: list[Problem]) -> Colour:
    if colour := parse_colour(str(renderer.theme[key])):
        return mixed(WHITE, colour._replace(alpha=1), colour.alpha)
    message = f"the theme's {key}, {quote(renderer.theme[key])}, is not a colour"
    place = renderer.game.origin.place("theme", key)
    problems.append(error("bad-colour", message, place, hint='write it like "#5b2a86" or "teal"'))
    return BLACK


def _families(renderer: FaceRenderer, key: str, problems: list[Problem]) -> tuple[str, ...]:
    """A font that does not exist is reported here, once, and left out so that no paragraph reports it again."""
    families = font_families(str(renderer.theme[key]))
    found: list[Problem] = []
    renderer.typesetter.lines([Span("1", TextStyle(1, families))], found)
    problems += [problem.at(renderer.game.origin.place("theme", key)) for problem in found]
    return () if found else families


def darkened_for_tints(colour: Colour) -> Colour:
    """The colour, darkened until it has a contrast of 4.5 to 1 on the tints. A theme may have white ink."""
    while luminance(colour) > 0.14:
        colour = mixed(colour, BLACK, 0.08)
    return colour
