"""How memory grows with pictures: `python -m benchmarks.memory`. Linux only.

For a command, it is the peak of the largest process. For the preview, it is what the server holds after each save.
"""

import re
import tempfile
from pathlib import Path

from benchmarks.builds import run, write_game
from tests.web.client import Preview, fronts

FEW, SAVES = 30, 50
COMMANDS = (["build"], ["release"], ["export", "--to", "png"])


def resident(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def over_saves(folder):
    """MiB after the first, the tenth and the last save. Every fifth save changes the template, and so every card."""
    server, held = Preview(folder), []
    try:
        shown = fronts(server.settled())
        for save in range(SAVES):
            name, old = ("ships.csv", "Ship 0") if save % 5 else ("templates/ship.svg", "{{ card.name }}")
            (folder / name).write_text((folder / name).read_text().replace(old, f"{old}.", 1))
            server.until(lambda state, before=shown: fronts(state) != before)
            shown = fronts(server.settled())
            assert server.get(next(iter(shown.values())), width=480).status == 200
            held.append(resident(server.process))
    finally:
        server.stop()
    return held[0], held[9], held[-1]


def main():
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        write_game("paintings_as_jpeg", few, FEW)
        write_game("paintings_as_jpeg", many, 10 * FEW)
        print(f"| Command | {FEW} pictures | {10 * FEW} pictures |\n|---|---|---|")
        for command in COMMANDS:
            peaks = (f"{run(['-m', 'generator', *command, folder])[1]:.0f} MiB" for folder in (few, many))
            print(f"| `{' '.join(command)}` | {' | '.join(peaks)} |", flush=True)
        print(
            "The preview, after saves 1, 10 and {}: {:.0f}, {:.0f} and {:.0f} MiB".format(SAVES, *over_saves(Path(few)))
        )


if __name__ == "__main__":
    main()
