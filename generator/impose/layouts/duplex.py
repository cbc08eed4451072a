"""The `duplex` layout: each page of fronts, then its backs, mirrored for the edge that the paper flips on."""

from collections.abc import Sequence

from generator.impose.grid import fill_grids
from generator.impose.mirror import backs
from generator.impose.plates import Imposition, Piece, Plate, Press
from generator.scene import IDENTITY


def flips_sideways(press: Press) -> bool:
    return (press.flip == "long") == (press.paper.height >= press.paper.width)


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    fronts = [
        Plate(press.paper, slots) for slots in fill_grids(((piece, "front") for piece in pieces), press.area, press)
    ]
    if not any(piece.two_sided for piece in pieces):
        return Imposition(tuple(fronts))
    shift = press.offset.matrix(press.paper) if press.offset else IDENTITY
    # Even an empty reverse is kept, or every later page would land on the wrong side.
    behind = (backs(plate.slots, press.paper, sideways=flips_sideways(press)) for plate in fronts)
    reverses = [Plate(press.paper, slots, reverse=True, shift=shift) for slots in behind]
    if press.backs == "interleaved":
        return Imposition(tuple(plate for sheet in zip(fronts, reverses, strict=True) for plate in sheet))
    return Imposition((*fronts, *(reverses[::-1] if press.backs == "reversed" else reverses)))
