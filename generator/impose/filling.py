"""Lets sheets whose size divides the paper cover it from edge to edge."""

from dataclasses import replace

from generator.impose.plates import Press
from generator.units import Size

_SPARE = 1.0
"""Paper left over at an edge, up to this much, is not worth cutting off. Two A6 are 1 mm shorter than A4."""


def filling_press(size: Size, press: Press) -> Press:
    """The press for a component with `fill_paper`. It is the same one unless `size` divides the paper."""
    ways = (size,) if press.upright else (size, size.turned())
    if press.cutter or press.own_page or not any(divides(way, press.paper) for way in ways):
        return press
    return replace(press, edge_to_edge=True, bleed=0)


def divides(size: Size, paper: Size) -> bool:
    return all(
        side <= whole + 1e-6 and (whole + 1e-6) % side <= 2 * _SPARE for side, whole in zip(size, paper, strict=True)
    )
