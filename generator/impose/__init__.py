"""Arranges pieces on paper for each layout. Pure geometry."""

from collections.abc import Sequence
from importlib import import_module

from generator.impose.filling import filling_press
from generator.impose.grid import misfit
from generator.impose.plates import Imposition, Piece, Plate, Press, Slot


def impose(pieces: Sequence[Piece], press: Press) -> Imposition:
    """Every piece must have passed `misfit`."""
    imposition: Imposition = import_module(f"{__name__}.layouts.{press.layout}").impose(pieces, press)
    return imposition


__all__ = ["Imposition", "Piece", "Plate", "Press", "Slot", "filling_press", "impose", "misfit"]
