"""Draws wrapped lines as scene nodes."""

import math
from collections.abc import Sequence
from operator import attrgetter

from generator.scene import Box, GlyphRun, Group, Matrix, Node, Path, Shape, Word
from generator.text.fonts import OpenTypeFont
from generator.text.paragraph import ICON_MARGIN, LineRange, ParagraphRun
from generator.text.scripts import has_script
from generator.text.shaping import FontRun, ShapedText
from generator.text.style import Align, Inline

_SHARE = {"start": 0, "middle": 0.5, "end": 1, "justify": 0}
_RULE = 0.055
_UNDERLINE = 0.1
_DIVIDER = 0.05
_width = attrgetter("width")


def indent(row: LineRange, spare: float, align: Align) -> float:
    """How much of the `spare` width goes on the left. A right-to-left paragraph starts on the right."""
    if align in ("left", "right"):
        return spare if align == "right" else 0
    return spare * (1 - _SHARE[align] if row.paragraph.rtl else _SHARE[align])


def ink_span(row: LineRange) -> tuple[float, float]:
    """The top and bottom of the row's ink about its baseline, at full size."""
    paragraph = row.paragraph
    top, bottom = math.inf, -math.inf
    for index in range(row.first, row.stop):
        piece, style = paragraph.pieces[index], paragraph.parts[paragraph.owners[index]].run.style
        if piece.top < piece.bottom:
            edge = style.stroke.width / 2 if style.stroke else 0
            lowest = max(piece.bottom, _UNDERLINE + _RULE) if style.underline else piece.bottom
            top = min(top, piece.top * style.size - style.baseline_shift - edge)
            bottom = max(bottom, lowest * style.size - style.baseline_shift + edge)
    return (top, bottom) if top < bottom else (0, 0)


def _justified_words(row: LineRange, order: Sequence[int], last: int, spare: float) -> dict[int, list[FontRun]] | None:
    """Each piece's words, with spaces widened; in a script without spaces, every piece. None if there is no gap."""
    paragraph = row.paragraph
    shown = {i: paragraph.pieces[i].last if i == last else paragraph.pieces[i].font_runs for i in order}
    single = {i: [(font, (word,)) for font, words in shown[i] for word in words] for i in order}
    if has_script("unspaced", paragraph.text):
        gaps = [(i, len(single[i]) - 1) for i in order[:-1] if single[i]]
    else:
        gaps = [(i, n) for i in order for n, (_, (word,)) in enumerate(single[i]) if word.text.isspace()]
    for index, number in gaps:
        font, (word,) = single[index][number]
        *glyphs, end = word.glyphs
        extra = spare / len(gaps) / paragraph.parts[paragraph.owners[index]].run.style.size
        single[index][number] = font, (Word(word.text, (*glyphs, end._replace(advance=end.advance + extra))),)
    return {index: list(font_runs) for index, font_runs in single.items()} if gaps else None


