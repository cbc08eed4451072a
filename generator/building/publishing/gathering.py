"""Collects the chosen faces and pages, finished and named for an export."""

from collections import Counter
from collections.abc import Mapping, Sequence

from generator.composing.printouts import in_chosen_ink
from generator.composing.selection import select_for_files
from generator.export.input import ExportComponent, ExportFace, ExportInput, ExportPiece
from generator.export.names import face_stem
from generator.faces import Face
from generator.game.model import Component, Reference, Side, Value
from generator.game.values import to_text
from generator.images.resampler import ImageResampler
from generator.proofing.options import Options
from generator.proofing.page_marks import as_draft, cut_marks
from generator.proofing.proof import Design, Proof
from generator.scene import Group, Page
from generator.scene.fingerprint import Fingerprints


def gather_input(proof: Proof, options: Options) -> ExportInput:
    game, selection = proof.game, select_for_files(proof, options)
    chosen = {design.card: design for designs in selection.designs.values() for design in designs}
    by_component: dict[Component, list[Design]] = {}
    for design in proof.designs:
        by_component.setdefault(design.component, []).append(design)
    components, resampler = [], ImageResampler(proof.settings.dpi)
    for component, designs in by_component.items():
        if wanted := [chosen[design.card] for design in designs if design.card in chosen]:
            # By the whole deck, so that a face has the same name in an export of part of it.
            faces = {design.card.id: proof.renderer.faces(component, design.card) for design in designs}
            pieces = _pieces(proof, options, wanted, faces, resampler)
            place = component.origin.place("size")
            components.append(
                ExportComponent(component.kind, component.name, component.title, component.outline, place, pieces)
            )
    documents = {}
    for name in selection.documents:
        _, pages = proof.drawer.document(game.documents[name])
        sized = [page._replace(scene=resampler.sized(page.scene)) for page in pages]
        documents[name] = in_chosen_ink(sized, low=options.low_ink, grey=options.grey)
    return ExportInput(game.title, game.language, game.origin.place(), tuple(components), documents)


def _with_common_back(faces: Mapping[str, Mapping[Side, Face]]) -> set[str]:
    """The ids of the cards whose back is that of more than half. A draft's mark makes a back another."""
    prints = Fingerprints()
    backs = {card: sides["back"] for card, sides in faces.items() if "back" in sides}
    looks = {card: (prints.of(back.scene, back.size), *(p.code for p in back.problems)) for card, back in backs.items()}
    common = [look for look, count in Counter(looks.values()).items() if 2 * count > len(looks)]
    return {card for card, look in looks.items() if look in common}


def _pieces(
    proof: Proof,
    options: Options,
    designs: Sequence[Design],
    drawn: Mapping[str, Mapping[Side, Face]],
    resampler: ImageResampler,
) -> tuple[ExportPiece, ...]:
    component, faces = designs[0].component.name, dict[str, Face]()
    common = _with_common_back(drawn)

    def named(face: Face, card: str | None, role: str) -> str:
        faces.setdefault(name := face_stem(component, card=card, role=role), face)
        return name

    stems = []
    for design in designs:
        card, front, back = design.card.id, drawn[design.card.id]["front"], drawn[design.card.id].get("back")
        marked = (panel._replace(problems=front.problems) for panel in front.panels)
        panels = [named(panel, card, f"panel-{number}") for number, panel in enumerate(marked, 1)]
        behind = named(back, None if card in common else card, "back") if back else None
        stems.append((named(front, card, "front"), behind, panels))
    pages = [_export_page(face._replace(scene=resampler.sized(face.scene)), proof) for face in faces.values()]
    # Faces were drawn low in ink already.
    pages = in_chosen_ink(pages, low=False, grey=options.grey)
    exported = {
        name: ExportFace(name, page.scene, face.size, face.outline)
        for (name, face), page in zip(faces.items(), pages, strict=True)
    }
    return tuple(
        ExportPiece(
            card.id,
            card.name,
            copies,
            exported[front],
            exported[back] if back else None,
            tuple(map(exported.__getitem__, rest)),
            tuple((name, _as_text(value)) for name, value in card.fields.items() if name not in owner.private),
        )
        for (owner, card, copies, _), (front, back, rest) in zip(designs, stems, strict=True)
    )


def _as_text(value: Value) -> str:
    if isinstance(value, Reference):
        return value.id
    if isinstance(value, tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_as_text(item)}" for key, item in value.items())
    return to_text(value)


def _export_page(face: Face, proof: Proof) -> Page:
    """A net gets the line to cut along, as it does in a build: its white flaps would not show otherwise."""
    scene = as_draft(face, proof.game, proof.renderer.typesetter)
    return Page(face.size, Group((scene, cut_marks(face.outline))) if face.net else scene)
