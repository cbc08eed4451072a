"""Runs the real command on a batch of games in one child process, capped where the platform can cap it."""

import contextlib
import io
import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MEMORY = 2_000_000_000
CPU_SECONDS = 10
"""For each command."""


class Outcome(NamedTuple):
    status: int | str
    said: str


class _OutOfTime(BaseException):
    pass


def run_capped(commands, **limits):
    """`commands` maps labels to arguments. `limits` lowers values in `generator.limits`, to reach them sooner."""
    job = json.dumps([{label: list(map(str, words)) for label, words in commands.items()}, limits])
    child = [sys.executable, "-m", "tests.trust.capped"]
    root = Path(__file__).parents[2]
    done = subprocess.run(child, input=job, capture_output=True, text=True, cwd=root, timeout=300, check=False)
    outcomes = dict.fromkeys(commands, Outcome("died", done.stderr))
    return outcomes | {label: Outcome(*rest) for label, *rest in map(json.loads, done.stdout.splitlines())}


def _stop(*_):
    raise _OutOfTime


def _alarm(seconds):
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, _stop)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _serve():
    from generator import cli, limits

    commands, lowered = json.load(sys.stdin)
    vars(limits).update(lowered)
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for label, arguments in commands.items():
        said, status = io.StringIO(), 0
        sys.argv = ["printplay", *arguments]
        try:
            _alarm(CPU_SECONDS)
            with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
                cli.main()
        except SystemExit as end:
            status = end.code
        except _OutOfTime:
            status = "out of time"
        _alarm(0)
        print(json.dumps([label, status, said.getvalue()]), flush=True)


if __name__ == "__main__":
    _serve()
