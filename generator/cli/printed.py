"""`printplay printed` records that the last build is now on the table."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli import arguments
from generator.problems import counted, printable

EXAMPLES = """Examples:

printplay printed my-game

printplay build my-game --changed"""


def command(
    game: arguments.GameArgument = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of that build. By default, output/GAME.")
    ] = None,
    lang: arguments.Lang = None,
) -> None:
    """Record the last build as what is on the table, for build --changed."""
    from generator.game import read
    from generator.output import default_out
    from generator.reprints.table import record_printed
    from generator.translation import in_language

    # It is the build that was printed, so errors made in the game since then do not matter.
    found = in_language(read(game), lang) if lang else read(game)
    tally = record_printed(found, out or default_out(found))
    typer.echo(
        f"Recorded {counted(tally.printed, 'piece')} in {printable(tally.record)}. The table has {tally.on_table:,}."
    )
    if tally.marked:
        typer.echo(f"Marked as a draft, and to be printed again once mended: {counted(tally.marked, 'piece')}.")
    if tally.lacking:
        typer.echo(f"Still to print, with build --changed: {counted(tally.lacking, 'piece')}.")
