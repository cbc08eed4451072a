"""What the page shows of a game. A card or document that broke keeps its last good picture."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from generator.faces import Face
from generator.game.model import Card, Component, Game, Reference, Side
from generator.impose import Press
from generator.problems import Problem, errors
from generator.proofing.proof import Design, Proof
from generator.scene import Page
from generator.scene.fingerprint import Fingerprints
from generator.web.pictures import PictureSubject, face_subject, page_subject

_UNREADABLE = frozenset({"template-syntax", "template-limit", "bad-svg", "bad-image", "unreadable-file"})
"""Errors that leave a hole in a drawing. With others, such as text that overflows, the drawing shows the fault."""


class ShownCard(NamedTuple):
    """A card's pictures. If `stale`, one is older than the `problems`, which kept it from being drawn again."""

    faces: Mapping[Side, PictureSubject]
    problems: tuple[Problem, ...]
    stale: bool = False
    on_back: frozenset[Problem] = frozenset()


def reading_errors(problems: Iterable[Problem]) -> list[Problem]:
    """The errors that may have kept cards from being read. One that names a card, or counts them, has read them."""
    return [problem for problem in errors(problems) if not problem.card and problem.code != "wrong-total"]


def printed_cards(game: Game) -> Iterator[tuple[Reference, Component, Card]]:
    for component in game.components.values():
        yield from ((Reference(component.name, card.id), component, card) for card in component.cards if card.count)


@dataclass(frozen=True, eq=False)
class ShownGame:
    """`game` is None until one has been read."""

    game: Game | None = None
    press: Press = field(default_factory=Press)
    designs: Mapping[Reference, Design] = field(default_factory=dict)
    """All that prints, drawn or not. Each copy of a `unique` component is one."""
    pieces: Mapping[Reference, ShownCard] = field(default_factory=dict)
    documents: Mapping[str, tuple[PictureSubject, ...]] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    late_problems: tuple[Problem, ...] = ()
    """Those of the problems that only a whole proof finds. They stand until the next, so that they do not flicker."""
    settled: bool = False
    broken: bool = False
    """Whether the source cannot be read, and all but the problems is from before."""
    old_documents: frozenset[str] = frozenset()

    @property
    def stale(self) -> bool:
        return self.broken or bool(self.old_documents) or any(piece.stale for piece in self.pieces.values())

    @cached_property
    def subjects(self) -> Mapping[str, PictureSubject]:
        faces = (subject for piece in self.pieces.values() for subject in piece.faces.values())
        return {subject.key: subject for group in (faces, *self.documents.values()) for subject in group}

    def piece(self, name: Reference, faces: Mapping[Side, Face], fingerprints: Fingerprints) -> ShownCard:
        """A card that has just been drawn, as it will be shown."""
        before = self.pieces[name].faces if name in self.pieces else {}
        kept = {side: before[side] for side, face in faces.items() if side in before and _has_hole(face)}
        subjects = {side: kept.get(side) or face_subject(face, fingerprints) for side, face in faces.items()}
        problems = tuple(problem for face in faces.values() for problem in face.problems)
        on_back = frozenset(faces["back"].problems if "back" in faces else ()) - set(faces["front"].problems)
        return ShownCard(subjects, problems, bool(kept), on_back)

    def would_lose(self, game: Game) -> bool:
        """Whether new errors have kept some of what is on show from being read."""
        if not self.game or not self._new_reading_errors(game.problems):
            return False
        names = {name for name, _, _ in printed_cards(game)}
        shown = {name for name, _, _ in printed_cards(self.game)}
        return not (names >= shown and game.documents.keys() >= self.documents.keys())

    def stopping_errors(self) -> set[Problem]:
        """Those that are why some of what is on show is out of date."""
        if self.broken:
            return set(self._new_reading_errors(self.problems))
        on_cards = (problem for piece in self.pieces.values() if piece.stale for problem in piece.problems)
        return {*errors(on_cards), *(it for it in errors(self.problems) if it.code in _UNREADABLE)}

    def _new_reading_errors(self, problems: Iterable[Problem]) -> list[Problem]:
        """They are compared without their lines, which shift with every edit above them."""
        known = {(it.code, it.file, it.message) for it in (self.game.problems if self.game else ())}
        return [it for it in reading_errors(problems) if (it.code, it.file, it.message) not in known]

    def failing(self, problems: Iterable[Problem], *, settled: bool) -> Self:
        return replace(self, problems=tuple(problems), settled=settled, broken=True)

    def advanced(
        self, game: Game, press: Press, designs: Mapping[Reference, Design], drawn: Mapping[Reference, ShownCard]
    ) -> Self:
        """Part of the way to a proof: a card keeps its old pictures until it is drawn, and a new one waits."""
        at_hand = {**self.pieces, **drawn}
        pieces = {name: at_hand[name] for name in designs if name in at_hand}
        on_faces = (problem for piece in pieces.values() for problem in piece.problems)
        found = dict.fromkeys((*game.problems, *on_faces, *self.late_problems))
        return replace(
            self,
            game=game,
            press=press,
            designs=designs,
            pieces=pieces,
            documents={name: pages for name, pages in self.documents.items() if name in game.documents},
            problems=tuple(each for each in found if each.severity == "error" or each.code not in game.ignored),
            settled=False,
            broken=False,
        )

    def with_documents(
        self, documents: Mapping[str, list[Page]], problems: Iterable[Problem], fingerprints: Fingerprints, *, low: bool
    ) -> Self:
        """`problems` include those met in setting them."""
        assert self.game
        unreadable = {problem.file for problem in errors(problems) if problem.code in _UNREADABLE}
        shown, kept = dict(self.documents), set(self.old_documents - documents.keys())
        for name, pages in documents.items():
            if shown.get(name) and (not pages or self.game.documents[name].source.name in unreadable):
                kept.add(name)
            else:
                shown[name] = tuple(page_subject(page, fingerprints, low=low) for page in pages)
        in_order = {name: shown[name] for name in self.game.documents if name in shown}
        return replace(self, documents=in_order, old_documents=frozenset(kept & in_order.keys()))

    def finished(self, proof: Proof, drawn: Mapping[Reference, ShownCard], pages: Mapping[str, list[Page]]) -> Self:
        game, problems = proof.game, proof.problems
        # Documents picture cards, and would show the same holes.
        has_holes = any(piece.stale for piece in drawn.values())
        documents = {name: own for name, own in pages.items() if not (has_holes and name in self.documents)}
        showing = self.with_documents(documents, problems, Fingerprints(), low=proof.renderer.low_ink)
        early = {*game.problems, *(problem for piece in drawn.values() for problem in piece.problems)}
        late = tuple(problem for problem in problems if problem not in early)
        return replace(showing, pieces=drawn, problems=problems, late_problems=late, settled=True)


def _has_hole(face: Face) -> bool:
    found = errors(face.problems)
    blank = not any(each.scene.children for each in face.panels or (face,))
    return bool(found) and (blank or any(problem.code in _UNREADABLE for problem in found))
