"""Draws and checks one design or one document, and gives back plain values that any process can use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from generator.faces import Face, FaceRenderer
from generator.faces.nets.standee import printed_size
from generator.game.model import Card, Component, Document, Game, Side
from generator.images.resampler import ImageResampler
from generator.impose import Press, filling_press
from generator.impose.booklet import fold_booklet, leaf_size
from generator.preflight import Finding, Inspector
from generator.problems import Problem
from generator.scene import Clip, Group, Page
from generator.scene.fingerprint import Fingerprints
from generator.units import Size
from generator.usage import Budget, Note, OverLimit, metered, recording

if TYPE_CHECKING:
    from generator.export.pdf import PaintedPage
    from generator.export.pdf.objects import PdfObject
    from generator.faces.tools import DrawingTools
    from generator.proofing.finishing import Finisher, PaintedPart

T = TypeVar("T")


class DrawingSettings(NamedTuple):
    """The choices that change what is drawn. Without `painted`, faces are only checked."""

    press: Press
    players: int
    low_ink: bool = False
    dpi: int | None = None
    painted: bool = False
    grey: bool = False
    stamp: bool = False
    fillable: bool = False

    def draws_like(self, other: "DrawingSettings") -> bool:
        """Whether they differ at most in how finished faces are arranged on pages."""
        mine, theirs = self.press, other.press
        arranged = replace(
            theirs, layout=mine.layout, flip=mine.flip, marks=mine.marks, marks_on=mine.marks_on, blanks=mine.blanks
        )
        alike = (mine.own_page, mine.two_sided_area) == (theirs.own_page, theirs.two_sided_area)
        return alike and self == other._replace(press=arranged)


class Drawn(NamedTuple):
    """What came of one design or document."""

    problems: tuple[Problem, ...] = ()
    """Those of a design's faces."""
    general: tuple[Problem, ...] = ()
    """Those that not even a draft gets past."""
    findings: tuple[Finding, ...] = ()
    sizes: tuple[Size, ...] = ()
    """Of each part of a design that must fit on a page. None means that it has no front."""
    fingerprints: Mapping[Side, str] = {}
    """A document has one for all its pages, as its front. When faces are only checked, only backs have one."""
    parts: tuple["PaintedPart", ...] = ()
    pages: tuple["PaintedPage", ...] = ()
    objects: Mapping[int, "PdfObject"] = {}
    """Those that the parts or pages need, and that this drawer has not given before."""
    has_pictures: bool = False
    notes: tuple[Note, ...] = ()
    stopped: Problem | None = None
    """Set if one of the build's allowances ran out."""


class _DesignFaces(NamedTuple):
    """A design that has no front, or was stopped, has no faces here."""

    component: Component
    faces: Mapping[Side, Face]
    standard: Mapping[Side, Face]
    """Those to fingerprint: in full colour and on the default page, so that how one is printed is never a change."""
    sizes: tuple[Size, ...]
    notes: tuple[Note, ...]
    stopped: Problem | None = None


class _PaintedDesign(NamedTuple):
    parts: tuple["PaintedPart", ...]
    scenes: list[Group]
    objects: Mapping[int, "PdfObject"]


def page_of(press: Press, *, two_sided: bool = False) -> Size:
    """The size of a piece whose size is `page`."""
    area = press.two_sided_area if two_sided else press.area
    return Size(max(area.width, 1), max(area.height, 1))


def press_for(component: Component, press: Press) -> Press:
    """With `fill_paper`, a component may use the margins too."""
    return filling_press(component.size, press) if component.fill_paper and component.size else press


