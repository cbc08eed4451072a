"""Finds a net's lines to cut and fold, and puts art on its panels."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.scene import BLACK, WHITE, Box, Clip, Colour, Group, Matrix, Node, Path, Shape, Stroke
from generator.scene.geometry import Point
from generator.units import Size

BLEED = 1.5
"""How far a panel's art runs past a cut. A net's own box leaves this much room."""
_GLUE = Colour(0.9, 0.9, 0.9)

Edge = tuple[Point, Point]
Ring = tuple[Point, ...]


class Panel(NamedTuple):
    """Art number `art`, whose own size is `size`, turned clockwise by `rotation` degrees and scaled to `box`."""

    art: int
    size: Size
    box: Box
    rotation: int = 0
    shape: Ring = ()
    """What is kept of `box`, if not all of it."""

    @property
    def matrix(self) -> Matrix:
        turn = Matrix.rotation(self.rotation)
        turned = Box(0, 0, *self.size).transformed(turn)
        fit = Matrix.translation(self.box.x, self.box.y) @ Matrix.scaling(self.box.width / turned.width)
        return fit @ Matrix.translation(-turned.x, -turned.y) @ turn


class Net(NamedTuple):
    """Panels and tabs that share a stretch of edge are joined by a fold there. Every other edge is cut."""

    size: Size
    panels: tuple[Panel, ...]
    tabs: tuple[Ring, ...]
    """These take glue. Each runs clockwise, as a panel's corners do."""
    flaps: tuple[Ring, ...] = ()
    """These are only folded in, and carry no art."""

    @property
    def rings(self) -> list[list[Point]]:
        """Around each panel, tab and flap, with a point wherever a narrower one joins it."""
        shapes = [*(panel.shape or panel.box.corners() for panel in self.panels), *self.tabs, *self.flaps]
        rings = [[(round(x, 4), round(y, 4)) for x, y in ring] for ring in shapes]
        points = {point for ring in rings for point in ring}
        return [[point for edge in pairwise([*ring, ring[0]]) for point in _stops(edge, points)] for ring in rings]

    def _edges(self) -> list[Edge]:
        return [edge for ring in self.rings for edge in pairwise([*ring, ring[0]])]

    @property
    def folds(self) -> list[Edge]:
        uses = Counter((min(edge), max(edge)) for edge in self._edges())
        return [edge for edge, count in uses.items() if count == 2]

    @property
    def outline(self) -> Path:
        """Closed loops around all that is kept."""
        folds = set(self.folds)
        onward: dict[Point, list[Point]] = {}
        for start, end in self._edges():
            if (min(start, end), max(start, end)) not in folds:
                onward.setdefault(start, []).append(end)
        loops = []
        for start in onward:
            while onward[start]:
                loop = [start]
                while (point := onward[loop[-1]].pop()) != start:
                    loop.append(point)
                loops.append(Path.through(loop, closed=True))
        return Path.joined(loops)


def _stops(edge: Edge, points: set[Point]) -> list[Point]:
    """The edge's start, then the points that lie along it. Creases are all level or upright."""
    (x1, y1), (x2, y2) = start, end = edge
    if x1 != x2 and y1 != y2:
        return [start]
    along = [(x, y) for x, y in points if (x == x1 == x2 or y == y1 == y2) and min(edge) < (x, y) < max(edge)]
    return [start, *sorted(along, reverse=end < start)]


def tab(start: Point, end: Point, depth: float) -> Ring:
    """A tapered tab outside a panel's edge, which runs clockwise from `start` to `end`."""
    (x1, y1), (x2, y2) = start, end
    length = abs(x2 - x1) + abs(y2 - y1)
    along_x, along_y = (x2 - x1) / length, (y2 - y1) / length
    out_x, out_y = along_y * depth, -along_x * depth
    taper = min(depth, length / 3)
    near = x1 + out_x + along_x * taper, y1 + out_y + along_y * taper
    far = x2 + out_x - along_x * taper, y2 + out_y - along_y * taper
    return start, near, far, end


def with_panel_art(net: Net, art: Sequence[Group]) -> Group:
    """Each panel's art with its bleed, grey tabs and dashed folds. The cut line is the page's to draw."""
    nodes: list[Node] = []
    for panel in net.panels:
        # Art runs on past a panel's edge only where no other panel lies, so that no text is hidden under a neighbour.
        others = [
            other.box for other in net.panels if other is not panel and other.box.grown(BLEED).intersection(panel.box)
        ]
        window = panel.box.grown(BLEED)
        holes = [Path.rectangle(hole) for other in others if (hole := other.intersection(window))]
        clip = Clip(Path.joined([Path.rectangle(window), *holes]), even_odd=True)
        nodes.append(Group((Group((art[panel.art],), panel.matrix),), clip=clip))
    nodes.append(Shape(Path.joined(Path.through(ring, closed=True) for ring in net.tabs), _GLUE))
    return Group((*nodes, *fold_lines(net)))


def fold_lines(net: Net) -> tuple[Shape, Shape]:
    """Black dashes on a white line, so that they show on dark art and on light."""
    folds = Path.joined(map(Path.through, net.folds))
    return Shape(folds, stroke=Stroke(WHITE, 0.15)), Shape(folds, stroke=Stroke(BLACK, 0.15, dashes=(1, 1)))
