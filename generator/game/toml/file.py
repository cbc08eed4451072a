"""Parses a TOML file, and explains any syntax error in plain words."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, time
from types import MappingProxyType
from typing import Any

from generator import limits
from generator.files import Files, Source
from generator.game.model import Value
from generator.game.toml.places import KeyPath, TomlOrigin, TomlText
from generator.problems import Place, Problem, Refusal, error

_FAULT = re.compile(r"(.*?)(?: \(at (?:line (\d+), column (\d+)|end of document)\))?", re.DOTALL)
_DEEP = re.compile(rf"(?:[\[{{][^\[\]{{}}]*+){{{limits.NESTING}}}|(?:\.[\w-]++){{{limits.NESTING}}}")
_CLOSE_TEXT = 'close the text with a quote; text of several lines goes between """ and """'
_ADVICE = (
    # The start of tomllib's message, then ours and its hint.
    ("Cannot overwrite", "this key is given twice", "remove one; each new card starts with its own [[...]] line"),
    ("Duplicate inline", "this key is given twice", "remove one of the two"),
    ("Cannot declare", "this table is given twice", "merge the two; a list of cards takes double brackets: [[cards]]"),
    ("Cannot ", "this table is already complete", "give all of its keys in one place"),
    ("Invalid value", "this is not a value", 'put text in quotes, like "this"; true and false are in lower case'),
    ("Unescaped", "a backslash starts an escape here", "double it, or put the text in 'single quotes'"),
    ("Invalid hex", "a backslash starts an escape here", "double it, or put the text in 'single quotes'"),
    ("Illegal character '\\n'", "this text has no closing quote", _CLOSE_TEXT),
    ("Found invalid character '\\n'", "this text has no closing quote", _CLOSE_TEXT),
    ("Unterminated", "some text has no closing quote", _CLOSE_TEXT),
    ("Expected \"'", "some text has no closing quote", _CLOSE_TEXT),
    ("Unclosed array", "a list is not closed", "put commas between its items and ] after the last"),
    ("Unclosed inline", "a { table } is not closed", "put commas between its keys and } after them, all on one line"),
    ("Expected '='", 'a key needs "=" after it', 'write key = "value"; a key with spaces or accents goes in quotes'),
    (
        "Expected ']",
        "this heading is not closed",
        "write [decks.name] or [[cards]]; quote names with spaces or accents",
    ),
    ("Expected newline", "there is more after the value", 'put all of the text in quotes, with \\" for a quote in it'),
)


def read_toml(
    files: Files, source: Source, problems: list[Problem], encoding: str | None = None
) -> tuple[dict[str, Any], TomlOrigin]:
    text = files.read_text(source, problems, encoding)
    if text.count("=") + text.count(",") + text.count("[") > limits.TOML_ENTRIES:
        message = f"this file has over {limits.TOML_ENTRIES:,} keys and list entries"
        raise Refusal(error("too-large", message, Place(source.name, 1), hint="put this many cards in a CSV file"))
    try:
        values = tomllib.loads(text)
    except RecursionError:
        raise _too_deep(source.name, text) from None
    except tomllib.TOMLDecodeError as fault:
        raise Refusal(_syntax_error(str(fault), source.name, text)) from None
    except ValueError:
        digits = re.search(r"[\d_]{600}", text)
        place = _place_of(source.name, text, digits.start() if digits else 0)
        raise Refusal(error("bad-toml", "this number is too long", place, hint="put it in quotes")) from None
    origin = TomlOrigin(TomlText(source.name, text))
    unusual: list[tuple[Any, KeyPath]] = []
    if not _collect_text_values(values, (), unusual):
        raise _too_deep(source.name, text)
    for container, path in unusual:
        container[path[-1]] = origin.written(*path)
    return values, origin


def value_at(values: Any, path: Iterable[str | int]) -> Any:
    """None where the path leads to nothing."""
    for key in path:
        if isinstance(values, Mapping):
            values = values.get(key)
        elif isinstance(values, list | tuple) and isinstance(key, int) and 0 <= key < len(values):
            values = values[key]
        else:
            return None
    return values


def freeze(value: Any) -> Value:
    """Parsed TOML as a value that cannot be changed."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return MappingProxyType({key: freeze(item) for key, item in value.items()})
    return tuple(freeze(item) for item in value)


def _collect_text_values(container: Any, path: KeyPath, unusual: list[tuple[Any, KeyPath]]) -> bool:
    """Gathers what is kept as text (dates, and integers past TOML's 64 bits). False if the nesting is too deep."""
    if len(path) > limits.NESTING:
        return False
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        kind = type(value)
        if kind is str or (kind is int and value.bit_length() < 64):
            continue
        if kind is dict or kind is list:
            if not _collect_text_values(value, (*path, key), unusual):
                return False
        elif kind is int or isinstance(value, date | time):
            unusual.append((container, (*path, key)))
    return True


def _place_of(name: str, text: str, offset: int) -> Place:
    return Place(name, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def _too_deep(name: str, text: str) -> Refusal:
    deep = _DEEP.search(text)
    place = _place_of(name, text, deep.start() if deep else 0)
    message = f"lists or tables are nested more than {limits.NESTING} deep"
    return Refusal(error("too-deep", message, place, hint="flatten them"))


def _mended_by_straight_quotes(line: str) -> bool:
    """Whether a line that is wrong, as a key and its value or as an item of a list, is right with plain quotes."""

    def parses(text: str) -> bool:
        for attempt in (text, f"list = [\n{text}\n]"):
            with suppress(ValueError, RecursionError):
                tomllib.loads(attempt)
                return True
        return False

    straightened = (re.sub("[“”„]", '"', line), re.sub("[‘’]", "'", line))
    return len(line) < 10_000 and not parses(line) and any(map(parses, straightened))


def _syntax_error(fault: str, name: str, text: str) -> Problem:
    match = _FAULT.fullmatch(fault)
    assert match
    reason = match[1]
    if match[2]:
        place = Place(name, int(match[2]), int(match[3]))
    else:
        # Text left open runs to the end of the file, but the fault is where it began.
        unpaired = [text.rfind(quotes) for quotes in ('"""', "'''") if text.count(quotes) % 2]
        opening = max(unpaired, default=len(text.rstrip()))
        place = _place_of(name, text, opening)
    line = text.split("\n")[(place.line or 1) - 1]
    found = line[(place.column or 1) - 1 :][:1]
    message, hint = next(
        ((message, hint) for start, message, hint in _ADVICE if reason.startswith(start)),
        (reason[:1].lower() + reason[1:], 'each line is key = "value", a [heading] or a # comment'),
    )
    if (found and found in "“”‘’„‚«»") or _mended_by_straight_quotes(line):
        message, hint = "curly quotes cannot enclose text", 'use straight quotes, like "this"'
    elif found and not found.isprintable():
        message, hint = f"there is an invisible character here (U+{ord(found):04X})", "delete it, or type a space"
    elif line.startswith("```"):
        message, hint = "this file is wrapped in Markdown", "remove the ``` lines above and below it"
    elif found == "#":
        hint = '# starts a comment, so a colour goes in quotes: "#5b2a86"'
    return error("bad-toml", message, place, hint=hint)
