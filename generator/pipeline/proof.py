"""A game in; every face and document drawn, and everything that is wrong with them, out.

`check` stops here, and `build` prints these very scenes, so the two cannot disagree.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from generator import limits
from generator.faces import Face, Studio
from generator.game.model import Card, Component, Document, Game, Side
from generator.impose import Press, misfit
from generator.impose.booklet import fold_booklet, leaf_size
from generator.pictures.lab import Lab
from generator.preflight import inspect_faces, unused_fields, unused_icons
from generator.problems import Problem, error, errors, quote
from generator.scene import Page
from generator.units import Size

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many steps of it are finished, and how many there are."""


class Design(NamedTuple):
    """A card with its faces, and how many copies of it the game needs."""

    component: Component
    card: Card
    copies: int
    faces: Mapping[Side, Face]


@dataclass(frozen=True)
class Proof:
    studio: Studio
    lab: Lab
    press: Press
    players: int
    designs: tuple[Design, ...]
    documents: Mapping[str, list[Page]]
    general: tuple[Problem, ...]
    """Problems of the game as a whole, which not even a draft gets past."""
    preflight: tuple[Problem, ...] = ()
    ignored: frozenset[str] = frozenset()
    """Codes of the warnings that are switched off."""

    @property
    def game(self) -> Game:
        return self.studio.game

    @property
    def problems(self) -> tuple[Problem, ...]:
        on_faces = (problem for design in self.designs for face in design.faces.values() for problem in face.problems)
        found = dict.fromkeys((*self.general, *on_faces, *self.preflight))
        return tuple(problem for problem in found if problem.severity == "error" or problem.code not in self.ignored)


def page_of(press: Press) -> Size:
    """The size of a piece that fills the paper."""
    return Size(max(press.area.width, 1), max(press.area.height, 1))


def faces_of(studio: Studio, component: Component, card: Card) -> dict[Side, Face]:
    sides: tuple[Side, ...] = ("front", "back")
    return {side: face for side in sides if (face := studio.face(component, card, side))}


def pages_of(studio: Studio, document: Document, press: Press, problems: list[Problem]) -> list[Page]:
    from generator.rulebook import typeset

    if press.booklet and document.name == "rules":
        return fold_booklet(typeset(studio, document, leaf_size(press.paper), problems))
    return typeset(studio, document, Size(*sorted(press.paper)), problems)


def make_proof(
    game: Game,
    press: Press,
    players: int,
    progress: Progress | None = None,
    ignore: Collection[str] = (),
    *,
    low_ink: bool = False,
    dpi: int | None = None,
    drawn: Callable[[Design], None] | None = None,
) -> Proof:
    """`drawn` is given each design as soon as it is ready."""
    studio = Studio(game, page_of(press), players, low_ink=low_ink)
    problems = [*game.problems, *studio.icons.faults()]
    wanted = [
        (component, card, card.count * (players if component.per_player else 1))
        for component in game.components.values()
        for card in component.cards
        if card.count
    ]
    if (total := sum(copies for _, _, copies in wanted)) > limits.PIECES:
        if not any(problem.code == "too-many-pieces" for problem in problems):
            message = f"{players} players need {total:,} pieces, and a build holds at most {limits.PIECES:,}"
            problems.append(error("too-many-pieces", message, game.origin.place("players"), hint="use fewer --players"))
        wanted = []
    designs = []
    for done, (component, card, copies) in enumerate(wanted):
        if progress:
            progress("Drawing faces", done, len(wanted))
        faces = faces_of(studio, component, card)
        if "front" in faces:
            designs.append(Design(component, card, copies, faces))
            if drawn:
                drawn(designs[-1])
    problems += _misfits(designs, press)
    documents = {}
    for done, (name, document) in enumerate(game.documents.items()):
        if progress:
            studio.beat = partial(progress, "Setting documents", done, len(game.documents))
        documents[name] = pages_of(studio, document, press, problems)
    lab = Lab(dpi)
    on_faces = (face.scene for design in designs for face in design.faces.values())
    problems += lab.prepare((*on_faces, *(page.scene for pages in documents.values() for page in pages)), progress)
    proof = Proof(studio, lab, press, players, tuple(designs), documents, tuple(problems))
    return replace(proof, preflight=_preflight(proof, progress), ignored=game.ignored.union(ignore))


def on_press(proof: Proof, press: Press) -> Proof | None:
    """The proof that another press would give, if nothing would have to be drawn or checked again."""
    before = proof.press
    if (before.paper, before.area, before.booklet) != (press.paper, press.area, press.booklet):
        return None
    return replace(proof, press=press) if _misfits(proof.designs, before) == _misfits(proof.designs, press) else None


def _misfits(designs: Iterable[Design], press: Press) -> list[Problem]:
    problems = []
    for component, face in {design.component: design.faces["front"] for design in designs}.items():
        label = f"{component.kind} {quote(component.name)}"
        misfits = (misfit(label, part.size, press, component.kind) for part in face.parts or (face,))
        if problem := next(filter(None, misfits), None):
            problems.append(problem.at(component.origin.place("size")))
    return problems


def _preflight(proof: Proof, progress: Progress | None) -> tuple[Problem, ...]:
    def faces() -> Iterator[tuple[Component, Card, Face]]:
        for done, design in enumerate(proof.designs):
            if progress:
                progress("Checking faces", done, len(proof.designs))
            yield from ((design.component, design.card, face) for face in design.faces.values())

    found = inspect_faces(faces())
    # An error may have stopped the very template that would have used a field or an icon.
    if not errors(proof.problems):
        found += [*unused_fields(proof.studio), *unused_icons(proof.studio)]
    return tuple(found)
