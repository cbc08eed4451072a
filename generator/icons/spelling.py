"""Suggests the icon name that a misspelt one most likely means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest

from generator.problems import nearest

_SHORTLIST = 12


class IconSuggester:
    """Comparing a word with every name takes too long for a column of mistakes, so letter pairs pick a few first."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(names, key=lambda name: (len(name), name))
        self._by_pair: dict[str, list[str]] = defaultdict(list)
        self._by_letters: dict[str, str] = {}
        self._by_word: dict[str, str] = {}
        for name in self._names:
            self._by_letters.setdefault(_letters(name), name)
            for word in _words(name):
                self._by_word.setdefault(word, name)
            for pair in _pairs(name):
                self._by_pair[pair].append(name)

    def nearest(self, wrong: str) -> str | None:
        plain = "-".join(_words(wrong[:100]))
        shared = Counter(name for pair in _pairs(plain) for name in self._by_pair.get(pair, ()))
        likely = nlargest(_SHORTLIST, shared, key=lambda name: shared[name] / (len(name) + len(plain)))
        if plain in likely:
            return plain
        # Two letters swapped leave a short word few of its pairs, but all of its letters.
        shuffled = self._by_letters.get(_letters(plain))
        if shuffled and sum(a != b for a, b in zip(shuffled, plain, strict=False)) == 2:
            return shuffled
        return self._by_word.get(plain) or nearest(plain, likely)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def _letters(name: str) -> str:
    return "".join(sorted(name.casefold()))


def _pairs(name: str) -> list[str]:
    padded = f"-{name.casefold()}-"
    return list(dict.fromkeys(padded[index : index + 2] for index in range(len(padded) - 1)))
