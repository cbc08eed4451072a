"""`printplay export` writes pictures, a print shop's upload or a virtual table."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli import arguments
from generator.cli.arguments import INK
from generator.cli.progress import progress_bar
from generator.cli.report import show_problems, stopping_at_errors
from generator.export.targets import TARGETS, targets_taking
from generator.problems import counted, printable

EXAMPLES = """Examples:

printplay export my-game --to png --dpi 150 --round-corners

printplay export my-game --to tts --base-url https://example.com/my-game/

printplay export my-game --to pcio

printplay export my-game --to mpc --only spells"""

_TARGETS = "; ".join(f"{name}: {target.summary}" for name, target in TARGETS.items()) + "."
_DPIS = "".join(f"; {target.dpi} for {name}" for name, target in TARGETS.items() if target.dpi != TARGETS["png"].dpi)


def command(
    to: Annotated[
        str, typer.Option(metavar="TARGET", help=_TARGETS, autocompletion=lambda: list(TARGETS), show_default=False)
    ],
    game: arguments.GameArgument = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. By default, output/GAME-TARGET.")
    ] = None,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help=f"Pixels an inch. By default, {TARGETS['png'].dpi}{_DPIS}.")
    ] = None,
    bleed: Annotated[
        str | None, typer.Option(metavar="LEN", help=f"Art past each edge, such as 3mm. For {targets_taking('bleed')}.")
    ] = None,
    round_corners: Annotated[
        bool,
        typer.Option(
            "--round-corners", help=f"Make cards' corners round and clear. For {targets_taking('round_corners')}."
        ),
    ] = False,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help=f"Where the pictures will be hosted. For {targets_taking('base_url')}."),
    ] = None,
    only: arguments.Only = None,
    cards: arguments.Cards = None,
    where: arguments.Where = None,
    players: arguments.Players = None,
    lang: arguments.Lang = None,
    draft: Annotated[bool, typer.Option("--draft", help="Export despite errors on faces, and mark those.")] = False,
    strict: arguments.Strict = False,
    ignore: arguments.Ignore = None,
    paper: arguments.Paper = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Drop large fills.", rich_help_panel=INK)] = False,
    grey: Annotated[bool, typer.Option("--grey", help="Use shades of grey.", rich_help_panel=INK)] = False,
) -> None:
    """Make pictures of a game's faces, a print shop's upload, or a table to play on online."""
    from generator.building.publishing.exporting import ExportOptions, export_game
    from generator.game import read
    from generator.proofing.options import Options

    order = ExportOptions(to=to, dpi=dpi, round_corners=round_corners, base_url=base_url)
    options = Options(
        paper=paper,
        bleed=bleed,
        low_ink=low_ink,
        grey=grey,
        lang=lang,
        only=tuple(only or ()),
        cards=tuple(cards or ()),
        where=tuple(where or ()),
        players=players,
        draft=draft,
        strict=strict,
        ignore=tuple(ignore or ()),
    )
    with stopping_at_errors(), progress_bar() as progress:
        made = export_game(read(game), out, order, options, progress)
    show_problems(made.problems)
    typer.echo(printable(f"{' '.join(made.title.split())} is in {made.out}: {counted(len(made.files), 'file')}"))
    for note in made.notes:
        typer.echo(f"  {printable(note)}")
