"""Serves a game's faces, pages, problems and PDFs to a browser, and keeps them up to date.

`server` listens, `guard` turns strangers away, `asking` reads requests and `routes` answers them from the `desk`. That
keeps a `live` proof for each way of viewing a game, whose `showing` is told as `state` and drawn by the `gallery`.
"""

from generator.web.server import listen, serve
from generator.web.session import PreviewSession

__all__ = ["PreviewSession", "listen", "serve"]
