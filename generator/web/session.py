"""Keeps each view of a game, with its pictures and its printing, up to date with every save."""

from collections import OrderedDict
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock

from generator.files import BUNDLED_GAMES
from generator.game import Game, bundled_games, read
from generator.game.locate import GAME_FILE, split_worksheet
from generator.problems import UsageError, quote, suggest
from generator.proofing.options import Options, local_paper
from generator.units import PAPERS
from generator.watching import Watcher
from generator.web.live import LiveGame, LiveView
from generator.web.offers import OfferedGame, games_in, offer_game
from generator.web.pictures import PictureDrawer, PictureOrder, PictureSubject
from generator.web.printing import Download, PrintJob, PrintService
from generator.web.priority import PriorityGate
from generator.web.queries import PrintOrder, ViewQuery, on_usual_paper
from generator.web.showing import ShownGame
from generator.web.state import state_data

_MOST_VIEWS = 4
_MOST_OTHER_PICTURES = 400


class PreviewSession:
    """With no game, `name` is None, and it offers the bundled games and those in `games_folder`."""

    def __init__(self, game: str | None, games_folder: Path | None = None) -> None:
        self.revision = 0
        self.listeners: set[Callable[[], object]] = set()
        """Each is called, from any thread, when the revision has risen."""
        self.saving = Lock()
        """Held from the start of a save of our own until it has been drawn."""
        self.name: str | None = None
        self.games_folder = games_folder
        self._own: str | None = None
        self._watcher, self.gate, self.pictures = Watcher(), PriorityGate(), PictureDrawer()
        self._printing = PrintService(self.gate)
        self._lock = Lock()
        self._views: dict[LiveView, LiveGame] = {}
        """The one asked for last comes last."""
        self._other_pictures: OrderedDict[str, PictureSubject] = OrderedDict()
        if game is not None:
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
            with self.saving:  # the editor's own saves have then been drawn already
                behind = [live for live in self._lives() if not live.current_game()]
            for live in behind:
                live.outdate(saved)
            if behind:
                with suppress(Exception):
                    behind[0].showing()
            if behind or not self._views:
                self._announce()

    def saved(self, paths: Collection[Path], watched: tuple[str, int] | None = None) -> None:
        """For a save of our own, which need not wait for the watcher."""
        for live in self._lives():
            live.outdate(paths, watched)
        with self._lock:
            self.revision += 1

    def target(self, game: str | None) -> str:
        """The path of the game that a request means."""
        if self._own:
            if game not in (None, self.name):
                raise UsageError(f"this preview shows only {quote(self.name)}")
            return self._own
        if self.games_folder and (path := games_in(self.games_folder).get(game or "")):
            return str(path)
        if game not in (names := bundled_games()):
            raise UsageError(f"there is no bundled game {quote(game or '')}; {suggest(game or '', names)}")
        return str(BUNDLED_GAMES / game)

    def game(self, target: str) -> Game:
        """As it is on disk now."""
        return next(filter(None, (live.current_game() for live in self._lives(target))), None) or read(target)

    def live(self, view: ViewQuery) -> LiveGame:
        is_local = view.paper or PAPERS.get(view.usual_paper or "") == local_paper()
        key = LiveView(self.target(view.game), view.drawing(), None if is_local else view.usual_paper)
        with self._lock:
            is_new = key not in self._views
            live = self._views.pop(key, None) or LiveGame(key, self._watcher, self.gate, self.pictures, self._announce)
            self._views[key] = live
        if is_new and not self._own:
            self._watcher.add_game(key.target)
        try:
            live.showing()
        except UsageError:
            self._drop(key)  # or a few mistaken requests would push out the views in use
            raise
        finally:
            with self._lock:
                surplus = list(self._views)[:-_MOST_VIEWS]
            for oldest in surplus:
                self._drop(oldest)
        return live

    def showing(self, view: ViewQuery) -> ShownGame:
        return self.live(view).showing()

    def state(self, view: ViewQuery) -> dict[str, object]:
        revision = self.revision  # first, so that what is sent is never older than it claims
        return {"revision": revision, **state_data(self.showing(view), view.game or self.name or "", grey=view.grey)}

    def keep_picture(self, subject: PictureSubject) -> PictureSubject:
        """Makes something that no view shows, such as an icon, available as a picture for a while."""
        with self._lock:
            self._other_pictures[subject.key] = subject
            self._other_pictures.move_to_end(subject.key)
            if len(self._other_pictures) > _MOST_OTHER_PICTURES:
                self._other_pictures.popitem(last=False)
        return subject

    def picture(self, key: str, order: PictureOrder) -> bytes | None:
        with self.gate.urgent():
            subject = next(filter(None, (live.subject(key, order) for live in self._lives())), None)
            subject = subject or self._printing.subject(key) or self._other_pictures.get(key)
            return self.pictures.picture(subject, order) if subject else None

    def pages(self, order: PrintOrder) -> PrintJob:
        return self._printing.pages(self.target(order.game), self._print_options(order))

    def download(self, order: PrintOrder) -> Download:
        return self._printing.download(self.target(order.game), self._print_options(order), order.file)

    def offers(self) -> list[OfferedGame]:
        if self._own:
            return []
        own = games_in(self.games_folder) if self.games_folder else {}
        offers = [offer_game(path, own=True) for path in own.values()]
        offers += (offer for offer in self._bundled_offers if offer.name not in own)
        for cover in filter(None, (offer.cover for offer in offers)):
            self.keep_picture(cover)
        return offers

    @cached_property
    def _bundled_offers(self) -> list[OfferedGame]:
        return [offer_game(BUNDLED_GAMES / name, own=False) for name in bundled_games()]

    def _print_options(self, order: PrintOrder) -> Options:
        if order.paper or not order.usual_paper:
            return order.options()
        return on_usual_paper(order.options(), self.game(self.target(order.game)), order.usual_paper)

    def _lives(self, target: str | None = None) -> list[LiveGame]:
        """The one asked for last comes first."""
        with self._lock:
            return [live for key, live in reversed(self._views.items()) if target in (None, key.target)]

    def _drop(self, key: LiveView) -> None:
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
