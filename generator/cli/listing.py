"""`printplay list`: the names that other commands and game.toml accept."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.choices import LAYOUTS, MARKS
from generator.cli.report import show_problems
from generator.cli.table import show_table
from generator.files import BUNDLED_GAMES, Files
from generator.files.bundled import template_descriptions
from generator.problems import UsageError, errors, quote, shortened, suggest
from generator.units import PAPERS, PIECE_SIZES

Rows = list[tuple[str, ...]]

EXAMPLES = """Examples:

printplay list

printplay list sizes

printplay list icons dragon"""


def _games() -> Rows:
    import tomllib

    tables = {path.parent.name: tomllib.loads(path.read_text("utf-8")) for path in BUNDLED_GAMES.glob("*/game.toml")}
    return [
        (name, table["title"], f"{table['players']} players", _translations(name))
        for name, table in sorted(tables.items())
    ]


def _translations(game: str) -> str:
    codes = sorted(path.stem for path in (BUNDLED_GAMES / game).glob("lang/*.toml"))
    return f"also --lang {', '.join(codes)}" if codes else ""


def _described(names: Mapping[Any, object]) -> Callable[[], Rows]:
    return lambda: [(name, str(description)) for name, description in names.items()]


def _show_icons(word: str) -> None:
    """With those of the game in the current folder. The closest matches come first."""
    from generator.icons import Icons

    icons = Icons(Files(Path()))
    origins = icons.origins()
    if found := icons.search(word):
        show_table("Icons", [(shortened(name, 100), shortened(origins[name], 100)) for name in found])
    else:
        match = icons.nearest(word)
        typer.echo(f"No icon's name has {quote(word)} in it" + (f"; did you mean {quote(match)}?" if match else "."))
    if faults := icons.faults():
        show_problems(faults)
        raise typer.Exit(1 if errors(faults) else 0)


_TOPICS: Mapping[str, Callable[[], Rows]] = {
    "games": _games,
    "layouts": _described({name: traits.about for name, traits in LAYOUTS.items()}),
    "marks": _described(MARKS),
    "papers": _described(PAPERS),
    "sizes": _described(PIECE_SIZES),
    "templates": lambda: list(template_descriptions().items()),
}
_NAMES = sorted([*_TOPICS, "icons"])


def command(
    topic: Annotated[
        str | None,
        typer.Argument(metavar="TOPIC", help=f"One of: {', '.join(_NAMES)}.", autocompletion=lambda: _NAMES),
    ] = None,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD", help="Show only what has this in it.")] = None,
) -> None:
    """Show the bundled games, layouts, papers, card sizes, templates and icons."""
    if topic and topic not in _NAMES:
        raise UsageError(f"there is no list of {quote(topic)}; {suggest(topic, _NAMES)}")
    word = " ".join(words or ())
    if topic == "icons":
        _show_icons(word)
        return
    for name in [topic] if topic else _TOPICS:
        rows = [row for row in _TOPICS[name]() if word.casefold() in " ".join(row).casefold()]
        show_table(name.capitalize(), rows or [(f"None has {quote(word)} in it.",)])
        typer.echo()
    if not topic:
        show_table("Icons", [("Too many to show here. Search them with: printplay list icons WORD",)])
