"""Writes an export's files, with a record by which the next export removes those that are stale."""

import hashlib
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from generator import limits
from generator.building import manifest
from generator.building.publishing.gathering import gather_input
from generator.export.making import make_files
from generator.export.plan import ExportPlan, ExportRequest
from generator.export.targets import find_target, targets_taking
from generator.game.model import Game
from generator.images.resampler import DPI
from generator.output import OutputFolder, default_out, plain_files, remove_files
from generator.problems import (
    GameError,
    Place,
    Problem,
    UsageError,
    error,
    errors,
    quote,
    refusal_as_game_error,
)
from generator.proofing.options import Options
from generator.proofing.proof import Progress, prove, require_fit
from generator.proofing.tasks import GameWorkers, workers_for
from generator.reprints.records import MANIFEST
from generator.translation import in_language

_FINEST = 4800
_WIDEST_BLEED = 25.0


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportOptions:
    """The flags that only `export` has. Its `--bleed` is that of the options."""

    to: str
    dpi: int | None = None
    round_corners: bool = False
    base_url: str | None = None


@dataclass(frozen=True, slots=True)
class Export:
    title: str
    out: Path
    files: tuple[Path, ...]
    notes: tuple[str, ...]
    problems: tuple[Problem, ...]


def export_game(
    game: Game, out: Path | None, order: ExportOptions, options: Options, progress: Progress | None = None
) -> Export:
    request = _request(order, options)
    # No piece is too large for a page of its own, and pictures keep at least the detail that a build gives them.
    options = replace(options, layout="single", dpi=max(request.dpi, DPI))
    # A picture's file is read again when it is written.
    with refusal_as_game_error(), workers_for(in_language(game, options.lang)) as workers:
        return _export(workers, out, order, request, options, progress)


def _export(
    workers: GameWorkers,
    out: Path | None,
    order: ExportOptions,
    request: ExportRequest,
    options: Options,
    progress: Progress | None,
) -> Export:
    proof = prove(workers, options, progress)
    require_fit(proof, options)
    out = out or default_out(proof.game, f"-{order.to}")
    pieces = gather_input(proof, options)
    if not pieces.components and not pieces.documents:
        message, hint = "this game has nothing to export", "give a card a count of 1 or more"
        raise GameError([*proof.problems, error("not-exportable", message, pieces.place, hint=hint)])
    plan = find_target(order.to).load()(pieces, request._replace(out=out))
    found = [each for each in plan.problems if each.severity == "error" or each.code not in proof.ignored]
    if found if options.strict else errors(found):
        raise GameError([*proof.problems, *found])
    _write(plan, out / f".printplay-{order.to}", workers, options.partial, progress)
    files = tuple(out / file.name for file in plan.files)
    return Export(pieces.title, out, files, tuple(plan.notes), (*proof.problems, *found))


def _request(order: ExportOptions, options: Options) -> ExportRequest:
    target, (_, _, bleed) = find_target(order.to), options.measures()
    given = {"bleed": bleed is not None, "round_corners": order.round_corners, "base_url": order.base_url is not None}
    for part in filter(given.get, given):
        if part not in target.takes:
            raise UsageError(f"--{part.replace('_', '-')} is for {targets_taking(part)}, not for {order.to}")
    dpi = target.dpi if order.dpi is None else order.dpi
    if not 1 <= dpi <= _FINEST:
        raise UsageError(f"--dpi must be from 1 to {_FINEST}, not {dpi}")
    if bleed and bleed > _WIDEST_BLEED:
        raise UsageError(f"--bleed must be at most {_WIDEST_BLEED:g}mm, not {bleed:g}mm")
    return ExportRequest(Path(), dpi, bleed or 0, order.round_corners, order.base_url)


def _write(plan: ExportPlan, record: Path, workers: GameWorkers, partial: bool, progress: Progress | None) -> None:
    out, names = record.parent, dict.fromkeys(file.name for file in plan.files)
    sources = workers.state.game.files.read
    built = {name.casefold() for name in (*manifest.listed_files(out), MANIFEST)}
    for name in names:
        if name.casefold() in built:
            message = f"{quote(name)} belongs to a build, and the export would replace it"
            raise GameError([error("cannot-write", message, Place(str(out / name)), hint="choose another --out")])
    earlier = _read_record(record)
    left = plain_files(out, (name for name in earlier if name not in names and name.casefold() not in built), sources)
    digests = {name: earlier[name] for name in left} if partial else {}
    with OutputFolder(out, sources) as folder, closing(make_files(plan.files, workers)) as files:
        for done, (name, data) in enumerate(files, 1):
            digests[name] = hashlib.sha256(data).hexdigest()
            if progress:
                progress("Exporting", done, len(names))
            folder.write(name, data)
        folder.write(record.name, "".join(f"{digests[name]}  {name}\n" for name in sorted(digests)).encode())
    if not partial:
        remove_files(out, [name for name in left if _digest(out / name) == earlier[name]], keep=names)


def _read_record(record: Path) -> dict[str, str]:
    """Each file's digest by its name. With digests, a file that someone has since changed is known not to be ours."""
    with suppress(OSError, ValueError):
        if record.is_file() and record.stat().st_size <= limits.SOURCE_BYTES:
            lines = (line.partition("  ") for line in record.read_text("utf-8").splitlines())
            return {name: digest for digest, _, name in lines}
    return {}


def _digest(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None
