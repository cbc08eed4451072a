"""A game and options in; PDFs and their manifest on disk out."""

from dataclasses import dataclass
from pathlib import Path

from generator.export.pdf import write_pdf
from generator.game.model import Game
from generator.impose import Imposition, Press
from generator.pipeline import manifest
from generator.pipeline.options import Options, settle_players, settle_press
from generator.pipeline.output import default_out, left_by_builds, remove_files, write_files
from generator.pipeline.proof import Progress, Proof, make_proof
from generator.pipeline.selection import check_names, select
from generator.pipeline.sheets import Sheets, make_sheets
from generator.problems import GameError, Problem, errors
from generator.scene.fields import form_fields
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


def prove(game: Game, options: Options, progress: Progress | None = None) -> Proof:
    # A name may be unknown only because its part of the game could not be read, which is the thing to report.
    if not errors(game.problems):
        check_names(game, options)
    return make_proof(game, settle_press(game, options), settle_players(game, options), progress, options.ignore)


def build_game(game: Game, out: Path | None, options: Options, progress: Progress | None = None) -> Build:
    proof = prove(game, options, progress)
    binding = proof.general if options.draft else proof.problems
    if binding if options.strict else errors(binding):
        raise GameError(proof.problems)
    out, press = out or default_out(game), proof.press
    selection = select(proof, options)
    fingerprints = Fingerprints()
    sheets: dict[str, Sheets] = {}
    contents: dict[str, bytes] = {}
    files = []
    stems = [*selection.designs, *selection.documents]
    for done, stem in enumerate(stems):
        name = f"{stem}.pdf"
        if progress:
            progress(f"Writing {name}", done, len(stems))
        if stem in selection.designs:
            _, imposition, pages = sheets[name] = make_sheets(proof, selection.designs[stem], fingerprints)
            if options.fillable:
                pages = [page._replace(fields=form_fields(page.scene)) for page in pages]
            advice, flip = _advice(imposition, press), press.flip if imposition.two_sided else None
        elif press.booklet and stem == "rules":
            pages, advice, flip = proof.documents[stem], "two-sided, flip on the short edge, fold in half", "short"
        else:
            pages, advice, flip = proof.documents[stem], "plain paper, on one side or both", None
        title = f"{game.title}: {stem.replace('-', ' ')}"
        contents[name] = write_pdf(pages, title=title, language=game.language, flip=flip)
        files.append(BuiltFile(out / name, len(pages), advice))
    sources = game.files.read
    others = [name for name in left_by_builds(out, manifest.listed_files(out), sources) if name not in contents]
    kept, stale = (others, []) if options.only or options.cards else ([], others)
    counts = {file.path.name: file.pages for file in files}
    contents[manifest.NAME] = manifest.write_manifest(proof, options, counts, sheets, kept, fingerprints)
    write_files(out, contents, sources)
    remove_files(out, stale, keep=contents)
    return Build(game.title, out, tuple(files), out / manifest.NAME, proof.problems, press.paper_name)


def _advice(imposition: Imposition, press: Press) -> str:
    plates = imposition.plates
    if any(plate.trim for plate in plates):
        return "one face a page, for a print shop"
    if imposition.two_sided:
        how = f"two-sided, flip on the {press.flip} edge"
    else:
        how = "one-sided, fold and glue" if any(plate.fold for plate in plates) else "one-sided"
    if any(slot.piece.cut != "none" for plate in plates for slot in plate.slots):
        how += ", cut on the marks"
    return f"{how} ({imposition.note})" if imposition.note else how
