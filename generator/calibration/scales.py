"""The calibration sheet's scales, and the correction that readings such as "A23" call for.

The front has a cross through its centre, which is the same however the sheet is turned over. Along each arm the back
has a staircase of numbered dashes. The dashes that the cross runs through are where the back's own centre lines
should have been, so no reading has a sign or a direction, and none depends on the paper or its flip.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.impose.offset import Offset
from generator.problems import UsageError, quote
from generator.scene.geometry import Point
from generator.units import Size

STEP = 0.2
"""How far each dash lies to the side of the one before."""
DASH = 1.6
LAST = 50
MIDDLE = LAST // 2

_FAR, _NEAR = 90, 58
"""From the page's centre to a scale's, towards the short and the long edges. Both A4 and Letter hold them."""
_SMALLEST = Size(209, 274)
_DISAGREEMENT = 0.3
"""The worst misfit of a reading, in mm, that comes from being a dash or two out."""


class Scale(NamedTuple):
    """`distance` is right or down from the centre of the back. An `upright` scale runs down the page."""

    letter: str
    upright: bool
    distance: float

    def dash(self, number: int) -> Point:
        """Its middle, from the centre of the page."""
        aside, along = (number - MIDDLE) * STEP, self.distance + (number - MIDDLE) * DASH
        return (aside, along) if self.upright else (along, aside)


# A landscape sheet has letters of its own, so that readings say which sheet they came from.
_PORTRAIT = (Scale("A", True, -_FAR), Scale("B", False, _NEAR), Scale("C", True, _FAR), Scale("D", False, -_NEAR))
_LANDSCAPE = (Scale("E", True, -_NEAR), Scale("F", False, _FAR), Scale("G", True, _NEAR), Scale("H", False, -_FAR))


def scales(paper: Size) -> tuple[Scale, ...]:
    if min(paper) < _SMALLEST.width or max(paper) < _SMALLEST.height:
        raise UsageError(f"{paper} paper is too small for the scales; use A4, Letter or larger")
    return _PORTRAIT if paper.height >= paper.width else _LANDSCAPE


def offset_from(readings: Sequence[str]) -> Offset:
    """The best fit. Four readings for three unknowns leave one over, which catches most slips of the pen."""
    read = _parse_readings(readings)
    down = [scale.dash(number) for scale, number in read.items() if scale.upright]
    across = [scale.dash(number) for scale, number in read.items() if not scale.upright]
    (down_x, down_y), (across_x, across_y) = ((b[0] - a[0], b[1] - a[1]) for a, b in (down, across))
    slope = (across_x * across_y - down_x * down_y) / (across_x**2 + down_y**2)
    if max(abs(across_y - slope * across_x), abs(down_x + slope * down_y)) / 2 > _DISAGREEMENT:
        raise UsageError('these readings disagree with each other; read them again, and print at "Actual size"')
    # Where the fitted lines cross the page's own centre lines, and then where they cross each other.
    x = sum(px + slope * py for px, py in down) / 2
    y = sum(py - slope * px for px, py in across) / 2
    stretch = 1 + slope**2
    return Offset((x - slope * y) / stretch, (y + slope * x) / stretch, math.degrees(math.atan(slope)))


def _parse_readings(readings: Sequence[str]) -> dict[Scale, int]:
    text = " ".join(" ".join(readings).upper().split())
    reading = r"([A-H])[\s=:]*([0-9]{1,3})(?![0-9])"
    found = re.findall(reading, text)
    if re.sub(reading, "", text).strip(" ,;"):
        raise UsageError(f"cannot read {quote(' '.join(readings))}; copy the dashes' labels, like A25 B24 C27 D25")
    sheet = _LANDSCAPE if found and found[0][0] >= _LANDSCAPE[0].letter else _PORTRAIT
    letters = [scale.letter for scale in sheet]
    if sorted(letter for letter, _ in found) != letters:
        raise UsageError(f"give one reading each for {', '.join(letters[:-1])} and {letters[-1]}")
    numbers = {letter: int(number) for letter, number in found}
    for letter, number in numbers.items():
        if number > LAST:
            raise UsageError(f"there is no dash {letter}{number}; that scale ends at {letter}{LAST}")
    return {scale: numbers[scale.letter] for scale in sheet}
