"""Builds a game: its PDFs, cut files and manifest."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator.building import manifest
from generator.building.extension import added_to_base, require_base
from generator.building.foreign_files import keep_foreign_files
from generator.composing.printouts import Printout, PrintoutComposer
from generator.composing.selection import select_for_files
from generator.game.model import Game
from generator.guide import guide_page
from generator.output import OutputFolder, default_out, left_by_builds, remove_files
from generator.problems import Problem
from generator.proofing.options import Options
from generator.proofing.proof import Progress, Proof, prove, require_fit
from generator.proofing.tasks import workers_for
from generator.reprints.changes import Changes, find_changes
from generator.reprints.documents import document_records
from generator.reprints.inventory import DesignRecord, common_backs, inventory
from generator.reprints.records import MANIFEST
from generator.translation import in_language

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


class BuildPlan(NamedTuple):
    """The pages of each PDF that a build will write, with the print guide last."""

    proof: Proof
    options: Options
    composer: PrintoutComposer
    printouts: list[Printout]
    inventory: list[DesignRecord]
    changes: Changes | None


def build_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Build:
    game = in_language(game, options.lang)
    with workers_for(game) as workers:
        proof = prove(workers, options, progress, painted=True)
        workers.dismiss()
        out = out or default_out(game)
        plan = plan_build(proof, options, out)
        with OutputFolder(out, game.files.read) as folder:
            build, stale = write_build(plan, out, folder, progress=progress)
    remove_files(out, stale, keep=folder.staged)
    return build


def plan_build(proof: Proof, options: Options, out: Path) -> BuildPlan:
    """Raises `GameError` unless the proof is fit to print. `out` is only looked in for what was printed before."""
    require_fit(proof, options)
    common = common_backs(proof.designs)
    records = inventory(proof, common)
    changes = None
    if options.added:
        require_base(proof.game)
        changes = added_to_base(proof, options, records)
    elif options.reprint:
        changes = find_changes(proof.game, records, out, options.since, document_records(proof))
    selection, composer = select_for_files(proof, options, changes), PrintoutComposer(proof)
    printouts = composer.of_selection(selection, common)
    printouts.append(composer.of_pages(_GUIDE, guide_page(proof, printouts, selection.changes)))
    return BuildPlan(proof, options, composer, printouts, records, selection.changes)


def write_build(
    plan: BuildPlan, out: Path, folder: OutputFolder, prefix: str = "", progress: Progress | None = None
) -> tuple[Build, list[str]]:
    """Gives the build, and the earlier files in `out` that it makes stale. `prefix` leads from `folder` to `out`."""
    proof, options, composer, printouts, records, changes = plan
    cutting = _cut_files(proof, printouts)
    names = [*(each.name for each in printouts), *cutting]
    others = [
        name for name in left_by_builds(out, manifest.listed_files(out), proof.game.files.read) if name not in names
    ]
    # A partial build leaves the other files, but not the cut files of a PDF that it replaces.
    replaced = tuple(f"{each.stem}-cut-page" for each in printouts)
    stale = [name for name in others if not options.partial or name.startswith(replaced)]
    kept = [name for name in others if name not in stale]
    problems = (
        *proof.problems,
        *keep_foreign_files(out, (*(each.name for each in printouts), MANIFEST), folder, prefix),
    )
    for done, printout in enumerate(printouts):
        if progress:
            progress("Writing files", done, len(printouts))
        with folder.open(prefix + printout.name) as file:
            composer.write(printout, file)
    for name, data in cutting.items():
        folder.write(prefix + name, data)
    folder.write(prefix + MANIFEST, manifest.write_manifest(proof, options, names, printouts, kept, records))
    files = tuple(BuiltFile(out / each.name, len(each.pages), each.advice) for each in printouts)
    paper, cut_files = proof.press.paper_name, tuple(out / name for name in cutting)
    return Build(proof.game.title, out, files, out / MANIFEST, problems, paper, cut_files, changes), stale


def _cut_files(proof: Proof, printouts: list[Printout]) -> dict[str, bytes]:
    if not proof.press.cutter:
        return {}
    from generator.composing.cutting import cut_files

    found = (cut_files(each.stem, each.sheets, proof.press) for each in printouts if each.sheets)
    return {name: data for files in found for name, data in files.items()}
