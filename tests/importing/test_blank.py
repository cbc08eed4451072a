from pathlib import Path

import pytest
from typer.testing import CliRunner

import generator
from generator.cli.commands import application
from generator.importing.blank import blank_template
from generator.units import parse_size
from tests.support import Printed, one_deck

RESAVED = Path(__file__).parents[1] / "faces/saved/blank.svg"
"""The tarot blank, after a trip through Inkscape."""


def new(*arguments):
    return CliRunner().invoke(application(), ["new", *map(str, arguments)])


def deck(folder, size, template, card):
    return one_deck(folder, [card], deck=f'size = "{size}"\nfront = "t.svg"\n', files={"templates/t.svg": template})


@pytest.mark.parametrize("size", ["poker", "mini", "square", "88x63mm", "25x25mm", "5x7in"])
@pytest.mark.parametrize("card", [{"name": "Imp"}, {"name": "Imp", "text": "Draw **two**."}])
def test_a_blank_needs_no_mending(tmp_path, size, card):
    assert not generator.check(deck(tmp_path, size, blank_template(parse_size(size)), card))


@pytest.mark.parametrize("resaved", [False, True])
def test_a_blank_prints_its_text_and_no_guides(tmp_path, resaved):
    assert new(tmp_path / "made/t.svg", "--size", "tarot").exit_code == 0
    template = (RESAVED if resaved else tmp_path / "made/t.svg").read_text("utf-8")
    game = deck(tmp_path, "tarot", template, {"name": "Imp", "text": "Draw **two**."})
    printed = Printed(game, tmp_path / "out", layout="single", bleed=3)
    assert printed.text() == "Imp Draw two."
    picture = printed.image(per_mm=12)
    assert picture.getpixel((1, 1)) == (0xF4, 0xEF, 0xE4)
    assert max(abs(red - blue) for _, (red, _, blue) in picture.getcolors(9999)) < 30


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "t.svg").write_text("mine")
    assert new(tmp_path / "t.svg").exit_code != 0
    assert (tmp_path / "t.svg").read_text() == "mine"


@pytest.mark.parametrize(
    "arguments",
    [("t.svg", "--size", "tarrot"), ("t.svg", "--size", "5x5mm"), ("t.svg", "--from", "x"), ("g", "--size", "mini")],
)
def test_wrong_usage_writes_nothing(tmp_path, arguments):
    assert new(tmp_path / arguments[0], *arguments[1:]).exit_code != 0
    assert not list(tmp_path.iterdir())
