"""Arranges faces of several sizes in rows, so that every cut runs straight across what is left."""

from collections.abc import Sequence

from generator.game.model import Side
from generator.impose.plates import Piece, Slot
from generator.scene import Box
from generator.units import Size

_SLACK = 1e-6


def fill_shelves(copies: Sequence[tuple[Piece, Side]], area: Box, gap: float) -> list[tuple[Slot, ...]]:
    """Cut between the rows first, then between the pieces of each row, then trim the shorter ones."""
    pages: list[list[Slot]] = [[]]
    x = top = depth = 0.0
    for piece, side in copies:
        rotation = 0 if _fits(piece.size, area.width, area.height) else 90
        size = piece.size.turned() if rotation else piece.size
        if not _fits(size, area.width - x, area.height - top):
            x, top, depth = 0, top + depth + gap, 0
        if not _fits(size, area.width, area.height - top):
            top = 0
            pages.append([])
        pages[-1].append(Slot(piece, side, Box(x, top, *size), rotation))
        x, depth = x + size.width + gap, max(depth, size.height)
    return [_centred(slots, area) for slots in pages]


def _fits(size: Size, width: float, height: float) -> bool:
    return size.width <= width + _SLACK and size.height <= height + _SLACK


def _centred(slots: list[Slot], area: Box) -> tuple[Slot, ...]:
    x = area.x + (area.width - max(slot.box.right for slot in slots)) / 2
    y = area.y + (area.height - max(slot.box.bottom for slot in slots)) / 2
    return tuple(slot._replace(box=slot.box._replace(x=slot.box.x + x, y=slot.box.y + y)) for slot in slots)
