"""The pictures in calibration.md and cutters.md."""

import io
from pathlib import Path

import pypdfium2 as pdfium
import resvg_py
from PIL import Image, ImageChops, ImageOps

import generator
from generator.pipeline.printer.calibration import calibration_sheet
from generator.units import PAPERS

HERE = Path(__file__).parent
HEIGHT = 620
GAP = 20


def render(page, per_mm):
    return page.render(scale=per_mm * 25.4 / 72).to_pil().convert("RGB")


def side_by_side(name, pictures):
    pictures = [picture.resize((picture.width * HEIGHT // picture.height, HEIGHT)) for picture in pictures]
    width = sum(picture.width + GAP for picture in pictures) + GAP
    table, x = Image.new("RGB", (width, HEIGHT + 2 * GAP), "#e9e4da"), GAP
    for picture in pictures:
        table.paste(picture, (x, GAP))
        x += picture.width + GAP
    table.save(HERE / f"{name}.jpg", quality=88, optimize=True)


def calibration():
    """Both sides, then scale A against the light, from a printer whose backs are 0.6 mm out."""
    per_mm = 20
    front, back = (render(page, per_mm) for page in pdfium.PdfDocument(calibration_sheet(PAPERS["a4"], "long")))
    through = ImageOps.mirror(front).point(lambda value: 150 + value * 105 // 255)
    lit = ImageChops.multiply(through, ImageChops.offset(back, round(0.6 * per_mm), 0))
    side_by_side("calibration", [front, back, lit.crop([edge * per_mm for edge in (95, 40, 115, 68)])])


def cutter(folder):
    generator.build("risky-mixes", folder, generator.Options(paper="a4", cutter="silhouette", only=("cards",)))
    page = render(pdfium.PdfDocument((folder / "cards.pdf").read_bytes())[0], 6)
    file = min(folder.glob("cards-cut-*.svg"), key=lambda path: int(path.stem.split("-")[3]))
    bold = file.read_text("utf-8").replace('stroke-width="0.2"', 'stroke-width="0.6"')
    cuts = resvg_py.svg_to_bytes(svg_string=bold, dpi=6 * 25.4, background="white")
    side_by_side("cutters", [page, Image.open(io.BytesIO(cuts)).convert("RGB")])


def pictures(folder):
    calibration()
    cutter(folder)
