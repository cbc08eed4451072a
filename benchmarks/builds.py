"""How long builds take, and how they grow: `python -m benchmarks.builds [WORD]`, for the cases with that word.

Each run is a whole process with an empty cache. Memory is the peak of the largest process. Linux and macOS only.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
GROWTH = (
    ("Cards, on `card.svg`", "default_template", 1000, 0),
    ("Rulebook pages", "rulebook", 20, 0),
    ("Errors reported", "problems", 1000, 1),
)
"""What grows, the function in `games` that writes it, its usual size, and the exit status to expect."""
BUNDLED = sorted(path.parent.name for path in Path(__file__).parents[1].glob("cards/*/game.toml"))


def run(arguments, status=0):
    """Seconds and MiB of Python with these arguments."""
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=scratch,
            env=os.environ | {"XDG_CACHE_HOME": scratch},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
        if process.returncode != status:
            sys.exit(f"python {' '.join(arguments)} ended with status {process.returncode}")
        return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measured(*arguments, status=0):
    seconds, memory = map(
        statistics.median, zip(*(run(["-m", "generator", *arguments], status) for _ in range(RUNS)), strict=True)
    )
    return f"{seconds:.2f} s, {memory:.0f} MiB"


def write_game(writer, folder, count):
    """In another process, since a child's peak memory starts at that of its parent."""
    code = f"import pathlib, benchmarks.games as g; g.{writer}(pathlib.Path({folder!r}), {count})"
    subprocess.run([sys.executable, "-c", code], check=True)


def grown(writer, count, status):
    with tempfile.TemporaryDirectory() as folder:
        write_game(writer, folder, count)
        return measured("build", folder, "--paper", "a4", status=status)


def main(word=""):
    print("| Command | Takes |\n|---|---|")
    for arguments in (["--help"], *(["build", name] for name in BUNDLED)):
        if word in (command := " ".join(arguments)):
            print(f"| `{command}` | {measured(*arguments)} |", flush=True)
    print("\n| What grows | Usual | Takes | Ten times that takes |\n|---|---|---|---|")
    for label, writer, count, status in GROWTH:
        if word in label:
            usual, large = (grown(writer, size, status) for size in (count, 10 * count))
            print(f"| {label} | {count:,} | {usual} | {large} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
