"""Draws and checks one design or one document, and gives back plain values that any process can use."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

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
        faces: dict[Side, Face] = {}

        def draw() -> Drawn:
            faces.update(self.renderer.faces(component, card))
            return self._checked(component, card, faces) if "front" in faces else Drawn()

        return self._metered(draw), faces

    def document(self, document: Document) -> tuple[Drawn, list[Page]]:
        """The pages are still in full ink."""
        pages: list[Page] = []

        def draw() -> Drawn:
            problems: list[Problem] = []
            pages.extend(self._typeset(document, problems))
            sized = [page._replace(scene=self._resampler.sized(page.scene)) for page in pages]
            drawn = Drawn()
            if self.settings.painted:
                sized = [self._finisher.inked_page(page) for page in sized]
                drawn = Drawn(
                    pages=tuple(map(self._finisher.painted_page, sized)), objects=self._finisher.new_objects()
                )
                whole = Group(tuple(page.scene for page in pages))
                drawn = drawn._replace(fingerprints={"front": self._fingerprints.of(whole, Size(0, 0))})
            return self._with_pictures(drawn._replace(general=tuple(problems)), [page.scene for page in sized])

        return self._metered(draw), pages

    def _metered(self, draw: Callable[[], Drawn]) -> Drawn:
        if self._stopped:
            return Drawn(stopped=self._stopped)
        try:
            with recording() as notes, metered(self._budget):
                drawn = draw()
        except OverLimit as over:
            drawn, self._stopped = Drawn(stopped=over.problem), over.problem
        return drawn._replace(notes=tuple(notes))

    def _typeset(self, document: Document, problems: list[Problem]) -> list[Page]:
        from generator.rulebook import typeset

        press = self.settings.press
        if press.booklet and document.name == "rules":
            return fold_booklet(typeset(self.renderer, document, leaf_size(press.paper), problems))
        return typeset(self.renderer, document, Size(*sorted(press.paper)), problems)

    def _checked(self, component: Component, card: Card, faces: Mapping[Side, Face]) -> Drawn:
        front = faces["front"]
        unprinted = self.renderer.margin if press_for(component, self.settings.press).edge_to_edge else 0
        findings = (each for face in faces.values() for each in self._inspector.inspect(component, face, unprinted))
        drawn = Drawn(
            problems=tuple(problem for face in faces.values() for problem in face.problems),
            findings=tuple(findings),
            sizes=tuple(printed_size(component, part) for part in front.parts or (front,)),
        )
        if not self.settings.painted:
            if back := faces.get("back"):
                drawn = drawn._replace(fingerprints={"back": self._fingerprint(component, card, "back", back)})
            return self._with_pictures(drawn, [self._resampler.sized(face.scene) for face in faces.values()])
        parts, scenes = self._finisher.parts(component, faces)
        prints = {side: self._fingerprint(component, card, side, face) for side, face in faces.items()}
        drawn = drawn._replace(fingerprints=prints, parts=parts, objects=self._finisher.new_objects())
        return self._with_pictures(drawn, scenes)

    def _with_pictures(self, drawn: Drawn, scenes: Iterable[Group]) -> Drawn:
        if not (pictured := [scene for scene in scenes if self._resampler.has_pictures(scene)]):
            return drawn
        faults = (fault for scene in pictured for fault in self._resampler.prepare(scene))
        return drawn._replace(general=(*drawn.general, *faults), has_pictures=True)

    def _fingerprint(self, component: Component, card: Card, side: Side, face: Face) -> str:
        """Of the face in full colour and on the default page, so that how it is printed is never a change."""
        other_page = component.size is None and self.renderer.page != self._standard.page
        other_margin = component.fill_paper and self.renderer.margin != self._standard.margin
        if self.settings.low_ink or other_page or other_margin:
            face = self._standard.face(component, card, side) or face
        # The same art cut to another shape is another piece.
        scene = face.scene if component.outline == "rectangle" else Group((face.scene,), clip=Clip(face.outline))
        return self._fingerprints.of(scene, printed_size(component, face))

    @cached_property
    def _standard(self) -> FaceRenderer:
        return FaceRenderer(self.renderer.game, page_of(Press()), self.settings.players, tools=self.renderer.tools)

    @cached_property
    def _finisher(self) -> "Finisher":
        from generator.proofing.finishing import Finisher

        return Finisher(self.renderer, self.settings, self._resampler)
