"""Sheets that fill the paper, and boards cut into the fewest tiles."""

import pytest
from PIL import ImageChops

import generator
from generator.calibration.printers import save_printer
from generator.impose import Press
from generator.impose.offset import Offset
from generator.impose.tiles import tiles
from generator.scene import Box
from generator.units import Size
from tests.support import HEAD, Printed, ink_box, svg, write

TABLE = '[[sheets.pad.blocks]]\ntype = "table"\nrows = 4\n'


def pad(folder, size="a6", keys="fill_paper = true", body=TABLE, files=None):
    game = f'{HEAD}[sheets.pad]\nsize = "{size}"\ncount = 4\n{keys}\n{body}'
    return write(folder / "game", {"game.toml": game, **(files or {})})


def clearance(printed, page=1):
    """From the paper's edge to the nearest ink."""
    image = printed.image(page, "pad.pdf")
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    return min(left, top, image.width - right, image.height - bottom) / 4


@pytest.mark.parametrize(
    ("size", "options", "pages"),
    [
        ("a6", {"bleed": 2}, 1),
        ("a5", {}, 2),
        ("a6", {"landscape": True, "layout": "fold"}, 1),
        ("210x297mm", {}, 4),
        ("quarter-letter", {"paper": "letter"}, 1),
        ("half-letter", {"paper": "letter"}, 2),
        ("a6", {"paper": "letter"}, 2),
    ],
)
def test_a_size_that_divides_the_paper_fills_it_within_the_printers_reach(tmp_path, size, options, pages):
    printed = Printed(pad(tmp_path, size), tmp_path / "out", strict=True, **options)
    assert len(printed.pdf("pad.pdf")) == pages
    assert [printed.text_on(piece).count("Pad") for piece in printed.pieces] == [1] * 4
    assert clearance(printed) >= 3.7
    assert ("cut out" in printed.build.files[0].advice) == (pages < 4)


def test_each_cut_has_a_mark_at_both_ends(tmp_path):
    game = pad(tmp_path, body='front = "pad.svg"', files={"templates/pad.svg": svg("", "0 0 105 148")})
    page = Printed(game, tmp_path / "out", marks="ticks").image(1, "pad.pdf", 8)
    for x, y, width, height in ((105, 4, 0, 4), (105, 289, 0, 4), (4, 148.5, 4, 0), (202, 148.5, 4, 0)):
        around = Box(x, y, width, height).grown(3)
        part = page.crop([round(8 * edge) for edge in (around.x, around.y, around.right, around.bottom)])
        assert ink_box(part, "black", 8) == pytest.approx((3, 3, width, height), abs=0.3)


def test_without_the_key_nothing_moves_and_the_advice_names_it(tmp_path):
    cards, _ = Printed(pad(tmp_path, keys=""), tmp_path / "out").build.files
    assert cards.pages == 2
    assert "fill_paper = true would save 1 sheet)" in cards.advice


def test_on_the_other_paper_the_advice_names_the_size_that_would_fill_it(tmp_path):
    cards, _ = Printed(pad(tmp_path), tmp_path / "out", paper="letter").build.files
    assert 'size = "quarter-letter" would save 1 sheet)' in cards.advice


def test_the_margin_flag_is_kept_clear_and_is_no_change_to_reprint(tmp_path):
    game = pad(tmp_path)
    usual, wide = (Printed(game, tmp_path / str(margin), margin=margin, marks="none") for margin in (5, 10))
    assert (len(wide.pdf("pad.pdf")), clearance(usual) < 7, clearance(wide) >= 10) == (1, True, True)
    assert usual.manifest["inventory"] == wide.manifest["inventory"]


def test_a_template_of_ones_own_is_warned_of_text_that_the_printer_cannot_reach(tmp_path):
    files = {"templates/pad.svg": svg('<text x="3.3" y="50" font-size="5">Near</text>', "0 0 105 148")}
    game = pad(tmp_path, body='front = "pad.svg"', files=files)
    (problem,) = generator.check(game, generator.Options(paper="a4"))
    assert (problem.code, "the paper's edge" in problem.message) == ("safe-area", True)
    assert not generator.check(game, generator.Options(paper="letter"))


@pytest.mark.parametrize(("size", "view"), [("a6", "0 0 105 148"), ("a5", "0 0 148 210")])
def test_backs_lie_behind_their_fronts(tmp_path, size, view):
    files = {"templates/pad.svg": svg('<text x="20" y="50" font-size="9">{{ side }} {{ copy }}</text>', view)}
    game = pad(tmp_path, size, body='unique = true\nfront = "pad.svg"\nback = "pad.svg"', files=files)
    printed = Printed(game, tmp_path / "out")
    fronts = [piece for piece in printed.pieces if piece["side"] == "front"]
    assert len(printed.pdf("pad.pdf")) == (2 if size == "a6" else 4)
    assert printed.pdf("pad.pdf").get_page_label(1) == "2 back"
    for number, piece in enumerate(fronts, 1):
        x, y, width, height = piece["box"]
        assert printed.text_on(piece) == f"front {number}"
        assert printed.text(piece["page"] + 1, (210 - x - width, y, width, height), "pad.pdf") == f"back {number}"


@pytest.mark.parametrize(("board", "count"), [((280, 380), 2), ((380, 280), 2), ((297, 420), 4), ((201, 290), 2)])
def test_a_board_takes_the_fewest_tiles_and_all_are_of_one_size(board, count):
    found = tiles(Size(*board), Press())
    assert len(found) == count
    assert len({tile.crop[2:] for tile in found}) == 1


def test_a_printers_correction_leaves_the_content_of_backs_within_its_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    save_printer("home", Offset(5, 0, 0))
    files = {"templates/blank.svg": svg("", "0 0 105 148")}
    game = pad(tmp_path, keys='fill_paper = true\nfront = "blank.svg"\nback = "sheet.svg"', files=files)
    printed = Printed(game, tmp_path / "out", printer="home", marks="none", strict=True)
    assert (len(printed.pdf("pad.pdf")), printed.text(2, file="pad.pdf").count("Total")) == (2, 4)
    assert clearance(printed, 2) >= 4
