"""`printplay build` makes a game's PDFs."""

from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli import arguments, importing
from generator.cli.arguments import INK, PAGES, REPRINTS
from generator.cli.progress import progress_bar
from generator.cli.report import show_problems, stopping_at_errors
from generator.cli.table import show_table
from generator.problems import GameError, UsageError, counted, printable

if TYPE_CHECKING:
    from generator.building.build import Build
    from generator.proofing.options import Options

EXAMPLES = """Examples:

printplay build --all

printplay build my-game --paper letter --layout duplex --flip short

printplay build my-game --only spells --card spark

printplay build my-game --watch

printplay build cards.csv

printplay build their-game.pdf --layout fold --paper a4"""

_NOT_OPTIONS = ("game", "everything", "out", "watch")


def command(
    context: typer.Context,
    game: arguments.GameArgument = None,
    everything: Annotated[bool, typer.Option("--all", help="Build every bundled game.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write. By default, output/GAME.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Build again whenever a source file is saved.")] = False,
    only: arguments.Only = None,
    cards: arguments.Cards = None,
    where: arguments.Where = None,
    players: arguments.Players = None,
    lang: arguments.Lang = None,
    booklet: Annotated[bool, typer.Option("--booklet", help="Make the rules a folded booklet.")] = False,
    fillable: Annotated[bool, typer.Option("--fillable", help="Add boxes to tick and type in on a screen.")] = False,
    draft: Annotated[bool, typer.Option("--draft", help="Build despite errors on faces, and mark those.")] = False,
    strict: arguments.Strict = False,
    ignore: arguments.Ignore = None,
    paper: arguments.Paper = None,
    landscape: arguments.Landscape = None,
    layout: arguments.Layout = None,
    flip: arguments.Flip = None,
    margin: arguments.Margin = None,
    bleed: arguments.Bleed = None,
    marks: arguments.Marks = None,
    marks_on: arguments.MarksOn = None,
    backs: arguments.Backs = None,
    blanks: Annotated[
        bool, typer.Option("--blanks", help="Fill spare slots with blanks.", rich_help_panel=PAGES)
    ] = False,
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Line backs up for a calibrated printer.", rich_help_panel=PAGES)
    ] = None,
    cutter: arguments.Cutter = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Drop large fills.", rich_help_panel=INK)] = False,
    grey: Annotated[bool, typer.Option("--grey", help="Print in shades of grey.", rich_help_panel=INK)] = False,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="Reduce larger pictures to this resolution.", rich_help_panel=INK)
    ] = None,
    since: Annotated[
        Path | None, typer.Option(metavar="MANIFEST", help="Only what changed since then.", rich_help_panel=REPRINTS)
    ] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only what changed since `printplay printed`.", rich_help_panel=REPRINTS)
    ] = False,
    added: Annotated[
        bool, typer.Option("--added", help="Only what an owner of the base game lacks.", rich_help_panel=REPRINTS)
    ] = False,
    stamp: Annotated[
        bool, typer.Option("--stamp", help="Put the version on each card.", rich_help_panel=REPRINTS)
    ] = False,
    pages: importing.Pages = None,
    sheets: importing.Sheets = None,
    grid: importing.Grid = None,
    size: importing.CardSize = None,
    gap: importing.Gap = None,
    origin: importing.Origin = None,
    turn: importing.Turn = None,
    resize: importing.Resize = None,
) -> None:
    """Make a game's PDFs, ready to print. GAME may also be someone's PDF, or a folder of pictures."""
    from generator.files import BUNDLED_GAMES
    from generator.game import bundled_games
    from generator.proofing.options import Options

    # Each flag has the name of its field in Options, which checks them all.
    flags = {name: value for name, value in context.params.items() if name not in _NOT_OPTIONS}
    artwork = importing.take_import_flags(flags, game)
    options = Options(**flags)
    if everything and game:
        raise UsageError("give either a GAME or --all, not both")
    if artwork:
        if watch:
            raise UsageError("--watch follows a game's own files; make them with: printplay new DIR --from FILE")
        with stopping_at_errors():
            built = importing.import_and_build(*artwork, out, options)
        show_problems(built.problems)
        _summarise(built)
        return
    if watch:
        if everything:
            raise UsageError("--watch follows one game, so give a GAME rather than --all")
        _keep_building(game, out, options)
        return
    jobs = (
        [(str(BUNDLED_GAMES / name), out and out / name) for name in bundled_games()] if everything else [(game, out)]
    )
    outcomes = [_build_one(target, folder, options) for target, folder in jobs]
    if not all(outcomes):
        raise typer.Exit(1)


def _build_one(target: str | None, out: Path | None, options: "Options") -> bool:
    from generator.building.build import build_game
    from generator.game import read

    try:
        with progress_bar() as progress:
            built = build_game(read(target), out, options, progress)
    except GameError as failure:
        show_problems(failure.problems)
        typer.echo("Nothing was written.", err=True)
        return False
    show_problems(built.problems)
    _summarise(built)
    return True


def _keep_building(target: str | None, out: Path | None, options: "Options") -> None:
    import gc
    import signal
    import time

    from generator.building.build import build_game
    from generator.game import read
    from generator.watching import Watcher

    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, signal.default_int_handler)
    watcher, summarised = Watcher(), False
    folder = watcher.add_game(target).parent
    with suppress(KeyboardInterrupt):
        for saved in chain([set[Path]()], watcher.changes()):
            if saved:
                typer.echo(f"{time.strftime('%H:%M:%S')} {_named(saved, folder)} changed")
            try:
                game = read(target)
                watcher.follow(target, game.files)
                with progress_bar() as progress:
                    built = build_game(game, out, options, progress)
            except GameError as failure:
                show_problems(failure.problems)
                typer.echo("Nothing was written; any earlier files are as they were.", err=True)
            except UsageError as misuse:
                if not saved:
                    raise
                # The flags made sense until this save, which may have renamed the card that they ask for.
                typer.echo(f"Nothing was written: {misuse}", err=True)
            else:
                show_problems(built.problems)
                if summarised:
                    typer.echo(f"Rebuilt {counted(len(built.files), 'PDF')} in {built.out}")
                else:
                    _summarise(built)
                summarised = True
            if not saved:
                typer.echo("Watching for changes. Press Ctrl-C to stop.")
            gc.collect()  # A build is full of cycles, and `main` has made collections rare.


def _named(paths: set[Path], folder: Path) -> str:
    first, *others = sorted(paths, key=lambda path: (path.is_dir(), path))
    name = printable(first.relative_to(folder).as_posix() if first.is_relative_to(folder) else first.name)
    return f"{name} and {len(others)} more" if others else name


def _summarise(built: "Build") -> None:
    rows = [(file.path.name, counted(file.pages, "page"), file.advice) for file in built.files]
    show_table(f"{' '.join(built.title.split())} is in {built.out}", rows)
    if built.cut_files:
        typer.echo(f"  and {counted(len(built.cut_files), 'cut file')}, as SVG and DXF")
    if built.changes:
        from generator.cli.changes import show_changes

        show_changes(built.changes)
        if len(built.files) == 1:
            return
    paper = built.paper if built.paper[0].isdigit() else built.paper.capitalize()
    if not any(file.advice.endswith("print shop") for file in built.files):
        typer.echo(f'Print on {paper} paper at "Actual size" (100%), never "Fit to page".\n')
    else:
        typer.echo("Give the files for a print shop to the shop, or print them on stock of the pieces' own size.")
        typer.echo(f'Any others are for {paper} paper. Always print at "Actual size" (100%).\n')
