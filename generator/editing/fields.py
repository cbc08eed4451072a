"""Adds, changes, renames, reorders and deletes a deck's fields, in its declaration, its cards and its templates."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.editing.card_files import CardFile, card_file, own_places
from generator.editing.errors import EditError
from generator.editing.field_mentions import follow_renamed_field
from generator.editing.field_types import field_types
from generator.editing.game_edit import GameEdit, component_path
from generator.game.definition.tables import as_list
from generator.game.ids import words
from generator.game.model import Component
from generator.game.spreadsheets.columns import RESERVED, SIDES
from generator.game.toml.file import value_at
from generator.problems import quote


def add_field(edit: GameEdit, deck: str, label: str, declaration: Mapping[str, Any]) -> str:
    """Gives its name, which is the label in small letters with underscores."""
    component = edit.component(deck)
    name = _new_name(component, label)
    _declare_all(edit, component)
    edit.set_keys({(*component_path(component), "fields", name): _shortest(declaration)})
    return name


def declare_field(edit: GameEdit, deck: str, name: str, declaration: Mapping[str, Any]) -> None:
    component = edit.component(deck)
    _declare_all(edit, component)
    path = (*component_path(component), "fields", name)
    is_table = isinstance(edit.game_file().get(*path), dict)
    edit.set_keys({path: dict(declaration) if is_table else _shortest(declaration)})


def rename_field(edit: GameEdit, deck: str, old: str, label: str) -> str:
    component = _own_field(edit, deck, old, "renamed")
    if "_".join(words(label)) == old:
        return old
    new, path = _new_name(component, label), component_path(component)
    columns = value_at(edit.game.written, (*path, "columns")) or {}
    mapped = [heading for heading, field in columns.items() if field == old]
    for file in _card_files(edit, component):
        file.rename_field(old, new, mapped[0] if mapped else label.strip())
    if not edit.game.bare:
        edit.draft.write_toml(edit.game_file().rename([(*path, "fields", old), (*path, "defaults", old)], new))
        edit.set_keys({(*path, "columns", heading): new for heading in mapped})
        _follow_private(edit, component, old, [new])
    follow_renamed_field(edit, component, old, new)
    return new


def delete_field(edit: GameEdit, deck: str, name: str) -> None:
    component = _own_field(edit, deck, name, "deleted")
    path = component_path(component)
    for file in _card_files(edit, component):
        file.remove_field(name)
    if not edit.game.bare:
        columns = value_at(edit.game.written, (*path, "columns")) or {}
        mapped = [(*path, "columns", heading) for heading, field in columns.items() if field == name]
        edit.set_keys(dict.fromkeys([(*path, "fields", name), (*path, "defaults", name), *mapped]))
        _follow_private(edit, component, name, [])


def reorder_fields(edit: GameEdit, deck: str, names: Sequence[str]) -> None:
    """The order of the declarations is the order of the form and of the table."""
    component = edit.component(deck)
    _declare_all(edit, component)
    path = (*component_path(component), "fields")
    if edit.inherited(path):
        raise EditError("the base's fields keep their order")
    edit.draft.write_toml(edit.game_file().reorder_keys(path, names))


def _new_name(component: Component, label: str) -> str:
    name = "_".join(words(label))
    if not name:
        raise EditError("a field's name needs a letter or a digit")
    if name in (*RESERVED, *SIDES, *component.field_names):
        raise EditError(f"the deck already has a field {quote(name)}")
    return name


def _own_field(edit: GameEdit, deck: str, name: str, verb: str) -> Component:
    component, base = edit.component(deck), edit.game.base
    if name not in component.field_names:
        raise EditError(f"the deck has no field {quote(name)} to be {verb}")
    if base and deck in base.components and name in base.components[deck].field_names:
        raise EditError(f"{quote(name)} is the base's field, so it cannot be {verb} here")
    return component


def _shortest(declaration: Mapping[str, Any]) -> Any:
    return declaration["type"] if declaration.keys() == {"type"} else dict(declaration)


def _declare_all(edit: GameEdit, component: Component) -> None:
    """Once a deck declares one field it must declare them all, so each gets the type that its values already have."""
    if component.schema is not None:
        return
    types, declarations = field_types(edit.game, component), {}
    for name in component.field_names:
        if not (field := types[name]):
            raise EditError(f"the field {quote(name)} holds tables, so this deck's fields cannot be given types")
        declarations[name] = {"type": field.type, "many": True} if field.many else field.type
    edit.set_keys({(*component_path(component), "fields"): declarations})


def _card_files(edit: GameEdit, component: Component) -> list[CardFile]:
    places = {place.file: place for place in own_places(edit.game, component)}
    return [card_file(edit, component, place) for place in places.values()]


def _follow_private(edit: GameEdit, component: Component, old: str, new: list[str]) -> None:
    path = (*component_path(component), "private")
    if old in (private := as_list(edit.game_file().get(*path))):
        edit.set_keys({path: [each for name in private for each in (new if name == old else [name])] or None})
