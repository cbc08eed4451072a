"""The `printplay` command. Each subcommand has a file, listed in `commands.py`.

Commands import the engine only once they run, so that help and completion answer at once.
"""

import gc
import io
import os
import sys

from generator.problems import GameError, UsageError


def main() -> None:
    """Exit status 0 is fine, 1 is errors in the game or its files, and 2 is wrong usage."""
    # Imports and a build make many small objects that all live to the end, so frequent collections only cost time.
    gc.set_threshold(2_000_000, 50, 50)
    # Looking for plugins reads the metadata of every installed package, and none has any business with a game.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console with a narrow code page must not turn a card's name into a crash.
            stream.reconfigure(errors="backslashreplace")
    try:
        _run()
    finally:
        gc.freeze()  # or Python would search them all for garbage several times on its way out


def _run() -> None:
    from generator.cli.commands import application
    from generator.cli.report import show_problems

    try:
        application(*sys.argv[1:2])(prog_name="printplay")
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
