"""A renderer and what it should draw in; each design with its faces and findings, and each document's pages, out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from generator.building.workers import Job, spare_cores, work_through
from generator.faces import Face, FaceRenderer, Usage
from generator.faces.outlines import trim_path
from generator.files import Stamp
from generator.game.model import Card, Component, Document, Game, Side
from generator.impose import Press
from generator.impose.booklet import fold_booklet, leaf_size
from generator.preflight import Finding, Inspector
from generator.problems import Place, Problem
from generator.scene import Group, Page
from generator.scene.merging import Merger
from generator.scene.nodes import SourceElement
from generator.units import Size

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many steps of it are finished, and how many there are."""

_WORTH_SHARING = 30
"""Designs, in a game that has no document."""
_LASTING = {"too-large", "template-limit"}
"""A template that has met one of these is not tried again."""


class Design(NamedTuple):
    """A card with its faces, and how many copies of it the game needs."""

    component: Component
    card: Card
    copies: int
    faces: Mapping[Side, Face]


class Drawn(NamedTuple):
    designs: list[Design]
    findings: list[tuple[Component, Card, Finding]]
    documents: dict[str, list[Page]]
    problems: list[Problem]
    """Those of the documents. A face holds its own."""
    pictured: bool = False
    """Whether there is an image on any face or page."""


class _Faces(NamedTuple):
    faces: dict[Side, Face]
    findings: list[Finding]


class _Pages(NamedTuple):
    pages: list[Page]
    problems: list[Problem]


def page_of(press: Press) -> Size:
    """The size of a piece that fills the paper."""
    return Size(max(press.area.width, 1), max(press.area.height, 1))


def faces_of(renderer: FaceRenderer, component: Component, card: Card) -> dict[Side, Face]:
    sides: tuple[Side, ...] = ("front", "back")
    return {side: face for side in sides if (face := renderer.face(component, card, side))}


def pages_of(renderer: FaceRenderer, document: Document, press: Press, problems: list[Problem]) -> list[Page]:
    from generator.rulebook import typeset

    if press.booklet and document.name == "rules":
        return fold_booklet(typeset(renderer, document, leaf_size(press.paper), problems))
    return typeset(renderer, document, Size(*sorted(press.paper)), problems)


def helpers_for(game: Game) -> int:
    cards = sum(len(component.cards) for component in game.components.values())
    return spare_cores() if cards > _WORTH_SHARING or game.documents else 0


def draw_all(
    renderer: FaceRenderer,
    press: Press,
    wanted: Sequence[Design],
    progress: Progress,
    ready: Callable[[Design], None] | None,
) -> Drawn:
    """The `wanted` designs have no faces yet. `ready` is given each as soon as it has."""
    job = _job(renderer, press, wanted)
    names, merger, drawn = list(renderer.game.documents), Merger(), Drawn([], [], {}, [])

    def begun(done: int) -> None:
        doing = ("Drawing faces", done, len(wanted))
        if done >= len(wanted):
            doing = ("Setting documents", done - len(wanted), len(names))
        renderer.beat = partial(progress, *doing)
        renderer.beat()

    with closing(work_through(job, helpers_for(renderer.game), begun)) as results:
        for step, result in enumerate(results):
            if isinstance(result, _Pages):
                pages = [page._replace(scene=merger.group(page.scene)) for page in result.pages]
                drawn.documents[names[step - len(wanted)]] = pages
                drawn.problems.extend(result.problems)
            elif "front" in result.faces:
                component, card, copies, _ = wanted[step]
                faces = {side: _merged(face, merger) for side, face in result.faces.items()}
                drawn.designs.append(Design(component, card, copies, faces))
                drawn.findings.extend((component, card, finding) for finding in result.findings)
                for side, face in faces.items() if names else ():
                    merger.substitute(_stand_in(step, side), face.scene)
                if ready:
                    ready(drawn.designs[-1])
    return drawn._replace(pictured=merger.pictured)


def _job(renderer: FaceRenderer, press: Press, wanted: Sequence[Design]) -> Job[_Faces | _Pages]:
    """Documents come last, where a helper starts, as they are the longest steps."""
    documents, files, inspector = list(renderer.game.documents.values()), renderer.game.files, Inspector()

    steps = {card: step for step, (component, card, _, _) in enumerate(wanted) if card.front and not component.solid}

    def pictured(component: Component, card: Card, side: Side) -> Face | None:
        """A document needs only the size of a face, so it need not wait for one, nor draw it again."""
        if card not in steps or not (side == "front" or card.back):
            return renderer.face(component, card, side)
        size = component.size or renderer.page
        return Face(_stand_in(steps[card], side), size, trim_path(component, size))

    def do(step: int) -> _Faces | _Pages:
        if step >= len(wanted):
            problems: list[Problem] = []
            return _Pages(pages_of(renderer, documents[step - len(wanted)], press, problems), problems)
        component, card, _, _ = wanted[step]
        faces = faces_of(renderer, component, card)
        return _Faces(faces, [finding for face in faces.values() for finding in inspector.inspect(component, face)])

    def take_notes(notes: tuple[Usage, dict[Path, Stamp]]) -> None:
        renderer.absorb(notes[0])
        files.consulted.update(notes[1] | files.consulted)

    renderer.pictured = pictured
    return Job(
        len(wanted) + len(documents), do, _has_lasting_fault, lambda: (renderer.usage(), files.consulted), take_notes
    )


def _stand_in(step: int, side: Side) -> Group:
    return Group((), written=SourceElement(Place(side, step)))


def _has_lasting_fault(result: _Faces | _Pages) -> bool:
    found = [result.problems] if isinstance(result, _Pages) else [face.problems for face in result.faces.values()]
    return any(problem.code in _LASTING for problems in found for problem in problems)


def _merged(face: Face, merger: Merger) -> Face:
    if face.panels or face.parts:
        panels, parts = (tuple(_merged(each, merger) for each in inner) for inner in (face.panels, face.parts))
        face = face._replace(panels=panels, parts=parts)
    return Face(merger.group(face.scene), *face[1:])
