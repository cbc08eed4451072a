import cmath
import io

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from generator.bleed import BleedExtender
from generator.export.pdf import write_pdf
from generator.scene import BLACK, Box, Colour, Group, Matrix, Page, Path, Shape
from generator.units import Size
from tests.support import MM, Printed, ink_box, one_deck, svg

NAVY = (0, 0, 128)
WHOLE = 'width="63.5" height="88.9"'
ROUNDED = f'<rect {WHOLE} rx="3" fill="navy"/>'


def card(ground, kind, margin=0):
    """Ten pixels to the millimetre: a navy border with round corners, around white."""
    picture = Image.new("RGBA", (635 + 2 * margin, 889 + 2 * margin), ground)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((margin, margin, 634 + margin, 888 + margin), 32, "white", "navy", 20)
    file = io.BytesIO()
    (picture.convert("RGB") if kind == "JPEG" else picture).save(file, kind)
    return file.getvalue()


FRONTS = {
    "clear-corners": f'<image href="clear.png" {WHOLE}/>',
    "white-corners": f'<image href="scan.jpg" {WHOLE}/>',
    "clear-rim": f'<image href="rim.png" {WHOLE}/>',
    "shape": ROUNDED,
    "clip": f'<clipPath id="c">{ROUNDED}</clipPath><rect {WHOLE} fill="navy" clip-path="url(#c)"/>',
    "mask": f'<mask id="m">{ROUNDED.replace("navy", "white")}</mask><rect {WHOLE} fill="navy" mask="url(#m)"/>',
    "coloured-corners": f'<rect {WHOLE} fill="red"/>{ROUNDED}',
    "oval": '<ellipse cx="31.75" cy="44.45" rx="31.75" ry="44.45" fill="navy"/>',
    "own-bleed": f'<image href="shop.png" {WHOLE} data-bleed="3mm"/>',
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bleed")
    files = {"clear.png": card((0, 0, 0, 0), "PNG"), "scan.jpg": card("white", "JPEG")}
    files["rim.png"] = card((0, 0, 0, 0), "PNG", 2)
    files |= {"shop.png": card("red", "PNG", 30)} | {
        f"templates/{name}.svg": svg(body) for name, body in FRONTS.items()
    }
    game = one_deck(folder, [{"name": name, "front": f"{name}.svg"} for name in FRONTS], files=files)
    printed = Printed(game, folder / "out", layout="single", bleed="3mm")
    return {piece["id"]: printed.image(piece["page"], per_mm=10) for piece in printed.pieces}


@pytest.mark.parametrize("name", ["clear-corners", "clear-rim", "white-corners", "shape", "clip", "mask"])
def test_rounded_corners_get_the_colour_of_the_edge(pages, name):
    page = pages[name].crop((1, 1, 694, 948))
    page.paste(NAVY, (44, 44, 649, 903))  # all but the bleed and the outer 1.5 mm
    assert max(high for _, high in page.getextrema()[:2]) < 60


def test_what_lies_inside_the_border_is_untouched(pages):
    assert ink_box(pages["clear-corners"], "white", 10) == pytest.approx((5, 5, 59.5, 84.9), abs=0.2)


@pytest.mark.parametrize(("name", "colour"), [("coloured-corners", (255, 0, 0)), ("oval", (255, 255, 255))])
def test_corners_that_are_part_of_the_design_stay(pages, name, colour):
    assert pages[name].getpixel((33, 33)) == colour


def test_art_can_bring_its_own_bleed(pages):
    assert ink_box(pages["own-bleed"], NAVY, 10) == pytest.approx((3, 3, 63.5, 88.9), abs=0.2)
    assert pages["own-bleed"].getpixel((5, 400)) == (255, 0, 0)


def test_a_round_piece_has_its_edge_all_round():
    size, box = Size(20, 20), Box(0, 0, 20, 20)
    outline = Path.rectangle(box, 10)
    art = Group((Shape(outline, BLACK), Shape(Path.rectangle(box.grown(-1), 9), Colour(1, 0, 0))))
    scene = Group((BleedExtender(2).extended(art, size, outline),), Matrix.translation(2, 2))
    document = pypdfium2.PdfDocument(write_pdf([Page(Size(24, 24), scene)], title="Test"))
    page = document[0].render(scale=10 / MM).to_pil().convert("RGB")
    document.close()
    points = [cmath.rect(radius, turn / 3) for radius in (93, 100, 108, 117) for turn in range(19)]
    assert {page.getpixel((120 + point.real, 120 + point.imag)) for point in points} == {(0, 0, 0)}
    assert ink_box(page, "red", 10) == pytest.approx((3, 3, 18, 18), abs=0.2)
