"""Answers the print panel with the pages that `build` would make, or with their PDFs."""

import io
import zipfile
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from generator.building.build import BuildPlan, plan_build
from generator.composing.printouts import Printout
from generator.game import read
from generator.problems import UsageError, errors, quote, suggest
from generator.proofing.options import Options
from generator.proofing.proof import Proof, prove, rearranged
from generator.proofing.tasks import workers_for
from generator.translation import in_language
from generator.web.pictures import PictureSubject, painted_subject
from generator.web.priority import PriorityGate

_KEPT_JOBS = 6
"""Several windows may each be showing the pages of another order."""


class PrintJob(NamedTuple):
    """Each file with its pages, and the proof that they are made from."""

    files: list[tuple[Printout, list[PictureSubject]]]
    proof: Proof


class Download(NamedTuple):
    name: str
    media_type: str
    data: bytes


class PrintService:
    """Takes one order at a time, and keeps its proof for the next, which often differs only in cards or layout."""

    def __init__(self, gate: PriorityGate) -> None:
        self._gate = gate
        self._lock = Lock()
        self._latest: tuple[object, Proof] | None = None
        self._subjects: list[dict[str, PictureSubject]] = []

    def pages(self, target: str, options: Options) -> PrintJob:
        with self._lock:
            plan = self._plan(target, options)
            objects = plan.composer.objects
            files = [(each, [painted_subject(page, objects) for page in each.pages]) for each in plan.printouts]
            self._subjects = [
                {page.key: page for _, pages in files for page in pages},
                *self._subjects[: _KEPT_JOBS - 1],
            ]
            return PrintJob(files, plan.proof)

    def download(self, target: str, options: Options, file: str | None) -> Download:
        """One PDF, or with no `file` a zip of them all."""
        with self._lock:
            plan = self._plan(target, options)
            by_name = {printout.name: printout for printout in plan.printouts}
            if file is None:
                contents = {name: _pdf(plan, printout) for name, printout in by_name.items()}
                return Download(f"{plan.proof.game.edition}.zip", "application/zip", _zipped(contents))
            if file not in by_name:
                raise UsageError(f"this build has no file {quote(file)}; {suggest(file, by_name)}")
            return Download(file, "application/pdf", _pdf(plan, by_name[file]))

    def subject(self, key: str) -> PictureSubject | None:
        return next((subjects[key] for subjects in self._subjects if key in subjects), None)

    def _plan(self, target: str, options: Options) -> BuildPlan:
        return plan_build(self._proof(target, options), options, Path())

    def _proof(self, target: str, options: Options) -> Proof:
        if self._latest and self._latest[0] == (target, options.lang):
            latest = self._latest[1]
            # The disk is asked, so that a download straight after a save cannot outrun the watcher.
            if (
                not errors(latest.problems)
                and not latest.game.files.changed()
                and (proof := rearranged(latest, options))
            ):
                return proof
        with workers_for(in_language(read(target), options.lang)) as workers:
            proof = prove(workers, options, lambda *_: self._gate.give_way(), painted=True)
        self._latest = (target, options.lang), proof
        return proof


def _pdf(plan: BuildPlan, printout: Printout) -> bytes:
    with io.BytesIO() as file:  # The writer is left in a reference cycle, which would keep the bytes.
        plan.composer.write(printout, file)
        return file.getvalue()


def _zipped(contents: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()
