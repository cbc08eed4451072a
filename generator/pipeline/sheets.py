"""The designs of one file in; its pages out, with every face in its slot."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from generator.game.model import Component, Side
from generator.impose import Imposition, Piece, Plate, Press, Slot, impose
from generator.impose.bleed import OUTER_BLEED, windows
from generator.impose.footer import Strip, footer_strip
from generator.impose.marks import cut_lines
from generator.pipeline.furniture import Footer, as_draft, cut_marks, fold_mark, grown_outline
from generator.pipeline.proof import Design, Proof
from generator.scene import Bookmark, Box, Clip, Group, Matrix, Node, Page, Path
from generator.scene.fingerprint import Fingerprints


class Sheets(NamedTuple):
    """A slot's `piece.key` is an index into `designs`."""

    designs: Sequence[Design]
    imposition: Imposition
    pages: list[Page]


class _Frame(NamedTuple):
    """What depends only on where a plate's slots are, and so is shared by most pages of a file."""

    clips: list[Clip]
    marks: Group
    strip: Strip | None


def make_sheets(proof: Proof, designs: Sequence[Design], fingerprints: Fingerprints) -> Sheets:
    common = _with_common_backs(proof, fingerprints)
    pieces = [
        Piece(key, faces["front"].size, copies, "back" in faces, component in common, _cut(component, proof.press))
        for key, (component, _, copies, faces) in enumerate(designs)
    ]
    imposition = impose(pieces, proof.press)
    composer = _Composer(proof, designs)
    total = len(imposition.plates)
    pages = [composer.page(plate, f"page {number} of {total}") for number, plate in enumerate(imposition.plates, 1)]
    return Sheets(designs, imposition, pages)


def _cut(component: Component, press: Press) -> Literal["straight", "outline", "none"]:
    if component.size is None:
        return "none"
    shaped = component.outline != "rectangle" or component.solid or press.marks == "outlines"
    return "outline" if shaped else "straight"


def _with_common_backs(proof: Proof, fingerprints: Fingerprints) -> set[Component]:
    """Judged over the whole deck, whichever of its cards are printed. A sheet's back is never mere decoration."""
    backs: dict[Component, set[str | None]] = {}
    for component, _, _, faces in proof.designs:
        if component.kind in ("deck", "tokens"):
            back = faces.get("back")
            backs.setdefault(component, set()).add(back and fingerprints.of(back.scene, back.size))
    return {component for component, different in backs.items() if len(different) == 1}


class _Composer:
    def __init__(self, proof: Proof, designs: Sequence[Design]) -> None:
        self._press = proof.press
        self._designs = designs
        self._typesetter = proof.studio.typesetter
        game = proof.game
        self._footer = Footer(self._typesetter, f"{game.title} {game.version or ''}")
        self._frames: dict[tuple[object, ...], _Frame] = {}
        self._scenes: dict[tuple[int, Side], Group] = {}
        self._bookmarked: set[Component] = set()

    def page(self, plate: Plate, number: str) -> Page:
        key = (plate.fold, plate.trim, *((slot.box, slot.piece.cut) for slot in plate.slots))
        if key not in self._frames:
            self._frames[key] = self._frame(plate)
        clips, marks, strip = self._frames[key]
        nodes: list[Node] = [
            Group((self._placed(slot),), clip=clip) for slot, clip in zip(plate.slots, clips, strict=True)
        ]
        nodes.append(marks)
        if not plate.trim and self._press.marks != "none":
            nodes += [
                self._outline(slot) for slot in plate.slots if slot.piece.cut == "outline" and slot.side == "front"
            ]
        if strip:
            remark = " · fold on the dashed line" if plate.fold else " · backs" if plate.reverse else ""
            nodes.append(self._footer.draw(strip, number + remark))
        return Page(plate.size, Group(tuple(nodes)), self._bookmarks(plate), trim=plate.trim)

    def _frame(self, plate: Plate) -> _Frame:
        boxes = [slot.box for slot in plate.slots]
        clips = [Clip(Path.rectangle(window)) for window in windows(boxes, self._press.bleed, plate.fold)]
        if plate.trim:
            return _Frame(clips, Group(()), None)
        lines = cut_lines([slot.box for slot in plate.slots if slot.piece.cut == "straight"], self._press)
        marks: list[Node] = [cut_marks(Path.joined(map(Path.through, lines)))]
        if plate.fold:
            marks.append(fold_mark(plate.fold))
        return _Frame(clips, Group(tuple(marks)), footer_strip(boxes, self._press))

    def _placed(self, slot: Slot) -> Group:
        key = slot.piece.key, slot.side
        if key not in self._scenes:
            design = self._designs[slot.piece.key]
            face = design.faces[slot.side]
            scene = as_draft(face, self._typesetter)
            if design.component.outline != "rectangle":
                # The corners around a round token are waste, so they get no ink beyond its bleed.
                scene = Group((scene,), clip=Clip(grown_outline(face, max(self._press.bleed, OUTER_BLEED))))
            self._scenes[key] = scene
        return Group((self._scenes[key],), placement(slot))

    def _outline(self, slot: Slot) -> Group:
        return Group((cut_marks(self._designs[slot.piece.key].faces[slot.side].outline),), placement(slot))

    def _bookmarks(self, plate: Plate) -> tuple[Bookmark, ...]:
        starts = []
        for slot in plate.slots:
            component = self._designs[slot.piece.key].component
            if component not in self._bookmarked:
                self._bookmarked.add(component)
                starts.append(Bookmark(component.title, y=slot.box.y))
        return tuple(starts)


def placement(slot: Slot) -> Matrix:
    """From a face's own millimetres to the page's."""
    if not slot.rotation:
        return Matrix.translation(slot.box.x, slot.box.y)
    turn = Matrix.rotation(slot.rotation)
    turned = Box(0, 0, *slot.piece.size).transformed(turn)
    return Matrix.translation(slot.box.x - turned.x, slot.box.y - turned.y) @ turn
