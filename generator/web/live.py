"""Keeps one view of a game up to date with its files.

After a save, the cards that it affects are drawn for a moment while the caller waits, and the rest in the background,
followed by the documents and the checks of the whole game.
"""

import gc
import os
import time
import traceback
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, Thread, current_thread
from typing import NamedTuple

from generator.faces import FaceRenderer
from generator.game import read
from generator.game.model import Game, Reference
from generator.problems import GameError, Problem, unexpected
from generator.proofing.drawing import DrawingSettings
from generator.proofing.options import Options, chosen_players, chosen_press
from generator.scene.fingerprint import Fingerprints
from generator.translation import in_language
from generator.watching import Watcher
from generator.web.pictures import PictureDrawer, PictureOrder, PictureSubject
from generator.web.priority import PriorityGate
from generator.web.queries import on_usual_paper
from generator.web.redrawing import Redrawing
from generator.web.showing import ShownCard, ShownGame

_FIRST_SECONDS = 0.03
"""Of drawing, before the first answer."""
_HEAD_START = 0.15
"""Seconds for the page to fetch the first pictures before the rest are drawn."""
_TYPING_PAUSE = 0.4
"""The same when only the checks are left, which would otherwise get in the way of the next keystroke."""
_PROGRESS_SECONDS = 0.4
"""Seconds between showings of work that is under way."""
_IDLE_SECONDS = 2
_SAVES_BETWEEN_COLLECTIONS = 8
_MOST_REMEMBERED = 20
_SCREENFUL = 24
_EARLIER_SHOWINGS = 4


class _Overtaken(BaseException):
    """A later save has made this work pointless. Nothing that draws may catch it, and keep it as a failure."""


class LiveView(NamedTuple):
    target: str
    options: Options
    usual_paper: str | None


