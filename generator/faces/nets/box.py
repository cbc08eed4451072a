"""The net of a reverse tuck box, whole or in two parts."""

import math
from collections.abc import Sequence

from generator.faces.nets.net import BLEED, Net, Panel, Ring, tab
from generator.game.model import TuckBox
from generator.scene import Box
from generator.scene.geometry import Point
from generator.units import Size

PANELS = ("front", "back", "left", "right", "top", "bottom", "tuck")
WALLS = ("left", "front", "right", "back")
"""In order around the box. Any run of them, with a glue flap after the last, is a part."""
HALVES = (WALLS[:2], WALLS[2:])


def panel_sizes(box: TuckBox) -> dict[str, Size]:
    width, height, depth = box.creased
    wall, side = Size(width, height), Size(depth, height)
    # A lid stops short by one thickness, so that its tuck slides down inside the wall opposite.
    lid = Size(width, depth - box.wall)
    tuck = Size(width - 2 * _gap(box), round(min(14, height / 3), 2))
    return dict(zip(PANELS, (wall, wall, side, side, lid, lid, tuck), strict=True))


def notch_radius(box: TuckBox) -> float:
    """Less than the tuck's depth, so that the tuck closes the notch."""
    tuck = panel_sizes(box)["tuck"]
    return round(min(tuck.height * 0.6, tuck.width / 5), 2)


def box_net(box: TuckBox, walls: Sequence[str] = WALLS) -> Net:
    """The lid hangs from the front and the bottom from the back, so that each half carries only one of them."""
    sizes, gap = panel_sizes(box), _gap(box)
    lid, tuck = sizes["top"], sizes["tuck"]
    reach = lid.height + tuck.height
    dust = round(min(18, lid.width * 0.4, reach), 2)
    x, y = BLEED, BLEED + (reach if "front" in walls else dust)
    panels: list[Panel] = []
    flaps: list[Ring] = []

    def place(name: str, left: float, top: float, rotation: int = 0) -> Panel:
        return Panel(PANELS.index(name), sizes[name], Box(left, top, *sizes[name]), rotation)

    for name in walls:
        wall = place(name, x, y)
        at = wall.box
        if name == "front":
            flap = place("tuck", x + gap, y - reach, 180)
            panels += [wall, place("top", x, y - lid.height), flap._replace(shape=_rounded(flap.box, upper=True))]
        elif name == "back":
            flap = place("tuck", x + gap, at.bottom + lid.height, 180)
            panels += [
                wall._replace(shape=_notched(at, notch_radius(box))),
                place("bottom", x, at.bottom, 180),
                flap._replace(shape=_rounded(flap.box, upper=False)),
            ]
        else:
            panels.append(wall)
            flaps.append(_dust_flap(x + gap, at.right - gap, y, -dust))
            flaps.append(_dust_flap(at.right - gap, x + gap, at.bottom, dust))
        x = at.right
    glue = min(10, sizes["left"].width - gap)
    size = Size(x + glue + BLEED, at.bottom + (reach if "back" in walls else dust) + BLEED)
    return Net(size, tuple(panels), (tab((x, y), (x, at.bottom), glue),), tuple(flaps))


def _gap(box: TuckBox) -> float:
    """How far a flap stands back from the walls that it must pass between."""
    return max(2 * box.wall, 0.6)


def _dust_flap(start: float, end: float, y: float, rise: float) -> Ring:
    # Square shoulders hold the tuck against the wall; the taper beyond them lets it in.
    taper = math.copysign(min(3, abs(end - start) / 4), end - start)
    shoulder, tip = y + rise / 5, y + rise
    return (start, y), (start, shoulder), (start + taper, tip), (end - taper, tip), (end, shoulder), (end, y)


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    """In steps of 5 degrees, which stray from a circle of this size by less than 0.01 mm."""
    step = 5 if end > start else -5
    angles = map(math.radians, range(start, end + step, step))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _notched(box: Box, radius: float) -> Ring:
    first, *others = box.corners()
    return first, *_arc(box.centre[0], box.y, radius, 180, 0), *others


def _rounded(box: Box, *, upper: bool) -> Ring:
    radius = round(min(box.height * 0.7, box.width / 4), 2)
    left, right = box.x + radius, box.right - radius
    corners = box.corners()
    if upper:
        y = box.y + radius
        return *_arc(left, y, radius, 180, 270), *_arc(right, y, radius, 270, 360), *corners[2:]
    y = box.bottom - radius
    return *corners[:2], *_arc(right, y, radius, 0, 90), *_arc(left, y, radius, 90, 180)
