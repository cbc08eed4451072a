"""The `sleeve` layout: one-sided, since the sleeves are the backs."""

from collections.abc import Sequence

from generator.game.model import Side
from generator.impose.grid import grid_plates
from generator.impose.plates import Imposition, Piece, Press


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    faces: list[tuple[Piece, Side]] = []
    for piece in pieces:
        faces.append((piece, "front"))
        if piece.two_sided and not piece.common_back:
            faces.append((piece, "back"))
    return Imposition(tuple(grid_plates(faces, press.area, press)))
