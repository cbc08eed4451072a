"""Finds a change to a sheet's keys that would print it on less paper."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.game.model import Component
from generator.game.toml.spelling import spell_value
from generator.impose import Piece, Press, filling_press, impose
from generator.problems import counted
from generator.units import PIECE_SIZES

_ALIKE = {"a5": "half-letter", "a6": "quarter-letter", "half-letter": "a5", "quarter-letter": "a6"}
"""Sizes that are the same share of A4 and of Letter."""


class PaperSaving(NamedTuple):
    """It prints as the line to write in game.toml, and what that would save."""

    component: Component
    key: str
    value: str | bool
    sheets: int

    def __str__(self) -> str:
        return f"{self.key} = {spell_value(self.value)} would save {counted(self.sheets, 'sheet')}"


def paper_saving(component: Component, pieces: Sequence[Piece], press: Press, used: int) -> PaperSaving | None:
    """`used` is how many sheets of paper the pieces take as they are."""
    size = component.size
    if component.kind != "sheet" or not size:
        return None
    change: tuple[str, str | bool] = "fill_paper", True
    if component.fill_paper:
        name = next((other for own, other in _ALIKE.items() if sorted(size) == sorted(PIECE_SIZES[own])), None)
        if not name:
            return None
        size = PIECE_SIZES[name] if size.height > size.width else PIECE_SIZES[name].turned()
        change = "size", name if size == PIECE_SIZES[name] else f"{size.width:g}x{size.height:g}mm"
    filling = filling_press(size, press)
    if not filling.edge_to_edge:
        return None
    saved = used - impose([piece._replace(size=size) for piece in pieces], filling).sheets
    return PaperSaving(component, *change, saved) if saved > 0 else None
