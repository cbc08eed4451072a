"""The `duplex` layout: each page of fronts, then its backs, mirrored for the edge that the paper flips on."""

from collections.abc import Sequence

from generator.impose.grid import fits_within, grid_plates
from generator.impose.mirror import back_slots
from generator.impose.plates import Imposition, Piece, Plate, Press
from generator.scene import IDENTITY


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    fronts = _fronts(pieces, press)
    if not any(piece.two_sided for piece in pieces):
        return Imposition(tuple(fronts))
    shift = press.offset.matrix(press.paper) if press.offset else IDENTITY
    # Even an empty reverse is kept, or every later page would land on the wrong side.
    behind = (back_slots(plate.slots, press.paper, sideways=press.flips_sideways) for plate in fronts)
    reverses = [Plate(press.paper, slots, reverse=True, shift=shift) for slots in behind]
    if press.backs == "interleaved":
        return Imposition(tuple(plate for sheet in zip(fronts, reverses, strict=True) for plate in sheet))
    return Imposition((*fronts, *(reverses[::-1] if press.backs == "reversed" else reverses)))


def _fronts(pieces: Sequence[Piece], press: Press) -> list[Plate]:
    """They make room for the printer's correction only if it would push a back out of the printer's reach."""
    usual, safe = grid_plates(((piece, "front") for piece in pieces), press.area, press), press.two_sided_area
    if all(safe.contains(slot.box) for plate in usual for slot in plate.slots if slot.piece.two_sided):
        return usual
    # A two-sided piece that is too large for that has been warned of.
    inside = [piece for piece in pieces if fits_within(piece.size, safe)]
    outside = [piece for piece in pieces if not fits_within(piece.size, safe)]
    return [
        plate
        for group, area in ((inside, safe), (outside, press.area))
        for plate in grid_plates(((piece, "front") for piece in group), area, press)
    ]
