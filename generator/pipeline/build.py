"""A game and options in; PDFs and their manifest on disk out."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from generator.export.pdf import write_pdf
from generator.game.model import Game
from generator.pictures.lab import Lab
from generator.pipeline import manifest
from generator.pipeline.changes import Changes, find_changes
from generator.pipeline.drawing import Progress
from generator.pipeline.guide import guide_page
from generator.pipeline.inventory import Stock, take_inventory
from generator.pipeline.options import Options
from generator.pipeline.output import default_out, left_by_builds, remove_files, write_files
from generator.pipeline.printouts import Printout, make_printouts, pdf_title
from generator.pipeline.proof import Proof, prove, require_fit
from generator.pipeline.selection import select
from generator.problems import Problem
from generator.scene import Page
from generator.scene.fingerprint import Fingerprints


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


class Plan(NamedTuple):
    """The pages of each PDF that a build will write."""

    printouts: list[Printout]
    inventory: tuple[Stock, ...]
    changes: Changes | None


def build_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Build:
    proof = prove(game, options, progress)
    build, contents, stale = render_build(proof, options, out or default_out(proof.game), progress)
    write_files(build.out, contents, game.files.read)
    remove_files(build.out, stale, keep=contents)
    return build


def plan_build(proof: Proof, options: Options, out: Path) -> Plan:
    """Raises `GameError` unless the proof is fit to print. `out` is only looked in for what was printed before."""
    require_fit(proof, options)
    fingerprints = Fingerprints()
    inventory = take_inventory(proof, fingerprints)
    since = None if options.since is None else Path(options.since)
    selection = select(proof, options, find_changes(proof.game, inventory, out, since, options.changed))
    printouts = make_printouts(proof, selection, options, fingerprints)
    printouts.append(Printout("print-guide.pdf", guide_page(proof, printouts, selection.changes)))
    return Plan(printouts, inventory, selection.changes)


def as_pdf(printout: Printout, proof: Proof, options: Options) -> bytes:
    # Faces were drawn low in ink already.
    pages = inked(printout.pages, proof.lab, low=options.low_ink and not printout.sheets, grey=options.grey)
    return write_pdf(pages, title=pdf_title(proof.game, printout), language=proof.game.language, flip=printout.flip)


def render_build(proof: Proof, options: Options, out: Path, progress: Progress | None = None) -> Rendered:
    """Raises `GameError` unless the proof is fit to print. Nothing is written."""
    game = proof.game
    printouts, inventory, changes = plan_build(proof, options, out)
    contents: dict[str, bytes] = {}
    for done, printout in enumerate(printouts):
        if progress:
            progress(f"Writing {printout.name}", done, len(printouts))
        contents[printout.name] = as_pdf(printout, proof, options)
    cutting = _cut_files(proof, printouts)
    contents |= cutting
    others = [name for name in left_by_builds(out, manifest.listed_files(out), game.files.read) if name not in contents]
    kept, stale = (others, []) if options.partial else ([], others)
    contents[manifest.NAME] = manifest.write_manifest(proof, options, list(contents), printouts, kept, inventory)
    files = tuple(BuiltFile(out / each.name, len(each.pages), each.advice) for each in printouts)
    cut_files = tuple(out / name for name in cutting)
    build = Build(
        game.title, out, files, out / manifest.NAME, proof.problems, proof.press.paper_name, cut_files, changes
    )
    return Rendered(build, contents, stale)


def inked(pages: list[Page], lab: Lab, *, low: bool, grey: bool) -> list[Page]:
    """The pages as they go into a PDF."""
    if low or grey:
        from generator.ink import grey_pages, low_ink_page

        pages = list(map(low_ink_page, pages)) if low else pages
        pages = grey_pages(pages) if grey else pages
    # Only now are pictures reduced, so that fingerprints and preflight go by the originals.
    return lab.pages(pages)


def _cut_files(proof: Proof, printouts: list[Printout]) -> dict[str, bytes]:
    if not proof.press.cutter:
        return {}
    from generator.pipeline.cutting import cut_files

    found = (cut_files(each.stem, each.sheets, proof.press) for each in printouts if each.sheets)
    return {name: data for files in found for name, data in files.items()}
