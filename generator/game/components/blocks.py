"""Validates a sheet's blocks, and reports each wrong key at its line in plain words."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from generator.blocks import BLOCKS, Block
from generator.game.definition.validation import WANTED, literal_choices, model_in
from generator.game.model import SheetBlock
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath, TomlOrigin
from generator.game.values import ValueConverter, describe_value, with_subject
from generator.problems import Problem, Refusal, error, errors, nearest, quote, suggest

_MOST_BLOCKS = 60
_BOUNDS = {
    "greater_than_equal": "{ge:.15g} or more",
    "less_than_equal": "{le:.15g} or less",
    "too_long": "a list of at most {max_length}",
    "string_too_long": "at most {max_length} characters",
    "string_pattern_mismatch": "on one line",
    "string_too_short": "text with something in it",
}


def read_blocks(
    written: list[Any], sheet: TomlOrigin, types: ValueConverter, problems: list[Problem]
) -> tuple[SheetBlock, ...]:
    if not 1 <= len(written) <= _MOST_BLOCKS:
        message = f"a sheet takes from 1 to {_MOST_BLOCKS} blocks, not {len(written)}"
        problems.append(error("bad-value", message, sheet.place("blocks"), hint="see docs/sheets.md"))
    blocks: list[SheetBlock] = []
    panel: str | bool = False
    for index, values in enumerate(written[:_MOST_BLOCKS]):
        origin = sheet.within("blocks", index)
        found: list[Problem] = []
        block = _read(values, origin, found)
        if block:
            found += (problem.at(origin.place(*keys)) for keys, problem in block.faults())
        found += _bad_colours_and_icons(values, origin, types)
        name = values.get("name") if isinstance(values, dict) else None
        name = name if isinstance(name, str) else None
        if name and name in (other.name for other in blocks):
            message = f"this sheet already has a block named {quote(name)}"
            found.append(error("duplicate-name", message, origin.place("name"), hint="rename one"))
        if block and isinstance(block.panel, str) and block.panel == panel:
            # Only the first block of a panel keeps its title, so that a translation gives it once.
            block = block.model_copy(update={"panel": True})
        elif block and block.panel is not True:
            panel = block.panel
        blocks.append(SheetBlock(name, None if errors(found) else block, origin))
        problems += found
    return tuple(blocks)


def _read(values: Any, origin: TomlOrigin, problems: list[Problem]) -> Block | None:
    hint: str | None
    kinds = f"choose from {', '.join(BLOCKS)}"
    if not isinstance(values, dict):
        hint = f"start each with a line [[{origin.path[0]}.{origin.path[1]}.blocks]]"
        problems.append(
            error("bad-value", f"a block must be a table, not {describe_value(values)}", origin.place(), hint=hint)
        )
    elif "type" not in values:
        problems.append(error("missing-key", 'this block has no "type"', origin.place(), hint=kinds))
    elif not isinstance(values["type"], str) or values["type"] not in BLOCKS:
        message, hint = f"there is no block type {describe_value(values['type'])}", suggest(str(values["type"]), BLOCKS)
        problems.append(error("bad-value", message, origin.place("type"), hint=hint))
    else:
        return _validated(BLOCKS[values["type"]], values, origin, problems)
    return None


def _validated(kind: type[Block], values: dict[str, Any], origin: TomlOrigin, problems: list[Problem]) -> Block | None:
    """Unknown keys are taken as what they most likely mean, so that the rest of the block can still be checked."""
    try:
        return kind.model_validate(values)
    except ValidationError as failure:
        faults = failure.errors(include_url=False)
    noun = f"this {values['type']} block"
    if unknown := [_path(values, fault) for fault in faults if fault["type"] == "extra_forbidden"]:
        for path in unknown:
            table, key, known = value_at(values, path[:-1]), str(path[-1]), _keys(kind, path[:-1])
            message = f"{noun} has an unknown key {quote(key)}"
            problems.append(error("unknown-key", message, origin.place(*path), hint=suggest(key, known)))
            value = table.pop(key)
            if meant := nearest(key, known):
                table.setdefault(meant, value)
        return _validated(kind, values, origin, problems)
    by_key: dict[KeyPath, list[ErrorDetails]] = {}
    for fault in faults:
        by_key.setdefault(_path(values, fault), []).append(fault)
    # A value that may be of several types fails as each of them. The one that it got furthest into says most.
    outer = {path[:depth] for path in by_key for depth in range(len(path))}
    for path, group in by_key.items():
        if path not in outer:
            problems.append(_wrong(kind, noun, path, group).at(origin.place(*path)))
    # No cross-check reads the keys that all blocks share.
    if all(path[0] in Block.model_fields for path in by_key):
        return kind.model_validate({key: value for key, value in values.items() if (key,) not in by_key})
    return None


def _wrong(kind: type[Block], noun: str, path: KeyPath, faults: list[ErrorDetails]) -> Problem:
    field, key = next(
        (field, path[depth])
        for depth in reversed(range(len(path)))
        if (field := _keys(kind, path[:depth]).get(str(path[depth]))) and isinstance(path[depth], str)
    )
    subject = quote(key) if key == path[-1] else f"an entry of {quote(key)}"
    if faults[0]["type"] == "missing":
        owner = f"this entry of {quote(path[0])}" if path[:-1] else noun
        return error("missing-key", f"{owner} has no {subject}", hint=field.description)
    # Of a union's branches, the one that the value came closest to says most.
    closest = [fault for fault in faults if fault["type"] in _BOUNDS or fault["type"] == "too_short"]
    faults = closest or faults
    value = faults[0]["input"]
    if all(fault["type"] == "literal_error" for fault in faults):
        choices = [choice for fault in faults for choice in literal_choices(fault)]
        return error("bad-value", f"{subject} cannot be {describe_value(value)}", hint=suggest(str(value), choices))
    wanted = " or ".join(dict.fromkeys(map(_wanted, faults)))
    return error("bad-value", f"{subject} must be {wanted}, not {describe_value(value)}", hint=field.description)


def _wanted(fault: ErrorDetails) -> str:
    if fault["type"] == "literal_error":
        return str(fault["ctx"]["expected"]).replace("'", '"')
    return _BOUNDS.get(fault["type"], "").format(**fault.get("ctx", {})) or WANTED.get(fault["type"], "plain text")


def _keys(kind: type[BaseModel], path: KeyPath) -> dict[str, FieldInfo]:
    """The keys of the table at `path`. A table in a list or a mapping is two steps further in."""
    keys = {field.alias or name: field for name, field in kind.model_fields.items()}
    if not path:
        return keys
    annotation = keys[str(path[0])].annotation if path[0] in keys else None
    inner = model_in(annotation, BaseModel)
    steps = 1 if inner in get_args(annotation) and get_origin(annotation) not in (list, dict) else 2
    return _keys(inner, path[steps:]) if inner and len(path) >= steps else {}


def _path(values: Any, fault: ErrorDetails) -> KeyPath:
    """The keys that lead to a fault. Pydantic's own location also names the branches of unions."""
    path: list[str | int] = []
    for part in fault["loc"]:
        if (isinstance(values, dict) and part in values) or (isinstance(values, list) and isinstance(part, int)):
            path.append(part)
            values = value_at(values, (part,))
    return (*path, fault["loc"][-1]) if fault["type"] == "missing" else tuple(path)


def _bad_colours_and_icons(
    values: object, origin: TomlOrigin, types: ValueConverter, depth: int = 0
) -> Iterator[Problem]:
    entries = values.items() if isinstance(values, dict) else enumerate(values) if isinstance(values, list) else ()
    for key, value in entries if depth < 3 else ():
        if key in ("colour", "icon") and isinstance(value, str):
            try:
                types.convert(value, "colour" if key == "colour" else "icon")
            except Refusal as refusal:
                yield with_subject(quote(key), refusal.problem, origin.place(key))
        else:
            yield from _bad_colours_and_icons(value, origin.within(key), types, depth + 1)
