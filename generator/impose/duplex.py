"""The `duplex` layout: each page of fronts, then its backs, mirrored for the edge that the paper flips on."""

from collections.abc import Sequence

from generator.impose.grid import arrange
from generator.impose.mirror import backs
from generator.impose.plates import Imposition, Piece, Plate, Press


def flips_sideways(press: Press) -> bool:
    return (press.flip == "long") == (press.paper.height >= press.paper.width)


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    two_sided = any(piece.two_sided for piece in pieces)
    plates = []
    for fronts in arrange(((piece, "front") for piece in pieces), press.area, press):
        plates.append(Plate(press.paper, fronts))
        # Even an empty reverse is kept, or every later page would land on the wrong side.
        if two_sided:
            plates.append(Plate(press.paper, backs(fronts, press.paper, sideways=flips_sideways(press)), reverse=True))
    return Imposition(tuple(plates))
