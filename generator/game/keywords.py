"""Finds where a text uses the game's keywords. Cards, the glossary, statistics and translations all match by it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from generator.game.model import Keyword
from generator.game.wording import BLANK

_AMOUNT = r"[+−-]?\d+(?:[.,/]\d+)?%?|[+−-]?X|(?:\{[^{}\s]+})+"
_WORD = r"[^\s.,;:!?()\[\]{}<>*_\"“”«»]+"
_MARKUP = re.compile(r"\{[^{}\s]+}|</?[a-zA-Z]+\s*/?>|&\w+;")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


class KeywordUse(NamedTuple):
    """`text[start:end]` is the keyword, with `values` in its blanks."""

    keyword: Keyword
    start: int
    end: int
    values: Mapping[str, str]

    @property
    def reminder(self) -> str:
        """With this use's values filled in. Other names in braces are left to be read as icons."""
        return BLANK.sub(lambda blank: self.values.get(blank[1], blank[0]), self.keyword.reminder)


def find_keywords(text: str, keywords: Iterable[Keyword]) -> list[KeywordUse]:
    """The uses in reading order: whole words in the letter case given, and the longest where two overlap.

    A blank takes a number, X, or markup in braces such as `{coin:3}`. One whose name is longer than a letter, as in
    "Immune to {element}", also takes any one word.
    """
    found = [
        KeywordUse(keyword, *match.span(), dict(zip(BLANK.findall(keyword.phrase), match.groups(), strict=True)))
        for keyword in keywords
        for match in _pattern(str(keyword.phrase)).finditer(text)
        if _is_word_edge(text, match.start()) and _is_word_edge(text, match.end())
    ]
    markup = [match.span() for match in _MARKUP.finditer(text)] if found else []
    uses: list[KeywordUse] = []
    for use in sorted(found, key=lambda use: (use.start, -use.end, len(use.values))):
        if not (uses and use.start < uses[-1].end) and not any(start < use.start < end for start, end in markup):
            uses.append(use)
    return uses


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    parts = []
    for index, part in enumerate(BLANK.split(phrase.strip())):
        if index % 2:
            parts.append(f"({_AMOUNT})" if len(part) == 1 else f"({_AMOUNT}|{_WORD})")
        else:
            spellings = dict.fromkeys(unicodedata.normalize(form, part) for form in ("NFC", "NFD"))
            spaced = (r"[^\S\n]+".join(map(re.escape, re.split(r"\s+", each))) for each in spellings)
            parts.append(f"(?:{'|'.join(spaced)})")
    return re.compile("".join(parts))


def _is_word_edge(text: str, at: int) -> bool:
    if at in (0, len(text)) or text[max(at - 2, 0) : at] == "\\n":  # a typed \n is a line break
        return True
    return not all(map(_is_in_word, text[at - 1 : at + 1]))


def _is_in_word(char: str) -> bool:
    is_letter = char.isalnum() or unicodedata.category(char).startswith("M")
    return is_letter and not unicodedata.name(char, "").startswith(_UNSPACED_SCRIPTS)
