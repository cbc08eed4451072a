"""Applies a translation file to a game, and reports what the file lacks."""

from dataclasses import replace
from types import MappingProxyType

from generator.game.model import Document, Game, Localisation, Origin
from generator.game.wording import Wording
from generator.problems import Problem, Refusal, errors
from generator.translation import review
from generator.translation.codes import canonical_code, translated_languages
from generator.translation.documents import translated_document
from generator.translation.matching import GameTranslation, match_texts
from generator.translation.memory import TranslationMatch
from generator.translation.shipped import shipped_phrases
from generator.translation.texts import Key, SourceText, replace_texts
from generator.translation.translatable import document_parts


def translate_game(game: Game, language: str) -> Game:
    if language not in translated_languages(game):
        base = game.base and translate_game(game.base, language)
        return replace(game, base=base, translation=Localisation(game, shipped_phrases(language)))
    found: list[Problem] = []
    return _translated(game, language, match_texts(game, language, found), found)


def _translated(game: Game, language: str, translation: GameTranslation, found: list[Problem]) -> Game:
    shipped, problems = shipped_phrases(language), list(game.problems)
    texts, matches = translation.texts, translation.matches
    documents = {}
    for name, document in game.documents.items():
        first, *rest = (_document(*part, game, translation, matches, found) for part in document_parts(document))
        documents[name] = replace(first, additions=tuple(rest))
    found += review.translation_warnings(texts, matches, translation.file, language, game.origin.place())
    # A part of the game that could not be read would make its every entry look unknown.
    if not errors(problems):
        found += review.unknown_entries(texts, translation.file)
    problems += sorted(found, key=lambda problem: (problem.file or "", problem.line or 0, problem.column or 0))

    def lookup(text: SourceText) -> tuple[str, Origin] | None:
        entry = matches[text.key].entry if text.key in matches else None
        return (entry.to, entry) if entry and isinstance(entry.to, str) else None

    def table(name: str) -> dict[str, Wording]:
        return {key[1]: match.entry.to for key, match in matches.items() if key[0] == name}

    phrases, labels = {**shipped, **table("phrases")}, table("labels")
    places = {
        entry.to: entry for key, (entry, _) in matches.items() if isinstance(entry.to, str) and key[0] != "phrases"
    }
    translated = replace_texts(game, lookup)
    problems += review.lost_keywords(game, translated)
    return replace(
        translated,
        base=game.base and translation.base and _translated(game.base, language, translation.base, []),
        language=game.language if language == canonical_code(game.language) else language,
        credits=(*translated.credits, *translation.translators),
        documents=MappingProxyType(documents),
        translation=Localisation(game, MappingProxyType(phrases), MappingProxyType(labels), MappingProxyType(places)),
        problems=tuple(problems),
    )


def _document(
    key: Key,
    document: Document,
    game: Game,
    translation: GameTranslation,
    matches: dict[Key, TranslationMatch],
    problems: list[Problem],
) -> Document:
    """Takes the document out of `matches` if its translation is still a plain copy of the original."""
    if not (match := matches.get(key)):
        return document
    # A base's translated file is the base's, although the extension may have one of the same name.
    while key not in translation.own and translation.base and game.base:
        game, translation = game.base, translation.base
    try:
        source = translated_document(document, match.entry, game.files)
    except Refusal as refusal:
        problems.append(refusal.problem.at(match.entry.place()))
        return document
    if source:
        return replace(document, source=source, original=document.source)
    del matches[key]
    return document
