"""Breaks phrases into lines, with the text engine that cards use."""

import math
from collections.abc import Sequence
from functools import cache

from generator.faces import Face, FaceRenderer
from generator.problems import Place, Problem, Refusal, quote, warning
from generator.rulebook.blocks import (
    Emphasis,
    InlineIcon,
    InlinePicture,
    InlineText,
    Phrase,
    PictureFigure,
    PieceFigure,
    phrase_text,
)
from generator.rulebook.layout.checks import figure_warnings
from generator.rulebook.layout.design import DocumentDesign, TextRole, darkened_for_tints
from generator.rulebook.pictures import DocumentPictures
from generator.rulebook.strips import ColumnPart, Keep, Strip, translated
from generator.scene import WHITE, Box, Colour, Group, Matrix, Node
from generator.scene.bounds import bounds
from generator.svg import Art, parse_colour
from generator.text.badges import disc
from generator.text.prose.tokens import DISC_VALUE
from generator.text.style import ICON_HEIGHT, Align, Inline, Line, Run, Span, TextStyle
from generator.units import Size

_MIRRORED: dict[Align, Align] = {"start": "right", "end": "left"}
"""In a right-to-left book even a line of figures or of Latin keeps to the side of its bullet or column."""
_WIDEST_IN_LINE = 0.95
"""Of a column, so that two pictures of half the width share a line."""


