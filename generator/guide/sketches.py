"""Draws a small sketch of each step from a file's own first sheet, centred on (0, 0)."""

import math
from collections.abc import Callable, Iterable, Sequence

from generator.guide.steps import Sketch
from generator.guide.style import GuideStyle
from generator.impose import Plate
from generator.scene import WHITE, Box, Colour, Group, Matrix, Node, Path, Shape, Stroke
from generator.scene.geometry import Point

FRAME = 44.0
"""The height of the frame that a sketch is drawn for."""
_TALLEST = 29.0
_ENLARGED = 1.22
_CARD = Box(-7, -10, 14, 20)
_MOST_SLOTS = 150


class Sketcher:
    """`sideways` is whether the sheet turns over like a book's page, and `base` whether standees have one."""

    def __init__(self, style: GuideStyle, plates: Sequence[Plate], *, sideways: bool, base: bool) -> None:
        self._style, self._sideways, self._base = style, sideways, base
        self._front = next((plate for plate in plates if plate.fold), plates[0])
        reverses = (plate for plate in plates if plate.reverse)
        self._back = max(reverses, key=lambda plate: len(plate.slots), default=self._front)
        self._line = Stroke(style.accent, 0.3, "round", "round")
        self._thin = self._line._replace(width=0.15)
        self._dashed = Stroke(style.ink, 0.3, dashes=(1.2, 0.7))

    def draw(self, sketch: Sketch) -> Group:
        ways: dict[Sketch, Callable[[], list[Node]]] = {
            "sheet": lambda: [self._sheet(self._front)],
            "turn": self._turn,
            "fold": self._fold,
            "glue": self._glue,
            "cut": self._cut,
            "sleeve": self._sleeve,
            "stack": self._stack,
            "trim": self._trim,
            "strip": self._strip,
            "stand": self._stand,
        }
        # Two sheets side by side already fill their frame.
        wide = sketch == "turn" and self._sideways
        return Group(tuple(ways[sketch]()), Matrix.scaling(1 if wide else _ENLARGED))

    def _fitted(self, plate: Plate, room: float) -> tuple[Matrix, Box]:
        """From the plate's millimetres to the sketch's, and the paper's box there."""
        width, height = plate.size
        matrix = Matrix.scaling(min(room / width, _TALLEST / height)) @ Matrix.translation(-width / 2, -height / 2)
        return matrix, Box(0, 0, width, height).transformed(matrix)

    def _sheet(self, plate: Plate, room: float = 30, shown: Box | None = None) -> Group:
        matrix, paper = self._fitted(plate, room)
        paper = shown or paper
        nodes: list[Node] = [Shape(Path.rectangle(paper), WHITE, self._line)]
        for slot in plate.slots[:_MOST_SLOTS]:
            box = slot.box.transformed(matrix)
            if paper.contains(box):
                nodes += self._face(box, back=slot.side == "back", stroke=self._thin)
        return Group(tuple(nodes))

    def _face(self, box: Box, *, back: bool, stroke: Stroke, radius: float = 0) -> list[Node]:
        """A front has a disc and a back a diamond, so that they differ without colour."""
        (x, y), reach = box.centre, min(box.width, box.height) / 4
        edge = Shape(Path.rectangle(box, radius), self._style.tint if back else WHITE, stroke)
        if back:
            diamond = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
            return [edge, Shape(Path.through(diamond, closed=True), self._style.accent)]
        return [edge, Shape(Path.rectangle(Box(x, y, 0, 0).grown(reach), reach), self._style.rule)]

    def _card(self, matrix: Matrix, *, back: bool = False) -> Group:
        return Group(tuple(self._face(_CARD, back=back, stroke=self._line, radius=1.2)), matrix)

    def _arrow(self, start: Point, bend: Point, end: Point) -> Shape:
        heading = math.atan2(end[1] - bend[1], end[0] - bend[0])
        left, right = (
            (end[0] - 1.6 * math.cos(heading + a), end[1] - 1.6 * math.sin(heading + a)) for a in (-0.5, 0.5)
        )
        path = Path.joined([Path("MC", (*start, *bend, *bend, *end)), Path.through([left, end, right])])
        return Shape(path, stroke=self._line._replace(paint=self._style.ink, width=0.4))

    def _polygon(self, points: Iterable[Point], fill: Colour) -> Shape:
        return Shape(Path.through(points, closed=True), fill, self._line)

    def _turn(self) -> list[Node]:
        if self._sideways:
            pair = [(self._front, -15.0, 0.0), (self._back, 15.0, 0.0)]
            sheets = [Group((self._sheet(plate, 21),), Matrix.translation(x, y)) for plate, x, y in pair]
            return [*sheets, self._arrow((-3, 1), (0, -2), (3, 1))]
        shrink = Matrix.scaling(14.5 / self._fitted(self._front, 30)[1].height)
        pair = [(self._front, 0, -8), (self._back, 0, 8)]
        sheets = [Group((self._sheet(plate),), Matrix.translation(x, y) @ shrink) for plate, x, y in pair]
        edge = self._fitted(self._front, 30)[1].transformed(shrink).right + 2
        return [*sheets, self._arrow((edge, -6), (edge + 6, 0), (edge, 6))]

    def _fold(self) -> list[Node]:
        matrix, paper = self._fitted(self._front, 30)
        if self._front.fold and self._front.fold.transformed(matrix).width:
            line, edge = [(paper.x - 3, 0.0), (paper.right + 3, 0.0)], paper.right + 3
            arrow = self._arrow((edge, 7), (edge + 6, 0), (edge, -7))
        else:
            line = [(0, paper.y - 2), (0, paper.bottom + 2)]
            arrow = self._arrow((paper.right + 1.5, 4), (paper.right + 8, 0), (paper.right + 1.5, -4))
        return [self._sheet(self._front), Shape(Path.through(line), stroke=self._dashed), arrow]

    def _glue(self) -> list[Node]:
        """The sheet half closed, seen from inside, and a glue stick at work."""
        leaves = [
            self._polygon([(-12, 3), (-19, -13), (5, -13), (12, 3)], WHITE),
            self._polygon([(-12, 3), (12, 3), (5, 14), (-19, 14)], WHITE),
        ]
        zigzag = [(-15 + 2.2 * turn + 4 * (turn % 2), 12 - 7 * (turn % 2)) for turn in range(8)]
        smear = Shape(Path.through(zigzag), stroke=Stroke(self._style.rule, 0.9, "round", "round"))
        stick = (
            Shape(Path.rectangle(Box(-1.7, -3, 3.4, 3), 0.8), WHITE, self._line),
            Shape(Path.rectangle(Box(-2.3, -16, 4.6, 13.5), 0.5), self._style.tint, self._line),
            Shape(Path.rectangle(Box(-2.3, -16, 4.6, 2.5), 0.5), self._style.accent),
        )
        return [*leaves, smear, Group(stick, Matrix.translation(5, 5.5) @ Matrix.rotation(40))]

    def _cut(self) -> list[Node]:
        matrix, paper = self._fitted(self._front, 30)
        if fold := self._front.fold:
            paper = paper._replace(height=paper.height / 2) if fold.width else paper._replace(width=paper.width / 2)
        boxes = [slot.box.transformed(matrix) for slot in self._front.slots if slot.side == "front"]
        y = min((box.bottom for box in boxes), default=0)
        line = Shape(Path.through([(paper.x - 3, y), (paper.right + 3, y)]), stroke=self._dashed)
        scissors = Group(self._scissors(), Matrix.translation(paper.right + 8, y))
        x, y = paper.centre
        return [Group((self._sheet(self._front, shown=paper), line, scissors), Matrix.translation(-x - 5, -y))]

    def _scissors(self) -> tuple[Node, ...]:
        ink = self._style.ink
        blade = Shape(Path.through([(-6.5, 0), (-1, -0.8), (3, -0.25), (3, 0.25), (-1, 0.5)], closed=True), ink)
        ring = Shape(Path.rectangle(Box(3, -1.2, 3.6, 2.4), 1.8, 1.2), stroke=Stroke(ink, 0.5))
        return tuple(Group((blade, ring), Matrix.scaling(1, way) @ Matrix.rotation(22)) for way in (1, -1))

    def _sleeve(self) -> list[Node]:
        pocket = _CARD.grown(1)._replace(y=-6)
        return [
            self._card(Matrix.translation(3, -4.5) @ Matrix.rotation(9), back=True),
            self._card(Matrix.translation(-1, -3) @ Matrix.rotation(-4)),
            Group((Shape(Path.rectangle(pocket._replace(x=-9, width=19.5)), self._style.tint),), opacity=0.65),
            Shape(Path.rectangle(pocket._replace(x=-9, width=19.5)), stroke=self._line),
            self._arrow((16, -9), (16, -4), (16, 2)),
        ]

    def _stack(self) -> list[Node]:
        fan = [Matrix.rotation(angle, 0, 24) for angle in (-20, 0, 20)]
        return [self._card(matrix, back=not index and self._back.reverse) for index, matrix in enumerate(fan)]

    def _trim(self) -> list[Node]:
        page = Shape(Path.rectangle(_CARD.grown(4)), self._style.tint, self._line)
        return [page, *self._face(_CARD.grown(1.5), back=False, stroke=self._dashed)]

    def _figure(self, matrix: Matrix) -> Group:
        """A pawn 8 high, standing on (0, 0)."""
        body = Path.through([(-2.4, 0), (-0.8, -5.4), (0.8, -5.4), (2.4, 0)], closed=True)
        head = Path.rectangle(Box(-1.6, -8, 3.2, 3.2), 1.6)
        return Group((Shape(body, self._style.accent), Shape(head, self._style.accent)), matrix)

    def _strip(self) -> list[Node]:
        """A standee's strip laid flat, with its folds."""
        whole, sides = Box(-4.5, -15, 9, 30), Box(-4.5, -11.5, 9, 23)
        flaps = [Shape(Path.rectangle(whole), self._style.tint, self._line)] if self._base else []
        figures = [self._figure(Matrix.rotation(angle) @ Matrix.translation(0, 10)) for angle in (0, 180)]
        folds = Path.joined(
            Path.through([(-8, y), (8, y)]) for y in ((sides.y, 0, sides.bottom) if self._base else (0,))
        )
        arrow = self._arrow((10, -7), (16, 0), (10, 7))
        return [
            *flaps,
            Shape(Path.rectangle(sides), WHITE, self._line),
            *figures,
            Shape(folds, stroke=self._dashed),
            arrow,
        ]

    def _stand(self) -> list[Node]:
        """A finished standee, seen from in front and above."""
        figure = (
            Shape(Path.rectangle(Box(-7, -13, 14, 21)), WHITE, self._line),
            self._figure(Matrix(1.9, 0, 0, 1.9, 0, 5)),
        )
        if self._base:
            return [self._polygon([(-3, 4), (11, 4), (3, 12), (-11, 12)], self._style.tint), *figure]
        foot = Shape(Path.rectangle(Box(-10, 5, 20, 7), 10, 3.5), self._style.tint, self._line)
        return [foot, *figure, Shape(Path.rectangle(Box(-4, 6, 8, 3), 0.5), self._style.tint, self._line)]
