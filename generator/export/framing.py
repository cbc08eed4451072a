"""Puts one face on a page of its own, with bleed made up where the art has none."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.bleed import BleedExtender
from generator.export.input import ExportFace, ExportInput
from generator.export.names import face_stem
from generator.export.plan import ExportRequest
from generator.scene import BLACK, WHITE, Box, Group, Matrix, Page, Path, Shape
from generator.units import Size


class Cutout(NamedTuple):
    """A face or a rules page on its own. With an `outline`, what lies outside that is clear."""

    stem: str
    title: str
    page: Page
    outline: Path | None = None


class Framer:
    def __init__(self) -> None:
        self._extenders: dict[float, BleedExtender] = {}

    def page(self, face: ExportFace, window: Size | None = None, turn: int = 0) -> Page:
        """The face in the middle of `window`, and then turned clockwise by `turn` degrees, a right angle or none."""
        window = window or face.size
        bleed = max(window.width - face.size.width, window.height - face.size.height) / 2
        if bleed <= 0 and not turn:
            return Page(face.size, face.scene)
        scene = face.scene
        if bleed > 0:
            scene = self._extenders.setdefault(bleed, BleedExtender(bleed)).extended(scene, face.size, face.outline)
        size = window.turned() if turn else window
        centred = Matrix.translation(-face.size.width / 2, -face.size.height / 2)
        placed = Matrix.translation(size.width / 2, size.height / 2) @ Matrix.rotation(turn) @ centred
        return Page(size, Group((scene,), placed))


def blank_face(component: str, size: Size) -> ExportFace:
    """Stands in where a back is needed and the game has none."""
    return ExportFace(face_stem(component, role="blank"), Group(()), size, Path.rectangle(Box(0, 0, *size)))


def stencil(size: Size, outline: Path) -> Page:
    """White inside the outline, and black outside it."""
    return Page(size, Group((Shape(Path.rectangle(Box(0, 0, *size).grown(1)), BLACK), Shape(outline, WHITE))))


def cutouts(game: ExportInput, request: ExportRequest) -> Iterator[Cutout]:
    framer = Framer()
    for component in game.components:
        # A net is cut along its own line, not at the edge of its picture.
        bleed = 0 if component.pieces[0].panels else request.bleed
        shaped = component.shape != "rectangle" or (request.round_corners and component.kind == "deck")
        for piece, face in component.faces():
            window = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
            grown = Matrix.scaling(window.width / face.size.width, window.height / face.size.height)
            title = piece.name if face is piece.front and piece.name else component.title
            yield Cutout(
                face.stem, title, framer.page(face, window), face.outline.transformed(grown) if shaped else None
            )
    for name, pages in game.documents.items():
        for number, page in enumerate(pages, 1):
            yield Cutout(face_stem(name, role=f"page-{number:02}"), game.title, Page(page.size, page.scene))
