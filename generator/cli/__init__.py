"""Arguments in; calls to the pipeline, and what people see, out. A file a command.

Commands import the engine only once they run, so that help and completion answer at once.
"""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from generator.cli import (
    arguments,
    build,
    calibrate,
    check,
    export,
    listing,
    new,
    preview,
    printed,
    release,
    schema,
    stats,
    translate,
)
from generator.cli.report import show_problems
from generator.problems import GameError, UsageError
from generator.version import VERSION

app = typer.Typer(
    name="printplay",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Start with: printplay list, then printplay build GAME",
)
_COMMANDS = {
    "list": listing,
    "new": new,
    "build": build,
    "check": check,
    "preview": preview,
    "translate": translate,
    "stats": stats,
    "schema": schema,
    "calibrate": calibrate,
    "printed": printed,
    "export": export,
    "release": release,
}
for _name, _module in _COMMANDS.items():
    app.command(_name, epilog=_module.EXAMPLES)(_module.command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"printplay {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, arguments.switch("--version", help="Show the version and exit.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Print-and-play games from TOML, SVG and Markdown: cards, score sheets and rulebooks."""


def main() -> None:
    """Exit status 0 is fine, 1 is errors in the game or its files, and 2 is wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console with a narrow code page must not turn a card's name into a crash.
            stream.reconfigure(errors="backslashreplace")
    # A build makes many small objects that all live to its end, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 50)
    try:
        app(prog_name="printplay")
    except GameError as failure:
        show_problems(failure.problems)
        sys.exit(1)
    except UsageError as misuse:
        print(f"printplay: {misuse}", file=sys.stderr)
        sys.exit(2)
    except Exception as fault:
        if os.environ.get("PRINTPLAY_DEBUG"):
            raise
        print(f"printplay: error[internal]: {type(fault).__name__}: {fault}", file=sys.stderr)
        print("  hint: this is a fault in printplay; set PRINTPLAY_DEBUG=1 for details to report", file=sys.stderr)
        sys.exit(1)
