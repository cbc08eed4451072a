"""Standees, read back from the strips that they print as."""

import pytest

import generator
from tests.building.test_cutting import dxf_runs
from tests.support import HEAD, Printed, faults, ink_box, svg, write


def side(ground, corner):
    """A square at the top left shows which way up it is."""
    body = f'<rect width="25" height="40" fill="{ground}"/><rect x="2" y="2" width="4" height="4" fill="{corner}"/>'
    return svg(body, "0 0 25 40")


def game(folder, keys='front = "a.svg"\nback = "b.svg"', cards='{ name = "Imp", count = 2 }'):
    files = {"templates/a.svg": side("navy", "red"), "templates/b.svg": side("yellow", "lime")}
    return write(folder / "game", {"game.toml": f"{HEAD}[standees.imps]\n{keys}\ncards = [{cards}]", **files})


@pytest.mark.parametrize("options", [{}, {"layout": "fold"}, {"layout": "duplex", "bleed": 2}, {"layout": "single"}])
def test_the_back_is_upright_once_folded_and_each_flap_has_its_sides_colour(tmp_path, options):
    printed = Printed(game(tmp_path), tmp_path / "out", strict=True, **options)
    assert [(piece["side"], piece["box"][2:]) for piece in printed.pieces] == [("front", [25, 100])] * 2
    strip = printed.cut_out(printed.pieces[0])
    lower, upper = strip.crop((0, 200, 100, 400)), strip.crop((0, 0, 100, 200)).rotate(180)
    assert ink_box(lower, "red") == pytest.approx((2, 2, 4, 4), abs=0.4)
    assert ink_box(upper, "lime") == pytest.approx((2, 2, 4, 4), abs=0.4)
    assert (lower.getpixel((50, 180)), upper.getpixel((50, 180))) == ((0, 0, 128), (255, 255, 0))


def test_without_a_back_the_front_is_repeated_and_without_a_base_there_are_no_flaps(tmp_path):
    printed = Printed(game(tmp_path, 'front = "a.svg"\nbase = false'), tmp_path / "out")
    strip = printed.cut_out(printed.pieces[0])
    assert strip.size == (100, 320)
    assert ink_box(strip.crop((0, 0, 100, 160)).rotate(180), "red") == pytest.approx((2, 2, 4, 4), abs=0.4)
    assert "Plastic stands: 2" in printed.text(file="print-guide.pdf")


def test_the_folds_are_on_the_page_in_the_guide_and_in_the_cut_files(tmp_path):
    printed = Printed(game(tmp_path, cards='{ name = "Imp" }'), tmp_path / "out", cutter="silhouette")
    x, y, _, _ = printed.pieces[0]["box"]
    scores = sorted(dxf_runs(printed.out / "imps-cut-page-1.dxf", 297, "SCORE"))
    assert scores == [[(x, y + down), (x + 25, y + down)] for down in (10, 50, 90)]
    strip = printed.cut_out(printed.pieces[0], 20)
    assert ink_box(strip.crop((0, 1700, 500, 1900)), "white", 20)[1] == pytest.approx(5, abs=0.2)
    assert "Fold between the heads" in printed.text(file="print-guide.pdf")
    assert printed.manifest["options"]["layout"] == "sleeve"  # its back is no reason to print on both sides


@pytest.mark.parametrize(("size", "low_ink"), [("25x40mm", False), ("20x28mm", True), ("75x60mm", False)])
def test_the_built_in_template_shows_name_and_value_on_both_sides(tmp_path, size, low_ink):
    cards = '{ name = "Marsh Witch", colour = "gold", icon = "star", value = 12 }, { colour = "white" }'
    printed = Printed(game(tmp_path, f'size = "{size}"', cards), tmp_path / "out", strict=True, low_ink=low_ink)
    text = printed.text(file="imps.pdf")
    assert [text.count(word) for word in ("Marsh", "Witch", "12")] == [2] * 3


def test_the_whole_strip_must_fit_the_paper(tmp_path):
    (problem,) = faults(game(tmp_path, 'size = "80x130mm"'), paper="a4")
    assert (problem.code, "80 x 310 mm" in problem.message) == ("too-large-for-paper", True)


def test_another_base_is_a_change_to_reprint(tmp_path):
    Printed(game(tmp_path, ""), tmp_path / "old")
    build = generator.build(
        game(tmp_path, 'base = "14mm"'), tmp_path / "new", generator.Options(since=tmp_path / "old")
    )
    assert build.changes.copies == {("imps", "imp"): 2}
