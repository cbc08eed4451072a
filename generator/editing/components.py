"""Adds decks, tokens and sheets to a game, and gives a deck a look."""

import tomllib
from collections.abc import Mapping
from typing import Any, Literal

from generator.editing.errors import EditError
from generator.editing.field_types import field_types, plain_value
from generator.editing.formats.toml import TomlDocument
from generator.editing.game_edit import GameEdit, component_path
from generator.editing.templates.changing import find_template
from generator.editing.templates.layouts import STARTING_LAYOUTS
from generator.editing.uploads import safe_stem, title_stem
from generator.faces.nets.box import panel_sizes
from generator.game.components.names import OUTPUT_NAMES
from generator.game.labels import typed_label
from generator.game.model import TABLES, Component, Field, FieldType, Game, Side, TuckBox
from generator.importing.sheet_starters import sheet_starters
from generator.problems import Refusal, quote
from generator.units import parse_size

NewKind = Literal["deck", "tokens", "standees", "sheet", "die", "box"]

_CARD_FILE_KEYS = ("cards", "source", "url", "encoding", "worksheet", "separator", "decimal", "header_row", "columns")
_DECK_FIELDS: Mapping[str, FieldType] = {
    "cost": "integer",
    "type": "text",
    "text": "text",
    "icon": "icon",
    "art": "image",
    "colour": "colour",
}
_FIRST_CARD = {
    "name": "First card",
    "cost": 1,
    "text": "Say what it does, in **bold** or with a {star}.",
    "icon": "star",
}
_FIRST_TABLES: Mapping[NewKind, dict[str, Any]] = {
    "tokens": {
        "fields": {"value": "text", "icon": "icon", "colour": "colour"},
        "cards": [{"name": "Coin", "count": 10, "icon": "coin"}],
    },
    "sheet": {
        "size": "a6",
        "count": 4,
        "fill_paper": True,
        "blocks": [{"type": "table", "rows": ["Round 1", "Round 2", "Round 3"]}],
    },
    "standees": {
        "fields": {"icon": "icon", "art": "image", "colour": "colour"},
        "cards": [{"name": "Hero", "icon": "crown"}],
    },
    "die": {"faces": [1, 2, 3, 4, 5, 6]},
    "box": {},
}


def new_deck(name: str, title: str, size: str, game_title: str) -> tuple[dict[str, Any], dict[str, str]]:
    """A deck's table, and the text of each file that it names."""
    try:
        measures = parse_size(size)
    except Refusal as refusal:
        raise EditError(refusal.problem.message) from None
    fields = {key: Field(kind) for key, kind in _DECK_FIELDS.items()}
    table = {"title": title, "source": f"{name}.toml", "size": size, "front": f"{name}.svg", "back": f"{name}-back.svg"}
    files = {
        table["source"]: TomlDocument.parse(name, "").set({("cards",): [_FIRST_CARD]}).text,
        f"templates/{table['front']}": STARTING_LAYOUTS["classic"].template(fields, measures, game_title),
        f"templates/{table['back']}": STARTING_LAYOUTS["emblem"].template(fields, measures, game_title),
    }
    return {**table, "fields": dict(_DECK_FIELDS)}, files


def add_component(edit: GameEdit, kind: NewKind, title: str, size: str, starter: str | None) -> str:
    """Gives its name. `starter` names a sheet of the gallery."""
    name = _free_name(edit, title, with_templates=kind == "deck")
    group, table = TABLES[kind], {"title": title, **_FIRST_TABLES.get(kind, {})}
    if kind == "deck":
        table, files = new_deck(name, title, size, edit.game.title)
        for file, text in files.items():
            edit.draft.write_text(file, text)
    elif starter:
        if starter not in sheet_starters():
            raise EditError(f"the gallery has no sheet {quote(starter)}")
        values = tomllib.loads(sheet_starters()[starter].toml)
        group = "sheets" if "sheets" in values else "boards"
        table = {**next(iter(values[group].values())), "title": title}
    edit.set_keys({(group, name): table})
    return name


def duplicate_component(edit: GameEdit, deck: str) -> str:
    """The copy has cards of its own, and shares the templates."""
    component = edit.component(deck)
    title = f"{component.title} copy"
    name, group = _free_name(edit, title), TABLES[component.kind]
    table = {key: it for key, it in edit.game.written[group][deck].items() if key not in _CARD_FILE_KEYS}
    if any(card.written for card in component.cards):
        cards = [plain_value(card.written) for card in component.cards]
        edit.draft.write_text(f"{name}.toml", TomlDocument.parse(name, "").set({("cards",): cards}).text)
        table["source"] = f"{name}.toml"
    edit.set_keys({(group, name): {**table, "title": title}})
    return name


def move_component(edit: GameEdit, deck: str, by: int) -> None:
    """It changes places with its neighbour of the same kind."""
    group, _ = component_path(edit.component(deck))
    names = [name for name in edit.game_file().get(group) or () if edit.inherited((group, name)) is None]
    if deck not in names or not 0 <= names.index(deck) + by < len(names):
        raise EditError("it moves only among this game's own components of its kind")
    index = min(names.index(deck), names.index(deck) + by)
    edit.draft.write_toml(edit.game_file().reorder_keys((group,), [names[index + 1], names[index]]))


def layout_text(game: Game, component: Component, layout: str) -> str:
    if layout not in STARTING_LAYOUTS:
        raise EditError(f"there is no layout {quote(layout)}")
    size = panel_sizes(component.solid)["front"] if isinstance(component.solid, TuckBox) else component.size
    if not size:
        raise EditError("give it a size first")
    types = field_types(game, component)
    shown = (name for name in component.field_names if name not in component.private)
    fields = {name: field for name in shown if (field := types[name])}
    labels = {name: typed_label(component, name) for name in fields}
    return STARTING_LAYOUTS[layout].template(fields, size, game.title, labels)


def choose_look(edit: GameEdit, deck: str, side: Side, template: str | None, layout: str | None) -> None:
    """A layout is written to a new file, so that the template in use until now is not lost."""
    component = edit.component(deck)
    if layout:
        stem = safe_stem(deck) + "-back" * (side == "back")
        file = edit.draft.free_name(f"templates/{stem}-{layout}", ".svg")
        edit.draft.write_text(file, layout_text(edit.game, component, layout))
        template = file.removeprefix("templates/")
    elif template:
        find_template(edit.game, template)
    if template:
        edit.set_keys({(*component_path(component), side): template})
    else:
        edit.remove_key((*component_path(component), side))


def _free_name(edit: GameEdit, title: str, *, with_templates: bool = False) -> str:
    stem = title_stem(title)
    taken = {*OUTPUT_NAMES, "game", *(name.casefold() for name in edit.game.components)}
    for name in (stem, *(f"{stem}-{number}" for number in range(2, 1000))):
        templates = (f"{name}.svg", f"{name}-back.svg") if with_templates else ()
        if (
            name not in taken
            and edit.draft.read(f"{name}.toml") is None
            and not any(_is_template(edit, it) for it in templates)
        ):
            return name
    raise EditError("choose another title")


def _is_template(edit: GameEdit, name: str) -> bool:
    """A new file of that name would take the place of that template."""
    try:
        return bool(find_template(edit.game, name))
    except EditError:
        return False
