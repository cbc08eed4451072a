"""A game's path, options and saves in; what to show of it at any moment out.

After a save come two passes. A sketch draws the cards that changed, while the caller waits. Then, in the background,
comes the very proof that `check` would make, from scratch, so that no cache or limit outlives a save.
"""

import gc
import os
import time
import traceback
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

from generator.building.drawing import Design, page_of
from generator.building.options import Options, settle_players, settle_press
from generator.building.proof import prove
from generator.faces import FaceRenderer
from generator.game import read
from generator.game.model import Game, Reference
from generator.problems import GameError, Problem, error
from generator.scene.fingerprint import Fingerprints
from generator.translation import in_language
from generator.watching import Watcher
from generator.web.priority import PriorityGate
from generator.web.showing import Showing, ShownCard
from generator.web.sketch import sketch, warm
from generator.web.thumbnails import Subject

_HEAD_START = 0.15
"""Seconds for the page to fetch a sketch before the proof begins."""
_BULLETIN = 0.4
"""Seconds between showings of a proof that is under way."""
_REST = 2
_SAVES_UNSWEPT = 8
_SCREENFUL = 24


class _Overtaken(Exception):
    """A later save has made this proof pointless."""


class Live:
    def __init__(
        self, target: str, options: Options, watcher: Watcher, turns: PriorityGate, announce: Callable[[], None]
    ) -> None:
        self._target, self._options = target, options
        self._watcher, self._turns, self._announce = watcher, turns, announce
        self._lock = Lock()
        self._showing = self._previous = Showing()
        self._renderer: FaceRenderer | None = None
        self._saved: set[Path] = set()
        """What has changed since `_renderer` loaded it."""
        self._saves, self._seen = 0, -1
        self._looked_at: deque[str] = deque(maxlen=_SCREENFUL)

    def outdate(self, saved: Collection[Path] = ()) -> None:
        """Ends any proof that is under way. Nothing more is drawn until `showing` is called."""
        with self._lock:
            self._saves += 1
            self._saved.update(saved)

    def showing(self) -> Showing:
        """Raises `UsageError` if the options do not suit the game."""
        with self._lock:
            if self._seen != self._saves:
                try:
                    with self._turns.urgent():
                        self._start()
                except GameError as failure:
                    self._show(self._showing.failing(failure.problems, settled=True))
                self._seen = self._saves
            return self._showing

    def subject(self, key: str) -> Subject | None:
        """A page may still ask for a picture of the showing before this one."""
        if found := self._showing.subjects.get(key) or self._previous.subjects.get(key):
            self._looked_at.append(key)
        return found

    def _show(self, showing: Showing) -> None:
        self._previous, self._showing = self._showing, showing

    def _start(self) -> None:
        game, options, before = read(self._target), self._options, self._showing
        self._watcher.follow(self, game.files)
        game = in_language(game, options.lang)
        press, players = settle_press(game, options), settle_players(game, options)
        if before.would_lose(game):
            self._show(before.failing(game.problems, settled=False))
        else:
            renderer = FaceRenderer(game, page_of(press), players, low_ink=options.low_ink)
            if self._renderer:
                warm(renderer, self._renderer, self._saved)
            self._show(sketch(renderer, press, before, self._saved, set(self._looked_at.copy())))
            self._renderer, self._saved = renderer, set()
        Thread(target=self._settle, args=(game, self._showing, self._saves), daemon=True).start()

    def _settle(self, game: Game, sketched: Showing, save: int) -> None:
        time.sleep(_HEAD_START)
        with suppress(_Overtaken):
            try:
                self._prove(game, sketched, save)
            except _Overtaken:
                raise
            except Exception as fault:  # or the page would wait for ever
                self._publish(sketched.failing(_problems_of(fault), settled=True), save)
        # Old proofs are full of cycles. Collecting them stops every thread, so it waits for a pause if one comes.
        time.sleep(_REST)
        if save == self._saves or save % _SAVES_UNSWEPT == 0:
            self._turns.give_way()
            gc.collect()

    def _prove(self, game: Game, sketched: Showing, save: int) -> None:
        drawn: dict[Reference, ShownCard] = {}
        fingerprints, told = Fingerprints(), time.monotonic()

        def pause(*_: object) -> None:
            nonlocal told
            self._turns.give_way()
            if save != self._saves:
                raise _Overtaken
            if time.monotonic() - told > _BULLETIN:
                if _has_news(drawn, self._showing):
                    self._publish(sketched.advanced(game, sketched.press, drawn), save)
                told = time.monotonic()

        def keep(design: Design) -> None:
            name = Reference(design.component.name, design.card.id)
            drawn[name] = sketched.piece(name, design.faces, fingerprints)

        pause()
        proof = prove(game, self._options, pause, None if sketched.broken else keep)
        if sketched.broken:
            self._publish(sketched.failing(proof.problems, settled=True), save)
        else:
            self._publish(sketched.finished(proof, drawn, fingerprints), save, proof.renderer)

    def _publish(self, showing: Showing, save: int, renderer: FaceRenderer | None = None) -> None:
        with self._lock:
            if save != self._saves:
                raise _Overtaken
            self._show(showing)
            self._renderer = renderer or self._renderer
        self._announce()


def _has_news(drawn: dict[Reference, ShownCard], showing: Showing) -> bool:
    def gist(piece: ShownCard) -> object:
        return [subject.key for subject in piece.faces.values()], piece.problems

    return any(name not in showing.pieces or gist(showing.pieces[name]) != gist(drawn[name]) for name in drawn)


def _problems_of(fault: Exception) -> tuple[Problem, ...]:
    if isinstance(fault, GameError):
        return fault.problems
    if os.environ.get("PRINTPLAY_DEBUG"):
        traceback.print_exception(fault)
    hint = "this is a fault in printplay; set PRINTPLAY_DEBUG=1 for details to report"
    return (error("internal", f"{type(fault).__name__}: {fault}", hint=hint),)
