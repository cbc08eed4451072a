"""Validates game.toml's keys, reporting each wrong one in plain words and leaving it out."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from generator.game.definition.tables import FORMAT, GameTable, PrintTable, TomlTable
from generator.game.definition.validation import WANTED, literal_choices, model_in
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.game.values import describe_value
from generator.problems import Problem, Refusal, error, quote, shortened, suggest

_OTHER_WORDS = {
    "title": "name",
    "credits": "author authors designer",
    "language": "lang",
    "extends": "base",
    "rules": "rulebook",
    "source": "file path csv",
    "front": "template",
    "worksheet": "sheet tab",
    "paper": "page size",
    "reminder": "text description",
}
"""What people call a key when they have not looked it up."""


class Definition(NamedTuple):
    table: GameTable
    origin: TomlOrigin
    faulty: frozenset[KeyPath]
    """Keys that were wrong or misspelt. Their absence has been explained, and must not be reported again."""


def check_format(written: object, origin: TomlOrigin) -> None:
    """A newer format ends the reading, since whatever else was said about its keys would mislead."""
    if isinstance(written, int) and written > FORMAT:
        message = f"this game is in format {written}, but this printplay reads only format {FORMAT}"
        raise Refusal(error("newer-format", message, origin.place("format"), hint="upgrade printplay"))


def check_keys(values: dict[str, Any], origin: TomlOrigin, problems: list[Problem]) -> Definition:
    """Takes the wrong keys out of `values` as it goes."""
    faulty: set[KeyPath] = set()
    try:
        table = GameTable.model_validate(values)
    except ValidationError as failure:
        by_key: dict[KeyPath, list[ErrorDetails]] = {}
        for fault in failure.errors(include_url=False):
            by_key.setdefault(_written_path(values, fault["loc"]), []).append(fault)
        for path, faults in by_key.items():
            value = value_at(values, path[:-1]).pop(path[-1])
            if faults[0]["type"] == "extra_forbidden":
                problems.append(_unknown_key(path, faulty).at(origin.place(*path)))
            else:
                problems.append(_wrong_value(path, value, faults).at(origin.place(*path)))
                faulty.add(path)
        table = GameTable.model_validate(values)
    missing = list(_missing_keys(table, ()))
    if table.rules and table.rules.source is None and not table.rules.add and ("rules", "add") not in faulty:
        missing.append((("rules", "source"), type(table.rules).model_fields["source"].description))
    for path, hint in missing:
        if path not in faulty:
            message = f"{_heading(path[:-1])} has no {quote(path[-1])}"
            problems.append(error("missing-key", message, origin.place(*path), hint=hint))
    return Definition(table, origin, frozenset(faulty))


def _written_path(values: Any, location: KeyPath) -> KeyPath:
    """The keys of pydantic's location that are in the file. It goes on to name the branches of unions."""
    for depth, key in enumerate(location):
        if not isinstance(values, dict) or key not in values:
            return location[:depth]
        values = values[key]
    return location


def _holds_names(annotation: Any) -> bool:
    return any(getattr(option, "__origin__", None) is dict for option in (annotation, *get_args(annotation)))


def _declaration(path: KeyPath) -> tuple[type[TomlTable], str]:
    """The table and key that govern `path`, passing over the names that users choose."""
    table: type[TomlTable] = GameTable
    key, *rest = map(str, path)
    while rest:
        annotation = table.model_fields[key].annotation
        rest = rest[1:] if _holds_names(annotation) else rest
        if rest:
            table = model_in(annotation, TomlTable) or table
            key, *rest = rest
    return table, key


def _heading(path: KeyPath) -> str:
    return "[" + shortened(".".join(map(str, path)), 100) + "]" if path else "the game"


def _unknown_key(path: KeyPath, faulty: set[KeyPath]) -> Problem:
    table, key = _declaration(path)
    known = list(table.model_fields)
    if len(path) > 1 and key in GameTable.model_fields:
        hint = "it belongs at the top of the file, above the first [heading]"
        faulty.add((key,))
    elif meant := _meant_key(key, known):
        hint = f'did you mean "{meant}"?'
        faulty.add((*path[:-1], meant))
    elif key in PrintTable.model_fields:
        hint = "it belongs under a [print] line"
    elif key == "count" and "cards" in known:
        hint = "give each card its count, or all of them one with defaults = { count = 2 }"
    else:
        hint = f"choose from {', '.join(known)}"
    return error("unknown-key", f"{_heading(path[:-1])} has an unknown key {quote(key)}", hint=hint)


def _meant_key(key: str, known: list[str]) -> str | None:
    """Keys are short, so a loose likeness means nothing: "file" is no slip for "title"."""
    folded = key.lower().replace("-", "_")[:100]
    alike = [meant for meant, words in _OTHER_WORDS.items() if meant in known and folded in words.split()]
    return next(iter(alike or get_close_matches(folded, known, n=1, cutoff=0.75)), None)


def _wrong_value(path: KeyPath, value: object, faults: list[ErrorDetails]) -> Problem:
    table, key = _declaration(path)
    subject = quote(path[-1]) + (f" in {_heading(path[:-1])}" if path[:-1] else "")
    if faults[0]["type"] == "literal_error":
        choices = literal_choices(faults[0])
        return error("bad-value", f"{subject} cannot be {describe_value(value)}", hint=suggest(str(value), choices))
    wanted = dict.fromkeys(WANTED.get(fault["type"]) or _bound(fault) for fault in faults)
    message = f"{subject} must be {' or '.join(wanted)}, not {describe_value(value)}"
    return error("bad-value", message, hint=table.model_fields[key].description)


def _bound(fault: ErrorDetails) -> str:
    limit = fault["ctx"]
    return f"{limit['ge']} or more" if "ge" in limit else f"{limit['le']} or less"


def _missing_keys(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, str | None]]:
    if isinstance(value, TomlTable):
        extra: Any = value.model_config.get("json_schema_extra", {})
        for key, declared in type(value).model_fields.items():
            if getattr(value, key) is None and key in extra.get("required", ()):
                yield (*path, key), declared.description
            yield from _missing_keys(getattr(value, key), (*path, key))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _missing_keys(item, (*path, name))
