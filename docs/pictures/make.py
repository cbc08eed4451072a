"""Remakes the manual's pictures from real builds: `make pictures`."""

import json
import re
import tempfile
from pathlib import Path

import boxes
import craft
import ink
import preview
import printing
import pypdfium2 as pdfium
import scripts
import tutorial
from gallery import gallery
from PIL import Image, ImageChops, ImageFilter, ImageOps

import generator

HERE = Path(__file__).parent
TABLE = "#e9e4da"
HERO = [
    ("alchemist-academy", "cards.pdf", 2),
    ("trismegistus", "workshop.pdf", 1),
    ("potions-workshop", "cards.pdf", 13),
    ("risky-mixes", "cards.pdf", 1),
]
SVG = '<svg xmlns="http://www.w3.org/2000/svg"'
STAR = "m10 1 2.8 6 6.7.9-4.9 4.6 1.3 6.5-5.9-3.2-5.9 3.2 1.3-6.5L.5 7.9 7.2 7Z"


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
        table.paste("#9a948a", (x, gap + 3), sheet.convert("RGBA"))
        places.append((x, gap))
        x += sheet.width + gap
    table = table.filter(ImageFilter.GaussianBlur(4))
    for sheet, place in zip(pages, places, strict=True):
        table.paste(sheet, place, sheet.convert("RGBA"))
    table.save(HERE / f"{name}.jpg", quality=88, optimize=True)


def blocks(folder):
    """A picture for each piece of TOML in sheets.md. Lone blocks go on a bare sheet, which is then cropped."""
    (folder / "icons").mkdir(parents=True)
    (folder / "templates").mkdir()
    (folder / "icons/star.svg").write_text(f'{SVG} viewBox="0 0 20 20"><path d="{STAR}" fill="currentColor"/></svg>')
    (folder / "templates/bare.svg").write_text(SVG + ' viewBox="0 0 100 60">{{ blocks(4, 4, 92, 52) }}</svg>')
    game = 'format = 1\ntitle = "Blocks"\nplayers = "2-4"\n'
    for toml in re.findall(r"```toml\n(.*?)```", (HERE.parent / "sheets.md").read_text("utf-8"), re.DOTALL):
        if lone := re.match(r"\[\[(sheets\.\w+)", toml):
            game += f'[{lone[1]}]\nsize = "100x60mm"\nfront = "bare.svg"\n'
        game += toml
    (folder / "game.toml").write_text(game, "utf-8")
    generator.build(folder, folder / "out", generator.Options(paper="a4"))
    for piece in json.loads((folder / "out/manifest.json").read_text("utf-8"))["pieces"]:
        sheet = pdfium.PdfDocument((folder / "out" / piece["file"]).read_bytes())[piece["page"] - 1]
        x, y, width, height = (length * 7 for length in piece["box"])
        picture = sheet.render(scale=7 * 25.4 / 72).to_pil().convert("RGB")
        picture = picture.crop((x + 7, y + 7, x + width - 7, y + height - 7)).rotate(piece["rotation"], expand=True)
        picture = ImageOps.expand(picture.crop(ImageChops.invert(picture).getbbox()), 16, "white")
        picture.quantize(128).save(HERE / f"blocks-{Path(piece['file']).stem}.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        gallery(folder / "gallery", on_table)
        for module in (tutorial, printing, craft, boxes, ink, scripts, preview):
            module.pictures(folder / module.__name__)
        blocks(folder / "blocks")
        on_table("hero", [page(folder, *shown, 640) for shown in HERO])
        on_table("rulebooks", [page(folder, game, "rules.pdf", 1, 640) for game, _, _ in HERO])


if __name__ == "__main__":
    main()
