"""Keeps each view of a game, with its pictures and its printing, up to date with every save."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock

from generator.faces import FaceRenderer
from generator.files import BUNDLED_GAMES
from generator.game import Game, bundled_games, read
from generator.game.locate import GAME_FILE, split_worksheet
from generator.impose import Press
from generator.problems import UsageError, quote, suggest
from generator.proofing.drawing import page_of
from generator.proofing.options import Options
from generator.scene.fingerprint import Fingerprints
from generator.watching import Watcher
from generator.web.live import Live
from generator.web.printing import Download, PrintJob, PrintService
from generator.web.priority import PriorityGate
from generator.web.queries import PrintOrder, ViewQuery
from generator.web.showing import Showing, printed_cards
from generator.web.thumbnails import Subject, ThumbnailCache, face_subject

_MOST_VIEWS = 4


class PreviewSession:
    """With no game named and none in the current folder, it offers the bundled ones, and `name` is None."""

    def __init__(self, game: str | None) -> None:
        self.revision = 0
        self.listeners: set[Callable[[], object]] = set()
        """Each is called, from any thread, when the revision has risen."""
        self.name: str | None = None
        self._own: str | None = None
        self._watcher, self._gate, self._thumbnails = Watcher(), PriorityGate(), ThumbnailCache()
        self._printing = PrintService(self._gate)
        self._lock = Lock()
        self._views: dict[tuple[str, Options], Live] = {}
        """The one asked for last comes last."""
        self._covers: dict[str, Subject] = {}
        if game is not None or Path(GAME_FILE).is_file():
            path = self._watcher.add_game(game)
            worksheet = split_worksheet(game)[1]
            self._own = f"{path}#{worksheet}" if worksheet else str(path)
            self.name = path.parent.name if path.name == GAME_FILE else path.stem

    def follow_saves(self) -> None:
        """Never returns. What goes wrong here does so again for the request that follows, which can tell of it."""
        if self._own:
            with suppress(Exception):
                self.showing(ViewQuery())
        for saved in self._watcher.changes():
            with self._lock:
                views = list(self._views.values())
            for live in views:
                live.outdate(saved)
            if views:
                with suppress(Exception):
                    views[-1].showing()
            self._announce()

    def showing(self, view: ViewQuery) -> Showing:
        key = self._target(view), view.drawing()
        with self._lock:
            live = self._views.pop(key, None) or Live(*key, self._watcher, self._gate, self._announce)
            self._views[key] = live
        try:
            return live.showing()
        except UsageError:
            self._drop(key)  # or a few mistaken requests would push out the views in use
            raise
        finally:
            with self._lock:
                surplus = list(self._views)[:-_MOST_VIEWS]
            for oldest in surplus:
                self._drop(oldest)

    def picture(self, key: str, width: int, *, grey: bool) -> bytes | None:
        with self._lock:
            views = list(reversed(self._views.values()))
        with self._gate.urgent():
            subject = next(filter(None, (live.subject(key) for live in views)), None)
            subject = subject or self._printing.subject(key) or self._covers.get(key)
            return self._thumbnails.png(subject, width, grey=grey) if subject else None

    def pages(self, order: PrintOrder) -> PrintJob:
        return self._printing.pages(self._target(order), order.options())

    def download(self, order: PrintOrder) -> Download:
        return self._printing.download(self._target(order), order.options(), order.file)

    @cached_property
    def shelf(self) -> Mapping[Game, Subject]:
        """The games on offer, each with the face that stands for it."""
        games = () if self._own else (read(BUNDLED_GAMES / name) for name in bundled_games())
        shelf = {game: _cover(game) for game in games}
        self._covers = {cover.key: cover for cover in shelf.values()}
        return shelf

    def _target(self, view: ViewQuery) -> str:
        if self._own:
            if view.game not in (None, self.name):
                raise UsageError(f"this preview shows only {quote(self.name)}")
            return self._own
        if view.game not in (names := bundled_games()):
            raise UsageError(f"there is no bundled game {quote(view.game or '')}; {suggest(view.game or '', names)}")
        return str(BUNDLED_GAMES / view.game)

    def _drop(self, key: tuple[str, Options]) -> None:
        with self._lock:
            live = self._views.pop(key, None)
        if live:
            live.outdate()
            self._watcher.forget(live)

    def _announce(self) -> None:
        with self._lock:
            self.revision += 1
        for listener in list(self.listeners):
            listener()


def _cover(game: Game) -> Subject:
    _, component, card = next(printed_cards(game))
    front = FaceRenderer(game, page_of(Press())).faces(component, card)["front"]
    return face_subject(front.likeness, Fingerprints())
