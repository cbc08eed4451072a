"""Reads the labels of blocks: `prose` without its lists, dividers and reminders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from generator.game.model import Keyword
from generator.problems import Problem, quote, warning
from generator.templating.dialect.card_text import field_text
from generator.templating.views import CardView
from generator.text.prose import ProseContext, ProseIcon, ProseText, parse_prose
from generator.text.prose.mistakes import fields_written_as_icons

_LIST_START = re.compile(r"^(?=[-•]|\d+[.)]\s)")
"""Labels such as "- 1" and "1. Roll" print as typed, where prose would find a list."""
_STYLE_TAG = re.compile(r"(?<!\\)<([bius])>")
"""A label that leaves one of these open, as in "Press <b>", is not HTML."""
_HTML_SIGN = re.compile(r"(?<!\\)(?=[<&])")
_BREAK = "\x1f"
"""Takes the place of a line break, so that prose sees one paragraph and leaves its spaces alone."""
_TYPED_JINJA = re.compile(r"\{\{\s*(?!card\.)(?:copy\b|position\b|\w+\.)[^{}\n]*\}\}|\{%[^\n]*?%\}")
"""Other than a card's field, which is reported when any text is drawn."""


class ParsedLabel(NamedTuple):
    pieces: tuple[ProseText | ProseIcon, ...]
    problems: tuple[Problem, ...]


class LabelReader:
    """`card` is the design whose fields the labels quote."""

    def __init__(
        self,
        has_icon: Callable[[str], bool],
        is_own_icon: Callable[[str], bool],
        card: CardView | None,
        keywords: Sequence[Keyword] = (),
    ) -> None:
        self._has_icon, self._is_own_icon, self._card = has_icon, is_own_icon, card
        # A label may lie on its block's colour, where a keyword's own could not be read.
        self._keywords = tuple(replace(keyword, colour=None) for keyword in keywords)
        self.parse = cache(self._parse)

    def _parse(self, label: str) -> ParsedLabel:
        card, problems = self._card, [_unread(match[0]) for match in _TYPED_JINJA.finditer(label)][:1]
        field = (lambda name: field_text(card, name, problems)) if card else None
        escaped = _LIST_START.sub(r"\\", label.strip()).replace("\n", _BREAK)
        if any(f"</{tag}>" not in label.lower() for tag in _STYLE_TAG.findall(label.lower())):
            escaped = _HTML_SIGN.sub(r"\\", escaped)
        pieces: list[ProseText | ProseIcon] = []
        found: list[Problem] = []
        for line in parse_prose(escaped, ProseContext(self._has_icon, field, self._keywords, reminders=False), found):
            marker = "—" if line.divider else line.marker and f"{line.marker} "
            pieces += [
                ProseText(marker),
                *map(_with_line_breaks, line.pieces),
                ProseText("\n" * (1 + line.blank_lines)),
            ]
        # What prints as typed is reported when it is drawn.
        printed = "".join(piece.text for piece in pieces if isinstance(piece, ProseText))
        problems += (each for each in found if each.code != "unread-markup" or str(each.subject) not in printed)
        if card and "{" in label:
            problems += fields_written_as_icons(label, card.card.fields.__contains__, self._has_icon, self._is_own_icon)
        return ParsedLabel(tuple(piece for piece in pieces[:-1] if piece != ProseText("")), tuple(problems))


def _with_line_breaks(piece: ProseText | ProseIcon) -> ProseText | ProseIcon:
    return piece._replace(text=piece.text.replace(_BREAK, "\n")) if isinstance(piece, ProseText) else piece


def _unread(written: str) -> Problem:
    hint = "a block is not a template: type the value itself, or write {card.NAME} for one of the sheet's fields"
    return warning("unread-markup", f"{quote(written)} prints as typed", hint=hint, subject=written)
