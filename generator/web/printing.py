"""An order from the print panel in; the pages that `build` would make of it, or their PDFs, out."""

import io
import zipfile
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from generator.building.build import plan_build
from generator.building.composing.printouts import Printout, as_pdf
from generator.building.options import Options, check_names, settle_press
from generator.building.proof import Proof, on_press, prove
from generator.game import read
from generator.problems import Problem, UsageError, errors, quote, suggest
from generator.scene.fingerprint import Fingerprints
from generator.web.priority import PriorityGate
from generator.web.thumbnails import Subject, page_subject


class PrintJob(NamedTuple):
    """Each file with its pages, and the warnings that a build would give."""

    files: list[tuple[Printout, list[Subject]]]
    problems: tuple[Problem, ...]


class Download(NamedTuple):
    name: str
    media_type: str
    data: bytes


class PrintService:
    """Takes one order at a time, and keeps its proof for the next, which often differs only in cards or layout."""

    def __init__(self, turns: PriorityGate) -> None:
        self._turns = turns
        self._lock = Lock()
        self._latest: tuple[object, Proof] | None = None
        self._subjects: list[dict[str, Subject]] = []

    def pages(self, target: str, options: Options) -> PrintJob:
        with self._lock:
            proof, printouts = self._plan(target, options)
            fingerprints, files = Fingerprints(), []
            for printout in printouts:
                low = options.low_ink and not printout.sheets
                files.append((printout, [page_subject(page, fingerprints, low=low) for page in printout.pages]))
            self._subjects = [{page.key: page for _, pages in files for page in pages}, *self._subjects[:1]]
            return PrintJob(files, proof.problems)

    def download(self, target: str, options: Options, file: str | None) -> Download:
        """One PDF, or with no `file` a zip of them all."""
        with self._lock:
            proof, printouts = self._plan(target, options)
            by_name = {printout.name: printout for printout in printouts}
            if file is None:
                contents = {name: as_pdf(printout, proof, options) for name, printout in by_name.items()}
                return Download(f"{proof.game.edition}.zip", "application/zip", _zipped(contents))
            if file not in by_name:
                raise UsageError(f"this build has no file {quote(file)}; {suggest(file, by_name)}")
            return Download(file, "application/pdf", as_pdf(by_name[file], proof, options))

    def subject(self, key: str) -> Subject | None:
        return next((subjects[key] for subjects in self._subjects if key in subjects), None)

    def _plan(self, target: str, options: Options) -> tuple[Proof, list[Printout]]:
        proof = self._proof(target, options)
        if not errors(proof.game.problems):
            check_names(proof.game, options)
        plan = plan_build(proof, options, Path())
        return proof, [*plan.printouts, plan.guide()]

    def _proof(self, target: str, options: Options) -> Proof:
        drawing = target, options.lang, options.low_ink, options.players
        if self._latest and self._latest[0] == drawing:
            game = self._latest[1].game
            # The disk is asked, so that a download straight after a save cannot outrun the watcher.
            if not game.files.changed() and (proof := on_press(self._latest[1], settle_press(game, options))):
                return proof
        self._latest = drawing, prove(read(target), options, lambda *_: self._turns.give_way())
        return self._latest[1]


def _zipped(contents: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()
