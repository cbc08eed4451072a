"""Lists every design of a game, with its count and a fingerprint of each face."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from generator.game.model import Component, Side
from generator.problems import errors
from generator.proofing.proof import Design, Proof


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
    """The whole deck has this back, or none, so it need not be printed for sleeves."""
    back_left_out: bool = False
    """The layout is for sleeves, so that back was not printed."""

    @property
    def label(self) -> str:
        return design_label(self.name, self.id)


def design_label(name: str, card_id: str) -> str:
    """What a player looks for in the deck."""
    return " ".join(name.split()) or card_id


def common_backs(designs: Iterable[Design]) -> set[Component]:
    """Those whose pieces all have one back, or none. A sheet's back is always printed, so sheets are left out."""
    backs: dict[Component, set[str | None]] = {}
    for design in designs:
        if design.component.kind in ("deck", "tokens"):
            backs.setdefault(design.component, set()).add(design.drawn.fingerprints.get("back"))
    return {component for component, own in backs.items() if len(own) == 1}


def inventory(proof: Proof, common: Set[Component]) -> list[DesignRecord]:
    sleeved = proof.press.sleeved
    return [
        DesignRecord(
            component.name,
            card.id,
            card.name,
            copies,
            drawn.fingerprints,
            marked=bool(drawn.problems and errors(drawn.problems)),
            common_back=component in common,
            back_left_out=component in common and sleeved,
        )
        for component, card, copies, drawn in proof.designs
    ]
