"""Finds a change to a sheet's keys that would print it on less paper."""

from collections.abc import Sequence

from generator.game.model import Component
from generator.impose import Piece, Press, filling_press, impose
from generator.problems import counted
from generator.units import PIECE_SIZES

_ALIKE = {"a5": "half-letter", "a6": "quarter-letter", "half-letter": "a5", "quarter-letter": "a6"}
"""Sizes that are the same share of A4 and of Letter."""


def paper_saving(component: Component, pieces: Sequence[Piece], press: Press, used: int) -> str | None:
    """`used` is how many sheets of paper the pieces take as they are."""
    size = component.size
    if component.kind != "sheet" or not size:
        return None
    change = "fill_paper = true"
    if component.fill_paper:
        name = next((other for own, other in _ALIKE.items() if sorted(size) == sorted(PIECE_SIZES[own])), None)
        if not name:
            return None
        size = PIECE_SIZES[name] if size.height > size.width else PIECE_SIZES[name].turned()
        change = f'size = "{name}"' if size == PIECE_SIZES[name] else f'size = "{size.width:g}x{size.height:g}mm"'
    filling = filling_press(size, press)
    if not filling.edge_to_edge:
        return None
    saved = used - impose([piece._replace(size=size) for piece in pieces], filling).sheets
    return f"{change} would save {counted(saved, 'sheet')}" if saved > 0 else None
