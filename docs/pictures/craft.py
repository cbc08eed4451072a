"""Makes the pictures of boxes.md, and those of calibration and cutters in printing.md."""

import io
from pathlib import Path

import pypdfium2 as pdfium
import resvg_py
from PIL import Image, ImageChops, ImageOps
from table import HERE, designs, lay_out, page

from tests.docs.manual import examples
from tests.support import HEAD, MM, Printed, run, write

HEIGHT = 600
BOXED = """format = 1
title = "Hedge & Hollow"
players = "2-4"
[decks.main]
cards = [{ count = 54 }]
[boxes.box]
sleeves = false
"""


def scaled(picture):
    return picture.resize((picture.width * HEIGHT // picture.height, HEIGHT), Image.Resampling.LANCZOS)


def calibration(folder, per_mm=20):
    """Both sides, then scale A against the light, from a printer whose backs are 0.6 mm out."""
    run("calibrate", "--paper", "a4", "--out", folder)
    sheet = pdfium.PdfDocument((folder / "calibration.pdf").read_bytes())
    front, back = (side.render(scale=per_mm / MM).to_pil().convert("RGB") for side in sheet)
    through = ImageOps.mirror(front).point(lambda value: 150 + value * 105 // 255)
    lit = ImageChops.multiply(through, ImageChops.offset(back, round(0.6 * per_mm), 0))
    scale = lit.crop([edge * per_mm for edge in (95, 40, 115, 68)])
    lay_out("calibration", [scaled(each) for each in (front, back, scale)])


def cutter(folder):
    printed = Printed("risky-mixes", folder, cutter="silhouette", only=("cards",))
    file = min(folder.glob("cards-cut-*.svg"), key=lambda path: int(path.stem.split("-")[3]))
    bold = file.read_text("utf-8").replace('stroke-width="0.2"', 'stroke-width="0.6"')
    cuts = resvg_py.svg_to_bytes(svg_string=bold, dpi=6 * 25.4, background="white")
    lay_out("cutters", [page(printed, "cards.pdf", 1, HEIGHT), scaled(Image.open(io.BytesIO(cuts)))])


def boxes(folder):
    def nets(game):
        return designs(Printed(game, folder / "out" / Path(game).name, only=("box",)), 3)

    lay_out("boxes", nets(write(folder / "game", {"game.toml": BOXED})) + nets("risky-mixes"))
    lay_out("boxes-parts", nets("alchemist-academy"))


def standees(folder):
    (toml,) = (each.body for each in examples(HERE.parent / "boxes.md") if each.body.startswith("[standees"))
    printed = Printed(write(folder, {"game.toml": HEAD + toml}), folder / "out", bleed=2, marks="none")
    lay_out("standees", [printed.cut_out(piece, 10).reduce(2) for piece in printed.pieces])


def pictures(folder):
    calibration(folder / "calibration")
    cutter(folder / "cutter")
    boxes(folder / "boxes")
    standees(folder / "standees")
