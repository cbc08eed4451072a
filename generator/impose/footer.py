"""Finds a strip of a page's margin that can hold the footer."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.impose.marks import TICK
from generator.impose.plates import UNPRINTED, Press
from generator.scene import IDENTITY, Box, Matrix

HEIGHT = 3.0
_INSET = 10.0


class FooterStrip(NamedTuple):
    """`matrix` places a band that is `length` long and `HEIGHT` high."""

    matrix: Matrix
    length: float


def footer_strip(boxes: Sequence[Box], press: Press, shift: Matrix = IDENTITY) -> FooterStrip | None:
    """`shift` will move the whole page. If that would take the footer out of the printer's reach, it stays put."""
    strip = _free_strip(boxes, press)
    if not strip or press.printable.contains(Box(0, 0, strip.length, HEIGHT).transformed(shift @ strip.matrix)):
        return strip
    strip = _free_strip([box.transformed(shift) for box in boxes], press)
    return strip and strip._replace(matrix=shift.inverse() @ strip.matrix)


def _free_strip(boxes: Sequence[Box], press: Press) -> FooterStrip | None:
    """At the bottom, else along a side, else at the top; None where the pieces and their marks leave no room."""
    width, height = press.paper
    used = (
        Box.around(corner for box in boxes for corner in box.corners()) if boxes else Box(width / 2, height / 2, 0, 0)
    )
    used = used.grown(max(TICK, press.bleed))
    # Each edge is the bottom one of the page once it is turned: the room there, and how to turn it.
    edges = [
        (height - used.bottom, Matrix.translation(0, height), width),
        (used.x, Matrix.rotation(90), height),
        (width - used.right, Matrix.translation(width, height) @ Matrix.rotation(270), height),
        (used.y, Matrix.translation(width, 0) @ Matrix.rotation(180), width),
    ]
    for room, edge, length in edges:
        if room >= UNPRINTED + HEIGHT:
            rim = min(UNPRINTED + 2, (room + UNPRINTED - HEIGHT) / 2)
            return FooterStrip(edge @ Matrix.translation(_INSET, -rim - HEIGHT), length - 2 * _INSET)
    return None
