"""Makes the pages of one file of pieces, with every face in its slot."""

from collections.abc import Mapping, Sequence, Set
from typing import Literal, NamedTuple

from generator.composing.paper_saving import PaperSaving, paper_saving
from generator.export.pdf import PaintedPage, Painter, Placement, paint_page
from generator.game.model import Component, Side
from generator.impose import Imposition, Piece, Plate, Press, Slot, impose
from generator.impose.bleed import bleed_windows
from generator.impose.cutters import keep_clear, registration_marks
from generator.impose.footer import FooterStrip, footer_strip
from generator.impose.marks import cut_lines
from generator.impose.tiles import Tile
from generator.proofing.drawing import press_for
from generator.proofing.finishing import PaintedFace
from generator.proofing.page_marks import Footer, cut_marks, fold_mark
from generator.proofing.proof import Design, Proof
from generator.scene import BLACK, WHITE, Bookmark, Clip, Group, Node, Page, Path, Shape
from generator.scene.pages import FormField

_BLANK = Group(())


class DesignPart(NamedTuple):
    """A `PaintedPart`, and the design that it is of."""

    design: Design
    faces: Mapping[Side, PaintedFace]
    name: str | None
    tile: Tile | None


class Sheets(NamedTuple):
    """A slot's `piece.key` is an index into `parts`."""

    parts: Sequence[DesignPart]
    components: list[Component]
    imposition: Imposition
    pages: list[PaintedPage]
    saving: PaperSaving | None = None
    """How a change to the game would save paper."""

    def face(self, slot: Slot) -> PaintedFace:
        return self.parts[slot.piece.key].faces[slot.side]


class _Frame(NamedTuple):
    """What depends only on where a plate's slots are, and so is shared by most pages of a file."""

    clips: list[Clip]
    marks: Group
    strip: FooterStrip | None


def make_sheets(proof: Proof, designs: Sequence[Design], common_backs: Set[Component], painter: Painter) -> Sheets:
    parts = [DesignPart(design, *part) for design in designs for part in design.drawn.parts]
    pieces = []
    for key, ((component, _, copies, _), faces, _, _) in enumerate(parts):
        cut = _cut(component, proof.press)
        pieces.append(
            Piece(key, faces["front"].size, copies, "back" in faces, component in common_backs, cut, component.kind)
        )
    # A sheet or a board has a file to itself.
    component = designs[0].component
    imposition = impose(pieces, press_for(component, proof.press))
    components = list(dict.fromkeys(part.design.component for part in parts))
    sheets = Sheets(parts, components, imposition, [], paper_saving(component, pieces, proof.press, imposition.sheets))
    composer = _Composer(proof, sheets, painter)
    return sheets._replace(pages=[composer.page(plate, n) for n, plate in enumerate(sheets.imposition.plates, 1)])


def _cut(component: Component, press: Press) -> Literal["straight", "outline", "none"]:
    if component.size is None and not component.solid:
        return "none"
    shaped = component.outline != "rectangle" or component.solid or press.marks == "outlines"
    return "outline" if shaped else "straight"


def _is_blank(slot: Slot) -> bool:
    return slot.piece.blank and slot.side == "front"


def _placed(field: FormField, slot: Slot, plate: Plate) -> FormField:
    box = field.box.transformed(plate.shift @ slot.matrix)
    return field._replace(box=box, rotation=(field.rotation + slot.rotation) % 360)


