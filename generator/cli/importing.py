"""The flags that say how a PDF or a folder of pictures is cut up, and the report of what was found."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from generator import choices
from generator.cli.progress import progress_bar
from generator.problems import UsageError, printable

if TYPE_CHECKING:
    from generator.building.build import Build
    from generator.importing.picture_game import ImportReport
    from generator.importing.settings import ImportSettings
    from generator.proofing.options import Options

_FLAGS = ("pages", "sheets", "grid", "size", "gap", "origin", "turn", "resize")


def _option(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Importing a PDF or pictures")


Pages = Annotated[str | None, _option("--pages", "PAGES", "Take only these pages, such as 2-5,8.")]
Sheets = Annotated[str | None, _option("--sheets", "PAGES", "Keep these pages whole.")]
Grid = Annotated[str | None, _option("--grid", "NxN", "The cards across and down a page, such as 3x3.")]
CardSize = Annotated[str | None, _option("--size", "SIZE", "The cards' size as they are: poker, 63x88mm...")]
Gap = Annotated[str | None, _option("--gap", "LEN", "Between cards: 2mm, or 2x3mm for across and down.")]
Origin = Annotated[str | None, _option("--origin", "XxY", "The first card's top left corner, such as 10x15mm.")]
SourceBacks = Annotated[
    str | None, _option("--backs", "WHERE", "long, short, unmirrored, fold, first, last, none, card-N, or their pages.")
]
Turn = Annotated[str | None, _option("--turn", "DEGREES", "Turn the cards clockwise: 0, 90, 180 or 270.")]
Resize = Annotated[str | None, _option("--resize", "SIZE", "Print the cards at another size, such as bridge.")]


def take_import_flags(flags: dict[str, Any], target: str | None) -> "tuple[Path, ImportSettings] | None":
    """Removes the import's flags from a command's, and returns them if `target` is a PDF or a folder of pictures.

    `--backs` says where backs are to be printed if it has one of those values, and otherwise where they are found.
    """
    from generator.importing.artwork import artwork_at

    own = {name: flags.pop(name) for name in _FLAGS}
    artwork = artwork_at(target)
    if not artwork:
        if given := next((name for name, value in own.items() if value is not None), None):
            raise UsageError(f"--{given} is for a PDF or a folder of pictures")
        return None
    if flags.get("backs") not in get_args(choices.Backs):
        own["backs"] = flags.pop("backs", None)
    return artwork, import_settings(own)


def import_settings(flags: Mapping[str, Any]) -> "ImportSettings":
    from generator.importing.settings import ImportSettings

    return ImportSettings(**{name: value for name, value in flags.items() if name in (*_FLAGS, "backs")})


def import_and_build(artwork: Path, settings: "ImportSettings", out: Path | None, options: "Options") -> "Build":
    from generator.building.artwork import build_artwork

    with progress_bar() as progress:
        built, report = build_artwork(artwork, out, options, settings, progress)
    typer.echo(f"Imported {printable(report.summary)}")
    show_findings(report, built.out)
    return built


def show_findings(report: "ImportReport", folder: Path) -> None:
    """Only an import of a PDF or of pictures has any."""
    if report.notes:
        from generator.importing.contact_sheet import CONTACT_SHEET

        lines = (
            *report.notes,
            f"Before you print, look at {folder / CONTACT_SHEET}: it shows each card with its back.",
        )
        typer.echo("".join(f"  {printable(line)}\n" for line in lines))
