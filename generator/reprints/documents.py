"""Tells whether the printed rules and reference still say what the game does."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.proofing.proof import Proof
from generator.reprints.notes import ChangeNote


class DocumentRecord(NamedTuple):
    """A document's `fingerprint` can be compared only with one of the same `setting`: its paper, ink and players."""

    setting: str
    fingerprint: str


def document_records(proof: Proof) -> dict[str, DocumentRecord]:
    press, settings = proof.press, proof.settings
    setting = f"{press.paper_name}{' booklet' * press.booklet}{' low-ink' * settings.low_ink} {settings.players}"
    return {name: DocumentRecord(setting, drawn.fingerprints["front"]) for name, drawn in proof.documents.items()}


def outdated_documents(
    held: Mapping[str, DocumentRecord], now: Mapping[str, DocumentRecord], *, pieces_changed: bool
) -> list[ChangeNote]:
    """A note for each that should be printed again."""
    notes = []
    for name, record in now.items():
        comparable = name in held and held[name].setting == record.setting
        if held.get(name) != record and (comparable or pieces_changed):
            notes.append(ChangeNote("outdated" if comparable else "maybe-outdated", name))
    return notes
