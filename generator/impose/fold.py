"""The `fold` layout: fronts and backs on one side of the paper, mirrored about a fold on its centre line."""

from collections.abc import Sequence

from generator.impose import duplex
from generator.impose.grid import arrange, choose_grid
from generator.impose.mirror import backs
from generator.impose.plates import Imposition, Piece, Plate, Press
from generator.scene import Box

_CLEAR_OF_FOLD = 2.0
"""The crease is trimmed away, so that no card has a rounded, cracked edge."""


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    if not any(piece.two_sided for piece in pieces):
        return duplex.impose(pieces, press)
    gap = 2 * press.bleed
    plates: list[Plate] = []
    for size in dict.fromkeys(piece.size for piece in pieces):
        alike = [piece for piece in pieces if piece.size == size]
        if not any(piece.two_sided for piece in alike):
            plates += duplex.impose(alike, press).plates
            continue
        copies = sum(piece.copies for piece in alike)
        fold, half = max(_folds(press), key=lambda way: min(copies, choose_grid(size, way[1], gap, copies).capacity))
        if not choose_grid(size, half, gap).capacity:
            # One file is printed one way, so a single piece that cannot fold takes the others with it.
            return duplex.impose(pieces, press)._replace(note=f"{size} is too big to fold, so it prints two-sided")
        for fronts in arrange(((piece, "front") for piece in alike), half, press):
            plates.append(Plate(press.paper, fronts + backs(fronts, press.paper, sideways=not fold.width), fold=fold))
    return Imposition(tuple(plates))


def _folds(press: Press) -> list[tuple[Box, Box]]:
    """Each centre line, with the half of the page that then holds the fronts."""
    area, clear = press.area, max(_CLEAR_OF_FOLD, press.bleed)
    x, y = area.centre
    return [
        (Box(x, area.y, 0, area.height), area._replace(width=area.width / 2 - clear)),
        (Box(area.x, y, area.width, 0), area._replace(height=area.height / 2 - clear)),
    ]
