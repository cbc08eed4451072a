"""Follows a renamed field into card texts, translations, templates and rules, and says where else it is named."""

import re
from collections.abc import Iterator

from generator.editing.card_files import own_places
from generator.editing.documents import document_sources
from generator.editing.formats.toml import rewritten_texts
from generator.editing.game_edit import GameEdit, component_path
from generator.editing.templates.bindings import JINJA_CODE, STATEMENT, jinja_lookup
from generator.game.locate import GAME_FILE
from generator.game.model import Component, Game
from generator.game.spreadsheets.columns import fields_called
from generator.text.prose.tokens import FIELD
from generator.translation.codes import translation_files

_CARD_TABLE = re.compile(r"\bcard_table\(.*", re.DOTALL)
_CARD_CALL = r"card\([^()]*\)"
_MOST_NAMED = 6


def follow_renamed_field(edit: GameEdit, component: Component, old: str, new: str) -> None:
    """A name is changed only where it must be this deck's field."""
    _follow_in_texts(edit, component, old, new)
    others = [part for part in edit.game.components.values() if part is not component]
    unique = not any(old in part.field_names for part in others)
    own, foreign = _templates(component), set().union(*map(_templates, others))
    left: list[str] = []
    for file in _files_with_jinja(edit.game):
        name = file.removeprefix("templates/")
        is_theirs = name in foreign - own
        text = edit.draft.text(file)
        holders = [*_loop_variables(text, component), *[_CARD_CALL] * unique]
        holders += ["card"] * (not is_theirs and (unique or name in own - foreign))
        edit.draft.write_text(file, text := _renamed(text, holders, old, new, in_tables=unique))
        left += _mentions(file, text, JINJA_CODE, old, but=("theme", "game", "deck", *["card"] * is_theirs))
    for file in {place.file for part in edit.game.components.values() for place in own_places(edit.game, part)}:
        if file.lower().endswith((".toml", ".csv", ".tsv")):
            text = (edit.draft.read(file) or b"").decode(errors="replace")
            left += _mentions(file, text, re.compile(FIELD), old, but=("card", "Card"))
    if left:
        places = ", ".join(left[:_MOST_NAMED]) + f" and {len(left) - _MOST_NAMED} more" * (len(left) > _MOST_NAMED)
        edit.notes.append(f'the old name may still be used at {places}; if so, write "{new}" there')


def _follow_in_texts(edit: GameEdit, component: Component, old: str, new: str) -> None:
    """A card's text quotes a field as {card.NAME}, by its name or by its heading."""
    labels = {name: component.labels.get(name, name) for name in component.field_names}

    def requoted(match: re.Match[str]) -> str:
        first, dot, rest = match["field"].partition(".")
        return f"{{card.{new}{dot}{rest}}}" if fields_called(first, labels) == [old] else match[0]

    def rewritten(text: str) -> str:
        return re.sub(FIELD, requoted, text)

    path, encoding = component_path(component), edit.encoding_of(component)
    for file in {place.file for place in own_places(edit.game, component)} - {GAME_FILE}:
        edit.draft.write_text(file, rewritten(edit.draft.text(file, encoding)), encoding)
    translations = [source.name for source in translation_files(edit.game).values()]
    for file in [*translations, *[GAME_FILE] * (not edit.game.bare)]:
        document = edit.draft.toml(file)
        document = document.set(dict(rewritten_texts(document.get(*path), path, rewritten)))
        if file in translations:
            entries = [(*path, "cards", card, old) for card in document.get(*path, "cards") or ()]
            document = document.rename(entries, new)
        edit.draft.write_toml(document)


def _templates(component: Component) -> set[str]:
    return {name for card in component.cards for name in (card.front, card.back) if name}


def _files_with_jinja(game: Game) -> list[str]:
    files = game.files
    folders = (*files.folders(files.root / "templates"), *files.folders(files.root / "lang"))
    sources = [source for folder in folders for source in files.listing(folder, ".svg", ".md")]
    sources += (source for _, source in document_sources(game))
    return sorted({source.name for source in sources if files.is_own(source.name)})


def _loop_variables(text: str, component: Component) -> list[str]:
    """Those that only ever run over this deck's cards."""
    loops = re.findall(rf"{STATEMENT}for\s+(\w+)\s+in\s+(\S+)", text)
    cards = re.compile(rf"game\.\w+(?:\.|\[['\"]){re.escape(component.name)}(?:['\"]])?\.cards\b")
    return sorted({name for name, _ in loops} - {name for name, items in loops if not cards.match(items)})


def _renamed(text: str, holders: list[str], old: str, new: str, *, in_tables: bool) -> str:
    name = re.escape(old)
    lookup = re.compile(rf"""(?<![\w.])({"|".join(holders) or "(?!)"})(?:\.{name}(?!\w)|\[(['"]){name}\2])""")

    def in_code(code: re.Match[str]) -> str:
        changed = lookup.sub(lambda match: jinja_lookup(match[1], new), code[0])
        if in_tables and (call := _CARD_TABLE.search(changed)):
            fields = re.compile(r"\bfields\s*=\s*(?:\[[^]]*]|\S+)")
            listed = fields.sub(lambda it: re.sub(rf"""(?<=['"]){name}(?=['"])""", new, it[0]), call[0])
            return changed[: call.start()] + listed
        return changed

    return JINJA_CODE.sub(in_code, text)


def _mentions(file: str, text: str, code: re.Pattern[str], old: str, but: tuple[str, ...]) -> Iterator[str]:
    """The lines on which `code` names it, other than as a key of one of `but`."""
    name = re.escape(old)
    mention = re.compile(rf"""(\w*)(?:\.{name}(?!\w)|\[?['"]{name}['"])""")
    found = (it for match in code.finditer(text) for it in mention.finditer(text, *match.span()) if it[1] not in but)
    lines = dict.fromkeys(text.count("\n", 0, match.start()) + 1 for match in found)
    return (f"{file}:{line}" for line in lines)
