"""`printplay calibrate` writes a sheet that measures a printer, and saves the readings under a name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from generator.cli import arguments
from generator.cli.table import show_table
from generator.problems import UsageError, refusal_as_usage_error

if TYPE_CHECKING:
    from generator.impose.offset import Offset
    from generator.proofing.options import Options

EXAMPLES = """Examples:

printplay calibrate --paper letter --flip short

printplay calibrate --save home A27 B21 C29 D22

printplay calibrate --printer home

printplay calibrate --save office --x 1.5 --y -0.5"""

_SAVING = "Saving"
_SHEET = "calibration.pdf"


def _saving_option(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=_SAVING)


def command(
    readings: Annotated[
        list[str] | None,
        typer.Argument(metavar="READINGS", help="The four labels read from the sheet.", show_default=False),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write. By default, output.")] = None,
    printer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet is corrected for this saved printer, to test it.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="Show the saved printers.")] = False,
    paper: arguments.Paper = None,
    landscape: arguments.Landscape = None,
    flip: arguments.Flip = None,
    save: Annotated[str | None, _saving_option("--save", "NAME", "Save the readings as this printer.")] = None,
    x: Annotated[str | None, _saving_option("--x", "LEN", "Instead of readings: move the backs right.")] = None,
    y: Annotated[str | None, _saving_option("--y", "LEN", "Instead of readings: move the backs down.")] = None,
    rotation: Annotated[
        float | None, _saving_option("--rotation", "DEGREES", "Instead of readings: turn the backs clockwise.")
    ] = None,
) -> None:
    """Measure your printer, so that backs line up with fronts."""
    from generator.proofing.options import Options

    choices: dict[str, Any] = {"flip": flip}  # Options checks it
    options = Options(paper=paper, landscape=landscape, **choices)
    by_hand = (x, y, rotation) != (None, None, None)
    if readings and by_hand:
        raise UsageError("give either the sheet's readings, or --x, --y and --rotation, not both")
    if save is not None:
        if not readings and not by_hand:
            raise UsageError("--save needs the four labels read from the sheet, like A25 B24 C27 D25")
        if out:
            raise UsageError("--out is for the sheet; printers are saved in your configuration")
        _save(save, _measured(readings, x, y, rotation), printer)
    elif readings or by_hand:
        raise UsageError("add --save NAME, such as --save home, to keep these measurements")
    elif not listing:
        _write_sheet(options, out or Path("output"), printer)
    if listing:
        _list()


def _measured(readings: list[str] | None, x: str | None, y: str | None, rotation: float | None) -> "Offset":
    from generator.calibration.scales import offset_from
    from generator.impose.offset import Offset
    from generator.units import parse_length

    if readings:
        return offset_from(readings)
    with refusal_as_usage_error():
        return Offset(parse_length(x or 0, signed=True), parse_length(y or 0, signed=True), rotation or 0)


def _save(name: str, offset: "Offset", printed_with: str | None) -> None:
    from generator.calibration.printers import load_printer, printers_file, save_printer
    from generator.impose.offset import Offset

    if printed_with is not None:
        offset = load_printer(printed_with).after(offset)
    offset = Offset(*(round(amount, 3) + 0.0 for amount in offset))  # adding zero turns -0.0 into 0.0
    before = save_printer(name, offset)
    typer.echo(f'Saved "{name}" in {printers_file()}: {_in_words(offset)}.')
    if before is not None:
        typer.echo(f"Before, {_in_words(before)}.")
    flag = f'--printer "{name}"' if " " in name else f"--printer {name}"
    typer.echo(f"Build with {flag}, and test it with: printplay calibrate {flag}")


def _write_sheet(options: "Options", out: Path, printer: str | None) -> None:
    from generator.calibration.sheet import calibration_sheet
    from generator.output import write_files
    from generator.proofing.options import local_paper

    paper, flip = options.measures()[0] or local_paper(), options.flip or "long"
    if options.landscape and paper.height > paper.width:
        paper = paper.turned()
    target = out if out.suffix.lower() == ".pdf" and not out.is_dir() else out / _SHEET
    write_files(target.parent, {target.name: calibration_sheet(paper, flip, printer)}, ())
    typer.echo(f"The calibration sheet is {target}")
    typer.echo(f'Print it two-sided at "Actual size" (100%), flip on the {flip} edge, and follow the steps on it.')


def _list() -> None:
    from generator.calibration.printers import printers_file, saved_printers

    if printers := saved_printers():
        show_table(f"Printers in {printers_file()}", [(name, _in_words(offset)) for name, offset in printers.items()])
    else:
        typer.echo("No printer is saved yet. Start with: printplay calibrate")


def _in_words(offset: "Offset") -> str:
    ways = (("mm right", "mm left"), ("mm down", "mm up"), ("degrees clockwise", "degrees anticlockwise"))
    amounts = (round(amount, 2) for amount in offset)
    moves = [f"{abs(amount):g} {way[amount < 0]}" for amount, way in zip(amounts, ways, strict=True) if amount]
    return f"backs move {', '.join(moves)}" if moves else "backs stay where they are"
