"""Gathers the tokens of prose into styled lines: paragraphs, list items and dividers."""

import re
from typing import Any

from generator.problems import Problem
from generator.text.prose.model import ProseContext, ProseIcon, ProseLine, ProseStyle, ProseText
from generator.text.prose.tags import BLOCK_TAGS, HtmlTag
from generator.text.prose.tokens import KeywordEdge, Newline, ProseTokenizer, Token, Verbatim
from generator.text.stars import StarRun

_ITEM = re.compile(r"([ \t]*)(?:[-•]|(\d{1,3}[.)]))[ \t\xa0]+")
_DIVIDER = re.compile(r"-{3,}|[—–]-+|[—–─]{2,}")
"""Word processors turn the first two hyphens into a dash."""
_BULLETS = "•–"
_ITEM_GAPS = 0.5
_DEEPEST = 4
_MOST_OPEN_TAGS = 50
_PLAIN = ProseStyle()


def parse_prose(text: str, context: ProseContext, problems: list[Problem]) -> list[ProseLine]:
    """Whatever is not markup comes out as typed, except spaces and blank lines at the ends of the text."""
    builder = _LineBuilder()
    for token in ProseTokenizer(context, problems).tokens(text):
        builder.add(token)
    return builder.finish()


class _LineBuilder:
    def __init__(self) -> None:
        self._lines: list[ProseLine] = []
        self._pieces: list[ProseText | ProseIcon] = []
        self._typed_start = True
        """Whether the line's first piece is unescaped, and so may start a list item or be a divider."""
        self._open: list[tuple[str, dict[str, Any]]] = []
        self._bold = self._italic = 0
        self._style, self._align = _PLAIN, ""
        self._numbers: list[int | None] = []
        """For each open HTML list, its next number, or None for bullets."""
        self._indents: list[int] = []
        self._level, self._marker = 0, ""
        self._after_tag = False
        """Whether a tag has just ended the line, so that a line end after it is only how the HTML was laid out."""

    def add(self, token: Token) -> None:
        if isinstance(token, str):
            self._text(token, self._style)
        elif isinstance(token, Verbatim):
            self._typed_start = self._typed_start and self._has_content()
            self._text(token.text, self._style)
        elif isinstance(token, ProseIcon):
            self._pieces.append(ProseIcon(token.name, token.value, self._style))
        elif isinstance(token, StarRun):
            self._stars(token)
        elif isinstance(token, Newline):
            self._end_line(gaps=1, blank=not self._after_tag)
            self._after_tag = False
        elif isinstance(token, KeywordEdge):
            self._nest("", token.closing, token.changes)
        else:
            self._tag(token)

    def finish(self) -> list[ProseLine]:
        self._end_line(gaps=1)
        lines = self._lines
        for index, line in enumerate(lines[1:]):
            before = lines[index]
            if line.marker and before.gaps:  # a list stays close to its introduction
                lines[index] = before._replace(gaps=_ITEM_GAPS)
            elif line.divider or (before.level and not line.level):
                lines[index] = before._replace(gaps=1)
        if lines and lines[-1].blank_lines:
            lines[-1] = lines[-1]._replace(blank_lines=0)
        return lines

    def _text(self, text: str, style: ProseStyle) -> None:
        if not text:
            return
        last = self._pieces[-1] if self._pieces else None
        if isinstance(last, ProseText) and last.style == style:
            self._pieces[-1] = ProseText(last.text + text, style)
        else:
            self._pieces.append(ProseText(text, style))

    def _stars(self, stars: StarRun) -> None:
        """Those that print stand outside whatever their neighbours open or close."""
        self._bold, self._italic = self._bold + min(stars.bold, 0), self._italic + min(stars.italic, 0)
        if stars.spare:
            self._restyle()
            self._text("*" * stars.spare, self._style)
        self._bold, self._italic = self._bold + max(stars.bold, 0), self._italic + max(stars.italic, 0)
        self._restyle()

    def _nest(self, name: str, closing: bool, changes: dict[str, Any]) -> None:
        if closing:
            names = [other for other, _ in self._open]
            if name in names:
                del self._open[len(names) - 1 - names[::-1].index(name)]
        elif len(self._open) < _MOST_OPEN_TAGS:
            self._open.append((name, changes))
        self._restyle()

    def _restyle(self) -> None:
        if not self._open:
            self._style, self._align = ProseStyle(self._bold > 0, self._italic > 0), ""
            return
        settings: dict[str, Any] = {}
        for _, changes in self._open:
            settings |= changes
        self._align = settings.pop("align", "")
        settings.pop("start", None)
        style = ProseStyle(**settings)
        # People often make a keyword bold themselves, and its reminder is not.
        bold = style.bold or (self._bold > 0 and not style.reminder_of)
        self._style = style._replace(bold=bold, italic=style.italic or self._italic > 0)

    def _tag(self, tag: HtmlTag) -> None:
        name, closing, changes = tag
        if name == "br":
            self._end_line(gaps=0, blank=True)
        elif name in ("li", "ul", "ol", "hr") or (name in BLOCK_TAGS and self._has_content()):  # <li><p> is one item
            self._end_line(gaps=1)
        if name == "hr":
            self._lines += [ProseLine(divider=True)] * (not closing)
        elif name != "br":
            self._nest(name, closing, changes)
        if name in ("ul", "ol"):
            opened = [changes.get("start", 1) if name == "ol" else None]
            self._numbers = self._numbers[:-1] if closing else self._numbers + opened
        elif name == "li" and not closing:
            number = self._numbers[-1] if self._numbers else None
            self._level = min(max(len(self._numbers), 1), _DEEPEST)
            self._marker = _bullet(self._level) if number is None else f"{number}."
            if number is not None:
                self._numbers[-1] = number + 1
        self._after_tag = self._after_tag or name in ("br", "hr") or name in BLOCK_TAGS

    def _has_content(self) -> bool:
        return any(isinstance(piece, ProseIcon) or piece.text.strip(" \t") for piece in self._pieces)

    def _end_line(self, *, gaps: float, blank: bool = False) -> None:
        """`gaps` is 0 for a break within a paragraph or an item. With `blank`, an empty line counts."""
        if self._has_content():
            self._lines.append(self._line(gaps))
            self._after_tag = False
        elif blank and self._lines:
            self._lines[-1] = self._lines[-1]._replace(blank_lines=self._lines[-1].blank_lines + 1)
        self._pieces, self._typed_start, self._marker = [], True, ""
        if gaps:
            self._level = 0

    def _line(self, gaps: float) -> ProseLine:
        pieces, first = self._pieces, self._pieces[0]
        if isinstance(first, ProseText) and self._typed_start and not self._marker:
            if len(pieces) == 1 and _DIVIDER.fullmatch(first.text.strip()):
                self._level, self._indents = 0, []
                return ProseLine(divider=True)
            if (item := _ITEM.match(first.text)) and (len(pieces) > 1 or item.end() < len(first.text)):
                self._start_item(len(item[1].expandtabs(4)), item[2])
                pieces[0] = ProseText(first.text[item.end() :], first.style)
        if not self._level:
            self._indents = []
        return ProseLine(_trimmed(pieces), self._level, self._marker, False, self._align, gaps)  # type: ignore[arg-type]

    def _start_item(self, indent: int, number: str | None) -> None:
        """An item that is indented two spaces more than the one before belongs to it."""
        while self._indents and indent < self._indents[-1] + 2:
            self._indents.pop()
        self._indents.append(indent)
        self._level = min(len(self._indents), _DEEPEST)
        self._marker = number or _bullet(self._level)


def _bullet(level: int) -> str:
    return _BULLETS[(level - 1) % 2]


def _trimmed(pieces: list[ProseText | ProseIcon]) -> tuple[ProseText | ProseIcon, ...]:
    for index, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while pieces and isinstance(piece := pieces[index], ProseText):
            if text := strip(piece.text, " \t"):
                pieces[index] = ProseText(text, piece.style)
                break
            del pieces[index]
    return tuple(pieces)
