"""Describes a game as its files write it, for the editor's forms."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from generator.editing.card_files import CardPlace, own_place, read_only_reason
from generator.editing.documents import document_sources
from generator.editing.errors import EditError
from generator.editing.field_types import as_page_value, field_types
from generator.editing.folder import EditedFolder, file_version
from generator.editing.formats.text_file import TextFile
from generator.editing.game_edit import component_path
from generator.editing.templates import properties
from generator.editing.templates.changing import find_template, own_template_name
from generator.editing.templates.layouts import focus_field
from generator.editing.templates.outline import TEXTS, TemplateNode, TemplateOutline
from generator.game.locate import GAME_FILE
from generator.game.model import TABLES, Card, ChangedOrigin, Component, Game
from generator.problems import Refusal
from generator.templating.views import THEME_DEFAULTS

_Data = dict[str, Any]


def describe_game(game: Game, folder: EditedFolder) -> _Data:
    """`versions` are those of the files behind it all, which an edit sends back to say what it was based on."""
    components = [_component(game, component) for component in game.components.values()]
    documents = list(_documents(game))
    files = {GAME_FILE, *(file for component in components for file in component["files"])}
    versions = {}
    for name in files:
        with suppress(EditError):
            versions[name] = file_version(folder.read(name))
    return {
        "versions": versions | {document["file"]: document.pop("version") for document in documents},
        "folder": str(folder.root),
        "bare": game.bare,
        "base": game.base and game.base.title,
        "settings": _without_cards(game.written),
        "theme": {**THEME_DEFAULTS, **game.written.get("theme", {})} if game.theme else THEME_DEFAULTS,
        "components": components,
        "documents": documents,
    }


def describe_template(game: Game, name: str) -> tuple[_Data, TemplateOutline]:
    source = find_template(game, name)
    try:
        data = game.files.read_bytes(source)
    except Refusal as refusal:
        raise EditError(refusal.problem.message) from None
    outline, own = TemplateOutline(TextFile(source.name, data).text), game.files.is_own(source.name)
    indexes = {node: index for index, node in enumerate(outline.nodes)}
    described = {
        "name": name,
        "file": own_template_name(game, source),
        "own": own,
        "version": file_version(data) if own else None,
        "canvas": indexes.get(outline.canvas) if outline.canvas else None,
        "nodes": [_node(outline, node, indexes) for node in outline.nodes],
    }
    return described, outline


def _node(outline: TemplateOutline, node: TemplateNode, indexes: dict[TemplateNode, int]) -> _Data:
    condition = properties.condition_of(node)
    words = properties.words_of(outline, node) if node.kind in TEXTS else None
    code = "" if node.tag else outline.opening(node)
    if node.kind in TEXTS and node.inner and not words:
        code = re.sub("<[^<>]*>", "", outline.text[slice(*node.inner)])
    return {
        "kind": node.kind,
        "element": node.tag is not None,
        "parent": indexes.get(node.parent) if node.parent else None,
        "attributes": {name: it.model_dump() for name, it in properties.attributes_of(outline, node).items()},
        "words": words and words.model_dump(),
        "condition": condition if condition is None or isinstance(condition, str) else condition.model_dump(),
        "code": " ".join(code[:200].split()),
    }


def _without_cards(written: Any) -> _Data:
    groups = {group: tables for group, tables in written.items() if group in TABLES.values() and type(tables) is dict}
    return dict(written) | {
        group: {
            name: {key: value for key, value in table.items() if key != "cards"}
            for name, table in tables.items()
            if isinstance(table, dict)
        }
        for group, tables in groups.items()
    }


def _component(game: Game, component: Component) -> _Data:
    types = field_types(game, component)
    known = {name: field for name, field in types.items() if field}
    inherited = game.base and game.base.components.get(component.name)
    fields = [
        {
            "name": name,
            "label": component.labels.get(name) or name.replace("_", " ").capitalize(),
            "inherited": bool(inherited and name in inherited.field_names),
            "type": field and field.type,
            "many": bool(field and field.many),
            "required": bool(field and field.required),
            "default": None if not field or field.default is None else as_page_value(field.default),
            "min": field and field.min,
            "max": field and field.max,
            "choices": field and field.choices and as_page_value(field.choices),
            "decks": field and field.decks,
            "focus": focus_field(known, name) if field and field.type == "image" else None,
        }
        for name, field in types.items()
    ]
    places = [own_place(game, card) for card in component.cards]
    return {
        "name": component.name,
        "title": component.title,
        "kind": component.kind,
        "path": component_path(component),
        "listed": component.kind in ("deck", "tokens", "standees") or any(card.written for card in component.cards),
        "files": list(dict.fromkeys(place.file for place in places if place)),
        "fields": fields,
        "cards": [_card(game, component, *each) for each in zip(component.cards, places, strict=True)],
    }


def _card(game: Game, component: Component, card: Card, place: CardPlace | None) -> _Data:
    patched = card.origin.keys if place and isinstance(card.origin, ChangedOrigin) else ()
    return {
        "id": card.id,
        "name": card.name,
        "count": card.count,
        "front": card.front,
        "back": card.back,
        "values": {key: as_page_value(value) for key, value in card.written.items()},
        "inherited": place is None or place.patch,
        "patched": sorted(patched),
        "locked": read_only_reason(game, component, place),
    }


def _documents(game: Game) -> Iterator[_Data]:
    for document, source in document_sources(game):
        with suppress(Refusal, EditError):
            data, own = game.files.read_bytes(source), game.files.is_own(source.name)
            yield {
                "document": document,
                "file": game.files.local_name(source.name),
                "own": own,
                "text": TextFile(source.name, data).text,
                "version": file_version(data) if own else None,
            }
