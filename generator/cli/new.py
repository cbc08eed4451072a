"""`printplay new` makes a game's folder or a blank template, and says what to do next."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli import importing
from generator.cli.progress import progress_bar
from generator.cli.report import show_problems
from generator.cli.table import show_table
from generator.problems import UsageError, quote, refusal_as_usage_error

if TYPE_CHECKING:
    from generator.game import Game
    from generator.game.card_file_settings import CardFileSettings

EXAMPLES = """Examples:

printplay new my-game

printplay new my-game --from cards.xlsx --worksheet Spells

printplay new their-game --from their-game.pdf

printplay new my-version --from GAME

printplay new house-rules --extends GAME

printplay new my-game/templates/spell.svg --size tarot"""

_TABLES = "Reading a spreadsheet"
_PURPOSES = {
    "game.toml": "the title, colours, and what to print",
    "cards.toml": "the cards",
    "cards.csv": "the cards",
    "cards.xlsx": "the cards",
    "rules.md": "the rulebook",
    "templates": "how the cards look",
    "icons": "pictures for cards and text",
    "art": "the pictures",
}


def _reading_option(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=_TABLES)


def command(
    context: typer.Context,
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="A new or empty folder, or a new .svg file for a blank template.", show_default=False
        ),
    ],
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="SOURCE",
            help="A game to copy, a spreadsheet or its Google Sheets link, a .toml of cards, a PDF, or pictures.",
        ),
    ] = None,
    extends: Annotated[
        str | None, typer.Option(metavar="GAME", help="Start house rules or an expansion on top of this game.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start from a ready-made sheet, such as score-pad or bingo.")
    ] = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="A blank template's size, or imported cards': poker, 63x88mm..."),
    ] = None,
    worksheet: Annotated[str | None, _reading_option("NAME", "The worksheet, by name or by number from 1.")] = None,
    encoding: Annotated[str | None, _reading_option("NAME", "The text encoding, such as cp1251.")] = None,
    separator: Annotated[
        str | None, _reading_option("CHAR", "What stands between cells: one character, or tab.")
    ] = None,
    decimal: Annotated[str | None, _reading_option("CHAR", "The decimal mark: a point or a comma.")] = None,
    header_row: Annotated[int | None, _reading_option("N", "The row that has the headings, counted from 1.")] = None,
    pages: importing.Pages = None,
    sheets: importing.Sheets = None,
    grid: importing.Grid = None,
    gap: importing.Gap = None,
    origin: importing.Origin = None,
    backs: importing.SourceBacks = None,
    turn: importing.Turn = None,
    resize: importing.Resize = None,
) -> None:
    """Start a game of your own: from a small example, another game, a spreadsheet, a PDF or pictures.

    A name that ends in .svg makes a blank template instead, with guides, to draw on in Inkscape.
    """
    from generator.importing.start import start_game

    reading = _checked_reading(worksheet, encoding, separator, decimal, header_row)
    if folder.suffix.lower() == ".svg":
        if any(value is not None for name, value in context.params.items() if name not in ("folder", "size")):
            raise UsageError("a blank template takes only --size; to start a game, name a folder")
        _make_blank_template(folder, "poker" if size is None else size)
        return
    settings = importing.import_settings(context.params)
    with progress_bar() as progress:
        report = start_game(
            folder,
            source,
            extends=extends,
            sheet=sheet,
            reading=reading,
            settings=settings,
            draw=_draw,
            progress=progress,
        )
    show_problems(report.problems)
    real = Path(os.path.realpath(folder))
    rows = [(name + "/" * (real / name).is_dir(), text) for name, text in _PURPOSES.items() if (real / name).exists()]
    show_table(f"Made {quote(folder, 200)}: {report.summary}", rows)
    importing.show_findings(report, folder)
    if extends is None:
        typer.echo(f"Next, make its PDFs: printplay build {_as_argument(folder)}")
    else:
        typer.echo(f"Next, change its game.toml, and print what is new: printplay build {_as_argument(folder)} --added")


def _draw(game: "Game") -> object:
    from generator.api import check

    return check(game)


def _make_blank_template(file: Path, size_name: str) -> None:
    from generator.importing.blank import SMALLEST, write_blank
    from generator.units import parse_size

    with refusal_as_usage_error("--size"):
        size = parse_size(size_name)
    if min(size) < SMALLEST:
        raise UsageError(f"--size: a blank template is at least {SMALLEST} mm each way, and this is {size}")
    write_blank(file, size)
    where = "" if file.absolute().parent.name == "templates" else "move it to your game's templates folder, "
    typer.echo(f"Made {quote(file, 200)}: a blank template of {size}")
    typer.echo(f"Next, {where}draw on it in Inkscape, and give a deck in game.toml these lines:")
    typer.echo(f"  size = {quote(size_name.strip())}\n  front = {quote(file.name, 200)}")


def _checked_reading(
    worksheet: str | None, encoding: str | None, separator: str | None, decimal: str | None, header_row: int | None
) -> "CardFileSettings":
    from generator.game.card_file_settings import CardFileSettings

    separator = "\t" if separator in ("tab", "\\t") else separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise UsageError(f'--separator is one character, such as ";", or tab; not {quote(separator)}')
    if decimal not in (None, ".", ","):
        raise UsageError(f'--decimal is "." or ",", not {quote(decimal)}')
    if header_row is not None and header_row < 1:
        raise UsageError(f"--header-row counts from 1, so it cannot be {header_row}")
    return CardFileSettings(encoding, worksheet, separator, decimal, header_row)


def _as_argument(folder: Path) -> str:
    """The folder as it must be typed in a shell."""
    name = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)  # noqa: PTH118
    if not name.isprintable():
        return "DIR"
    quoted = shlex.quote(name)
    return f'"{name}"' if os.name == "nt" and quoted != name else quoted
