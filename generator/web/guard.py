"""Lets through only the requests of our own page, and gives every answer headers that confine it."""

import os
import traceback

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_CONFINING = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        names = ("127.0.0.1", "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_CONFINING)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"])
        app = JSONResponse({"message": refusal, "problems": []}, 403) if refusal else self._app
        try:
            await app(scope, receive, confined)
        except Exception:  # which has been answered already
            if os.environ.get("PRINTPLAY_DEBUG"):
                traceback.print_exc()

    def _refusal(self, headers: Headers, path: str) -> str | None:
        # A site can point a name of its own at this machine, and its pages would then count as ours.
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return "the preview answers only at the address that it printed"
        # A link from elsewhere may open the page, which tells its source nothing.
        linked = path == "/" and headers.get("sec-fetch-dest") == "document"
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not linked
        if foreign or any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            return "the preview answers only its own page"
        return None
