"""Puts soft hyphens where a language's words may be divided."""

import re
from functools import cache
from typing import Any

SOFT_HYPHEN = "\xad"
_WORD = re.compile(r"(?<![\w\xad/@.\\])[^\W\d_]{6,60}(?![\w\xad/@\\]|\.\w)")
"""Not one that has soft hyphens of its own, nor part of an address or a file's name."""


def hyphenated(text: str, language: str) -> str:
    """Unchanged in a language that has no hyphenation dictionary."""
    dictionary = _dictionary(language)
    return _WORD.sub(lambda word: dictionary.inserted(word[0], SOFT_HYPHEN), text) if dictionary else text


@cache
def _dictionary(language: str) -> Any:
    import pyphen  # type: ignore[import-untyped]

    name = pyphen.language_fallback(language or "en")
    return name and pyphen.Pyphen(lang=name, left=2, right=3)
