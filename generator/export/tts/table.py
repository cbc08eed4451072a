"""Places objects side by side on the simulator's table, all to one scale."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.units import PIECE_SIZES, Size

State = Mapping[str, object]
"""Part of a saved object, in the simulator's own keys."""

CARD_LENGTH = 3.06
"""The table's units along a card at scale 1. Its width follows its picture."""
UNIT = PIECE_SIZES["poker"].height / CARD_LENGTH
"""Millimetres in a unit, such that poker cards have scale 1 and so suit the simulator's hands."""
_GAP = 8.0


class TableObject(NamedTuple):
    """`room` is the millimetres that it covers. `turn` is clockwise, from facing the player."""

    state: State
    room: Size
    scale: tuple[float, float, float]
    turn: int = 0
    face_down: bool = False

    def transform(self, x: float = 0, z: float = 0) -> State:
        values = x, 2, z, 0, (180 + self.turn) % 360, 180 * self.face_down, *self.scale
        keys = (f"{what}{axis}" for what in ("pos", "rot", "scale") for axis in "XYZ")
        return {key: round(float(value), 4) for key, value in zip(keys, values, strict=True)}


def object_state(kind: str, nickname: str) -> State:
    """White, since the simulator tints a picture by this colour."""
    return {"Name": kind, "Nickname": nickname, "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0}}


def place_on_table(items: Sequence[TableObject]) -> list[State]:
    """In rows from the far left, which make a block about the table's centre, wider than it is deep."""
    rooms = [Size(item.room.width + _GAP, item.room.height + _GAP) for item in items]
    most = math.sqrt(2.5 * sum(width * height for width, height in rooms))
    centres = []
    x = y = right = bottom = 0.0
    for width, height in rooms:
        if x and x + width > most:
            x, y = 0, bottom
        centres.append((x + width / 2, y + height / 2))
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    return [
        {**item.state, "Transform": item.transform((x - right / 2) / UNIT, (bottom / 2 - y) / UNIT)}
        for item, (x, y) in zip(items, centres, strict=True)
    ]
