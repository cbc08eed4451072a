"""What a build printed in, `manifest.json` out; and an earlier manifest in, the files it lists out."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from generator.faces import Studio
from generator.impose import Press
from generator.pipeline.options import Options
from generator.pipeline.proof import Proof
from generator.pipeline.sheets import Sheets
from generator.scene.fingerprint import METHOD, Fingerprints
from generator.units import Size
from generator.version import VERSION

NAME = "manifest.json"
FORMAT = 1


def write_manifest(
    proof: Proof,
    options: Options,
    pages: Mapping[str, int],
    sheets: Mapping[str, Sheets],
    earlier: Sequence[str],
    fingerprints: Fingerprints,
) -> bytes:
    """`pages` has every file of this build; `earlier` names those that a partial build leaves from the ones before."""
    game, press = proof.game, proof.press
    head = {
        "format": FORMAT,
        "generator": f"printplay {VERSION}",
        "game": {"name": game.name, "title": game.title, "version": game.version},
        "options": {
            "paper": press.paper_name,
            "landscape": press.paper.width > press.paper.height,
            "layout": press.layout,
            "flip": press.flip,
            "margin": press.margin,
            "bleed": press.bleed,
            "marks": press.marks,
            "players": proof.players,
            "only": options.only,
            "cards": options.cards,
            "draft": options.draft,
            "booklet": options.booklet,
            "fillable": options.fillable,
        },
        "files": list(pages),
        "pages": pages,
        "earlier_files": earlier,
        "fingerprint_version": METHOD,
    }
    # One entry a line keeps a large manifest small, and its differences readable.
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines = [f'"{key}": {encode(value)}' for key, value in head.items()]
    for key, rows in (("inventory", _inventory(proof, fingerprints)), ("pieces", _pieces(sheets))):
        lines.append(f'"{key}": [' + ",".join(f"\n    {encode(row)}" for row in rows) + "\n  ]")
    return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode("utf-8", "replace")


def _inventory(proof: Proof, fingerprints: Fingerprints) -> Iterator[dict[str, Any]]:
    # A sheet that fills the page is always measured on the default one, so that other paper is not a change.
    page = Size(*Press().area[2:])
    follows_paper = proof.studio.page != page and any(design.component.size is None for design in proof.designs)
    standard = Studio(proof.game, page, proof.players) if follows_paper else proof.studio
    for component, card, copies, faces in proof.designs:
        drawn = faces if component.size else {side: standard.face(component, card, side) for side in faces}
        prints = {side: fingerprints.of(face.scene, face.size) for side, face in drawn.items() if face}
        yield {"component": component.name, "id": card.id, "name": card.name, "count": copies, "fingerprints": prints}


def _pieces(sheets: Mapping[str, Sheets]) -> Iterator[dict[str, Any]]:
    for file, (designs, imposition, _) in sheets.items():
        for page, plate in enumerate(imposition.plates, 1):
            for piece, side, box, rotation in plate.slots:
                yield {
                    "component": designs[piece.key].component.name,
                    "id": designs[piece.key].card.id,
                    "side": side,
                    "file": file,
                    "page": page,
                    "box": [round(length, 3) for length in box],
                    "rotation": rotation,
                }


def listed_files(out: Path) -> list[str]:
    """The names in the manifest that `out` already has. One that cannot be read lists nothing."""
    try:
        if not (out / NAME).is_file():  # reading a pipe would never end
            return []
        manifest = json.loads((out / NAME).read_bytes())
        names = [*manifest["files"], *manifest.get("earlier_files", ())]
    except (OSError, ValueError, TypeError, LookupError, RecursionError):
        return []
    return [name for name in names if isinstance(name, str)]
