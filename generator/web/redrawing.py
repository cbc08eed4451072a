"""Brings a game's drawings up to date after a save, drawing again only what has read something that changed."""

from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

from generator.faces import Face
from generator.faces.tools import DrawingTools
from generator.game.model import Game, Reference, Side
from generator.proofing.drawing import Drawer, DrawingSettings, Drawn
from generator.proofing.options import Options
from generator.proofing.proof import Design, Proof, finished_proof, wanted_designs
from generator.scene import Page
from generator.usage import FileRead
from generator.web.changes import GameChanges, changed_files, is_shared

_MOST_REUSES = 20
"""Tools keep every version of every card that they have drawn, so now and then they are made to forget them."""


class DrawnCard(NamedTuple):
    drawn: Drawn
    faces: Mapping[Side, Face]


class Redrawing:
    """The drawings of one reading of a game. Only one thread at a time may use it, or any that follows from it."""

    def __init__(
        self, game: Game, settings: DrawingSettings, earlier: "Redrawing | None", pause: Callable[[], None]
    ) -> None:
        self.designs = {
            Reference(each.component.name, each.card.id): each for each in wanted_designs(game, settings.players)
        }
        self.cards: dict[Reference, DrawnCard] = {}
        """Those that are up to date."""
        self.documents: dict[str, tuple[Drawn, list[Page]]] = {}
        self._edited: Set[tuple[str, str]] = set()
        self._files: set[FileRead] = set()
        """All that the tools have loaded."""
        self._reuses = 0
        tools = self._take_over(game, settings, earlier) if earlier else None
        self.drawer = Drawer(game, settings, tools, pause)

    def outdated(self, in_sight: Set[Reference]) -> list[Reference]:
        """The cards that are still to be drawn: first those that were edited, and then those being looked at."""
        names = [name for name in self.designs if name not in self.cards]
        return sorted(names, key=lambda name: (name not in self._edited, name not in in_sight))

    def draw_card(self, name: Reference) -> DrawnCard:
        design = self.designs[name]
        card = self.cards[name] = DrawnCard(*self.drawer.design(design.component, design.card))
        self._note_files(card.drawn)
        return card

    def draw_document(self, name: str) -> tuple[Drawn, list[Page]]:
        if name not in self.documents:
            self.documents[name] = self.drawer.document(self.drawer.renderer.game.documents[name])
            self._note_files(self.documents[name][0])
        return self.documents[name]

    def proof(self, options: Options) -> Proof:
        """Of what has been drawn, which is everything unless a limit stopped it."""
        outcomes: list[tuple[Design | str, Drawn]] = [
            (design, self.cards[name].drawn) for name, design in self.designs.items() if name in self.cards
        ]
        names = self.drawer.renderer.game.documents
        outcomes[1:1] = [(name, self.documents[name][0]) for name in names if name in self.documents]
        return finished_proof(self.drawer, options, outcomes)

    def _note_files(self, drawn: Drawn) -> None:
        reads = [note for note in drawn.notes if type(note) is FileRead]
        self._files.update(reads)
        self.drawer.renderer.game.files.adopt(reads)

    def _take_over(self, game: Game, settings: DrawingSettings, earlier: "Redrawing") -> DrawingTools | None:
        before = earlier.drawer.renderer
        shared = {FileRead(*each) for each in before.game.files.consulted.copy().items()}
        stale = changed_files(earlier._files | set(filter(is_shared, shared)))
        changes = GameChanges(before.game, game, stale)
        self._edited = changes.cards
        for name, card in earlier.cards.items() if settings == earlier.drawer.settings else ():
            design, drawn = self.designs.get(name), card.drawn
            # A problem names lines that may have moved, and may be one that another try would clear.
            sound = not (drawn.problems or drawn.general or drawn.stopped)
            if design and sound and not changes.affect(design.component, design.card, drawn.notes):
                self.cards[name] = card
        if changes.settings or any(map(is_shared, stale)):
            return None
        self._files = earlier._files - stale
        game.files.adopt(self._files | set(filter(is_shared, shared)))
        failed = any(_may_clear(each[0]) for each in (*earlier.cards.values(), *earlier.documents.values()))
        self._reuses = (earlier._reuses + 1) % _MOST_REUSES
        if not self._reuses:
            before.typesetter.forget_texts()
        if failed or before.resolver.has_read(stale):
            return DrawingTools(game, before.typesetter)
        if stale or not self._reuses:
            before.tools.forget_templates(game)
        return before.tools


def _may_clear(drawn: Drawn) -> bool:
    """Whether the tools may have kept a failure that came from the machine, such as a file that was locked."""
    return any(
        problem.code in ("unreadable-file", "too-large", "template-limit")
        for problem in (*drawn.problems, *drawn.general)
    )
