"""Shares the drawing of a game among the workers."""

import copyreg
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from generator.faces.copies import copy_of
from generator.game.model import Card, Component, Game
from generator.proofing.drawing import Drawer, DrawingSettings, Drawn
from generator.usage import Cost, Note, ValueRead
from generator.workers import Workers


def _read_only(values: dict[Any, Any]) -> MappingProxyType[Any, Any]:
    return MappingProxyType(values)


# A game holds read-only mappings, which Python does not pickle of its own accord.
copyreg.pickle(MappingProxyType, lambda mapping: (_read_only, (dict(mapping),)))


class DrawingTask(NamedTuple):
    """The card at index `card` of the component `name` or, with no card, the document `name`."""

    proof: int
    """Counts the proofs that these workers have made."""
    settings: DrawingSettings
    name: str
    card: int | None = None
    copy: int | None = None


class GameDrawers:
    """One process's drawer for the proof in hand. Fonts, art and templates stay loaded from one proof to the next."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.proofs = 0
        self.has_pictures = False
        self._drawer: Drawer | None = None
        self._told: set[Note] = set()

    def __reduce__(self) -> tuple[object, ...]:
        return GameDrawers, (self.game,)

    def drawer(self, proof: int, settings: DrawingSettings) -> Drawer:
        if not self._drawer or proof != self.proofs:
            tools = self._drawer.renderer.tools if self._drawer else None
            self._drawer, self.proofs, self._told = Drawer(self.game, settings, tools), proof, set()
        return self._drawer

    def draw(self, tasks: list[DrawingTask]) -> list[Drawn]:
        """The tasks are all of one proof."""
        drawer, game = self.drawer(tasks[0].proof, tasks[0].settings), self.game
        outcomes: list[Drawn] = []
        for is_document, alike in groupby(tasks, lambda task: task.card is None):
            if is_document:
                outcomes += [drawer.document(game.documents[task.name])[0] for task in alike]
            else:
                outcomes += [drawn for drawn, _ in drawer.designs(list(map(self._design, alike)))]
        return [drawn._replace(notes=self._news(drawn.notes)) for drawn in outcomes]

    def _design(self, task: DrawingTask) -> tuple[Component, Card]:
        component = self.game.components[task.name]
        card = component.cards[task.card or 0]
        return component, copy_of(card, task.copy) if task.copy else card

    def _news(self, notes: Iterable[Note]) -> tuple[Note, ...]:
        """A build need not know which face read what, so each read is told only once."""
        general = [ValueRead(note[0], note[1], "", note[3]) if type(note) is ValueRead else note for note in notes]
        news = tuple([note for note in general if note not in self._told or type(note) is Cost])
        self._told.update(news)
        return news


GameWorkers = Workers[GameDrawers]


@contextmanager
def workers_for(game: Game, processes: int | None = None) -> Iterator[GameWorkers]:
    """`game` is already in its language. Reduced pictures stay in the cache at least until this is left."""
    with Workers(GameDrawers(game), processes) as workers:
        try:
            yield workers
        finally:
            if workers.state.has_pictures:
                from generator.images import cache

                cache.trim()
