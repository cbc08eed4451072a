"""Brings a translation up to date with its game, without dropping any of the translator's work."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.files import Files
from generator.game.model import Document, Game
from generator.problems import GameError, Problem, Refusal
from generator.translation.codes import FOLDER, translation_file_name, translation_files
from generator.translation.documents import translated_document
from generator.translation.matching import match_texts
from generator.translation.memory import TranslationMatch, memory_key, same_words
from generator.translation.reader import Translation, TranslationEntry, translator_comments
from generator.translation.review import untranslated
from generator.translation.texts import Key, SourceText
from generator.translation.translatable import all_document_parts
from generator.translation.writer import translation_toml


class RefreshedTranslation(NamedTuple):
    """`files` holds the text to write by each name in the game's folder, with the translation file last."""

    files: dict[str, str]
    done: int
    missing: int
    stale: int
    unused: int


def refresh_translation(game: Game, language: str) -> RefreshedTranslation:
    """Raises `GameError` if any part of the present file might be misread, and so lost."""
    file = translation_files(game).get(language)
    problems: list[Problem] = []
    translation = match_texts(game, language, problems)
    if problems:
        raise GameError(problems)
    old, matches = translation.file, translation.own
    texts = [text for text in translation.texts if text.key in matches or text.key not in translation.inherited]
    notes = translator_comments(old)
    entries = _entries(texts, matches, {text.key for text in untranslated(texts, matches, language)} | notes.keys())
    copies = _document_copies(game, language, entries)
    unused = _unused_entries(old, entries)
    stale = sum(1 for entry in entries.values() if entry.was)
    lacking = sum(1 for entry in entries.values() if not entry.to) + len(copies)
    new = Translation(entries, unused, old.translator)
    files = copies | {
        file.name if file else translation_file_name(game, language): translation_toml(new, notes, language)
    }
    return RefreshedTranslation(files, len(entries) - stale - lacking, lacking, stale, len(unused))


def _entries(
    texts: Sequence[SourceText], matches: dict[Key, TranslationMatch], blank: set[Key]
) -> dict[Key, TranslationEntry]:
    """A text gets no entry of its own if another with the same original has one."""
    own = {text.key for text in texts if text.key in matches and matches[text.key].entry.key == text.key}
    covered = {memory_key(text.key, text.original) for text in texts if text.key in own}
    entries = {}
    for text in texts:
        match, meaning = matches.get(text.key), memory_key(text.key, text.original)
        if match and (text.key in own or meaning not in covered):
            was = (match.entry.was or match.entry.source) if match.stale else None
            entries[text.key] = TranslationEntry(text.key, text.original, match.entry.to, was)
            covered.add(meaning)
        elif not match and text.key in blank:
            entries[text.key] = TranslationEntry(text.key, text.original, "")
    return entries


def _document_copies(game: Game, language: str, entries: dict[Key, TranslationEntry]) -> dict[str, str]:
    """A copy of each document that has not been started, to translate in place. Its entry is made to name it."""
    copies = {}
    for key, document in all_document_parts(game):
        if not (entry := entries.get(key)):
            continue
        usual = f"{FOLDER}/{language}/{key[1]}.md"
        entry = entries[entry.key] = entry._replace(to=entry.to or usual)
        if entry.to == usual and not _is_started(document, entry, game.files):
            copies[usual] = game.files.read_text(document.source, [])
            entries[entry.key] = entry._replace(was=None)
    return copies


def _is_started(document: Document, entry: TranslationEntry, files: Files) -> bool:
    """A file that is there but cannot be read may be someone's work too."""
    try:
        return translated_document(document, entry, files) is not None
    except Refusal as refusal:
        return refusal.problem.code != "missing-file"


def _unused_entries(old: Translation, entries: dict[Key, TranslationEntry]) -> list[TranslationEntry]:
    """The old translations that the new entries do not hold."""
    held: dict[str, list[TranslationEntry]] = {}
    for entry in entries.values():
        held.setdefault(str(entry.to), []).append(entry)
    unused = []
    for entry in (*old.unused, *old.entries.values()):
        alike = held.get(str(entry.to), [])
        if entry.to and not any(new.key == entry.key or same_words(new.source, entry.source) for new in alike):
            unused.append(entry)
    return unused
