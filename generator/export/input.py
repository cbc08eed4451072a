"""What every export starts from: named faces with counts, as plain data."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from generator.game.model import Kind, Outline
from generator.problems import Place, quote
from generator.scene import Group, Page, Path
from generator.units import Size


class ExportFace(NamedTuple):
    """One finished face. Faces with one `stem`, which is a portable file name, are the same face."""

    stem: str
    scene: Group
    size: Size
    outline: Path


class ExportPiece(NamedTuple):
    """`panels` are the upright sides of a die or a box, whose front is its net."""

    id: str
    name: str
    copies: int
    front: ExportFace
    back: ExportFace | None = None
    panels: tuple[ExportFace, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()
    """The card's own values as text, by name, without the private ones."""


class ExportComponent(NamedTuple):
    """One component's pieces, at least one and all of a size. `place` is where that size was written."""

    kind: Kind
    name: str
    title: str
    shape: Outline
    place: Place
    pieces: tuple[ExportPiece, ...]

    @property
    def size(self) -> Size:
        return self.pieces[0].front.size

    @property
    def label(self) -> str:
        return f"{self.kind} {quote(self.name)}"

    def faces(self) -> list[tuple[ExportPiece, ExportFace]]:
        """Each distinct face, with a piece that has it."""
        found = {face.stem: (piece, face) for piece in self.pieces for face in (piece.front, piece.back) if face}
        return list(found.values())


class ExportInput(NamedTuple):
    title: str
    language: str
    place: Place
    components: tuple[ExportComponent, ...]
    documents: Mapping[str, Sequence[Page]]

    def left_out(self, reason: str, kept: Collection[ExportComponent]) -> list[str]:
        """A note that names the other components and the documents, if there are any."""
        names = {component.name for component in kept}
        others = [*(each.name for each in self.components if each.name not in names), *self.documents]
        return [f"Left out, as {reason}: {', '.join(others)}"] if others else []
