"""`printplay release` makes the pack to upload."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli import arguments
from generator.cli.progress import progress_bar
from generator.cli.report import show_problems, stopping_at_errors
from generator.problems import printable

EXAMPLES = """Examples:

printplay release

printplay release my-game --out upload --strict"""


def command(
    game: arguments.GameArgument = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. By default, output/GAME-release.")
    ] = None,
    lang: arguments.Lang = None,
    added: Annotated[bool, typer.Option("--added", help="Only what an owner of the base game lacks.")] = False,
    strict: arguments.Strict = False,
    ignore: arguments.Ignore = None,
) -> None:
    """Make the pack to upload: A4 and Letter, colour and low-ink, duplex and fold, and one zip."""
    from generator.building.publishing.release import release_game
    from generator.game import read
    from generator.proofing.options import Options

    options = Options(lang=lang, added=added, strict=strict, ignore=tuple(ignore or ()))
    with stopping_at_errors(), progress_bar() as progress:
        made = release_game(read(game), out, options, progress)
    show_problems(made.problems)
    typer.echo(printable(f"{' '.join(made.title.split())} is in {made.out}"))
    for edition in made.editions:
        typer.echo(f"  {edition.folder}/")
    typer.echo(printable(f"Upload {made.archive} ({made.archive.stat().st_size / 1e6:.1f} MB), which holds them all."))
