"""Finds the translation of each of a game's texts: in its own file, or else in those of the games that it extends."""

from typing import NamedTuple

from generator.game.model import Game
from generator.problems import Problem
from generator.translation.codes import translation_files
from generator.translation.memory import TranslationMatch, TranslationMemory, memory_key, same_words
from generator.translation.reader import Translation, read_translation
from generator.translation.texts import Key, SourceText
from generator.translation.translatable import translatable_texts


class GameTranslation(NamedTuple):
    """`file` is the game's own translation, which is empty if it has none."""

    file: Translation
    texts: list[SourceText]
    own: dict[Key, TranslationMatch]
    inherited: dict[Key, TranslationMatch]
    base: "GameTranslation | None"

    @property
    def matches(self) -> dict[Key, TranslationMatch]:
        return self.inherited | self.own

    @property
    def translators(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*(self.base.translators if self.base else ()), *self.file.translator]))


def match_texts(game: Game, language: str, problems: list[Problem]) -> GameTranslation:
    """Raises `GameError` if a translation file cannot be read."""
    base = match_texts(game.base, language, problems) if game.base else None
    source = translation_files(game).get(language)
    file = read_translation(game.files, source, problems) if source else Translation()
    texts = translatable_texts(game, language)
    memory = TranslationMemory(texts, file)
    own = {text.key: match for text in texts if (match := memory.match(text))}
    return GameTranslation(file, texts, own, _inherited(texts, base) if base else {}, base)


def _inherited(texts: list[SourceText], base: GameTranslation) -> dict[Key, TranslationMatch]:
    """A base's translation serves only the base's words. A text that the extension has changed needs its own."""
    matches = base.matches
    by_key = {text.key: text.original for text in base.texts if text.key in matches}
    by_words = {memory_key(key, original): matches[key] for key, original in reversed(by_key.items())}
    found = {}
    for text in texts:
        if text.key in by_key and same_words(by_key[text.key], text.original):
            found[text.key] = matches[text.key]
        elif match := by_words.get(memory_key(text.key, text.original)):
            found[text.key] = match
    return found
