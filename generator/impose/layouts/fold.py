"""The `fold` layout: fronts and backs on one side of the paper, mirrored about a fold on its centre line."""

from collections.abc import Sequence

from generator.impose.grid import centred_for_cutter, fill_grids, fits_within
from generator.impose.layouts import duplex
from generator.impose.mirror import back_slots
from generator.impose.plates import Imposition, Piece, Plate, Press
from generator.scene import Box

_CLEAR_OF_FOLD = 2.0
"""The crease is trimmed away, so that no card has a rounded, cracked edge."""


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    # Each size of card takes the fold that suits it; small pieces stay together, so that they can be packed.
    groups: dict[object, list[Piece]] = {}
    for piece in pieces:
        groups.setdefault(piece.size if piece.kind == "deck" else None, []).append(piece)
    plates: list[Plate] = []
    for group in groups.values():
        if not any(piece.two_sided for piece in group):
            plates += duplex.impose(group, press).plates
        elif ways := [_folded(group, fold, half, press) for fold, half in _folds(press) if _all_fit(group, half)]:
            plates += sorted(ways, key=len)[0]
        else:
            # One file is printed one way, so a single piece that cannot fold takes the others with it.
            largest = max((piece.size for piece in group), key=min)
            return duplex.impose(pieces, press)._replace(unfolded=largest)
    return Imposition(tuple(plates))


def _folds(press: Press) -> list[tuple[Box, Box]]:
    """Each centre line, with the half of the page that then holds the fronts."""
    area, clear = press.area, 0 if press.edge_to_edge else max(_CLEAR_OF_FOLD, press.bleed)
    x, y = area.centre
    return [
        (Box(x, area.y, 0, area.height), area._replace(width=area.width / 2 - clear)),
        (Box(area.x, y, area.width, 0), area._replace(height=area.height / 2 - clear)),
    ]


def _all_fit(pieces: Sequence[Piece], half: Box) -> bool:
    return all(fits_within(size, half) for size in {piece.size for piece in pieces})


def _folded(pieces: Sequence[Piece], fold: Box, half: Box, press: Press) -> list[Plate]:
    pages = fill_grids(((piece, "front") for piece in pieces), half, press)
    both = (fronts + back_slots(fronts, press.paper, sideways=not fold.width) for fronts in pages)
    return [centred_for_cutter(Plate(press.paper, slots, fold=fold), press) for slots in both]
