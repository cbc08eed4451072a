"""Divides a board that is larger than the paper into overlapping tiles."""

import math
from typing import NamedTuple

from generator.impose.plates import Press
from generator.scene import Box
from generator.units import Size

OVERLAP = 10.0
MOST_TILES = 400
_FOR_THE_FOOTER = 12.0
"""Left off the page's longer side for the footer, which names the tile, unless that would take more tiles."""


class Tile(NamedTuple):
    """`crop` is the share of the board that it shows. It lies under the next tile to the right, and the one below."""

    crop: Box
    column: int
    row: int
    columns: int
    rows: int

    @property
    def name(self) -> str:
        return tile_name(self.column, self.row)


def tile_name(column: int, row: int) -> str:
    letter = chr(ord("A") + column % 26)
    return f"{letter * (column // 26 + 1)}{row + 1}"


def tiles(board: Size, press: Press, *, two_sided: bool = False) -> list[Tile]:
    """The fewest that will do, all of one size. None at all if the paper is too small to be of use."""
    short, long = sorted((press.two_sided_area if two_sided else press.area)[2:])
    if min(short, long - _FOR_THE_FOOTER) < 3 * OVERLAP:
        return []
    ways = [
        (_needed(board.width, across), _needed(board.height, down))
        for length in (long - _FOR_THE_FOOTER, long)
        for across, down in ((short, length), (length, short))
    ]
    columns, rows = min(ways, key=math.prod)
    if columns * rows > MOST_TILES:
        return []
    across, down = (board.width - OVERLAP) / columns, (board.height - OVERLAP) / rows
    return [
        Tile(Box(column * across, row * down, across + OVERLAP, down + OVERLAP), column, row, columns, rows)
        for row in range(rows)
        for column in range(columns)
    ]


def _needed(length: float, room: float) -> int:
    return max(1, math.ceil((length - OVERLAP) / (room - OVERLAP) - 1e-9))
