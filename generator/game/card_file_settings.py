"""A deck's settings for reading its card file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.problems import Problem

_HAVE_FLAGS = ("encoding", "worksheet", "separator", "decimal", "header_row")


class CardFileSettings(NamedTuple):
    """None means to work it out from the file."""

    encoding: str | None = None
    worksheet: str | int | None = None
    """A name, or a number counted from 1."""
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    columns: Mapping[str, str] | None = None
    """The field that each of these headings means."""
    private: Sequence[str] | None = None


def for_bare_file(problem: Problem) -> Problem:
    """A card file on its own has no deck to take a setting, so a hint that names one also says how to get a deck."""
    key = next((key for key in _HAVE_FLAGS if f"`{key}`" in (problem.hint or "")), None)
    if key is None:
        return problem
    if key == "worksheet":
        return replace(problem, hint=f'choose one as "{problem.file}#NAME", or with `worksheet` in a game.toml')
    command = f"printplay new DIR --from FILE --{key.replace('_', '-')} VALUE"
    return replace(problem, hint=f"{problem.hint}; `{command}` makes such a deck")
