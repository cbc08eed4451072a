"""Cards as browsers and slide programs draw them: with round corners, drop shadows and thick borders."""

import math

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw, ImageFilter
from reportlab.lib.units import mm

from generator.importing.pdf.survey import survey_pdf
from tests.importing.sample_pdfs import BACK, POKER, Maker, picture_of, scanned

SMALL = {"paper": (160, 205), "grid": (2, 2)}


def round_rectangle(maker, x, y, width, height):
    """Each corner is many short pieces, as a browser's is."""
    path = maker.canvas.beginPath()
    for corner, (across, down) in enumerate([(width - 3, height - 3), (3, height - 3), (3, 3), (width - 3, 3)]):
        for step in range(25):
            angle = (corner + step / 24) * math.pi / 2
            point = (x + across + 3 * math.cos(angle)) * mm, (maker.paper[1] - y - down - 3 * math.sin(angle)) * mm
            (path.lineTo if corner or step else path.moveTo)(*point)
    path.close()
    maker.canvas.drawPath(path, stroke=0, fill=1)


@pytest.mark.parametrize(("shift", "blur", "opacity"), [(0.8, 0, 1), (0.8, 2, 0.3), (0, 3, 0.3)])
def test_a_drop_shadow_is_no_part_of_the_card(tmp_path, shift, blur, opacity):
    maker = Maker(tmp_path / "game.pdf", **SMALL, gap=(4, 2), art="white")
    for face, (x, y, width, height) in enumerate(maker.boxes(), 1):
        maker.canvas.setFillColor("grey", opacity)
        round_rectangle(maker, x + shift - blur, y + shift - blur, width + 2 * blur, height + 2 * blur)
        maker.canvas.setFillColor("wheat", 1)
        round_rectangle(maker, x, y, width, height)
        maker.face(face, (x, y, width, height), 0)
    found = survey_pdf(maker.save())
    assert not found.problems
    cuts = {tuple(round(length, 1) for length in cut.box) for cut in found.pages[0].cuts}
    assert cuts == {tuple(round(length, 1) for length in box) for box in maker.boxes()}


def test_equal_backs_with_thick_borders_that_touch_are_one_back(tmp_path):
    maker = Maker(tmp_path / "game.pdf", grid=(3, 2)).page([1, 2, 3, 4, 5, 6]).page([7, 8])
    for place, (x, y, width, height) in enumerate(maker.boxes()):
        maker.face(BACK, (x, y, width, height), 0)
        maker.canvas.setLineWidth(3 * mm)
        maker.canvas.rect((x + 1.5) * mm, (297 - y - height + 1.5) * mm, (width - 3) * mm, (height - 3) * mm)
        maker.fill((255, 255, 255), (x + 20 + place % 2 * 0.26) * mm, (297 - y - 20) * mm, 9 * mm, 9 * mm)  # rounding
    (deck,) = survey_pdf(maker.save()).decks
    assert [card.copies[0].back.page for card in deck.cards] == [3] * 8


def test_a_scan_whose_rows_touch_may_have_its_last_row_centred(tmp_path):
    maker = Maker(tmp_path / "scan.pdf", **SMALL, gap=(3, 0)).pages(range(1, 8), centred=True)
    found = survey_pdf(scanned(maker.save(), dpi=110))
    assert [len(page.cuts) for page in found.pages] == [4, 3]
    assert tuple(found.decks[0].size) == pytest.approx(POKER, abs=0.3)


@pytest.mark.parametrize("gap", [3, 7])
def test_shadows_in_a_picture_of_the_page_are_left_out(tmp_path, gap):
    boxes, scale = Maker(tmp_path / "flat.pdf", **SMALL, gap=(gap, gap)).boxes(), 127 / 25.4
    page = Image.new("RGB", [round(side * scale) for side in SMALL["paper"]], "white")
    for x, y, width, height in boxes:
        ImageDraw.Draw(page).rectangle([(edge + 1) * scale for edge in (x, y, x + width, y + height)], fill="#666")
    page = page.filter(ImageFilter.GaussianBlur(scale))
    for face, (x, y, *_) in enumerate(boxes):
        page.paste(picture_of(face, dpi=127), (round(x * scale), round(y * scale)))
    page.save(tmp_path / "flat.pdf", resolution=127, quality=90)
    cuts = sorted(
        (cut.box for cut in survey_pdf(tmp_path / "flat.pdf").pages[0].cuts), key=lambda box: (box.y // 50, box.x)
    )
    assert [tuple(box) for box in cuts] == [pytest.approx(box, abs=0.3) for box in boxes]


def test_a_page_of_one_back_is_known_in_a_coarse_jpeg(tmp_path):
    maker = Maker(tmp_path / "flat.pdf", **SMALL, gap=(3.1, 3.1)).pages(range(1, 8), centred=True).page([BACK] * 4)
    first, *rest = (page.render(90 / 72).to_pil() for page in pdfium.PdfDocument(maker.save().read_bytes()))
    first.save(maker.file, save_all=True, append_images=rest, resolution=90, quality=35)
    (deck,) = survey_pdf(maker.file).decks
    assert [pair.back and pair.back.page for card in deck.cards for pair in card.copies] == [3] * 7
