"""Lists all that can be translated in a game: values, labels, documents and printplay's phrases."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from generator.files import BUILT_IN, Files, Source
from generator.game.decks.templates import GENERAL_TEMPLATES
from generator.game.labels import default_label, typed_label
from generator.game.model import Document, Game
from generator.problems import Refusal
from generator.templating.bilingual.labels import say_literals, typed_labels
from generator.templating.bilingual.literals import quoted_labels
from generator.templating.dialect.roles import headed_fields
from generator.templating.dialect.svg import SVG
from generator.templating.sandbox.expansion import within_limits
from generator.translation.codes import FOLDER, canonical_code
from generator.translation.switches import unprinted_fields
from generator.translation.texts import Key, SourceText, has_words, replace_texts

_NAME = re.compile(r"[a-z]+")
_TABLE = re.compile(r"\bcard_table\((?![^}]{0,2000}\bheadings\b)")


def translatable_texts(game: Game, language: str) -> list[SourceText]:
    """In the order of a translation file. In the game's own language only the program's phrases are asked for."""
    texts: list[SourceText] = []
    replace_texts(game, texts.append)
    templates = _templates(game)
    texts = _make_switches_optional(texts, game, templates)
    texts += (
        SourceText(key, version_of(part.source, game.files))
        for key, part in all_document_parts(game)
        if not part.source.is_built_in
    )
    labels: dict[str, bool] = {}
    for label, printed in _labels(game, templates):
        labels[label] = labels.get(label) or (printed and has_words(label))
    texts += (SourceText(("labels", label), label, "words" if asked else "optional") for label, asked in labels.items())
    if language == canonical_code(game.language):
        texts = [text._replace(kind="optional") if text.kind == "words" else text for text in texts]
    english = language.partition("-")[0] == "en"
    return texts + [
        SourceText(("phrases", phrase), phrase, "optional" if english else "words") for phrase in program_phrases()
    ]


def document_parts(document: Document) -> list[tuple[Key, Document]]:
    """A document and its additions, each with its key in a translation file: rules, rules-2 and so on."""
    names = [document.name, *(f"{document.name}-{n}" for n in range(2, len(document.additions) + 2))]
    return [(("documents", name), part) for name, part in zip(names, (document, *document.additions), strict=True)]


def all_document_parts(game: Game) -> list[tuple[Key, Document]]:
    return [part for document in game.documents.values() for part in document_parts(document)]


def program_phrases() -> list[str]:
    """All that the program itself prints on pages."""
    return (BUILT_IN / FOLDER / "phrases.txt").read_text("utf-8").splitlines()


def version_of(source: Source, files: Files) -> str:
    """Stands for a document's text in a translation file. Spacing and line ends do not count."""
    digest = hashlib.sha256(" ".join(_text(source, files).split()).encode(errors="replace")).hexdigest()
    return f"{files.local_name(source.name)} #{digest[:8]}"


def _text(source: Source, files: Files) -> str:
    """What cannot be read is reported when it is drawn."""
    with suppress(Refusal):
        return files.read_text(source, [])
    return ""


def _templates(game: Game) -> dict[Source, str]:
    files = game.files
    folders = files.folders(files.root / "templates")
    return {source: _text(source, files) for folder in folders for source in files.listing(folder, ".svg")}


def _make_switches_optional(texts: list[SourceText], game: Game, templates: Mapping[Source, str]) -> list[SourceText]:
    """A lone word in lower case is not asked for if it is in a field that nothing prints."""
    own = {game.files.local_name(source.name).partition("/")[2]: text for source, text in templates.items()}
    fields = unprinted_fields(own, [_text(part.source, game.files) for _, part in all_document_parts(game)])
    unprinted = {
        (component.name, field)
        for component in game.components.values()
        if all(side in own for card in component.cards for side in (card.front, card.back) if side)
        for field in fields.intersection(component.field_names)
    }
    return [
        text._replace(kind="optional")
        if text.card
        and text.kind == "words"
        and (text.key[1], text.key[4]) in unprinted
        and _NAME.fullmatch(text.original)
        else text
        for text in texts
    ]


def _labels(game: Game, templates: Mapping[Source, str]) -> Iterator[tuple[str, bool]]:
    """Each with whether it is taken to be printed."""
    files = game.files
    tabled = any(_TABLE.search(_text(part.source, files)) for _, part in all_document_parts(game))
    own = {files.local_name(source.name) for source in templates}
    for source, text in templates.items():
        with suppress(Refusal):
            with within_limits(text):
                svg = SVG.prepare(text, source)
            yield from ((label, True) for label in (*typed_labels(svg), *say_literals(svg)))
            yield from quoted_labels(svg)
    for component in game.components.values():
        fronts = {card.front for card in component.cards if card.count and f"templates/{card.front}" not in own}
        if fronts.intersection(GENERAL_TEMPLATES):
            yield from ((typed_label(component, name), True) for name in headed_fields(component))
        if tabled and component.kind == "deck":
            yield from ((default_label(name), True) for name in component.field_names)
