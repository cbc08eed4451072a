"""Matches each of a game's texts with the entry that translates it.

An entry serves every text with the same original in a field of the same name. So repeated words are translated once,
and a translation follows its words when a card is renamed or a list is reordered.
"""

from collections.abc import Sequence
from typing import NamedTuple

from generator.files.names import nfc
from generator.translation.reader import BY_ORIGINAL, Translation, TranslationEntry
from generator.translation.texts import Key, SourceText

MemoryKey = tuple[str, str]


class TranslationMatch(NamedTuple):
    entry: TranslationEntry
    stale: bool


def same_words(one: str | None, other: str | None) -> bool:
    return _folded(one or "") == _folded(other or "")


def _folded(text: str) -> str:
    return nfc(" ".join(text.split()))


def memory_key(key: Key, original: str) -> MemoryKey:
    name = key[0] if key[0] in BY_ORIGINAL else next((part for part in reversed(key) if not part.isdigit()), "")
    return name, _folded(original)


class TranslationMemory:
    def __init__(self, texts: Sequence[SourceText], translation: Translation) -> None:
        originals = {text.key: text.original for text in texts}
        self._own = {key: entry for key, entry in translation.entries.items() if entry.to}
        self._fresh: dict[MemoryKey, TranslationEntry] = {}
        self._stale: dict[MemoryKey, TranslationEntry] = {}
        # Entries that are still in their places come first.
        for entry in (*sorted(self._own.values(), key=lambda each: each.key not in originals), *translation.unused):
            now = originals.get(entry.key) if self._own.get(entry.key) is entry else None
            if entry.to and not entry.was and (source := entry.source or now):
                self._fresh.setdefault(memory_key(entry.key, source), entry)
            if now:
                self._stale.setdefault(memory_key(entry.key, now), entry)

    def match(self, text: SourceText) -> TranslationMatch | None:
        own = self._own.get(text.key)
        if own and same_words(own.was or own.source or text.original, text.original):
            return TranslationMatch(own, False)
        if own and own.was and same_words(own.source, text.original):
            return TranslationMatch(own, True)
        if fresh := self._fresh.get(memory_key(text.key, text.original)):
            return TranslationMatch(fresh, False)
        stale = own or self._stale.get(memory_key(text.key, text.original))
        return stale and TranslationMatch(stale, True)
