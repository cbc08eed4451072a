"""How a grid's regions are told apart, and the key that names them."""

import math
from collections.abc import Mapping

from generator.blocks.geometry import hatching, polyline
from generator.blocks.grid.keys import GridRegion
from generator.blocks.painter import SMALL, WHITE, BlockPainter
from generator.scene.geometry import Box, Point

KEY_LINE = 4.6

_HATCHINGS = ((0, 1.5), (45, 0), (90, 0), (-45, 0), (45, 0.7), (0, 0))
"""The angle of each, and the gap between its dots if it is dotted."""


class Regions:
    def __init__(self, regions: Mapping[str, GridRegion], painter: BlockPainter) -> None:
        self._regions = regions
        self._painter = painter
        self._widths = {
            char: painter.width(each.label, SMALL, "bold") + 6 for char, each in regions.items() if each.label
        }
        self.key_width = max(self._widths.values(), default=0)

    def colour(self, char: str) -> str | None:
        return self._regions[char].colour if char in self._regions else None

    def fill(self, colour: str) -> str:
        return self._painter.tint(colour, 0.78 if self._painter.bold else 0.88)

    def hatch(self, char: str, corners: list[Point], weight: float = 0.12) -> None:
        """In the mono look, lines take the place of a colour, unless the region has an icon."""
        painter = self._painter
        hatched = [key for key, region in self._regions.items() if region.colour and not region.icon]
        if painter.mono and char in hatched:
            round_, kind = divmod(hatched.index(char), len(_HATCHINGS))
            degrees, gap = _HATCHINGS[kind]
            if lines := "".join(map(polyline, hatching(corners, degrees, (1.5, 2.6)[round_ % 2]))):
                painter.path(lines, line=painter.theme.ink, weight=weight * (2.4 if gap else 1))
                if gap:
                    painter.dash(0.01, gap)

    def draw_sign(self, char: str, area: Box) -> None:
        """Its icon. A region with a label but no icon or colour gets a small shape, so that the key can show it."""
        painter, region = self._painter, self._regions.get(char)
        if region and region.icon:
            painter.icon(
                region.icon, area.inset(area.width * 0.22), painter.dark(region.colour), 0.6 if painter.bold else 0.35
            )
        elif region and region.label and not region.colour:
            solid, kind = divmod(list(self._regions).index(char) % 10, 5)
            sides, start = ((24, 0), (3, -90), (4, 45), (4, 0), (3, 90))[kind]
            (x, y), radius, pale = area.centre, area.width * 0.16, painter.tint(painter.dark(), 0.5)
            angles = [math.radians(start + 360 * corner / sides) for corner in range(sides)]
            figure = polyline([(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles])
            painter.path(figure + "Z", pale if solid else "none", pale, 0.25)

    def key_rows(self, width: float) -> list[list[str]]:
        rows: list[list[str]] = []
        room = 0.0
        for char, wanted in self._widths.items():
            if wanted > room:
                rows.append([])
                room = width
            rows[-1].append(char)
            room -= wanted
        return rows

    def draw_key(self, width: float, top: float) -> None:
        painter, widths = self._painter, self._widths
        for index, row in enumerate(self.key_rows(width)):
            x = (width - sum(widths[char] for char in row)) / 2
            for char in row:
                region, swatch = self._regions[char], Box(x + 0.8, top + index * KEY_LINE, 3.6, 3.6)
                painter.box(swatch, self.fill(region.colour) if region.colour else WHITE, painter.dark(region.colour))
                self.hatch(char, swatch.points((0, 0), (1, 0), (1, 1), (0, 1)))
                self.draw_sign(char, swatch.inset(-0.8))
                painter.text(region.label, swatch._replace(x=x + 5.2, width=widths[char] - 5.2), SMALL, "bold", "start")
                x += widths[char]
