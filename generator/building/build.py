"""A game and options in; PDFs and their manifest on disk out."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from generator.building.composing.printouts import Printout, as_pdf, make_printouts
from generator.building.drawing import Progress, helpers_for
from generator.building.options import Options
from generator.building.output import default_out, left_by_builds, remove_files, write_files
from generator.building.proof import Proof, prove, require_fit
from generator.building.selection import select
from generator.building.workers import Job, work_through
from generator.game.model import Game
from generator.guide import guide_page
from generator.problems import Problem
from generator.reprints import manifest
from generator.reprints.changes import Changes, find_changes
from generator.reprints.inventory import Inventory

_GUIDE = "print-guide.pdf"


@dataclass(frozen=True, slots=True)
class BuiltFile:
    """One PDF, with a line on how to print it."""

    path: Path
    pages: int
    advice: str


@dataclass(frozen=True, slots=True)
class Build:
    """What a build wrote. `problems` are its warnings and, in a draft, the errors that it marked."""

    title: str
    out: Path
    files: tuple[BuiltFile, ...]
    manifest: Path
    problems: tuple[Problem, ...]
    paper: str
    cut_files: tuple[Path, ...] = ()
    changes: Changes | None = None
    """For a reprint, what it holds and what to take out of the deck."""


class Rendered(NamedTuple):
    """A build in memory: each file's bytes by name, and the earlier files in its folder that it makes stale."""

    build: Build
    contents: dict[str, bytes]
    stale: list[str]


class BuildPlan(NamedTuple):
    """The pages of each PDF that a build will write."""

    printouts: list[Printout]
    guide: Callable[[], Printout]
    """The last PDF. It is set when first asked for, so that another core can do that."""
    inventory: Inventory
    changes: Changes | None


class _Made(NamedTuple):
    data: bytes
    pages: int = 0
    advice: str = ""


def build_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Build:
    # Loaded while helpers are drawing, the PDF writer holds nobody up, and the next helpers are born with it.
    proof = prove(game, options, progress, lambda _: _load_writer())
    build, contents, stale = render_build(proof, options, out or default_out(proof.game), progress)
    write_files(build.out, contents, game.files.read)
    remove_files(build.out, stale, keep=contents)
    return build


@cache
def _load_writer() -> None:
    import_module("generator.export.pdf")


def plan_build(proof: Proof, options: Options, out: Path) -> BuildPlan:
    """Raises `GameError` unless the proof is fit to print. `out` is only looked in for what was printed before."""
    require_fit(proof, options)
    inventory = Inventory(proof)
    changes = find_changes(proof.game, inventory.stock, out, options.since) if options.reprint else None
    selection = select(proof, options, changes)
    printouts = make_printouts(proof, selection, options, inventory.common_backs)
    guide = cache(lambda: Printout(_GUIDE, guide_page(proof, printouts, selection.changes)))
    return BuildPlan(printouts, guide, inventory, selection.changes)


def render_build(proof: Proof, options: Options, out: Path, progress: Progress | None = None) -> Rendered:
    """Raises `GameError` unless the proof is fit to print. Nothing is written."""
    game = proof.game
    printouts, guide, inventory, changes = plan_build(proof, options, out)
    cutting = _cut_files(proof, printouts)
    pdfs = [*(each.name for each in printouts), _GUIDE]
    names = [*pdfs, *cutting]
    others = [name for name in left_by_builds(out, manifest.listed_files(out), game.files.read) if name not in names]
    kept, stale = (others, []) if options.partial else ([], others)

    def pdf(printout: Printout) -> _Made:
        return _Made(as_pdf(printout, proof, options), len(printout.pages), printout.advice)

    def record() -> _Made:
        return _Made(manifest.write_manifest(proof, options, names, [*printouts, guide()], kept, inventory.stock))

    # Processes work from both ends, and neither should be left with a long file to begin when the other has done.
    longest_first = sorted(printouts, key=lambda printout: -len(printout.pages))
    makers: dict[str, Callable[[], _Made]] = {each.name: partial(pdf, each) for each in longest_first}
    made = _made(makers | {_GUIDE: lambda: pdf(guide()), manifest.NAME: record}, helpers_for(game), progress)
    made |= {name: _Made(data) for name, data in cutting.items()}
    files = tuple(BuiltFile(out / name, made[name].pages, made[name].advice) for name in pdfs)
    cut_files = tuple(out / name for name in cutting)
    build = Build(
        game.title, out, files, out / manifest.NAME, proof.problems, proof.press.paper_name, cut_files, changes
    )
    return Rendered(build, {name: made[name].data for name in (*names, manifest.NAME)}, stale)


def _made(makers: dict[str, Callable[[], _Made]], helpers: int, progress: Progress | None) -> dict[str, _Made]:
    names = list(makers)

    def begun(done: int) -> None:
        if progress:
            progress("Writing files", done, len(names))

    with closing(work_through(Job(len(names), lambda step: makers[names[step]]()), helpers, begun)) as contents:
        return dict(zip(names, contents, strict=True))


def _cut_files(proof: Proof, printouts: list[Printout]) -> dict[str, bytes]:
    if not proof.press.cutter:
        return {}
    from generator.building.composing.cutting import cut_files

    found = (cut_files(each.stem, each.sheets, proof.press) for each in printouts if each.sheets)
    return {name: data for files in found for name, data in files.items()}
