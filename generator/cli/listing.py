"""`printplay list`: the names that other commands and game.toml accept."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from generator.choices import LAYOUTS, MARKS
from generator.cli.table import show_table
from generator.files import BUILT_IN, BUNDLED_GAMES
from generator.problems import UsageError, quote, suggest
from generator.units import PAPERS, PIECE_SIZES

Rows = list[tuple[str, ...]]

EXAMPLES = """Examples:

printplay list

printplay list sizes"""


def _games() -> Rows:
    tables = {path.parent.name: tomllib.loads(path.read_text("utf-8")) for path in BUNDLED_GAMES.glob("*/game.toml")}
    return [(name, table["title"], f"{table['players']} players") for name, table in sorted(tables.items())]


def _templates() -> Rows:
    """Those that open with a comment saying what they are for; the rest are parts of others."""
    openings = {path.name: re.match(r"\{#-? (.*)", path.read_text("utf-8")) for path in BUILT_IN.glob("*.svg")}
    return [(name, opening[1].removesuffix("#}").rstrip(" -")) for name, opening in sorted(openings.items()) if opening]


def _described(names: Mapping[Any, object]) -> Callable[[], Rows]:
    return lambda: [(name, str(description)) for name, description in names.items()]


_TOPICS: Mapping[str, Callable[[], Rows]] = {
    "games": _games,
    "layouts": _described(LAYOUTS),
    "marks": _described(MARKS),
    "papers": _described(PAPERS),
    "sizes": _described(PIECE_SIZES),
    "templates": _templates,
}


def command(
    topic: Annotated[
        str | None,
        typer.Argument(metavar="TOPIC", help=f"One of: {', '.join(_TOPICS)}.", autocompletion=lambda: list(_TOPICS)),
    ] = None,
) -> None:
    """Show the bundled games, layouts, papers, card sizes and templates."""
    if topic and topic not in _TOPICS:
        raise UsageError(f"there is no list of {quote(topic)}; {suggest(topic, _TOPICS)}")
    for name in [topic] if topic else _TOPICS:
        show_table(name.capitalize(), _TOPICS[name]())
        typer.echo()
