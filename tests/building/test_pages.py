"""What comes out of the printer, read back from the real PDF."""

import pytest
from PIL import ImageOps

from tests.support import MM, Printed, faults, ink_box, one_deck, svg

NAME = '<text x="10" y="40" font-size="6">{{ card.name }}</text>'
TOP_LEFT = '<rect x="5" y="5" width="10" height="10" fill="{{ card.ink }}"/>'


def numbered(count):
    return [{"name": f"N{number}"} for number in range(count)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("cards", "pages"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_no_page_is_blank_and_no_card_is_lost(tmp_path, paper, cards, pages):
    printed = Printed(one_deck(tmp_path, numbered(cards), NAME), tmp_path / "out", paper=paper)
    assert len(printed.pdf()) == pages
    assert [printed.text_on(piece) for piece in printed.pieces] == [f"N{number}" for number in range(cards)]


@pytest.mark.parametrize(
    ("inks", "copies", "flip", "landscape", "bleed"),
    [
        (["red", "lime", "blue"], 1, "long", False, 0),
        (["red", "lime", "blue"], 1, "short", False, 3),
        (["red"], 9, "long", True, 0),
        (["red"], 9, "short", True, 0),
    ],
)
def test_each_back_is_behind_its_front_and_upright(tmp_path, inks, copies, flip, landscape, bleed):
    """Held to the light, a card's top left corner has its back's top right corner behind it."""
    back = '<rect x="48.5" y="5" width="10" height="10" fill="{{ card.ink }}"/>'
    game = one_deck(tmp_path, [{"ink": ink, "count": copies} for ink in inks], TOP_LEFT, back)
    printed = Printed(game, tmp_path / "out", flip=flip, landscape=landscape, bleed=bleed)
    turn_over = ImageOps.mirror if (flip == "long") != landscape else ImageOps.flip
    front, behind = printed.image(1), turn_over(printed.image(2))
    for ink in inks:
        assert ink_box(front, ink)
        assert ink_box(behind, ink) == pytest.approx(ink_box(front, ink), abs=0.3)
    for piece in printed.pieces[:1] + printed.pieces[-1:]:
        left = 5 if piece["side"] == "front" else 48.5
        ink = inks[0] if piece is printed.pieces[0] else inks[-1]
        assert ink_box(printed.cut_out(piece), ink) == pytest.approx((left, 5, 10, 10), abs=0.5)


def dark(image, x, y, per_mm=10):
    spot = image.convert("L").crop([round(length * per_mm) for length in (x - 0.2, y - 0.2, x + 0.2, y + 0.2)])
    return spot.getextrema()[0] < 128


def test_every_cut_has_marks_that_survive_the_other_cuts_and_are_mirrored(tmp_path):
    printed = Printed(one_deck(tmp_path, numbered(4), "", ""), tmp_path / "out", paper="letter")
    pages = {page: printed.image(page, per_mm=10) for page in (1, 2)}
    for piece in printed.pieces:
        x, y, width, height = piece["box"]
        page = pages[piece["page"]]
        # These lie along the card's own edges, so they are still there when its neighbours are gone.
        for across, down, dx, dy in ((x, y, 1, 1), (x + width, y + height, -1, -1)):
            assert dark(page, across + 0.8 * dx, down)
            assert dark(page, across, down + 0.8 * dy)
        assert not dark(page, x + width / 2, y)
    left, top, width, height = ink_box(pages[1], "black", 10)
    assert min(left, top, 215.9 - left - width, 279.4 - top - height) >= 3.9


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", (210, 297)),
        ("letter", (215.9, 279.4)),
        ("a3", (297, 420)),
        ("legal", (215.9, 355.6)),
        ("100x150mm", (100, 150)),
    ],
)
def test_a_card_has_its_exact_size_on_every_paper(tmp_path, paper, size):
    front = svg('<rect width="63" height="88" fill="red"/>', "0 0 63 88")
    printed = Printed(one_deck(tmp_path, numbered(1), front, deck='size = "63x88mm"'), tmp_path / "out", paper=paper)
    left, bottom, right, top = next(printed.pdf()[0].get_objects()).get_bounds()
    assert (right - left, top - bottom) == pytest.approx((178.58, 249.45), abs=0.01)
    assert printed.size() == pytest.approx(size, abs=0.01)
    assert b"/PrintScaling /None" in (printed.out / "cards.pdf").read_bytes()


