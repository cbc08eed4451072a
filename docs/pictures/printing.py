"""The pictures of printing.md, each from a real build."""

from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps

import generator

HERE = Path(__file__).parent
TABLE = "#e9e4da"
GAME = "risky-mixes"
MAP = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 380 260">
  <rect x="-3" y="-3" width="386" height="266" fill="#cfe6ee"/>
  <path d="M40 150C20 60 120 20 190 45S350 30 345 120 280 235 190 215 60 240 40 150Z" fill="#efe2b6" stroke="#8a7440"/>
  <path d="M80 160C120 60 170 200 215 120S280 70 300 140" fill="none" stroke="#a23b2a" stroke-width="9"
    stroke-linecap="round" stroke-dasharray="0.1 17"/>
</svg>"""


def _pages(out, game, file, numbers, height=480, **options):
    generator.build(game, out, generator.Options(paper="a4", **options))
    document = pdfium.PdfDocument((out / file).read_bytes())
    sheets = [document[number - 1] for number in numbers]
    return [sheet.render(scale=2 * height / sheet.get_height()).to_pil().convert("RGB").reduce(2) for sheet in sheets]


def _save(name, pages, gap=16):
    pages = [ImageOps.expand(page, 1, "#b5afa3") for page in pages]
    size = sum(page.width + gap for page in pages) + gap, max(page.height for page in pages) + 2 * gap
    table, x = Image.new("RGB", size, TABLE), gap
    for page in pages:
        table.paste(page, (x, gap))
        x += page.width + gap
    table.save(HERE / f"printing-{name}.jpg", quality=85, optimize=True)


def pictures(folder):
    def cards(numbers, height=480, **options):
        return _pages(folder / "cards", GAME, "cards.pdf", numbers, height, only=("actions",), **options)

    _save("sleeve", cards([1, 2], layout="sleeve"))
    _save("duplex", cards([1, 2], layout="duplex"))
    _save("fold", cards([1, 2], layout="fold"))
    _save("single", cards([1, 2], 240, layout="single", bleed=3))
    corners = [cards([1], 1500, marks=marks, bleed=2)[0] for marks in ("crosses", "ticks", "lines", "outlines")]
    _save("marks", [page.crop((0, 0, 300, 300)) for page in corners])
    guides = [("trismegistus", "duplex"), ("alchemist-academy", "fold")]
    _save("guide", [_pages(folder / game, game, "print-guide.pdf", [1], 900, layout=way)[0] for game, way in guides])
    (folder / "island/templates").mkdir(parents=True)
    (folder / "island/templates/map.svg").write_text(MAP, "utf-8")
    toml = 'format = 1\ntitle = "Island"\n[boards.map]\nsize = "380x260mm"\nfront = "map.svg"\n'
    (folder / "island/game.toml").write_text(toml, "utf-8")
    _save("tiles", _pages(folder / "tiles", folder / "island", "map.pdf", [1, 2]))
