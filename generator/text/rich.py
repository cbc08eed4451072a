"""Parses card text with `**bold**`, `*italic*` and `{icon-name}`."""

import re
from typing import NamedTuple

from generator.text.stars import pair_stars

ICON_NAME = r"(?:[a-z][a-z0-9-]*:(?=[a-z0-9]))?[^\W_][\w-]*"
_TOKEN = re.compile(
    rf"""\\(?P<escaped>[\\*{{}}])
      | (?P<stars>\*+)
      | \{{\{{+[\w-]*\}}*
      | \{{(?P<icon>{ICON_NAME})\}}(?!\}})""",
    re.VERBOSE,
)


class RichText(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class RichIcon(NamedTuple):
    name: str


def parse_rich(text: str) -> list[RichText | RichIcon]:
    """Whatever is not markup comes out as typed."""
    if "*" not in text and "{" not in text and "\\" not in text:
        return [RichText(text)] if text else []
    matches = list(_TOKEN.finditer(text))
    stars = iter(pair_stars(text, [match.span() for match in matches if match["stars"]]))
    pieces: list[RichText | RichIcon] = []
    bold = italic = position = 0
    for match in matches:
        start, end = match.span()
        _add(pieces, text[position:start], bold, italic)
        position = end
        if match["icon"]:
            pieces.append(RichIcon(match["icon"]))
        elif match["stars"]:
            run = next(stars)
            if run.spare:  # these stand outside whatever their neighbours open or close
                _add(pieces, "*" * run.spare, bold + min(run.bold, 0), italic + min(run.italic, 0))
            bold, italic = bold + run.bold, italic + run.italic
        else:
            _add(pieces, match["escaped"] or match[0], bold, italic)
    _add(pieces, text[position:], bold, italic)
    return pieces


def _add(pieces: list[RichText | RichIcon], text: str, bold: int, italic: int) -> None:
    """Text in the style of the piece before it joins that piece."""
    style = bold > 0, italic > 0
    if text and pieces and pieces[-1][1:] == style:
        pieces[-1] = RichText(pieces[-1][0] + text, *style)
    elif text:
        pieces.append(RichText(text, *style))
