"""Draws a piece's real face cut to its trim, alone, as a pile or in a fan, at its real size."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.faces.outlines import trim_path
from generator.rulebook.blocks import PieceFigure
from generator.rulebook.layout.text_setter import TextSetter
from generator.scene import WHITE, Box, Clip, Colour, Group, Matrix, Node, Path, Shape, Stroke
from generator.units import Size

_EDGE = Stroke(Colour(0.25, 0.25, 0.27), 0.35, join="round")
_SHADOW = Colour(0, 0, 0, 0.18)
_DEEPEST = 4
"""The most pieces that a pile shows."""


class BoxedScene(NamedTuple):
    """A scene and the box that it fills."""

    scene: Group
    box: Box

    def transformed(self, matrix: Matrix) -> "BoxedScene":
        return BoxedScene(Group((self.scene,), matrix), self.box.transformed(matrix))

    def fitted(self, room: Box) -> "BoxedScene":
        """As large as `room` allows, centred on its bottom edge."""
        scale = min(room.width / self.box.width, room.height / self.box.height)
        x, y = room.centre[0] - self.box.centre[0] * scale, room.bottom - self.box.bottom * scale
        return self.transformed(Matrix(scale, 0, 0, scale, x, y))


def group_scenes(drawings: Sequence[BoxedScene]) -> BoxedScene:
    box = Box.around(corner for drawing in drawings for corner in drawing.box.corners())
    return BoxedScene(Group(tuple(drawing.scene for drawing in drawings)), box)


def piece_outline(piece: PieceFigure, setter: TextSetter) -> tuple[Size, Path]:
    face = setter.face(piece)
    size = face.size if face else piece.component.size or setter.renderer.page
    return size, trim_path(piece.component, size)


def piece_picture(piece: PieceFigure, setter: TextSetter) -> BoxedScene:
    """Centred on (0, 0). A side with nothing printed on it is white, as it will be on the table."""
    face = setter.face(piece)
    size, outline = piece_outline(piece, setter)
    step = min(size) / 45
    under = min(piece.pile, _DEEPEST) - 1

    def beneath(layer: float, shape: Shape) -> Group:
        return Group((shape,), Matrix.translation(layer * step * 0.7, layer * step))

    nodes: list[Node] = [beneath(under + 0.8, Shape(outline, _SHADOW))]
    nodes += [beneath(layer, Shape(outline, WHITE, _EDGE._replace(width=0.15))) for layer in range(under, 0, -1)]
    # The white rim separates dark cards that overlap.
    nodes.append(Shape(outline, WHITE, Stroke(WHITE, 1.1, join="round")))
    if face:
        nodes.append(Group((face.scene,), clip=Clip(outline)))
    nodes.append(Shape(outline, stroke=_EDGE))
    reach = (under + 0.8) * step
    drawing = BoxedScene(Group(tuple(nodes)), Box(0, 0, size.width + reach * 0.7, size.height + reach).grown(0.55))
    return drawing.transformed(Matrix.translation(-size.width / 2, -size.height / 2))


def fan_pieces(pieces: Sequence[PieceFigure], setter: TextSetter) -> BoxedScene:
    """Spread as in a hand, the last on top."""
    drawings = [piece_picture(piece, setter) for piece in pieces]
    step = min(11, 70 / len(drawings))
    pivot = drawings[0].box.height * 1.35
    turns = (step * (index - (len(drawings) - 1) / 2) for index in range(len(drawings)))
    return group_scenes(
        [d.transformed(Matrix.rotation(turn, 0, pivot)) for d, turn in zip(drawings, turns, strict=True)]
    )