class LiveGame:
    def __init__(
        self,
        view: LiveView,
        watcher: Watcher,
        gate: PriorityGate,
        pictures: PictureDrawer,
        announce: Callable[[], None],
    ) -> None:
        self._view = view
        self._game: Game | None = None
        """As it was last read, in its own language. None if that failed."""
        self._watcher, self._gate, self._pictures, self._announce = watcher, gate, pictures, announce
        self._lock = Lock()
        self._drawing = Lock()
        """Held by whichever thread is using the drawing tools."""
        self._showing = ShownGame()
        self._earlier: deque[ShownGame] = deque(maxlen=_EARLIER_SHOWINGS)
        self._redrawing: Redrawing | None = None
        self._shown: dict[int, tuple[object, ShownCard]] = {}
        """How each drawn card is shown, by its `id`."""
        self._background = ThreadPoolExecutor(1)
        self._background_thread: Thread = self._background.submit(current_thread).result()
        self._overtaken = Event()
        """Of the latest reading. It is set by the next save."""
        self._fingerprints = Fingerprints()
        """For the first answer after a save. It remembers those of icons and art."""
        self._saved: set[Path] = set()
        self._watched: tuple[str, int] | None = None
        self._saves, self._seen = 0, -1
        self._looked_at: deque[tuple[str, PictureOrder]] = deque(maxlen=_SCREENFUL)

    def outdate(self, saved: Collection[Path] = (), watched: tuple[str, int] | None = None) -> None:
        """Ends any work that is under way. Nothing more is drawn until `showing` is called.

        `watched` is the deck and index of a card whose picture someone is waiting for.
        """
        with self._lock:
            self._saves += 1
            self._overtaken.set()
            self._saved.update(saved)
            self._watched = watched

    def showing(self) -> ShownGame:
        """Raises `UsageError` if the options do not suit the game."""
        with self._lock:
            if self._seen != self._saves:
                try:
                    with self._drawing, self._gate.urgent():
                        self._start()
                except GameError as failure:
                    self._show(self._showing.failing(failure.problems, settled=True))
                self._seen = self._saves
            return self._showing

    def current_game(self) -> Game | None:
        """The game as it was last read, unless a file that it looked for has changed since."""
        game = self._game
        return game if game and self._seen == self._saves and not game.files.changed() else None

    @contextmanager
    def renderer(self) -> Iterator[FaceRenderer | None]:
        """Lends the renderer of the latest reading, whose templates and fonts are loaded already."""
        self.showing()
        with self._drawing:
            yield self._redrawing.drawer.renderer if self._redrawing and self._game else None

    def subject(self, key: str, order: PictureOrder) -> PictureSubject | None:
        """A page may still ask for a picture of a showing shortly before this one."""
        if found := next(
            (it.subjects[key] for it in (self._showing, *self._earlier.copy()) if key in it.subjects), None
        ):
            self._looked_at.append((key, order))
        return found

    def _show(self, showing: ShownGame) -> None:
        self._earlier.appendleft(self._showing)
        self._showing = showing

    def _start(self) -> None:
        self._game, self._overtaken = None, Event()
        game, before, overtaken = read(self._view.target), self._showing, self._overtaken
        self._game, options = game, on_usual_paper(self._view.options, game, self._view.usual_paper)
        self._watcher.follow(self, game.files)
        game = in_language(game, options.lang)
        settings = DrawingSettings(chosen_press(game, options), chosen_players(game, options), options.low_ink)
        redrawing = self._redrawing = Redrawing(game, settings, self._redrawing, lambda: self._pause(overtaken))
        looked_at = dict(sorted(self._looked_at.copy()))  # with the widest picture of each
        in_sight = {name for name, card in before.pieces.items() if card.faces["front"].key in looked_at}
        outdated = deque(redrawing.outdated(in_sight))
        if watched := self._watched_card(game, outdated):
            outdated.remove(watched)
            outdated.appendleft(watched)
        if before.would_lose(game):
            self._show(before.failing(game.problems, settled=False))
        else:
            # A renamed card has a new id, and the page would lose it if it were missing from even one answer.
            new = [name for name in outdated if name not in before.pieces]
            for card in new if before.pieces and len(new) <= _SCREENFUL else ():
                outdated.remove(card)
                redrawing.draw_card(card)
            self._draw_for(0 if watched else _FIRST_SECONDS, redrawing, outdated)
            fingerprints = self._fingerprints = self._fingerprints if self._saves % _MOST_REMEMBERED else Fingerprints()
            showing = self._advanced(before, redrawing, fingerprints)
            for name, document in game.documents.items():
                if any(part.source.path in self._saved for part in (document, *document.additions)):
                    drawn, pages = redrawing.draw_document(name)
                    showing = showing.with_documents({name: pages}, drawn.general, fingerprints, low=options.low_ink)
            self._show(showing)
            self._send_ahead(before, looked_at)
        self._saved = set()
        self._background.submit(self._settle, redrawing, outdated, self._showing, overtaken)

    def _send_ahead(self, before: ShownGame, looked_at: Mapping[str, PictureOrder]) -> None:
        """The first changed picture in sight goes before the answer. Cards go by their places, as ids follow names."""
        if len(before.pieces) == len(self._showing.pieces):
            for old, new in zip(before.pieces.values(), self._showing.pieces.values(), strict=True):
                for was, now in zip(old.faces.values(), new.faces.values(), strict=False):
                    if was.key != now.key and (order := looked_at.get(was.key)):
                        self._pictures.send_ahead(was, now, order)
                        return

    def _watched_card(self, game: Game, outdated: Collection[Reference]) -> Reference | None:
        deck, index = self._watched or ("", 0)
        cards = game.components[deck].cards[index : index + 1] if deck in game.components else ()
        return next((name for card in cards if (name := Reference(deck, card.id)) in outdated), None)

    def _draw_for(self, seconds: float, redrawing: Redrawing, outdated: deque[Reference]) -> None:
        start = time.monotonic()
        while outdated:
            if redrawing.draw_card(outdated.popleft()).drawn.stopped:
                outdated.clear()
            redrawing.drawer.renderer.pause()
            if time.monotonic() - start > seconds:
                return

    def _pause(self, overtaken: Event) -> None:
        if current_thread() is self._background_thread:
            self._gate.give_way(until=overtaken.is_set)
            if overtaken.is_set():
                raise _Overtaken

    def _shown_cards(
        self, before: ShownGame, redrawing: Redrawing, fingerprints: Fingerprints
    ) -> dict[Reference, ShownCard]:
        known, cards = self._shown, {}
        self._shown = {}
        for name, card in redrawing.cards.items():
            if "front" in card.faces:
                self._shown[id(card)] = known.get(id(card)) or (card, before.piece(name, card.faces, fingerprints))
                cards[name] = self._shown[id(card)][1]
        return {name: cards[name] for name in redrawing.designs if name in cards}

    def _advanced(self, before: ShownGame, redrawing: Redrawing, fingerprints: Fingerprints) -> ShownGame:
        drawer = redrawing.drawer
        return before.advanced(
            drawer.renderer.game,
            drawer.settings.press,
            redrawing.designs,
            self._shown_cards(before, redrawing, fingerprints),
        )

    def _settle(self, redrawing: Redrawing, outdated: deque[Reference], first: ShownGame, overtaken: Event) -> None:
        overtaken.wait(_HEAD_START if outdated or not self._saves else _TYPING_PAUSE)
        with suppress(_Overtaken):
            try:
                # The cards in sight come first, and are shown as soon as they are drawn.
                self._step(overtaken, lambda: self._draw_more(_FIRST_SECONDS, redrawing, outdated, first))
                while outdated:
                    self._step(overtaken, lambda: self._draw_more(_PROGRESS_SECONDS, redrawing, outdated, first))
                self._step(overtaken, lambda: self._finished(redrawing, first))
            except Exception as fault:  # or the page would wait for ever
                problems = _problems_of(fault)
                self._step(overtaken, lambda: first.failing(problems, settled=True))
        # Old drawings are full of cycles. Collecting them stops every thread, so it waits for a pause if one comes.
        if not overtaken.wait(_IDLE_SECONDS) or self._saves % _SAVES_BETWEEN_COLLECTIONS == 0:
            self._gate.give_way()
            gc.collect()

    def _step(self, overtaken: Event, work: Callable[[], ShownGame | None]) -> None:
        """Does some work in the background, and shows what it gives."""
        with self._drawing:
            if overtaken.is_set():
                raise _Overtaken
            showing = work()
        if showing:
            with self._lock:
                if overtaken.is_set():
                    raise _Overtaken
                self._show(showing)
            self._announce()

    def _draw_more(
        self, seconds: float, redrawing: Redrawing, outdated: deque[Reference], first: ShownGame
    ) -> ShownGame | None:
        self._draw_for(seconds, redrawing, outdated)
        if first.broken:
            return None
        showing = self._advanced(first, redrawing, Fingerprints())
        return showing if _appearance(showing) != _appearance(self._showing) else None

    def _finished(self, redrawing: Redrawing, first: ShownGame) -> ShownGame:
        pages = {name: redrawing.draw_document(name)[1] for name in redrawing.drawer.renderer.game.documents}
        proof = redrawing.proof(self._view.options)
        if first.broken:
            return first.failing(proof.problems, settled=True)
        return first.finished(proof, self._shown_cards(first, redrawing, Fingerprints()), pages)


def _appearance(showing: ShownGame) -> object:
    return {name: ([each.key for each in card.faces.values()], card.problems) for name, card in showing.pieces.items()}


def _problems_of(fault: Exception) -> tuple[Problem, ...]:
    if isinstance(fault, GameError):
        return fault.problems
    if os.environ.get("PRINTPLAY_DEBUG"):
        traceback.print_exception(fault)
    return (unexpected(fault),)
