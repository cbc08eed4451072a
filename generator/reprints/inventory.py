"""A proof in; every design of the game out, with its count and a fingerprint of each face."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from generator.building.drawing import Design, page_of
from generator.building.proof import Proof
from generator.faces import Face, FaceRenderer
from generator.game.model import Component, Side
from generator.impose import Press
from generator.problems import errors
from generator.scene import Clip, Group
from generator.scene.fingerprint import Fingerprints


class DesignRecord(NamedTuple):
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


class Inventory:
    """Faces are measured in full colour and on the default page, so that how they are printed is never a change.

    Nothing is measured until it is asked for, so that the manifest can be made on another core than the PDFs.
    """

    def __init__(self, proof: Proof) -> None:
        self._proof = proof
        self._page = page_of(Press())
        self._fingerprints = Fingerprints()

    @cached_property
    def common_backs(self) -> set[Component]:
        """Those whose pieces all have one back, or none. A sheet's back is never mere decoration."""
        designs: dict[Component, list[Design]] = {}
        for design in self._proof.designs:
            if design.component.kind in ("deck", "tokens"):
                designs.setdefault(design.component, []).append(design)
        return {component for component, own in designs.items() if self._have_one_back(own)}

    def _have_one_back(self, designs: list[Design]) -> bool:
        backs = [self._measured(design, "back") for design in designs if "back" in design.faces]
        if len(backs) < len(designs):
            return not backs
        # Equal scenes are one object, so most decks need no fingerprint here.
        first, *others = {id(back.scene): back for back in backs}.values()
        component = designs[0].component
        return all(self._fingerprint(component, back) == self._fingerprint(component, first) for back in others)

    @cached_property
    def stock(self) -> tuple[DesignRecord, ...]:
        return tuple(map(self._stock, self._proof.designs))

    def _stock(self, design: Design) -> DesignRecord:
        component, card, copies, faces = design
        prints = {side: self._fingerprint(component, self._measured(design, side)) for side in faces}
        marked = any(face.problems and errors(face.problems) for face in faces.values())
        common = component in self.common_backs
        left_out = common and self._proof.press.sleeved
        return DesignRecord(component.name, card.id, card.name, copies, prints, marked, common, left_out)

    def _measured(self, design: Design, side: Side) -> Face:
        renderer, component, face = self._proof.renderer, design.component, design.faces[side]
        if renderer.low_ink or (component.size is None and renderer.page != self._page):
            return self._standard.face(component, design.card, side) or face
        return face

    def _fingerprint(self, component: Component, face: Face) -> str:
        # The same art cut to another shape is another piece.
        scene = face.scene if component.outline == "rectangle" else Group((face.scene,), clip=Clip(face.outline))
        return self._fingerprints.of(scene, face.size)

    @cached_property
    def _standard(self) -> FaceRenderer:
        return FaceRenderer(self._proof.game, self._page, self._proof.players)
