"""`printplay preview` shows a game in the browser, and follows every save."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from generator.cli import arguments

if TYPE_CHECKING:
    from generator.web import PreviewSession

EXAMPLES = """Examples:

printplay preview

printplay preview my-game --port 9000 --no-open"""

PortOption = Annotated[
    int | None, typer.Option(metavar="N", help="By default, the first free one from 8765. 0 picks any.")
]
NoOpenSwitch = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]


def command(game: arguments.GameArgument = None, port: PortOption = None, no_open: NoOpenSwitch = False) -> None:
    """Show a game in your browser as you edit it, and print from there."""
    from generator.web import PreviewSession, listen, serve

    session = PreviewSession(named_or_here(game))
    run_until_stopped(session, "preview", serve(session, listen(port)), no_open=no_open)
    exit_at_once()


def named_or_here(game: str | None) -> str | None:
    from generator.game.locate import GAME_FILE

    return GAME_FILE if game is None and Path(GAME_FILE).is_file() else game


def run_until_stopped(session: "PreviewSession", what: str, url: str, *, no_open: bool) -> None:
    import webbrowser

    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        typer.echo(f"The {what} is at {url}")
        typer.echo("Press Ctrl-C to stop.", err=True)
        if not no_open:
            # A browser that runs in the terminal does not return until it is closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        session.follow_saves()


def exit_at_once() -> NoReturn:
    """An orderly exit would wait for a drawing, or unload pdfium from under one."""
    sys.stdout.flush()
    os._exit(0)
