"""Built boxes in, the pictures for boxes.md out."""

import json
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

import generator

HERE = Path(__file__).parent
PER_MM = 3
PLAIN = """format = 1
title = "Hedge & Hollow"
players = "2-4"
[decks.main]
cards = [{ count = 54 }]
[boxes.box]
sleeves = false
"""


def nets(game, out):
    """Each part of a game's box, upright."""
    generator.build(game, out, generator.Options(paper="a4", only=("box",)))
    for piece in json.loads((out / "manifest.json").read_text("utf-8"))["pieces"]:
        sheet = pdfium.PdfDocument((out / piece["file"]).read_bytes())[piece["page"] - 1]
        x, y, width, height = (length * PER_MM * 2 for length in piece["box"])
        page = sheet.render(scale=PER_MM * 2 * 25.4 / 72).to_pil().convert("RGB")
        yield page.crop((x, y, x + width, y + height)).rotate(piece["rotation"], expand=True).reduce(2)


def in_a_row(name, parts, gap=24):
    size = sum(part.width + gap for part in parts) + gap, max(part.height for part in parts) + 2 * gap
    row, x = Image.new("RGB", size, "white"), gap
    for part in parts:
        row.paste(part, (x, (row.height - part.height) // 2))
        x += part.width + gap
    row.save(HERE / f"{name}.jpg", quality=88, optimize=True)


def pictures(folder):
    folder.mkdir(parents=True)
    (folder / "game.toml").write_text(PLAIN, "utf-8")
    in_a_row("boxes", [*nets(folder, folder / "plain"), *nets("risky-mixes", folder / "own")])
    in_a_row("boxes-parts", list(nets("alchemist-academy", folder / "parts")))
