"""The bundled games in; the pictures of ink.md out. Run on its own, it prints that page's figures."""

import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pypdfium2 as pdfium
from PIL import Image, ImageStat

import generator

HERE = Path(__file__).parent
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


def pictures(folder):
    """A card of each game in colour, in low ink, and in low ink and grey."""
    width, height, gap = 250, 350, 16
    table = Image.new("RGB", (len(GAMES) * (width + gap) + gap, 3 * (height + gap) + gap), "#e9e4da")
    for row, options in enumerate(({}, {"low_ink": True}, {"low_ink": True, "grey": True})):
        for column, game in enumerate(GAMES):
            _, card = next(cards(folder, game, **options))
            card.thumbnail((width, height), Image.Resampling.LANCZOS)
            table.paste(card, (gap + column * (width + gap), gap + row * (height + gap)))
    table.save(HERE / "ink.jpg", quality=88, optimize=True)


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
