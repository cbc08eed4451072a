"""Writes `manifest.json`, and reads the list of files from an earlier one."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from generator.composing.printouts import Printout
from generator.proofing.options import Options
from generator.proofing.proof import Proof
from generator.reprints.documents import document_records
from generator.reprints.inventory import DesignRecord
from generator.reprints.records import FORMAT, GENERATOR, MANIFEST, as_row
from generator.scene.fingerprint import METHOD


def write_manifest(
    proof: Proof,
    options: Options,
    files: Sequence[str],
    printouts: Sequence[Printout],
    earlier: Sequence[str],
    inventory: Sequence[DesignRecord],
) -> bytes:
    """`files` names all that this build writes; `earlier`, what a partial build leaves from the ones before."""
    game, press = proof.game, proof.press
    head = {
        "format": FORMAT,
        "generator": GENERATOR,
        "game": {"name": game.name, "title": game.title, "version": game.version, "language": game.language},
        "options": {
            "paper": press.paper_name,
            "landscape": press.paper.width > press.paper.height,
            "layout": press.layout,
            "flip": press.flip,
            "margin": press.margin,
            "bleed": press.bleed,
            "marks": press.marks,
            "marks_on": press.marks_on,
            "backs": press.backs,
            "blanks": press.blanks,
            "printer": options.printer,
            "cutter": press.cutter,
            "low_ink": options.low_ink,
            "grey": options.grey,
            "dpi": proof.settings.dpi,
            "lang": options.lang and game.language,
            "stamp": options.stamp,
            "reprint": options.reprint,
            "players": proof.settings.players,
            "only": options.only,
            "cards": options.cards,
            "where": options.where,
            "added": options.added,
            "draft": options.draft,
            "booklet": options.booklet,
            "fillable": options.fillable,
        },
        "files": files,
        "pages": {each.name: len(each.pages) for each in printouts},
        "earlier_files": earlier,
        "fingerprint_version": METHOD,
        "documents": {name: record._asdict() for name, record in document_records(proof).items()},
    }
    # One entry a line keeps a large manifest small, and its differences readable.
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines = [f'"{key}": {encode(value)}' for key, value in head.items()]
    # The inventory is the same in every layout; a reader learns from the options whether backs were left out.
    designs = [as_row(design._replace(back_left_out=False)) for design in inventory]
    for key, rows in (("inventory", designs), ("pieces", _pieces(printouts))):
        # A quote within a text is escaped, so only the start of a row can match.
        entries = encode(list(rows))[1:-1].replace(', {"component"', ',{"component"')
        lines.append(f'"{key}": [' + entries.replace('{"component"', '\n    {"component"') + "\n  ]")
    return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode("utf-8", "replace")


def _pieces(printouts: Sequence[Printout]) -> Iterator[dict[str, Any]]:
    for name, sheets in ((each.name, each.sheets) for each in printouts if each.sheets):
        for page, plate in enumerate(sheets.imposition.plates, 1):
            for piece, side, box, rotation in plate.slots:
                part = sheets.parts[piece.key]
                x, y = plate.shift.apply(*box.centre)
                yield {
                    "component": part.design.component.name,
                    "id": None if piece.blank else part.design.card.id,
                    "side": side,
                    "file": name,
                    "page": page,
                    "box": [round(length, 3) for length in (x - box.width / 2, y - box.height / 2, *box[2:])],
                    "rotation": rotation,
                    **({"part": part.name} if part.name else {}),
                }


def listed_files(out: Path) -> list[str]:
    """The names in the manifest that `out` already has. One that cannot be read lists nothing."""
    try:
        if not (out / MANIFEST).is_file():  # reading a pipe would never end
            return []
        manifest = json.loads((out / MANIFEST).read_bytes())
        names = [*manifest["files"], *manifest.get("earlier_files", ())]
    except (OSError, ValueError, TypeError, LookupError, RecursionError):
        return []
    return [name for name in names if isinstance(name, str)]
