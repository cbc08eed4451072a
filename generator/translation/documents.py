"""Finds the translated Markdown file of a document."""

from generator.files import Files, Source
from generator.game.model import Document
from generator.translation.reader import TranslationEntry
from generator.translation.translatable import version_of


def translated_document(document: Document, entry: TranslationEntry, files: Files) -> Source | None:
    """None while the file is still a copy of the original, as that is now or as it was when it was copied."""
    source = files.within(files.game_folders[:1]).find(str(entry.to), what="translated document")
    files.read_text(source, [])  # refuses one that cannot be read
    originals = (version_of(document.source, files), entry.source or "", entry.was or "")
    return None if version_of(source, files)[-8:] in (version[-8:] for version in originals) else source
