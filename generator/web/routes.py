"""Answers requests with the page's own files, JSON, and pictures and PDFs that we drew."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from generator.problems import GameError, UsageError
from generator.text.sources import package_folders
from generator.web import state
from generator.web.messages import failure_response, json_response, read_json
from generator.web.pictures import PictureOrder
from generator.web.queries import Hand, PrintOrder, ViewQuery
from generator.web.session import PreviewSession

_PAGE = Path(__file__).parent / "page"
# Not `mimetypes`, which on Windows asks a registry that other programs alter.
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FONTS = {
    "text": ("alegreya_sans", "AlegreyaSans-Regular.ttf"),
    "text-bold": ("alegreya_sans", "AlegreyaSans-Bold.ttf"),
    "title": ("vollkorn", "Vollkorn[[]*.ttf"),
}


def web_application(session: PreviewSession, editor_routes: Sequence[Route] = ()) -> Starlette:
    """Only `editor_routes` can write to a game."""
    answers = _Answers(session, editing=bool(editor_routes))
    routes = [
        Route("/", _page_file),
        Route("/page/{name:path}", _page_file),
        Route("/fonts/{name}.ttf", _font),
        Route("/pictures/{ink}/{key}.png", partial(answers.picture, "png")),
        Route("/pictures/{ink}/{key}.bmp", partial(answers.picture, "bmp")),
        Route("/api/games", answers.games),
        Route("/api/events", answers.events),
        Route("/api/state", answers.state),
        Route("/api/stats", answers.stats),
        Route("/api/pages", answers.pages, methods=["POST"]),
        Route("/api/pdf", answers.pdf, methods=["POST"]),
        *editor_routes,
    ]
    faults = (HTTPException, ValidationError, UsageError, GameError, Exception)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(faults, failure_response))
    app.router.redirect_slashes = False
    return app


@cache
def _page_files() -> dict[str, Path]:
    return {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*") if path.suffix in _MEDIA}


def _page_file(request: Request) -> Response:
    """The name is looked up among the files, and never made into a path."""
    if not (path := _page_files().get(request.path_params.get("name", "index.html"))):
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])


def _font(request: Request) -> Response:
    if request.path_params["name"] not in _FONTS:
        raise HTTPException(404)
    package, pattern = _FONTS[request.path_params["name"]]
    data = min(package_folders()[package].rglob(pattern)).read_bytes()
    return Response(data, media_type="font/ttf", headers={"Cache-Control": "max-age=86400"})


class _Answers:
    """Methods that are not `async` run in a pool of threads."""

    def __init__(self, session: PreviewSession, *, editing: bool) -> None:
        self._session, self._editing = session, editing

    def games(self, _: Request) -> Response:
        games = list(map(state.offered_game, self._session.offers()))
        return json_response({"current": self._session.name, "games": games, "editing": self._editing})

    def state(self, request: Request) -> Response:
        return json_response(self._session.state(ViewQuery.model_validate(dict(request.query_params))))

    def stats(self, request: Request) -> Response:
        view = Hand.model_validate(dict(request.query_params))
        showing = self._session.showing(view)
        if not showing.game:
            raise GameError(showing.problems)
        return json_response(state.statistics(showing.game, view.hand))

    def picture(self, kind: Literal["png", "bmp"], request: Request) -> Response:
        ink, width = request.path_params["ink"], request.query_params.get("width", "480")
        if not (width.isascii() and width.isdigit() and len(width) < 7):
            raise UsageError("width must be a whole number of pixels")
        order = PictureOrder(int(width), ink == "grey", kind)
        if ink not in ("colour", "grey") or not (data := self._session.picture(request.path_params["key"], order)):
            raise HTTPException(404, "nothing on show has this picture")
        keeping = "private, max-age=31536000, immutable" if kind == "png" else "no-store"
        sent = BackgroundTask(self._session.pictures.fetched.set)
        return Response(data, headers={"Cache-Control": keeping}, media_type=f"image/{kind}", background=sent)

    async def pages(self, request: Request) -> Response:
        order = await read_json(request, PrintOrder)
        return json_response(state.print_job(await run_in_threadpool(self._session.pages, order), grey=order.grey))

    async def pdf(self, request: Request) -> Response:
        name, media_type, data = await run_in_threadpool(self._session.download, await read_json(request, PrintOrder))
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
        return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})

    async def events(self, request: Request) -> Response:
        return StreamingResponse(self._events("pictures" in request.query_params), media_type="text/event-stream")

    async def _events(self, with_pictures: bool) -> AsyncIterator[str]:
        session, loop, events = self._session, asyncio.get_running_loop(), asyncio.Queue[str]()

        def revised() -> None:
            event = f"data: {json.dumps({'revision': session.revision})}\nretry: 1000\n\n"
            loop.call_soon_threadsafe(events.put_nowait, event)

        def replaced(old: str, new: str) -> None:
            loop.call_soon_threadsafe(events.put_nowait, f"event: picture\ndata: {json.dumps([old, new])}\n\n")

        session.listeners.add(revised)
        if with_pictures:
            session.pictures.listeners.add(replaced)
        revised()
        try:
            while True:
                yield await events.get()
        finally:
            session.listeners.discard(revised)
            session.pictures.listeners.discard(replaced)