def test_a_card_larger_than_the_paper_says_both_sizes(tmp_path):
    (problem,) = faults(one_deck(tmp_path, numbered(1), deck='size = "250x300mm"'), paper="a4")
    assert problem.message == 'deck "main" needs 250 x 300 mm, but the paper has only 200 x 287 mm within its margins'
    assert (problem.file, problem.line) == ("game.toml", 6)


def test_sleeve_drops_a_common_back_and_prints_backs_that_differ(tmp_path):
    same = Printed(
        one_deck(tmp_path / "a", numbered(2), NAME, '<rect width="9" height="9"/>'), tmp_path / "1", layout="sleeve"
    )
    assert [piece["side"] for piece in same.pieces] == ["front", "front"]
    different = Printed(
        one_deck(tmp_path / "b", numbered(2), NAME, NAME), tmp_path / "2", layout="sleeve", cards=("n1",)
    )
    assert [(piece["id"], piece["side"]) for piece in different.pieces] == [("n1", "front"), ("n1", "back")]


def test_a_file_with_no_backs_stays_one_sided(tmp_path):
    assert len(Printed(one_deck(tmp_path, numbered(10)), tmp_path / "out", layout="duplex").pdf()) == 2


def test_single_is_a_face_a_page_with_a_trim_box(tmp_path):
    game = one_deck(tmp_path, [{"name": "A", "count": 2}], NAME, '<text x="9" y="20" font-size="5">back</text>')
    printed = Printed(game, tmp_path / "out", layout="single", bleed="3mm")
    assert [printed.text(page) for page in (1, 2, 3, 4)] == ["A", "back", "A", "back"]
    assert printed.size() == pytest.approx((69.5, 94.9), abs=0.01)
    assert [side / MM for side in printed.pdf()[0].get_trimbox()] == pytest.approx([3, 3, 66.5, 91.9], abs=0.01)


def test_art_bleeds_past_the_grid_but_never_onto_a_neighbour(tmp_path):
    front = '<rect x="-4" y="-4" width="72" height="97" fill="{{ card.ink }}"/>'
    printed = Printed(one_deck(tmp_path, [{"ink": "red"}, {"ink": "blue"}], front), tmp_path / "out")
    assert ink_box(printed.image(), "red") == pytest.approx((6.75, 12.15, 66.5, 94.9), abs=0.5)
    assert ink_box(printed.image(), "blue") == pytest.approx((73.25, 12.15, 66.5, 94.9), abs=0.5)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_footer_title_and_bookmarks(tmp_path, paper):
    printed = Printed(one_deck(tmp_path, numbered(10), top='version = "1.2"'), tmp_path / "out", paper=paper)
    assert "Test 1.2 · page 1 of 2" in printed.text(1)
    assert "50 mm" in printed.text(1)
    assert printed.pdf().get_metadata_dict()["Title"] == "Test: cards"
    assert [mark.get_title() for mark in printed.pdf().get_toc()] == ["Main"]


def test_flags_beat_the_print_table_which_beats_the_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    plain = one_deck(tmp_path / "plain", numbered(1))
    chosen = one_deck(tmp_path / "chosen", numbered(1), top='[print]\npaper = "a3"')
    cases = [(plain, None, 215.9), (chosen, None, 297), (chosen, "a4", 210)]
    for game, flag, width in cases:
        assert Printed(game, tmp_path / "out", paper=flag).size()[0] == pytest.approx(width, abs=0.01)
