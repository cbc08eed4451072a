"""Reads a deck's `fields` table, and converts a card's value to its field's type."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from generator.game.model import Field, FieldType, Value
from generator.game.toml.places import TomlOrigin
from generator.game.values import ValueConverter, check_limits, with_subject
from generator.problems import Place, Problem, Refusal, error, quote, suggest

if TYPE_CHECKING:
    from generator.game.definition.tables import FieldTable

Schema = Mapping[str, Field | None]
"""None stands for a field whose own declaration is wrong: cards may have it, but its values cannot be judged."""

RESERVED_TYPES: Mapping[str, FieldType] = {"id": "text", "name": "text", "count": "integer"}
# A comma within brackets is part of the value, as in rgb(1, 2, 3).
_ITEM = re.compile(r"(?:\([^()]*\)|[^;,\n])+")


def split_cell(cell: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(cell) if item.strip()]


def field_value(written: object, field: Field, types: ValueConverter, faults: list[Problem]) -> Value | None:
    """None if it is wrong. Each fault's message lacks its subject and place."""
    if isinstance(written, list) and not field.many:
        faults.append(error("bad-value", "must be one value, not a list", hint="to allow a list, declare many = true"))
        return None
    items = written if isinstance(written, list) else [written]
    values = []
    for item in items:
        try:
            value = types.convert(item, field.type)
            if field.type != "reference":
                check_limits(value, field)
            values.append(value)
        except Refusal as refusal:
            faults.append(refusal.problem)
    if len(values) < len(items):
        return None
    return tuple(values) if field.many else values[0]


def read_field(
    name: str, table: FieldTable, origin: TomlOrigin, types: ValueConverter, problems: list[Problem]
) -> Field | None:
    def wrong(key: str, message: str, hint: str) -> None:
        problems.append(error("bad-field", f"the field {quote(name)} {message}", origin.place(key), hint=hint))

    def checked(key: str, written: object, field: Field) -> Value | None:
        faults: list[Problem] = []
        value = field_value(written, field, types, faults)
        problems.extend(
            with_subject(f'"{key}" of the field {quote(name)}', fault, origin.place(key)) for fault in faults
        )
        return value

    if table.type is None:
        return None
    if name.startswith("_"):
        problems.append(reserved_key(name, origin.place()))
        return None
    if name in RESERVED_TYPES and (table.type != RESERVED_TYPES[name] or table.many):
        wrong("type", f"is always a single {RESERVED_TYPES[name]} value", "give your own field another name")
        return None
    if table.deck is not None and table.type != "reference":
        wrong("deck", 'has a "deck" but is not a reference', 'remove it, or write type = "reference"')
    field = Field(table.type, table.required, many=table.many)
    if table.type not in ("integer", "number") and (table.min is not None or table.max is not None):
        key = "max" if table.min is None else "min"
        wrong(key, f'has a "{key}" but is not a number', 'remove it, or write type = "integer"')
    elif table.min is not None and table.max is not None and table.min > table.max:
        wrong("min", 'has a "min" above its "max"', "swap them")
    else:
        field = replace(field, min=table.min, max=table.max)
    if table.choices and isinstance(choices := checked("choices", table.choices, replace(field, many=True)), tuple):
        field = replace(field, choices=choices)
    if table.default is not None:
        default = checked("default", table.default, field)
        field = replace(field, default=default, required=field.required and default is not None)
    return field


def reference_decks(
    table: FieldTable, own: str, decks: Collection[str], origin: TomlOrigin, problems: list[Problem]
) -> tuple[str, ...]:
    """The decks that a reference looks in, unknown ones included."""
    named = [table.deck] if isinstance(table.deck, str) else table.deck or [own]
    for name in named:
        if name not in decks:
            problems.append(
                error(
                    "unknown-deck", f"there is no deck {quote(name)}", origin.place("deck"), hint=suggest(name, decks)
                )
            )
    return tuple(dict.fromkeys(named))


def reserved_key(key: str, place: Place, card: str | None = None) -> Problem:
    message = f'{quote(key)} cannot be a field: names that start with "_" are reserved'
    hint = f"call it {quote(key.lstrip('_') or 'extra')}; to keep it off the card, list it in the deck's `private`"
    return error("reserved-key", message, place, hint=hint, card=card)
