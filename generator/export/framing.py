"""Puts one face on a page of its own, with bleed made up where the art has none."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.bleed import BleedExtender
from generator.export.input import ExportFace, ExportInput
from generator.export.names import stem
from generator.export.plan import ExportRequest
from generator.scene import Box, Group, Matrix, Page, Path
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

    def page(self, art: ExportFace, window: Size | None = None, turn: int = 0) -> Page:
        """The face in the middle of `window`, and then turned clockwise by `turn` degrees, a right angle or none."""
        window = window or art.size
        bleed = max(window.width - art.size.width, window.height - art.size.height) / 2
        if bleed <= 0 and not turn:
            return Page(art.size, art.scene)
        scene = art.scene
        if bleed > 0:
            scene = self._extenders.setdefault(bleed, BleedExtender(bleed)).extended(scene, art.size, art.outline)
        size = window.turned() if turn else window
        centred = Matrix.translation(-art.size.width / 2, -art.size.height / 2)
        placed = Matrix.translation(size.width / 2, size.height / 2) @ Matrix.rotation(turn) @ centred
        return Page(size, Group((scene,), placed))


def blank(component: str, size: Size) -> ExportFace:
    """Stands in where a back is needed and the game has none."""
    return ExportFace(stem(component, role="blank"), Group(()), size, Path.rectangle(Box(0, 0, *size)))


def cutouts(goods: ExportInput, request: ExportRequest) -> Iterator[Cutout]:
    framer = Framer()
    for lot in goods.lots:
        # A net is cut along its own line, not at the edge of its picture.
        bleed = 0 if lot.pieces[0].panels else request.bleed
        shaped = lot.shape != "rectangle" or (request.round_corners and lot.kind == "deck")
        for piece, art in lot.faces():
            window = Size(art.size.width + 2 * bleed, art.size.height + 2 * bleed)
            grown = Matrix.scaling(window.width / art.size.width, window.height / art.size.height)
            title = piece.name if art is piece.front and piece.name else lot.title
            yield Cutout(art.stem, title, framer.page(art, window), art.outline.transformed(grown) if shaped else None)
    for name, pages in goods.documents.items():
        for number, page in enumerate(pages, 1):
            yield Cutout(stem(name, role=f"page-{number:02}"), goods.title, Page(page.size, page.scene))
