"""The net of a die, with a strip of stickers for those who have a blank one."""

from generator.faces.nets.net import BLEED, Net, Panel, tab
from generator.scene import Box
from generator.units import Size

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
# A cross, with faces opposite that add up to seven: each face's column, row, and the edges that carry a tab.
# Face 5 closes the die and has none, so that it can be pressed down on the three that wait for it.
_CROSS = {
    1: (0, 1, (_TOP, _BOTTOM, _LEFT)),
    2: (1, 1, ()),
    3: (1, 0, (_TOP, _RIGHT)),
    4: (1, 2, (_RIGHT, _BOTTOM)),
    6: (2, 1, ()),
    5: (3, 1, ()),
}


def die_net(edge: float, sticker: float | None) -> Net:
    size, depth = Size(edge, edge), min(edge / 4, 8)
    start = depth + BLEED
    panels, tabs = [], []
    for number, (column, row, sides) in _CROSS.items():
        box = Box(start + column * edge, start + row * edge, edge, edge)
        panels.append(Panel(number - 1, size, box))
        corners = box.corners()
        tabs += [tab(corners[side], corners[(side + 1) % 4], depth) for side in sides]
    width, height = start + 4 * edge + BLEED, 2 * start + 3 * edge
    if sticker:
        step = sticker + 2 * BLEED
        panels += [Panel(art, size, Box(BLEED + art * step, height + 1 + BLEED, sticker, sticker)) for art in range(6)]
        width, height = max(width, 6 * step), height + 1 + step
    return Net(Size(width, height), tuple(panels), tuple(tabs))
