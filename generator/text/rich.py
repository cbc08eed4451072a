"""Parses card text with `**bold**`, `*italic*` and `{icon-name}`."""

import re
from itertools import groupby
from typing import NamedTuple

from generator.text.stars import StarRun, pair_stars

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
    tokens: list[str | RichIcon | StarRun] = []
    position = 0
    for match in matches:
        tokens.append(text[position : match.start()])
        position = match.end()
        if match["icon"]:
            tokens.append(RichIcon(match["icon"]))
        else:
            tokens.append(next(stars) if match["stars"] else match["escaped"] or match[0])
    tokens.append(text[position:])
    return _apply_stars(tokens)


def _apply_stars(tokens: list[str | RichIcon | StarRun]) -> list[RichText | RichIcon]:
    pieces: list[RichText | RichIcon] = []
    bold = italic = 0
    for token in tokens:
        if isinstance(token, StarRun):
            if token.spare:  # these stand outside whatever their neighbours open or close
                outside = bold + min(token.bold, 0) > 0, italic + min(token.italic, 0) > 0
                pieces.append(RichText("*" * token.spare, *outside))
            bold, italic = bold + token.bold, italic + token.italic
        elif token:
            pieces.append(RichText(token, bold > 0, italic > 0) if isinstance(token, str) else token)
    merged: list[RichText | RichIcon] = []
    for style, alike in groupby(pieces, lambda piece: piece[1:]):
        if style:
            merged.append(RichText("".join(piece[0] for piece in alike), *style))
        else:
            merged += alike
    return merged
