"""The same deck built by printplay and by Typst: `python -m benchmarks.beside_typst [WORD]`, for cases with that word.

Each goes from one CSV to a nine-up A4 PDF, as a whole process with an empty cache. They take turns, and the ratio is
the median of the pairs' ratios. printplay reduces pictures to 300 dpi, and Typst embeds them whole.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.builds import run, write_game

CASES = (
    ("1,000 cards", "own_template", 1000, 9),
    ("10,000 cards", "own_template", 10_000, 3),
    ("300 cards, each with its own JPEG", "paintings_as_jpeg", 300, 3),
    ("100 cards, each with its own PNG", "paintings_as_png", 100, 3),
)
"""A label, the function in `games` that writes it, its size, and the number of runs."""

DOCUMENT = """
#set page("a4", margin: (x: 9.75mm, y: 15mm))
#set text(size: 3.5mm)
#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let ship(row) = box(width: 63.5mm, height: 88.9mm, fill: rgb("#f6efdf"))[
  #if "art" in row { at(0, 0, image(row.art, width: 63.5mm, height: 88.9mm, fit: "stretch")) }
  #if "art" in row { at(3, 3, rect(width: 57.5mm, height: 45mm, fill: white)) }
  #at(5, 5, text(4.5mm, strong(row.name)))
  #at(49.5, 4.5, box(width: 9mm, height: 9mm, radius: 50%, fill: rgb("#234"),
    align(horizon + center, text(4mm, white, row.cost))))
  #let (_, lead, rest) = row.text.split("**")
  #at(5, 20, box(width: 53mm, strong(lead) + rest))
  #for n in range(int(row.cost)) { at(5 + 9 * n, 75, image("star.svg", width: 8mm)) }
]
#grid(columns: 3, ..csv("ships.csv", row-type: dictionary).map(ship))
"""
COMPILE = "import sys, typst; typst.compile(sys.argv[1], 'typst.pdf', ignore_system_fonts=True, pdf_tags=False)"
STAR = Path(__file__).parents[1] / "templates/icons/star.svg"


def shown(runs):
    seconds, memory = map(statistics.median, zip(*runs, strict=True))
    return f"{seconds:.2f} s, {memory:.0f} MiB"


def main(word=""):
    print("| Deck | printplay | Typst | Time, against Typst's |\n|---|---|---|---|")
    for label, writer, count, runs in (case for case in CASES if word in case[0]):
        with tempfile.TemporaryDirectory() as folder:
            write_game(writer, folder, count)
            (document := Path(folder, "ships.typ")).write_text(DOCUMENT)
            Path(folder, "star.svg").write_bytes(STAR.read_bytes())
            pairs = [
                (run(["-m", "generator", "build", folder, "--paper", "a4"]), run(["-c", COMPILE, str(document)]))
                for _ in range(runs)
            ]
        ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in pairs)
        print(f"| {label} | {' | '.join(map(shown, zip(*pairs, strict=True)))} | {ratio:.2f} times |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