class Drawer:
    def __init__(
        self,
        game: Game,
        settings: DrawingSettings,
        tools: "DrawingTools | None" = None,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        self.settings = settings
        press, backed = settings.press, [each for each in game.components.values() if each.has_backs]
        page = page_of(press, two_sided=any(each.size is None for each in backed))
        margin = press.content_margin if any(each.fill_paper for each in backed) else press.margin
        self.renderer = FaceRenderer(
            game, page, settings.players, margin=margin, low_ink=settings.low_ink, tools=tools, pause=pause
        )
        self._inspector, self._fingerprints = Inspector(), Fingerprints()
        self._resampler, self._budget = ImageResampler(settings.dpi), Budget()
        self._stopped: Problem | None = None

    def design(self, component: Component, card: Card) -> tuple[Drawn, Mapping[Side, Face]]:
        return self.designs([(component, card)])[0]

    def designs(self, wanted: Sequence[tuple[Component, Card]]) -> list[tuple[Drawn, Mapping[Side, Face]]]:
        """Each step is taken for them all before the next, which keeps its code in the processor's caches."""
        if len(wanted) > 1 and not self._stopped:
            self.renderer.work_ahead(wanted)
        every = [self._design_faces(component, card) for component, card in wanted]
        painted = [self._painted(each) for each in every]
        # The checks come after this, and so find the pictures' thumbnails in the cache.
        faults = [self._picture_faults(each.scenes) for each in painted]
        findings = [self._findings(each) for each in every]
        prints = [self._face_fingerprints(each) for each in every]
        outcomes = (
            Drawn(
                problems=tuple([problem for face in design.faces.values() for problem in face.problems]),
                general=damaged or (),
                findings=found,
                sizes=design.sizes,
                fingerprints=own_prints,
                parts=parts,
                objects=objects,
                has_pictures=damaged is not None,
                notes=design.notes,
                stopped=design.stopped,
            )
            for design, (parts, _, objects), damaged, found, own_prints in zip(
                every, painted, faults, findings, prints, strict=True
            )
        )
        return [(drawn, design.faces) for drawn, design in zip(outcomes, every, strict=True)]

    def document(self, document: Document) -> tuple[Drawn, list[Page]]:
        """The pages are still in full ink."""
        problems: list[Problem] = []
        pages, notes = self._metered(lambda: self._typeset(document, problems))
        if pages is None:
            return Drawn(notes=notes, stopped=self._stopped), []
        sized = [page._replace(scene=self._resampler.sized(page.scene)) for page in pages]
        drawn = Drawn(notes=notes)
        if self.settings.painted:
            sized = [self._finisher.inked_page(page) for page in sized]
            drawn = drawn._replace(
                pages=tuple(map(self._finisher.painted_page, sized)),
                objects=self._finisher.new_objects(),
                fingerprints={"front": self._fingerprints.of(Group(tuple(page.scene for page in pages)), Size(0, 0))},
            )
        damaged = self._picture_faults([page.scene for page in sized])
        return drawn._replace(general=(*problems, *(damaged or ())), has_pictures=damaged is not None), pages

    def _metered(self, draw: Callable[[], T]) -> tuple[T | None, tuple[Note, ...]]:
        """Gives None once one of the build's allowances has run out."""
        if self._stopped:
            return None, ()
        try:
            with recording() as notes, metered(self._budget):
                drawn = draw()
        except OverLimit as over:
            self._stopped = over.problem
            return None, tuple(notes)
        return drawn, tuple(notes)

    def _typeset(self, document: Document, problems: list[Problem]) -> list[Page]:
        from generator.rulebook import typeset

        press = self.settings.press
        if press.booklet and document.name == "rules":
            return fold_booklet(typeset(self.renderer, document, leaf_size(press.paper), problems))
        return typeset(self.renderer, document, Size(*sorted(press.paper)), problems)

    def _design_faces(self, component: Component, card: Card) -> _DesignFaces:
        def draw() -> tuple[dict[Side, Face], dict[Side, Face]]:
            faces = self.renderer.faces(component, card)
            sides = (side for side in faces if self.settings.painted or side == "back")
            return faces, {side: self._standard_face(component, card, side) or faces[side] for side in sides}

        both, notes = self._metered(draw)
        if not both or "front" not in both[0]:
            return _DesignFaces(component, {}, {}, (), notes, self._stopped)
        front = both[0]["front"]
        sizes = tuple([printed_size(component, part) for part in front.parts or (front,)])
        return _DesignFaces(component, *both, sizes, notes)

    def _standard_face(self, component: Component, card: Card, side: Side) -> Face | None:
        """None if the face is already in full colour and on the default page."""
        other_page = component.size is None and self.renderer.page != self._standard.page
        other_margin = component.fill_paper and self.renderer.margin != self._standard.margin
        differs = self.settings.low_ink or other_page or other_margin
        return self._standard.face(component, card, side) if differs else None

    def _painted(self, design: _DesignFaces) -> _PaintedDesign:
        if not self.settings.painted or not design.faces:
            return _PaintedDesign((), [self._resampler.sized(face.scene) for face in design.faces.values()], {})
        parts, scenes = self._finisher.parts(design.component, design.faces)
        return _PaintedDesign(parts, scenes, self._finisher.new_objects())

    def _picture_faults(self, scenes: Iterable[Group]) -> tuple[Problem, ...] | None:
        """None if there are no pictures."""
        pictured = list(filter(self._resampler.has_pictures, scenes))
        return tuple(fault for scene in pictured for fault in self._resampler.prepare(scene)) if pictured else None

    def _findings(self, design: _DesignFaces) -> tuple[Finding, ...]:
        component, faces = design.component, design.faces.values()
        unprinted = self.renderer.margin if press_for(component, self.settings.press).edge_to_edge else 0
        return tuple([each for face in faces for each in self._inspector.inspect(component, face, unprinted)])

    def _face_fingerprints(self, design: _DesignFaces) -> dict[Side, str]:
        component, prints = design.component, {}
        for side, face in design.standard.items():
            # The same art cut to another shape is another piece.
            scene = face.scene if component.outline == "rectangle" else Group((face.scene,), clip=Clip(face.outline))
            prints[side] = self._fingerprints.of(scene, printed_size(component, face))
        return prints

    @cached_property
    def _standard(self) -> FaceRenderer:
        return FaceRenderer(self.renderer.game, page_of(Press()), self.settings.players, tools=self.renderer.tools)

    @cached_property
    def _finisher(self) -> "Finisher":
        from generator.proofing.finishing import Finisher

        return Finisher(self.renderer, self.settings, self._resampler)