class LinePainter:
    """Draws rows at one scale, in the caller's own space, so that gradients lie across the text as a whole."""

    def __init__(self, scale: float = 1) -> None:
        self._scale = scale
        self._outlines: list[Node] = []
        self._nodes: list[Node] = []
        self.links: list[tuple[str, Box]] = []

    @property
    def nodes(self) -> tuple[Node, ...]:
        """Outlines are drawn before all the letters, or each would cover part of the letter before it."""
        return (*self._outlines, *self._nodes)

    def align(self, row: LineRange, x: float, y: float, width: float, align: Align) -> float:
        """Draws the row within `width`, and returns how much of that it takes."""
        paragraph, own = row.paragraph, row.width * self._scale
        align = paragraph.alignment(align)
        if paragraph.layout:
            x = self.draw_marker(row, x, y, width)
        if align == "justify" and row.stop < len(paragraph.pieces) and own < width:
            self.draw(row, x, y, spare=width - own)
            return width
        self.draw(row, x + indent(row, width - own, align), y)
        return own

    def draw_marker(self, row: LineRange, x: float, y: float, width: float) -> float:
        """Draws the row's divider or list marker within `width`. Returns `x`, moved past any indent on the left."""
        paragraph, scale = row.paragraph, self._scale
        if not paragraph.layout:
            return x
        _, hang, marker, marker_end, divider = paragraph.layout
        if divider:
            style = paragraph.parts[0].run.style
            thickness = _DIVIDER * style.size * scale
            self._nodes.append(Shape(Path.rectangle(Box(x, y - thickness / 2, width, thickness)), style.fill))
        elif marker and not row.first:
            end = marker_end * scale
            left = x + width - end if paragraph.rtl else x + end - marker.width * scale
            self.draw(marker.rows(math.inf)[0], left, y)
        return x if paragraph.rtl else x + hang * scale

    def draw(self, row: LineRange, x: float, y: float, *, trim: bool = True, spare: float = 0) -> None:
        """From (x, y) on the baseline. `trim` leaves out the spaces at its end; `spare` is shared among its gaps."""
        paragraph, first, stop = row.paragraph, row.first, row.stop
        pieces, owners = paragraph.pieces, paragraph.owners
        while trim and stop > first and not (pieces[stop - 1].last or pieces[stop - 1].icon):
            stop -= 1
        last = stop - 1 if trim else -1
        order: range | list[int] = range(first, stop)
        if paragraph.levels:
            from generator.text.bidi import visual_order

            order = [first + index for index in visual_order(paragraph.levels[first:stop])]
        spread = _justified_words(row, order, last, spare / self._scale) if spare else None
        if spare and not spread and paragraph.rtl:
            x += spare
        words: list[Word] = []
        owner, font = -1, None
        for index in order:
            piece = pieces[index]
            for own_font, own_words in spread[index] if spread else piece.last if index == last else piece.font_runs:
                if own_font is not font or owners[index] != owner:
                    if font:
                        x += self._text(paragraph.parts[owner], font, words, x, y)
                    owner, font, words = owners[index], own_font, []
                words += own_words
            if piece.icon:
                if font:
                    x += self._text(paragraph.parts[owner], font, words, x, y)
                x, font = self._icon(paragraph.parts[owners[index]], piece, x, y), None
        if font:
            self._text(paragraph.parts[owner], font, words, x, y)

    def _text(self, part: ParagraphRun, font: OpenTypeFont, words: list[Word], x: float, y: float) -> float:
        """Returns the width."""
        style, scale = part.run.style, self._scale
        size, stroke = style.size * scale, style.stroke
        y -= style.baseline_shift * scale
        if stroke and scale != 1:
            stroke = stroke._replace(width=stroke.width * scale)
        if stroke and style.stroke_first and style.fill:
            self._outlines.append(GlyphRun(font, size, x, y, tuple(words), None, stroke))
            stroke = None
        self._nodes.append(GlyphRun(font, size, x, y, tuple(words), style.fill, stroke))
        width = size * sum(map(_width, words))
        if style.underline or style.strike or style.link is not None:
            self._decorate(part, x, y, width)
        return width

    def _icon(self, part: ParagraphRun, piece: ShapedText, x: float, y: float) -> float:
        assert isinstance(part.run, Inline)
        size = part.run.style.size * self._scale
        y -= part.run.style.baseline_shift * self._scale
        height = part.run.height * size
        if part.run.reading and part.run.style.fill:
            word = part.shaper.blank_word(part.run.reading, piece.width)
            self._nodes.append(GlyphRun(part.shaper.font, size, x, y, (word,), part.run.style.fill))
        place = Matrix(height, 0, 0, height, x + ICON_MARGIN * size, y + piece.top * size)
        self._nodes.append(Group((part.run.scene,), place))
        self._link(part, x, y, piece.width * size)
        return x + piece.width * size

    def _decorate(self, part: ParagraphRun, x: float, y: float, width: float) -> None:
        style = part.run.style
        size = style.size * self._scale
        for wanted, drop in ((style.underline, _UNDERLINE), (style.strike, -0.45 * part.shaper.font.cap_height)):
            if wanted:
                rule = Path.rectangle(Box(x, y + drop * size, width, _RULE * size))
                self._nodes.append(Shape(rule, style.fill, None if style.fill else style.stroke))
        self._link(part, x, y, width)

    def _link(self, part: ParagraphRun, x: float, y: float, width: float) -> None:
        style = part.run.style
        if style.link is None:
            return
        size = style.size * self._scale
        box = Box(x, y - 0.85 * size, width, 1.1 * size)
        if self.links and self.links[-1][0] == style.link and abs(self.links[-1][1].right - x) < 1e-6:
            box = box.union(self.links.pop()[1])
        self.links.append((style.link, box))
