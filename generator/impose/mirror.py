"""Places each back behind its front."""

from collections.abc import Iterable

from generator.impose.plates import Slot
from generator.units import Size


def back_slots(fronts: Iterable[Slot], paper: Size, *, sideways: bool) -> tuple[Slot, ...]:
    """The paper turns over `sideways`, like a book's page, or else top to bottom.

    Either way each back is turned so that it is upright when the cut piece is turned over sideways.
    """
    slots = []
    for piece, _, box, rotation in fronts:
        if piece.two_sided and sideways:
            slots.append(Slot(piece, "back", box._replace(x=paper.width - box.right), -rotation % 360))
        elif piece.two_sided:
            slots.append(Slot(piece, "back", box._replace(y=paper.height - box.bottom), (180 - rotation) % 360))
    return tuple(slots)
