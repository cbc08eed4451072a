"""Starts a game in a new folder from whatever the user has: nothing, a game, cards, a sheet, a PDF or pictures."""

import os
from collections.abc import Callable
from pathlib import Path

from generator.game import Game
from generator.game.card_file_settings import CardFileSettings
from generator.game.locate import GAME_FILE, locate
from generator.importing.artwork import IMPORTED_SUFFIXES, artwork_at
from generator.importing.copying import copy_game, copy_starter
from generator.importing.extension import start_extension
from generator.importing.folder import fresh_folder, title_of
from generator.importing.picture_game import ImportReport, reduction_note
from generator.importing.schema_links import link_schemas
from generator.importing.settings import ImportProgress, ImportSettings
from generator.importing.sheet_starters import sheet_starters, write_sheet_starter
from generator.importing.sheets_link import is_link
from generator.importing.sizes import describe_size
from generator.importing.spreadsheet import start_from_cards
from generator.problems import UsageError, quote, refusal_as_game_error, suggest


def start_game(
    folder: Path,
    source: str | os.PathLike[str] | None = None,
    *,
    extends: str | None = None,
    sheet: str | None = None,
    reading: CardFileSettings | None = None,
    settings: ImportSettings | None = None,
    draw: Callable[[Game], object],
    progress: ImportProgress | None = None,
) -> ImportReport:
    """Raises `GameError` or `UsageError`, and then leaves nothing behind.

    `draw` is `generator.check`. Drawing a card file's cards shows which of the files beside it they need.
    """
    source = None if source is None else os.fspath(source)
    reading, settings = reading or CardFileSettings(), settings or ImportSettings()
    if [source, extends, sheet].count(None) < 2:
        raise UsageError("give only one of --from, --extends and --sheet")
    artwork = artwork_at(source)
    game = None if source is None or artwork or is_link(source) else _game_folder(source)
    if (source is None or artwork or game) and (flags := [key for key, value in reading._asdict().items() if value]):
        raise UsageError(f"--{flags[0].replace('_', '-')} is for reading a card file, as in --from cards.csv")
    if not artwork and (flags := settings.given()):
        blank = ", or for a blank template, as in: printplay new templates/card.svg --size tarot" * ("size" in flags)
        raise UsageError(f"--{'size' if blank else flags[0]} is for a PDF or a folder of pictures{blank}")
    real, title = Path(os.path.realpath(folder)), title_of(folder)
    with fresh_folder(folder):
        if artwork:
            report = import_artwork(artwork, real, title, settings, progress)
            report = report._replace(notes=[*report.notes, *reduction_note(report.sheets)])
        elif game:
            report = ImportReport(f"a copy of {quote(game.name)}", problems=copy_game(game, real))
        elif source is not None:
            summary, problems = start_from_cards(source, reading, real, title, draw)
            report = ImportReport(summary, problems=problems)
        elif extends is not None:
            report = ImportReport(f"a game on top of {quote(start_extension(real, extends, title).title)}")
        elif sheet is not None:
            report = _start_from_sheet(sheet, real, title)
        else:
            copy_starter(real, title)
            report = ImportReport("a small game to make your own")
        link_schemas(real)
    return report


def import_artwork(
    artwork: Path, folder: Path, title: str, settings: ImportSettings, progress: ImportProgress | None
) -> ImportReport:
    """Fills an empty folder from a PDF or a folder of pictures. Raises `Refusal` or `GameError`."""
    from generator.importing.pdf.game import import_pdf
    from generator.importing.pictures.game import import_pictures

    is_pictures = artwork.is_dir() or artwork.suffix.lower() in IMPORTED_SUFFIXES
    report = (import_pictures if is_pictures else import_pdf)(artwork, folder, title, settings, progress)
    if size := settings.new_size():
        return report._replace(notes=[*report.notes, f"The deck with the most cards prints at {describe_size(size)}."])
    return report


def _game_folder(source: str) -> Path | None:
    """None if `source` is a card file."""
    with refusal_as_game_error():
        path = locate(source)
    return path.parent if path.name == GAME_FILE else None


def _start_from_sheet(name: str, folder: Path, title: str) -> ImportReport:
    starters = sheet_starters()
    if name not in starters:
        raise UsageError(f"--sheet: there is no sheet {quote(name)}; {suggest(name, starters)}")
    write_sheet_starter(starters[name], folder, title)
    return ImportReport(f"the sheet {quote(starters[name].title)}, to make your own")
