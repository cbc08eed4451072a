"""Decides which spaces and line ends in a paragraph are printed."""

import re
import unicodedata
from collections.abc import Sequence

from generator.rulebook.blocks import InlineText, Phrase, PhrasePart

_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
"""Thai, Lao, Burmese and Khmer. Chinese and Japanese are known by their width."""


class SoftBreak(InlineText):
    """The end of a line within a paragraph."""


class TagGap(InlineText):
    """A space or a line break in place of an HTML tag that is left out. Several in a row count as one."""


def strip_blanks(parts: Sequence[PhrasePart]) -> Phrase:
    """Drops blanks at either end, after a line break, and at a line's end in a script that has no spaces."""
    kept: list[PhrasePart] = []
    for part in parts:
        if not isinstance(part, InlineText):
            kept.append(part)
            continue
        after_break = bool(kept) and isinstance(kept[-1], InlineText) and kept[-1].text == "\n"
        if part.text and not (_is_blank(part) and (not kept or (after_break and type(part) in (SoftBreak, TagGap)))):
            kept.append(part)
    while kept and _is_blank(kept[-1]):
        kept.pop()
    return tuple(
        part
        for index, part in enumerate(kept)
        if type(part) is not SoftBreak or not _run_together(kept[index - 1], kept[index + 1])
    )


def _is_blank(part: PhrasePart) -> bool:
    return isinstance(part, InlineText) and not part.text.strip(" \n")


def _run_together(before: PhrasePart, after: PhrasePart) -> bool:
    """Whether a line that ends between these leaves no space, as in scripts that put none between their words."""
    if not isinstance(before, InlineText) or not isinstance(after, InlineText):
        return False
    letters = before.text[-1], after.text[0]
    return all(map(_unspaced, letters)) or any(_wide(c) and unicodedata.category(c)[0] == "P" for c in letters)


def _unspaced(letter: str) -> bool:
    return bool(_UNSPACED.match(letter)) or (_wide(letter) and "HANGUL" not in unicodedata.name(letter, ""))


def _wide(letter: str) -> bool:
    """Emoji are wide too, but take the spacing of the words around them."""
    return unicodedata.east_asian_width(letter) in ("W", "F", "H") and unicodedata.category(letter) != "So"
