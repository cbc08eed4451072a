"""A proof in; every design of the game out, with its count and a fingerprint of each face."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.faces import Face, Studio
from generator.game.model import Component, Side
from generator.impose import Press
from generator.pipeline.proof import Proof
from generator.problems import errors
from generator.scene import Clip, Group
from generator.scene.fingerprint import Fingerprints
from generator.units import Size


class Stock(NamedTuple):
    """One design, and how many copies there are of it."""

    component: str
    id: str
    name: str
    count: int  # type: ignore[assignment]
    fingerprints: Mapping[Side, str]
    marked: bool = False
    """A face has errors, so a draft frames it in red."""
    common_back: bool = False
    """The whole deck has this back, or none, so a sleeve can stand in for it."""
    back_left_out: bool = False
    """In this layout, a sleeve does."""

    @property
    def label(self) -> str:
        return label(self.name, self.id)


def label(name: str, card_id: str) -> str:
    """What a player looks for in the deck."""
    return " ".join(name.split()) or card_id


def take_inventory(proof: Proof, fingerprints: Fingerprints) -> tuple[Stock, ...]:
    """Faces are measured in full colour and on the default page, so that how they are printed is never a change."""
    studio, page = proof.studio, Size(*Press().area[2:])
    standard: Studio | None = None
    stocks = []
    for design in proof.designs:
        component, card = design.component, design.card
        faces: Mapping[Side, Face | None] = design.faces
        if studio.low_ink or (component.size is None and studio.page != page):
            standard = standard or Studio(proof.game, page, proof.players)
            faces = {side: standard.face(component, card, side) for side in faces}
        prints = {side: _fingerprint(component, face, fingerprints) for side, face in faces.items() if face}
        marked = any(errors(face.problems) for face in design.faces.values())
        stocks.append(Stock(component.name, card.id, card.name, design.copies, prints, marked))
    # A sheet's back is never mere decoration.
    common = _with_one_back(each for each in stocks if proof.game.components[each.component].kind in ("deck", "tokens"))
    sleeved = proof.press.layout == "sleeve"
    return tuple(
        each._replace(common_back=True, back_left_out=sleeved) if each.component in common else each for each in stocks
    )


def _fingerprint(component: Component, face: Face, fingerprints: Fingerprints) -> str:
    # The same art cut to another shape is another piece.
    scene = face.scene if component.outline == "rectangle" else Group((face.scene,), clip=Clip(face.outline))
    return fingerprints.of(scene, face.size)


def _with_one_back(stocks: Iterable[Stock]) -> set[str]:
    backs: dict[str, set[str | None]] = {}
    for stock in stocks:
        backs.setdefault(stock.component, set()).add(stock.fingerprints.get("back"))
    return {component for component, different in backs.items() if len(different) == 1}
