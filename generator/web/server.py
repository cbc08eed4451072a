"""Starts a server that only this machine can reach."""

import gc
import os
import socket
import sys
from collections.abc import Sequence
from threading import Thread

import uvicorn
from starlette.routing import Route

from generator.problems import UsageError
from generator.web.guard import Guard
from generator.web.routes import web_application
from generator.web.session import PreviewSession

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8765, 8785)


def listen(port: int | None) -> socket.socket:
    """With no `port`, the first usual one that is free, or else any."""
    if port is not None and not 0 <= port <= 65535:
        raise UsageError(f"--port must be from 0 to 65535, not {port}")
    for candidate in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            listener = socket.create_server((_LOOPBACK, candidate))
        except OSError as fault:
            reason = os.strerror(fault.errno or 0).lower()
        else:
            # Connections inherit this. Without it, each small answer waits 40 ms for the last to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UsageError(f"cannot listen on port {candidate}: {reason}; choose another --port, or leave it out")


def serve(session: PreviewSession, listener: socket.socket, editor_routes: Sequence[Route] = ()) -> str:
    """Answers from another thread until the program ends. Gives the page's address."""
    port = listener.getsockname()[1]
    config = uvicorn.Config(
        Guard(web_application(session, editor_routes), port),
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        workers=1,
    )
    # An answer passes between threads several times, and each time waits this long for one that is drawing.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True).start()
    return f"http://{_LOOPBACK}:{port}/"