class _Composer:
    def __init__(self, proof: Proof, sheets: Sheets, painter: Painter) -> None:
        self._painter = painter
        self._press = proof.press
        self._game = proof.game
        self._sheets = sheets
        self._two_sided = sheets.imposition.two_sided
        self._footer = Footer(proof.renderer.typesetter, proof.game)
        self._frames: dict[tuple[object, ...], _Frame] = {}
        self._bookmarked: set[Component] = set()

    def page(self, plate: Plate, number: int) -> PaintedPage:
        marked = [self._is_marked(plate, slot) for slot in plate.slots]
        key = (plate.fold, plate.trim, plate.reverse, *marked, *((slot.box, slot.piece.cut) for slot in plate.slots))
        if key not in self._frames:
            self._frames[key] = self._frame(plate, marked)
        clips, marks, strip = self._frames[key]
        face = self._sheets.face
        printed = [each for each in zip(plate.slots, clips, strict=True) if not _is_blank(each[0])]
        nodes: list[Node] = [marks]
        for slot, shown in zip(plate.slots, marked, strict=True):
            if shown and slot.piece.cut == "outline":
                nodes.append(Group((cut_marks(face(slot).outline),), slot.matrix))
        if strip:
            nodes.append(self._footer.draw(strip, self._caption(plate, number)))
        fields = tuple(_placed(field, slot, plate) for slot, _ in printed for field in face(slot).fields)
        # Viewers show the label, and an import of this file finds the backs by it.
        label = f"{number} back" if plate.reverse or (plate.trim and plate.slots[0].side == "back") else ""
        scene = Group(tuple(nodes), plate.shift)
        page = Page(plate.size, scene, self._bookmarks(plate), trim=plate.trim, fields=fields, label=label)
        return paint_page(
            page, self._painter, [Placement(face(slot).operators, slot.matrix, clip) for slot, clip in printed]
        )

    def _is_marked(self, plate: Plate, slot: Slot) -> bool:
        press = self._press
        if plate.trim or press.cutter or press.marks == "none" or slot.piece.cut == "none":
            return False
        if not plate.reverse and not plate.fold and not self._two_sided:
            return True  # with only one side printed, there is no other to cut from
        # A whole outline that is slightly out of register would show on every back.
        sides = press.marks_on or ("fronts" if slot.piece.cut == "outline" else "both")
        return sides in ("both", f"{slot.side}s")

    def _frame(self, plate: Plate, marked: list[bool]) -> _Frame:
        press, boxes = self._press, [slot.box for slot in plate.slots]
        clips = [Clip(Path.rectangle(window)) for window in bleed_windows(boxes, press.bleed, plate.fold)]
        if plate.trim:
            return _Frame(clips, _BLANK, None)
        marks: list[Node] = [fold_mark(plate.fold)] if plate.fold else []
        if press.cutter:
            if not plate.reverse:
                marks += [Shape(Path.rectangle(zone), WHITE) for zone in keep_clear(press.cutter, press.paper)]
                marks.append(Shape(registration_marks(press.cutter, press.paper), BLACK))
            return _Frame(clips, Group(tuple(marks)), None)
        cut = [
            slot.box for slot, shown in zip(plate.slots, marked, strict=True) if shown and slot.piece.cut == "straight"
        ]
        marks.append(cut_marks(Path.joined(map(Path.through, cut_lines(cut, press, boxes)))))
        return _Frame(clips, Group(tuple(marks)), footer_strip(boxes, press, plate.shift))

    def _caption(self, plate: Plate, number: int) -> str:
        say = self._game.say
        remarks = [say("page {number} of {total}", number=number, total=len(self._sheets.imposition.plates))]
        tiles = dict.fromkeys(tile.name for slot in plate.slots if (tile := self._sheets.parts[slot.piece.key].tile))
        remarks += [say("tile {name}", name=name) for name in tiles]
        remarks += [say("fold on the dashed line")] if plate.fold else [say("backs")] if plate.reverse else []
        return " · ".join(remarks)

    def _bookmarks(self, plate: Plate) -> tuple[Bookmark, ...]:
        starts = []
        for slot in plate.slots:
            component = self._sheets.parts[slot.piece.key].design.component
            if component not in self._bookmarked:
                self._bookmarked.add(component)
                starts.append(Bookmark(component.title, y=slot.box.y))
        return tuple(starts)
