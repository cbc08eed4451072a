"""Sheets, boards and tokens on the page."""

import pypdfium2 as pdfium
import pytest

from tests.support import HEAD, MM, Printed, ink_box, svg, write

PAD = svg(
    '<rect x="10" y="20" width="6" height="6" fill="red" data-field="check"/>'
    '<rect x="30" y="20" width="50" height="8" fill="none" data-field="text"/>',
    "0 0 140 95",
)


def pads(tmp_path, **options):
    game = f'{HEAD}players = "2-5"\n[sheets.pad]\nsize = "140x95mm"\nfront = "pad.svg"\nper_player = true'
    return Printed(write(tmp_path, {"game.toml": game, "templates/pad.svg": PAD}), tmp_path / "out", **options)


@pytest.mark.parametrize(("players", "pages"), [(None, [1, 1, 1, 1, 2]), (2, [1, 1])])
def test_sheets_follow_the_players_and_share_pages(tmp_path, players, pages):
    assert [piece["page"] for piece in pads(tmp_path, players=players).pieces] == pages


def widgets(page):
    for index in range(pdfium.raw.FPDFPage_GetAnnotCount(page)):
        rect, annotation = pdfium.raw.FS_RECTF(), pdfium.raw.FPDFPage_GetAnnot(page, index)
        pdfium.raw.FPDFAnnot_GetRect(annotation, rect)
        pdfium.raw.FPDFPage_CloseAnnot(annotation)
        yield rect.left / MM, 297 - rect.top / MM, (rect.right - rect.left) / MM, (rect.top - rect.bottom) / MM


def test_fillable_puts_a_field_of_its_own_on_each_box_of_each_copy(tmp_path):
    assert not list(widgets(pads(tmp_path).pdf("pad.pdf")[0]))
    printed = pads(tmp_path, fillable=True, players=4)
    assert [piece["rotation"] for piece in printed.pieces] == [0] * 4
    check, text = widgets(printed.pdf("pad.pdf")[1])
    assert check == pytest.approx(ink_box(printed.image(2, "pad.pdf"), "red"), abs=0.5)
    assert text[2:] == pytest.approx((50, 8), abs=0.01)
    data = (printed.out / "pad.pdf").read_bytes()
    assert (data.count(b"/FT /Btn"), data.count(b"/FT /Tx"), data.count(b"/T (check-1)")) == (4, 4, 1)


@pytest.mark.parametrize(("shape", "inked_corner"), [("circle", False), ("hex", False), ("square", True)])
def test_tokens_are_two_sided_and_inked_only_around_their_shape(tmp_path, shape, inked_corner):
    cards = 'cards = [{name = "5", colour = "red"}]'
    tokens = f'[tokens.coins]\nshape = "{shape}"\nsize = "40mm"\nback = "token.svg"\n{cards}'
    printed = Printed(write(tmp_path, {"game.toml": HEAD + tokens}), tmp_path / "out")
    assert [(piece["file"], printed.text_on(piece)) for piece in printed.pieces] == [("tokens.pdf", "5")] * 2
    token = printed.cut_out(printed.pieces[0])
    assert token.getpixel((80, 8)) == (255, 0, 0)
    assert (token.getpixel((4, 4)) == (255, 0, 0)) == inked_corner
