"""Says what each field of a deck holds, from its declaration or else from its cards, and types what the page sends."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from generator.game.model import Component, Field, FieldType, Game
from generator.game.spreadsheets.cells import cell_text
from generator.game.values import ValueConverter
from generator.importing.columns import infer_column

PageValue = str | bool | list[str]
"""A card's value as the page has it. Blank is no value."""

_RESERVED = {"id": Field("text"), "name": Field("text"), "count": Field("integer", min=0)}
_BY_NAME: Mapping[str, FieldType] = {
    **dict.fromkeys(("colour", "color"), "colour"),
    **dict.fromkeys(("icon", "symbol", "sign"), "icon"),
    **dict.fromkeys(("art", "image", "picture"), "image"),
}


def field_types(game: Game, component: Component) -> dict[str, Field | None]:
    """The name and the count come first. None is a field of tables, which only a text editor can change."""
    declared = component.schema or {}
    own = {name: declared.get(name) or _inferred(game, component, name) for name in component.field_names}
    return {"name": _RESERVED["name"], "count": _RESERVED["count"], **own, "id": _RESERVED["id"]}


def _inferred(game: Game, component: Component, name: str) -> Field | None:
    values = [card.fields[name] for card in component.cards if card.fields.get(name, "") != ""]
    many = any(isinstance(value, tuple) for value in values)
    items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    if any(isinstance(item, tuple | Mapping) for item in items):
        return None
    kind = infer_column(items, game.files).type
    if kind in ("integer", "number", "boolean") and any(isinstance(item, str) for item in items):
        kind = "text"
    field = Field(kind, many=many)
    if kind == "text" and name in _BY_NAME and ValueConverter(game.files).accepts(items, _BY_NAME[name]):
        return replace(field, type=_BY_NAME[name])
    return field


def as_page_value(written: Any) -> PageValue:
    if isinstance(written, list | tuple):
        return [cell_text(item) if isinstance(item, str | int | float) else "…" for item in written]
    return written if isinstance(written, bool) else "…" if isinstance(written, Mapping) else str(written)


def toml_value(typed: PageValue, field: Field) -> Any:
    """What is not of the field's type is kept as text, so that the check can say what is wrong with it."""
    if isinstance(typed, list):
        return [toml_value(item, field) for item in typed if item != ""] or None
    if isinstance(typed, str) and field.type in ("integer", "number"):
        if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", typed):
            return int(typed)
        if re.fullmatch(r"-?(0|[1-9][0-9]{0,9})\.[0-9]{0,5}[1-9]", typed):
            return float(typed)
    if isinstance(typed, str) and field.type == "boolean" and typed.lower() in ("true", "false"):
        return typed.lower() == "true"
    return None if typed == "" else typed


def cell_value(value: Any, decimal: str = ".") -> str:
    if isinstance(value, list | tuple):
        return "; ".join(cell_value(item, decimal) for item in value)
    if isinstance(value, float):
        return str(value).replace(".", decimal)
    return "" if value is None else cell_text(value)


def plain_value(value: Any) -> Any:
    """A written value without the types that readers give it."""
    if isinstance(value, Mapping):
        return {key: plain_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(item) for item in value]
    return str(value) if isinstance(value, str) else value
