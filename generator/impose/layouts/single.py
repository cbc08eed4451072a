"""The `single` layout: one face a page, front then back, on a page that is the piece plus its bleed."""

from collections.abc import Sequence

from generator.game.model import Side
from generator.impose.plates import Imposition, Piece, Plate, Press, Slot
from generator.scene import Box
from generator.units import Size


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    plates = []
    for piece in pieces:
        trim = Box(press.bleed, press.bleed, *piece.size)
        page = Size(*trim.grown(press.bleed)[2:])
        sides: tuple[Side, ...] = ("front", "back") if piece.two_sided else ("front",)
        plates += [Plate(page, (Slot(piece, side, trim),), trim=trim) for side in sides] * piece.copies
    return Imposition(tuple(plates))
