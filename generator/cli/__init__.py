"""The `printplay` command. Each subcommand has a file, listed in `commands.py`.

Commands import the engine only once they run, so that help and completion answer at once.
"""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import TextIO

from generator.problems import GameError, UsageError, unexpected


def main() -> None:
    """Exit status 0 is fine, 1 is errors in the game or its files, and 2 is wrong usage."""
    # Imports and a build make many small objects that all live to the end, so frequent collections only cost time.
    gc.set_threshold(2_000_000, 50, 50)
    # A worker stands idle until a thread here has taken its results from the pipe, so threads take turns often.
    sys.setswitchinterval(0.0005)
    # Looking for plugins reads the metadata of every installed package, and none has any business with a game.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    # As an exception, so that files which are half written are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        _run()
    finally:
        gc.freeze()  # or Python would search them all for garbage several times on its way out


class _Messages(io.TextIOWrapper):
    """Standard error. If it has been closed, messages are lost, but the command still does its work."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            return super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def _prepared(stream: TextIO | None) -> TextIO:
    """Pipes get UTF-8. A console with a narrow code page must not turn a card's name into a crash."""
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123 (it lasts as long as the program)
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    encoding = stream.encoding if stream.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
    if stream is sys.__stderr__:
        return _Messages(stream.buffer, encoding, "backslashreplace", line_buffering=True)
    stream.reconfigure(encoding=encoding, errors="backslashreplace")
    return stream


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
        problem = unexpected(fault)
        print(f"printplay: error[{problem.code}]: {problem.message}\n  hint: {problem.hint}", file=sys.stderr)
        sys.exit(1)
