"""Bleed, marks, blanks and tiles, read back from the real PDF."""

import pytest

from tests.support import HEAD, Printed, ink_box, one_deck, svg, write

HALVES = (
    '<rect width="63.5" height="44" fill="red"/><rect y="44" width="63.5" height="44.9" fill="blue"/>'
    '<rect x="1" y="1" width="61.5" height="86.9" fill="lime"/><text x="0" y="40" font-size="6">Once</text>'
)


def test_a_face_with_no_bleed_has_its_edge_extended(tmp_path):
    printed = Printed(one_deck(tmp_path, [{}], HALVES), tmp_path / "out", layout="single", bleed=3)
    page = printed.image(per_mm=10)
    assert ink_box(page, "red", 10) == pytest.approx((0, 0, 69.5, 47), abs=0.25)
    assert ink_box(page, "blue", 10) == pytest.approx((0, 47, 69.5, 47.9), abs=0.25)
    assert ink_box(page, "lime", 10) == pytest.approx((4, 4, 61.5, 86.9), abs=0.25)
    assert {page.getpixel((x, y)) for x in range(38) for y in (2, 29, 30, 200)} == {(255, 0, 0)}
    assert printed.text() == "Once"


def test_a_faces_own_bleed_is_kept_and_a_white_edge_stays_white(tmp_path):
    own = '<rect x="-3" y="-3" width="70" height="95" fill="blue"/><rect width="63.5" height="88.9" fill="red"/>'
    inset = '<rect x="1" y="1" width="61.5" height="86.9" fill="red"/>'
    for front, corner in ((own, (0, 0, 255)), (inset, (255, 255, 255))):
        page = Printed(one_deck(tmp_path, [{}], front), tmp_path / "out", layout="single", bleed=3).image()
        assert page.getpixel((4, 100)) == corner


def marked(printed, page, x, y):
    """Whether both dark and light show within half a millimetre."""
    spot = (
        printed.image(page, per_mm=12).convert("L").crop([round(12 * n) for n in (x - 0.5, y - 0.5, x + 0.5, y + 0.5)])
    )
    darkest, lightest = spot.getextrema()
    return lightest - darkest > 120


@pytest.mark.parametrize("art", ["black", "white"])
@pytest.mark.parametrize(
    ("marks", "margin", "corner", "side"),
    [("ticks", 1, 0, 0), ("crosses", 1, 1, 0), ("lines", 1, 1, 1), ("outlines", 0, 0, 1), ("none", 0, 0, 0)],
)
def test_each_kind_of_mark_shows_on_dark_art_and_on_light(tmp_path, art, marks, margin, corner, side):
    front = f'<rect x="-5" y="-5" width="75" height="99" fill="{art}"/>'
    printed = Printed(one_deck(tmp_path, [{"count": 4}], front), tmp_path / "out", marks=marks, paper="150x200mm")
    x, y, width, _ = printed.pieces[3]["box"]
    places = (x - width - 1.5, y), (x, y), (x + width / 2, y)
    assert [marked(printed, 1, *place) for place in places] == [margin, corner, side]


@pytest.mark.parametrize(("side", "pages"), [("fronts", [1]), ("backs", [2]), ("both", [1, 2])])
def test_marks_go_on_the_side_asked_for(tmp_path, side, pages):
    printed = Printed(one_deck(tmp_path, [{}], "", ""), tmp_path / "out", marks_on=side, paper="100x130mm")
    assert [each["page"] for each in printed.pieces if marked(printed, each["page"], *each["box"][:2])] == pages


def test_blanks_fill_the_page_and_have_the_decks_back(tmp_path):
    front, back = (f'<text x="9" y="20" font-size="5">{word}</text>' for word in ("Face", "Back"))
    printed = Printed(one_deck(tmp_path, [{"name": "A", "count": 7}], front, back), tmp_path / "out", blanks=True)
    assert [printed.text_on(piece) for piece in printed.pieces] == ["Face"] * 7 + [""] * 2 + ["Back"] * 9
    assert [piece["id"] for piece in printed.pieces[6:9]] == ["a", None, None]


def test_a_large_board_is_tiled_and_its_back_lies_behind_it(tmp_path):
    spot = '<rect x="{{ 300 if side == \'front\' else 40 }}" y="400" width="20" height="20" fill="red"/>'
    game = f'{HEAD}[boards.map]\nsize = "360x500mm"\nfront = "map.svg"\nback = "map.svg"'
    printed = Printed(
        write(tmp_path, {"game.toml": game, "templates/map.svg": svg(spot, "0 0 360 500")}), tmp_path / "out"
    )
    assert [piece["part"] for piece in printed.pieces[::2]] == ["A1", "B1", "A2", "B2"]
    assert "This is A1. Glue B1 over this strip" in printed.text(1, file="map.pdf")
    front, back = (printed.cut_out(piece) for piece in printed.pieces[6:])
    assert ink_box(front, "red") == pytest.approx((125, 155, 20, 20), abs=0.5)
    assert ink_box(back, "red") == pytest.approx((40, 155, 20, 20), abs=0.5)
