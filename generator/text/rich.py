"""Parses card text with `**bold**`, `*italic*` and `{icon-name}`."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

_TOKEN = re.compile(
    r"""\\(?P<escaped>[\\*{}])
      | (?P<stars>\*+)
      | \{\{+[\w-]*\}*
      | \{(?P<icon>(?:[a-z][a-z0-9-]*:(?=[a-z0-9]))?[^\W_][\w-]*)\}(?!\})""",
    re.VERBOSE,
)


class RichText(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class RichIcon(NamedTuple):
    name: str


@dataclass(slots=True)
class _Stars:
    """A row of stars: how many are still unpaired, and how the paired ones change the depth of each style."""

    spare: int
    bold: int = 0
    italic: int = 0


def parse_rich(text: str) -> list[RichText | RichIcon]:
    """Stars count only in pairs that touch their text. Whatever is not markup comes out as typed."""
    if "*" not in text and "{" not in text and "\\" not in text:
        return [RichText(text)] if text else []
    tokens: list[str | RichIcon | _Stars] = []
    unclosed: list[_Stars] = []
    position = 0
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        tokens.append(text[position:start])
        position = end
        if match["icon"]:
            tokens.append(RichIcon(match["icon"]))
        elif match["stars"]:
            stars = _Stars(end - start)
            tokens.append(stars)
            _pair(stars, text[start - 1 : start], text[end : end + 1], unclosed)
        else:
            tokens.append(match["escaped"] or match[0])
    tokens.append(text[position:])
    return _styled(tokens)


def _pair(stars: _Stars, before: str, after: str, unclosed: list[_Stars]) -> None:
    if stars.spare == 1 and before.isdigit() and after.isdigit():  # 7*7 is a product
        return
    # Stars that lead into a word after a bracket or quote open, as in **Gain (*once*)**.
    opening = before in "([“‘«" and after.isalnum()
    while stars.spare and unclosed and before.strip() and not opening:
        opener = unclosed[-1]
        if {opener.spare, stars.spare} == {1, 2} and after.isalnum() and not (stars.bold or stars.italic):
            break  # the other style begins inside a word, as in *un**bold**ed*
        taken = min(opener.spare, stars.spare, 2)
        if taken == 2:
            opener.bold, stars.bold = opener.bold + 1, stars.bold - 1
        else:
            opener.italic, stars.italic = opener.italic + 1, stars.italic - 1
        opener.spare -= taken
        stars.spare -= taken
        if not opener.spare:
            unclosed.pop()
    if stars.spare and after.strip():
        unclosed.append(stars)


def _styled(tokens: list[str | RichIcon | _Stars]) -> list[RichText | RichIcon]:
    pieces: list[RichText | RichIcon] = []
    bold = italic = 0
    for token in tokens:
        if isinstance(token, _Stars):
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
