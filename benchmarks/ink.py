"""How much of each bundled game's cards is ink, as the table of docs/printing.md: `python -m benchmarks.ink`."""

import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pypdfium2 as pdfium
from PIL import ImageStat

import generator

GAMES = ("alchemist-academy", "potions-workshop", "risky-mixes", "trismegistus")
PER_MM = 300 / 25.4


def cards(folder, game, **options):
    """The side and picture of each card in the game's decks, cut from a real build at 300 dpi."""
    decks = [name for name, part in generator.load(game).components.items() if part.kind == "deck"]
    out = folder / "-".join((game, *options))
    generator.build(game, out, generator.Options(paper="a4", layout="duplex", only=tuple(decks), **options))
    shown = sheet = None
    for piece in json.loads((out / "manifest.json").read_text("utf-8"))["pieces"]:
        if shown != (piece["file"], piece["page"]):
            shown = piece["file"], piece["page"]
            page = pdfium.PdfDocument((out / piece["file"]).read_bytes())[piece["page"] - 1]
            sheet = page.render(scale=PER_MM * 25.4 / 72).to_pil().convert("RGB")
        x, y, width, height = (length * PER_MM for length in piece["box"])
        yield piece["side"], sheet.crop((x, y, x + width, y + height)).rotate(piece["rotation"], expand=True)


def coverage(picture):
    """The mean of cyan, magenta and yellow, in per cent: 0 for bare paper and 100 for solid black."""
    return 100 - mean(ImageStat.Stat(picture).mean) / 2.55


def figures(folder):
    for game in GAMES:
        found = defaultdict(list)
        for low in (False, True):
            for side, card in cards(folder, game, low_ink=low):
                found[side, low].append(coverage(card))
        for side in ("front", "back"):
            if low := found[side, True]:
                print(f"| {game} | {side}s | {mean(found[side, False]):.1f} % | {mean(low):.1f} % | {max(low):.1f} % |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        figures(Path(scratch))
