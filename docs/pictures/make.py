"""Remakes the manual's pictures from real builds: `make pictures`."""

import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageFilter

import generator

HERE = Path(__file__).parent
TABLE = "#e9e4da"


def page(folder, game, file, number, height, **options):
    """One page of a build, `height` pixels high."""
    out = folder / f"{Path(game).name}-{'-'.join(map(str, options.values()))}"
    if not out.exists():
        generator.build(game, out, generator.Options(**{"paper": "a4", **options}))
    sheet = pdfium.PdfDocument((out / file).read_bytes())[number - 1]
    return sheet.render(scale=2 * height / sheet.get_height()).to_pil().convert("RGB").reduce(2)


def on_table(name, pages, gap=24):
    """Pages side by side, each with a shadow."""
    size = sum(sheet.width + gap for sheet in pages) + gap, max(sheet.height for sheet in pages) + 2 * gap
    table, x, places = Image.new("RGB", size, TABLE), gap, []
    for sheet in pages:
        table.paste("#9a948a", (x, gap + 3, x + sheet.width, gap + 3 + sheet.height))
        places.append((x, gap))
        x += sheet.width + gap
    table = table.filter(ImageFilter.GaussianBlur(4))
    for sheet, place in zip(pages, places, strict=True):
        table.paste(sheet, place)
    table.save(HERE / f"{name}.jpg", quality=88, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shown = [("cards.pdf", 2), ("rules.pdf", 1), ("report-card.pdf", 1)]
        on_table("hero", [page(folder, "alchemist-academy", file, number, 760) for file, number in shown])


if __name__ == "__main__":
    main()
