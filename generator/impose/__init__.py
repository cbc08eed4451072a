"""Piece sizes, paper and a layout in; pages as plain data out. Pure geometry."""

from collections.abc import Callable, Mapping, Sequence

from generator.choices import Layout
from generator.impose import duplex, fold, single, sleeve
from generator.impose.grid import misfit
from generator.impose.plates import Imposition, Piece, Plate, Press, Slot

LAYOUTS: Mapping[Layout, Callable[[Sequence[Piece], Press], Imposition]] = {
    "sleeve": sleeve.impose,
    "duplex": duplex.impose,
    "fold": fold.impose,
    "single": single.impose,
}


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    """Every piece must have passed `misfit`."""
    return LAYOUTS[press.layout](pieces, press)


__all__ = ["Imposition", "Piece", "Plate", "Press", "Slot", "impose", "misfit"]
