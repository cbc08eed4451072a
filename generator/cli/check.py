"""`printplay check` reports everything that is wrong with a game."""

from typing import Annotated

import typer

from generator.cli import arguments
from generator.cli.progress import progress_bar
from generator.cli.report import as_json, show_problems
from generator.problems import errors

EXAMPLES = """Examples:

printplay check my-game

printplay check my-game --strict --json

printplay check my-game --lang de"""


def command(
    game: arguments.GameArgument = None,
    json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON on standard output.")] = False,
    strict: arguments.Strict = False,
    ignore: arguments.Ignore = None,
    paper: arguments.Paper = None,
    lang: arguments.Lang = None,
) -> None:
    """Find everything that is wrong with a game, and write nothing."""
    from generator.api import check
    from generator.proofing.options import Options

    with progress_bar() as progress:
        problems = check(game, Options(paper=paper, lang=lang, ignore=tuple(ignore or ())), progress=progress)
    if json:
        typer.echo(as_json(problems))
    elif problems:
        show_problems(problems)
    else:
        typer.echo("No problems found.")
    if problems if strict else errors(problems):
        raise typer.Exit(1)