class TextSetter:
    """Sets one document's text, and puts whatever goes wrong at the line where it was written."""

    def __init__(
        self, renderer: FaceRenderer, design: DocumentDesign, pictures: DocumentPictures, problems: list[Problem]
    ) -> None:
        self.renderer = renderer
        self.design = design
        self.problems = problems
        self.figures: dict[Place, tuple[object, list[Strip]]] = {}
        """For each line of the source, what its latest figure was made from, and its strips."""
        self._face = cache(renderer.face)
        self.pictures = pictures
        # A document that mentions page numbers is set more than once, and the cells of a table often repeat.
        self._lines, self._widths, self._style = cache(self._break_lines), cache(self._measure), cache(self._emphasise)

    def strips(self, phrase: Phrase, role: TextRole, measure: ColumnPart, align: Align = "start") -> list[Strip]:
        """No break leaves a single line on either side."""
        lines = self.lines(phrase, role, measure.width, align)
        strips = []
        for number, line in enumerate(lines):
            keep = Keep.NONE if not number else Keep.ALWAYS if number in (1, len(lines) - 1) else Keep.WEAK
            strips.append(side_by_side([(measure.x, line)], phrase[0].place, keep))
        return strips

    def lines(self, phrase: Phrase, role: TextRole, width: float, align: Align = "start") -> list[Line]:
        return self._lines(phrase, role, width, align) if phrase else []

    def _break_lines(self, phrase: Phrase, role: TextRole, width: float, align: Align) -> list[Line]:
        self.renderer.pause()
        found: list[Problem] = []
        runs = self._runs(phrase, role, self.problems)
        if self.design.rtl:
            align = _MIRRORED.get(align, align)
        lines = self.renderer.typesetter.lines(runs, found, width=width, align=align, line_height=role.leading)
        self.problems += [problem.at(_place_of(problem, phrase)) for problem in found]
        if len(lines) > 1:
            self._report_broken_word(phrase, role, width)
        return [self._unmirrored(line, width) for line in lines] if self.design.rtl else lines

    def _report_broken_word(self, phrase: Phrase, role: TextRole, width: float) -> None:
        """Measuring is slow, so it is only done if the longest word might not fit. An address may break anywhere."""
        words = [word for word in phrase_text(phrase).split() if "://" not in word]
        longest = max(words, key=len, default="")
        if len(longest) * role.style.size <= width or self.widths(phrase, role)[0] <= width + 0.01:
            return
        holder = next((p for p in phrase if isinstance(p, InlineText) and longest in p.text), phrase[0])
        if self.widths((InlineText(longest, holder.place, holder.emphasis),), role)[0] > width + 0.01:
            message = f"{quote(longest)} is too long for a line of {width:.0f} mm, so it is broken"
            hint = "shorten it, give it more room, or put &shy; where it may break"
            self.problems.append(warning("broken-word", message, holder.place, hint=hint))

    def _unmirrored(self, line: Line, width: float) -> Line:
        width = line.width if width == math.inf else width
        links = tuple((to, box._replace(x=width - box.right)) for to, box in line.links)
        return line._replace(nodes=self.design.unmirrored(line.nodes, width / 2), links=links)

    def widths(self, phrase: Phrase, role: TextRole) -> tuple[float, float]:
        """The narrowest that the phrase can be set, and its width on one line. `lines` reports its problems."""
        return self._widths(phrase, role) if phrase else (0, 0)

    def _measure(self, phrase: Phrase, role: TextRole) -> tuple[float, float]:
        return self.renderer.typesetter.widths(self._runs(phrase, role, []), [])

    def centred(self, text: str, role: TextRole, x: float, y: float, place: Place) -> Node:
        """A numeral or two, with the middle of their height at (x, y)."""
        line, *_ = self.lines((InlineText(text, place),), role, math.inf)
        ink = bounds(Group(line.nodes))
        return translated(line.nodes, x - line.width / 2, y - (ink.centre[1] if ink else 0))

    def face(self, piece: PieceFigure) -> Face | None:
        """The build reports the problems of every face that it prints; a card with no copies is seen only here."""
        face = self._face(piece.component, piece.card, piece.side)
        self.problems += face.problems if face and not piece.card.count else ()
        return face and face.likeness

    def asked_height(self, picture: InlinePicture | PictureFigure, size: Size, room: float) -> float | None:
        """The height that a picture's attributes give it. With both a width and a height, it fits inside them."""
        heights = [picture.width.within(room) * size.height / size.width] if picture.width else []
        heights += [picture.height.within(self.design.area.height)] if picture.height else []
        return min(heights, default=None)

    def _runs(self, phrase: Phrase, role: TextRole, problems: list[Problem]) -> list[Run]:
        runs: list[Run | None] = []
        for part in phrase:
            style = self._style(role.style, part.emphasis)
            if isinstance(part, InlineText):
                if runs and isinstance(last := runs[-1], Span) and _joins(last.style, part.text, style):
                    runs[-1] = Span(last.text + part.text, last.style)
                else:
                    runs.append(Span(part.text, style))
            elif isinstance(part, InlinePicture):
                runs.append(self._picture(part, style, problems))
            else:
                runs.append(self._icon(part, style, problems))
        return [run for run in runs if run is not None]

    def _picture(self, picture: InlinePicture, style: TextStyle, problems: list[Problem]) -> Inline | None:
        if not (art := self.pictures.art(picture.name, picture.place, problems)):
            return None
        inline, room = _in_line(art, style), self.design.column_width * _WIDEST_IN_LINE
        if not (height := self.asked_height(picture, art.size, room)):
            return inline
        height = min(height, room / inline.aspect, self.design.tallest)
        problems += figure_warnings(
            art.scene, Box(0, 0, *art.size), height / art.size.height, picture.place, picture.name
        )
        return inline._replace(style=style._replace(size=height / ICON_HEIGHT))

    def _icon(self, icon: InlineIcon, style: TextStyle, problems: list[Problem]) -> Inline | None:
        name, value, icons = icon.name, icon.value, self.renderer.icons
        if not name:
            return disc(value, style)
        if not value and name not in icons and DISC_VALUE.fullmatch(name):
            return disc(name, style)
        if name not in icons and (bare := name.rpartition(":"))[0] in icons:
            name, _, value = bare
        found: list[Problem] = []
        inline = None
        try:
            colour = style.fill if isinstance(style.fill, Colour) else self.design.ink
            inline = _in_line(self.renderer.resolver.icon(name, colour, found), style)._replace(value=value)
        except Refusal as refusal:
            found.append(refusal.problem)
        problems += [problem.at(icon.place) for problem in found]
        return inline

    def _emphasise(self, style: TextStyle, emphasis: Emphasis) -> TextStyle:
        coloured = (emphasis.link is not None or emphasis.code) and style.fill == self.design.ink
        paragraph = emphasis.paragraph
        fill = self.design.accent if coloured else style.fill
        if emphasis.colour and fill != WHITE and (colour := parse_colour(emphasis.colour)):
            fill = darkened_for_tints(colour._replace(alpha=1))
        return style._replace(
            paragraph=paragraph and paragraph._replace(space_after=paragraph.space_after * style.size),
            hyphenate=style.hyphenate and not emphasis.code,
            weight=700 if emphasis.bold else max(style.weight, 500) if coloured else style.weight,
            italic=style.italic != emphasis.italic,
            size=style.size * (0.7 if emphasis.shift else 1),
            baseline_shift=style.size * (0.36 if emphasis.shift > 0 else 0.14 * emphasis.shift),
            underline=emphasis.underline,
            strike=emphasis.strike,
            link=emphasis.link,
            fill=fill,
        )


def _joins(before: TextStyle, text: str, style: TextStyle) -> bool:
    """Whether text goes into the span before it. PDF viewers do not copy or find a space that is a span by itself."""
    if before.paragraph or style.paragraph:
        return False
    return before == style or (text == " " and before._replace(weight=style.weight, italic=style.italic) == style)


def _in_line(art: Art, style: TextStyle) -> Inline:
    return Inline(Group((art.scene,), Matrix.scaling(1 / art.size.height)), art.size.width / art.size.height, style)


def side_by_side(lines: Sequence[tuple[float, Line]], place: Place, keep: Keep) -> Strip:
    """Lines on one baseline, each at its own x."""
    above, below = max(line.above for _, line in lines), max(line.below for _, line in lines)
    nodes = tuple(translated(line.nodes, x, above) for x, line in lines)
    links = tuple((to, box._replace(x=box.x + x, y=box.y + above)) for x, line in lines for to, box in line.links)
    return Strip(above + below, place, nodes, keep=keep, baseline=above, links=links)


def _place_of(problem: Problem, phrase: Phrase) -> Place:
    """A paragraph spans many lines of its file: this is the one that holds the text at fault."""
    holders = (part for part in phrase if isinstance(part, InlineText) and (problem.subject or "") in part.text)
    return next(holders, phrase[0]).place
