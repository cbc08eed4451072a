"""Builds or checks a PDF or a folder of pictures in one step, through a game that lasts only as long as that takes."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from generator.building.build import Build, build_game
from generator.game import Game, read
from generator.importing.contact_sheet import CONTACT_SHEET
from generator.importing.folder import fresh_folder, title_of
from generator.importing.picture_game import ImportReport, reduction_note
from generator.importing.settings import ImportSettings
from generator.importing.start import import_artwork
from generator.output import write_files
from generator.problems import GameError, Problem
from generator.proofing.drawing import page_of
from generator.proofing.options import Options, chosen_press
from generator.proofing.proof import Progress


@contextmanager
def imported_game(
    artwork: Path, settings: ImportSettings | None, progress: Progress | None
) -> Iterator[tuple[Game, ImportReport]]:
    """The import's warnings are among the game's problems."""
    name = artwork.name if artwork.is_dir() else artwork.stem
    with tempfile.TemporaryDirectory(prefix="printplay-") as scratch:
        folder = Path(scratch, name.strip(". ") or "cards")
        with fresh_folder(folder):
            report = import_artwork(artwork, folder, title_of(folder), settings or ImportSettings(), progress)
        game = read(folder)
        game.files.read.add(artwork)  # so that no build writes over it
        try:
            yield replace(game, problems=(*report.problems, *game.problems)), report
        except GameError as failure:
            raise GameError(blame_artwork(failure.problems, artwork, game)) from None


def build_artwork(
    artwork: Path, out: Path | None, options: Options, settings: ImportSettings | None, progress: Progress | None
) -> tuple[Build, ImportReport]:
    """The contact sheet is written beside the build's own files."""
    with imported_game(artwork, settings, progress) as (game, report):
        build = build_game(game, out, options, progress)
        write_files(build.out, {CONTACT_SHEET: (game.files.root / CONTACT_SHEET).read_bytes()}, [artwork])
        rooms = {build.paper.capitalize(): page_of(chosen_press(game, options))}
        report = report._replace(notes=[*report.notes, *reduction_note(report.sheets, rooms)])
        return replace(build, problems=blame_artwork(build.problems, artwork, game)), report


def blame_artwork(problems: Sequence[Problem], artwork: Path, game: Game) -> tuple[Problem, ...]:
    """The user never sees the game's own files, so a problem in one of them is told of what they named."""
    return tuple(
        replace(problem, file=artwork.name, line=None, column=None)
        if problem.file and not Path(problem.file).is_absolute() and (game.files.root / problem.file).is_file()
        else problem
        for problem in problems
    )
