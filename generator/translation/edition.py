"""Applies a translation file to a game, and reports what the file lacks."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from generator.files import Source
from generator.game.model import Document, Game, Localisation, Origin
from generator.game.wording import Wording
from generator.problems import Problem, Refusal, errors
from generator.translation import review
from generator.translation.codes import canonical
from generator.translation.documents import translated_document
from generator.translation.memory import Match, TranslationMemory
from generator.translation.reader import read_translation
from generator.translation.shipped import shipped_phrases
from generator.translation.texts import Key, SourceText, reworded
from generator.translation.wanted import wanted


def edition(game: Game, language: str, file: Source | None) -> Game:
    shipped = shipped_phrases(language)
    if file is None:
        return replace(game, translation=Localisation(game, shipped))
    problems = list(game.problems)
    found: list[Problem] = []
    translation = read_translation(game.files, file, found)
    texts = wanted(game, language)
    memory = TranslationMemory(texts, translation)
    matches = {text.key: match for text in texts if (match := memory.match(text))}
    documents = _documents(game, matches, found)
    found += review.faults(texts, matches, translation, language)
    # A part of the game that could not be read would make its every entry look unknown.
    if not errors(problems):
        found += review.strays(texts, translation)
    problems += sorted(found, key=lambda problem: (problem.line or 0, problem.column or 0))

    def answer(text: SourceText) -> tuple[str, Origin] | None:
        entry = matches[text.key].entry if text.key in matches else None
        return (entry.to, entry) if entry and isinstance(entry.to, str) else None

    def table(name: str) -> dict[str, Wording]:
        return {key[1]: match.entry.to for key, match in matches.items() if key[0] == name}

    phrases, labels = {**shipped, **table("phrases")}, table("labels")
    places = {
        entry.to: entry for key, (entry, _) in matches.items() if isinstance(entry.to, str) and key[0] != "phrases"
    }
    translated = reworded(game, answer)
    return replace(
        translated,
        language=game.language if language == canonical(game.language) else language,
        credits=(*translated.credits, *translation.translator),
        documents=MappingProxyType(documents),
        translation=Localisation(game, MappingProxyType(phrases), MappingProxyType(labels), MappingProxyType(places)),
        problems=tuple(problems),
    )


def _documents(game: Game, matches: dict[Key, Match], problems: list[Problem]) -> Mapping[str, Document]:
    """Takes out of `matches` the documents that are still plain copies of their originals."""
    documents = dict(game.documents)
    for name, document in game.documents.items():
        if match := matches.get(("documents", name)):
            try:
                source = translated_document(document, match.entry, game.files)
            except Refusal as refusal:
                problems.append(refusal.problem.at(match.entry.place()))
                continue
            if source:
                documents[name] = replace(document, source=source, original=document.source)
            else:
                del matches["documents", name]
    return documents
