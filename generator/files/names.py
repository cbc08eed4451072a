"""Matches the name that was written with the names in a folder, and suggests the one that was meant."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from generator.problems import nearest, quote

RASTER_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
PICTURE_SUFFIXES = (".svg", *RASTER_SUFFIXES)
SUFFIX_BY_FORMAT = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp", "GIF": ".gif"}
"""For the kinds of raster that can be drawn, by Pillow's names for them."""
_NEIGHBOURS = 10
_MOST_CHOICES = 12


def nfc(text: str) -> str:
    """An accented letter can be stored in two ways. This gives the usual one, so that equal texts compare equal."""
    return unicodedata.normalize("NFC", text)


def _folded(name: str) -> str:
    return nfc(name).casefold()


class FolderListing:
    """The names in one folder."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def stored(self, name: str) -> str:
        """The name itself, else the one that differs only in how accents are stored, else in case too."""
        if name in self._names:
            return name
        alike = self._by_folded.get(_folded(name), [name])
        return next((other for other in alike if nfc(other) == nfc(name)), alike[0])

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in sorted(self._names):
            groups.setdefault(_folded(name), []).append(name)
        return groups


class FileNameHints:
    """Says which of a folder's files was meant. Folder and suffix are left out, as they make any two names alike."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_suffix: dict[str, dict[str, str]] = {}
        for name in names:
            path = PurePosixPath(name)
            self._by_suffix.setdefault(path.suffix.lower(), {}).setdefault(_folded(path.stem), name)
        self._forwards = {suffix: sorted(stems) for suffix, stems in self._by_suffix.items()}
        self._backwards = {suffix: sorted(stem[::-1] for stem in stems) for suffix, stems in self._by_suffix.items()}

    def hint(self, wanted: PurePosixPath) -> str:
        stem, suffix = _folded(wanted.stem), wanted.suffix.lower()
        for each in (stem, _folded(wanted.name)):  # another suffix, or none
            if name := next((names[each] for names in self._by_suffix.values() if each in names), None):
                return f"did you mean {quote(name, 300)}?"
        if not (names := self._by_suffix.get(suffix)):
            return "paths start from the game's folder"
        # Comparing with every name would be slow in a folder of thousands, and a slip leaves one end of a name whole.
        ends = (other[::-1] for other in _neighbours(self._backwards[suffix], stem[::-1]))
        if meant := nearest(stem, [*_neighbours(self._forwards[suffix], stem), *ends]):
            return f"did you mean {quote(names[meant], 300)}?"
        more = f" and {len(names) - _MOST_CHOICES} more" if len(names) > _MOST_CHOICES else ""
        return f"choose from {', '.join(islice(names.values(), _MOST_CHOICES))}{more}"


def _neighbours(ordered: list[str], word: str) -> list[str]:
    at = bisect(ordered, word)
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


def names_file(value: object, suffixes: tuple[str, ...]) -> bool:
    """Whether a card's value looks like the name of a file with one of these endings."""
    return isinstance(value, str) and "\n" not in value and value[1:].lower().endswith(suffixes)
