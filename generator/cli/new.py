"""`printplay new` makes a game's folder or a blank template, and says what to do next."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.report import counted, show_problems
from generator.cli.table import show_table
from generator.problems import GameError, Place, Problem, Refusal, UsageError, error, errors, quote

if TYPE_CHECKING:
    from generator.game.reading import Reading

EXAMPLES = """Examples:

printplay new my-game

printplay new my-game --from cards.xlsx --worksheet Spells

printplay new my-version --from GAME

printplay new my-game/templates/spell.svg --size tarot"""

_TABLES = "Reading a spreadsheet"
_PURPOSES = {
    "game.toml": "the title, colours, and what to print",
    "cards.toml": "the cards",
    "rules.md": "the rulebook",
    "templates": "how the cards look",
    "icons": "pictures for cards and text",
}


def _reading_option(metavar: str, text: str) -> object:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=_TABLES)


def command(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="A new or empty folder, or a new .svg file for a blank template.", show_default=False
        ),
    ],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="A game to copy, or a .csv, .tsv, .xlsx, .ods or .toml of cards."),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="A blank template's size: poker (the default), tarot, 63x88mm..."),
    ] = None,
    worksheet: Annotated[str | None, _reading_option("NAME", "The worksheet, by name or by number from 1.")] = None,
    encoding: Annotated[str | None, _reading_option("NAME", "The text encoding, such as cp1251.")] = None,
    separator: Annotated[
        str | None, _reading_option("CHAR", "What stands between cells: one character, or tab.")
    ] = None,
    decimal: Annotated[str | None, _reading_option("CHAR", "The decimal mark: a point or a comma.")] = None,
    header_row: Annotated[int | None, _reading_option("N", "The row that has the headings, counted from 1.")] = None,
) -> None:
    """Start a game of your own: a small example, a copy of another game, or the cards in a spreadsheet.

    A name that ends in .svg makes a blank template instead, with guides, to draw on in Inkscape.
    """
    from generator import importing
    from generator.game.locate import GAME_FILE, split_worksheet

    reading = _checked_reading(worksheet, encoding, separator, decimal, header_row)
    if folder.suffix.lower() == ".svg":
        if source is not None or any(value is not None for value in reading):
            raise UsageError("a blank template takes only --size; to start a game, name a folder")
        _make_blank_template(folder, "poker" if size is None else size)
        return
    if size is not None:
        raise UsageError("--size is for a blank template, as in: printplay new templates/card.svg --size tarot")
    target, named_sheet = split_worksheet(source)
    reading = reading._replace(worksheet=worksheet or named_sheet)
    path = None if target is None else _locate(target)
    if (path is None or path.name == GAME_FILE) and any(value is not None for value in reading):
        flag = next(name for name, value in reading._asdict().items() if value is not None).replace("_", "-")
        raise UsageError(f"--{flag} is for reading a card file, as in --from cards.csv")
    problems: list[Problem] = []
    real = Path(os.path.realpath(folder))
    with importing.fresh_folder(folder):
        if path is None:
            importing.copy_starter(real, importing.title_of(folder))
            made = "a small game to make your own"
        elif path.name == GAME_FILE:
            problems = importing.copy_game(path.parent, real)
            made = f"a copy of {quote(path.parent.name)}"
        else:
            made, problems = _import(path, reading, real, importing.title_of(folder))
        importing.wire_schemas(real)
    show_problems(problems)
    rows = [(name + "/" * (real / name).is_dir(), text) for name, text in _PURPOSES.items() if (real / name).exists()]
    show_table(f"Made {quote(folder, 200)}: {made}", rows)
    typer.echo(f"Next, make its PDFs: printplay build {_as_argument(folder)}")


def _make_blank_template(file: Path, size_name: str) -> None:
    from generator.importing.blank import SMALLEST, write_blank
    from generator.units import parse_size

    try:
        size = parse_size(size_name)
    except Refusal as refusal:
        raise UsageError(f"--size: {refusal.problem.message}; {refusal.problem.hint}") from None
    if min(size) < SMALLEST:
        raise UsageError(f"--size: a blank template is at least {SMALLEST} mm each way, and this is {size}")
    write_blank(file, size)
    where = "" if file.absolute().parent.name == "templates" else "move it to your game's templates folder, "
    typer.echo(f"Made {quote(file, 200)}: a blank template of {size}")
    typer.echo(f"Next, {where}draw on it in Inkscape, and give a deck in game.toml these lines:")
    typer.echo(f"  size = {quote(size_name.strip())}\n  front = {quote(file.name, 200)}")


def _checked_reading(
    worksheet: str | None, encoding: str | None, separator: str | None, decimal: str | None, header_row: int | None
) -> "Reading":
    from generator.game.reading import Reading

    separator = "\t" if separator in ("tab", "\\t") else separator
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise UsageError(f'--separator is one character, such as ";", or tab; not {quote(separator)}')
    if decimal not in (None, ".", ","):
        raise UsageError(f'--decimal is "." or ",", not {quote(decimal)}')
    if header_row is not None and header_row < 1:
        raise UsageError(f"--header-row counts from 1, so it cannot be {header_row}")
    return Reading(encoding, worksheet, separator, decimal, header_row)


def _locate(source: str | os.PathLike[str]) -> Path:
    from generator.game.locate import locate

    try:
        return locate(source)
    except Refusal as refusal:
        raise GameError([refusal.problem]) from None


def _import(path: Path, reading: "Reading", folder: Path, title: str) -> tuple[str, list[Problem]]:
    from generator import importing
    from generator.game import read

    game = read(path, reading)
    if errors(game.problems):
        raise GameError(game.problems)
    if list(game.components) != [path.stem] or game.components[path.stem].origin is not game.origin:
        message = f"{quote(path.name)} is a whole game, and not a list of cards"
        raise Refusal(error("bad-card-file", message, Place(path.name), hint="to copy the game, rename it game.toml"))
    if any((path.parent / name).is_dir() for name in ("templates", "icons", "fonts")):
        from generator.api import check

        # Drawing the cards is the one sure way to learn which of those files they use.
        check(game)
    problems = importing.import_cards(game, path, folder, title, reading.decimal)
    cards = game.components[path.stem].cards
    total = counted(sum(card.count for card in cards), "card")
    return f"{total} of {counted(len(cards), 'design')}, from {quote(path.name)}", [
        *game.problems,
        *problems,
    ]


def _as_argument(folder: Path) -> str:
    """The folder as it must be typed in a shell."""
    name = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)  # noqa: PTH118
    if not name.isprintable():
        return "DIR"
    quoted = shlex.quote(name)
    return f'"{name}"' if os.name == "nt" and quoted != name else quoted
