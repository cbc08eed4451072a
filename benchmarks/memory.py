"""How memory grows with pictures: `python -m benchmarks.memory`. Linux only.

For a command, it is the peak of the largest process. For the preview, it is what the server holds after each save.
"""

import re
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.builds import run, write_game
from tests.web.client import Preview, fronts

FEW, SAVES = 30, (1, 10, 50, 100)
COMMANDS = (["build"], ["release"], ["export", "--to", "png"])


def resident(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def change_card(folder, save):
    replace_in(folder / "ships.csv", r"Ship 0\b[^,]*", f"Ship 0 no. {save}")


def change_template(folder, save):
    replace_in(folder / "templates/ship.svg", r"card.name }}[^<]*", f"card.name }}}} no. {save}")


def change_picture(folder, save):
    with Image.open(folder / "1.jpg") as picture:
        picture.paste("red", (0, 1200, 5 * save, 1500))
        picture.save(folder / "0.jpg")


def replace_in(path, pattern, new):
    path.write_text(re.sub(pattern, new, path.read_text(), count=1))


def over_saves(folder, change):
    """MiB after each number of `SAVES`. After each save, the first card's picture is fetched."""
    server, held = Preview(folder), []
    try:
        shown = fronts(server.settled())
        for save in range(1, SAVES[-1] + 1):
            change(folder, save)
            shown = fronts(server.settled(lambda state, before=shown: fronts(state) != before))
            assert server.get(next(iter(shown.values())), width=480).status == 200
            if save in SAVES:
                held.append(resident(server.process))
    finally:
        server.stop()
    return held


def main():
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        write_game("paintings_as_jpeg", few, FEW)
        write_game("paintings_as_jpeg", many, 10 * FEW)
        print(f"| Command | {FEW} pictures | {10 * FEW} pictures |\n|---|---|---|")
        for command in COMMANDS:
            peaks = (f"{run(['-m', 'generator', *command, folder])[1]:.0f} MiB" for folder in (few, many))
            print(f"| `{' '.join(command)}` | {' | '.join(peaks)} |", flush=True)
        print(f"\n| The preview, after saving | {' | '.join(map(str, SAVES))} times |\n|---{'|---' * len(SAVES)}|")
        for what, change in (("A card", change_card), ("A template", change_template), ("A picture", change_picture)):
            print(f"| {what} | {' | '.join(f'{held:.0f} MiB' for held in over_saves(Path(few), change))} |", flush=True)


if __name__ == "__main__":
    main()
