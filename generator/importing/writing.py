"""Writes TOML that is easy for people to read and edit."""

from collections.abc import Iterable, Mapping

import tomli_w


def toml_line(key: str, value: object) -> str:
    """One `key = value`, ending its line. The value is not a table."""
    # Lines are easier to edit as lines, but a string of many lines cannot keep a carriage return.
    in_lines = isinstance(value, str) and "\r" not in value
    return tomli_w.dumps({key: value}, multiline_strings=in_lines)


def toml_lines(values: Mapping[str, object]) -> str:
    return "".join(toml_line(key, value) for key, value in values.items())


def cards_toml(cards: Iterable[Mapping[str, object]]) -> str:
    """A [[cards]] table each. Left to itself, the library would squeeze short cards into one list."""
    return "\n".join(f"[[cards]]\n{toml_lines(card)}" for card in cards)
