"""`printplay preview`: a game in, a page in the browser that follows every save out."""

import os
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from generator.cli import arguments

EXAMPLES = """Examples:

printplay preview

printplay preview my-game --port 9000 --no-open"""


def command(
    game: arguments.GameArgument = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="By default, the first free one from 8765. 0 picks any.")
    ] = None,
    no_open: Annotated[bool, arguments.switch("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Show a game in your browser as you edit it, and print from there."""
    import webbrowser

    from generator.web import PreviewSession, listen, serve

    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, signal.default_int_handler)
    desk = PreviewSession(game)
    listener = listen(port)
    with suppress(KeyboardInterrupt):
        url = serve(desk, listener)
        typer.echo(f"The preview is at {url}")
        typer.echo("Press Ctrl-C to stop.", err=True)
        if not no_open:
            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        desk.follow_saves()
    # There is nothing to save, and an orderly exit would wait for a drawing, or unload pdfium from under one.
    sys.stdout.flush()
    os._exit(0)
