"""Answers requests with the page's own files, JSON, and pictures and PDFs that we drew."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import quote

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from generator.problems import GameError, UsageError
from generator.text.sources import package_folders
from generator.web import state
from generator.web.queries import Hand, PrintOrder, ViewQuery
from generator.web.session import PreviewSession
from generator.web.showing import Showing

_PAGE = Path(__file__).parent / "page"
# Not `mimetypes`, which on Windows asks a registry that other programs alter.
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FONTS = {
    "text": ("alegreya_sans", "AlegreyaSans-Regular.ttf"),
    "text-bold": ("alegreya_sans", "AlegreyaSans-Bold.ttf"),
    "title": ("vollkorn", "Vollkorn[[]*.ttf"),
}
_LARGEST_ORDER = 4_000_000


def web_application(desk: PreviewSession) -> Starlette:
    answers = _Answers(desk)
    routes = [
        Route("/", _page_file),
        Route("/page/{name:path}", _page_file),
        Route("/fonts/{name}.ttf", _font),
        Route("/pictures/{ink}/{key}.png", answers.picture),
        Route("/api/games", answers.games),
        Route("/api/events", answers.events),
        Route("/api/state", answers.state),
        Route("/api/stats", answers.stats),
        Route("/api/pages", answers.pages, methods=["POST"]),
        Route("/api/pdf", answers.pdf, methods=["POST"]),
    ]
    faults = (HTTPException, ValidationError, UsageError, GameError, Exception)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(faults, _failure))
    app.router.redirect_slashes = False
    return app


def _json(data: Mapping[str, object], status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _failure(_: Request, fault: Exception) -> Response:
    status, message, problems = 400, str(fault), []
    if isinstance(fault, HTTPException):
        status, message = fault.status_code, fault.detail
    elif isinstance(fault, ValidationError):
        first = fault.errors()[0]
        message = f"{first['loc'][0] if first['loc'] else 'the request'}: {first['msg']}"
    elif isinstance(fault, GameError):
        status, problems = 422, state.problem_list(fault.problems, Showing())
    elif not isinstance(fault, UsageError):
        status, message = 500, f"this is a fault in printplay ({type(fault).__name__}: {fault})"
    return _json({"message": message, "problems": problems}, status)


def _page_file(request: Request) -> Response:
    """The name is looked up among the files, and never made into a path."""
    files = {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*") if path.suffix in _MEDIA}
    if not (path := files.get(request.path_params.get("name", "index.html"))):
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_MEDIA[path.suffix])


def _font(request: Request) -> Response:
    if request.path_params["name"] not in _FONTS:
        raise HTTPException(404)
    package, pattern = _FONTS[request.path_params["name"]]
    data = min(package_folders()[package].rglob(pattern)).read_bytes()
    return Response(data, media_type="font/ttf", headers={"Cache-Control": "max-age=86400"})


async def _order(request: Request) -> PrintOrder:
    # Another site's form can post anything but JSON without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "send JSON, as application/json")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_ORDER:
            raise HTTPException(413, "the request is too large")
    return PrintOrder.model_validate_json(body)


class _Answers:
    """Methods that are not `async` run in a pool of threads."""

    def __init__(self, desk: PreviewSession) -> None:
        self._desk = desk

    def games(self, _: Request) -> Response:
        games = [state.shelved(game, cover) for game, cover in self._desk.shelf.items()]
        return _json({"current": self._desk.name, "games": games})

    def state(self, request: Request) -> Response:
        view = ViewQuery.model_validate(dict(request.query_params))
        revision = self._desk.revision  # first, so that what is sent is never older than it claims
        data = state.state(self._desk.showing(view), view.game or self._desk.name or "", grey=view.grey)
        return _json({"revision": revision, **data})

    def stats(self, request: Request) -> Response:
        view = Hand.model_validate(dict(request.query_params))
        showing = self._desk.showing(view)
        if not showing.game:
            raise GameError(showing.problems)
        return _json(state.statistics(showing.game, view.hand))

    def picture(self, request: Request) -> Response:
        ink, key, width = (
            request.path_params["ink"],
            request.path_params["key"],
            request.query_params.get("width", "480"),
        )
        if not (width.isascii() and width.isdigit() and len(width) < 7):
            raise UsageError("width must be a whole number of pixels")
        png = self._desk.picture(key, int(width), grey=ink == "grey") if ink in ("colour", "grey") else None
        if not png:
            raise HTTPException(404, "nothing on show has this picture")
        return Response(png, media_type="image/png", headers={"Cache-Control": "private, max-age=31536000, immutable"})

    async def pages(self, request: Request) -> Response:
        order = await _order(request)
        return _json(state.print_job(await run_in_threadpool(self._desk.pages, order), grey=order.grey))

    async def pdf(self, request: Request) -> Response:
        name, media_type, data = await run_in_threadpool(self._desk.download, await _order(request))
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
        return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})

    async def events(self, _: Request) -> Response:
        return StreamingResponse(self._revisions(), media_type="text/event-stream")

    async def _revisions(self) -> AsyncIterator[str]:
        risen = asyncio.Event()
        listener = partial(asyncio.get_running_loop().call_soon_threadsafe, risen.set)
        self._desk.listeners.add(listener)
        try:
            while True:
                risen.clear()
                yield f"data: {json.dumps({'revision': self._desk.revision})}\nretry: 1000\n\n"
                await risen.wait()
        finally:
            self._desk.listeners.discard(listener)
