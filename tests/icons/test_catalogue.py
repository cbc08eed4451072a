import io
import subprocess
import sys

import pytest
import resvg_py
from PIL import Image

from generator.files import Files
from generator.icons import Icons
from generator.usage import IconRead, recording
from tests.support import Printed, faults, ink_box, one_deck, run, svg, write

GUESSES = "unicorn dragon bat feather mushroom alembic heart star sword shield skull coin fire crown die spade-suit"


@pytest.mark.parametrize("name", [*GUESSES.split(), "goose", "🦄", "🛡\ufe0f"])
def test_an_icon_is_centred_fills_its_square_and_takes_the_current_colour(tmp_path, name):
    text = Icons(Files(tmp_path)).svg(name, [])[1].replace("<svg ", '<svg color="red" width="100" height="100" ')
    image = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=text, skip_system_fonts=True))))
    left, top, right, bottom = image.getchannel("A").getbbox()
    assert (left + right) / 2 == pytest.approx(50, abs=3)
    assert (top + bottom) / 2 == pytest.approx(50, abs=3)
    assert 88 <= max(right - left, bottom - top) < 100
    assert {colour for _, colour in image.getcolors(10_000) if colour[3] == 255} == {(255, 0, 0, 255)}


def test_every_built_in_name_has_a_drawing(tmp_path):
    icons = Icons(Files(tmp_path))
    assert len(icons.origins()) > 1500
    assert [name for name in icons.origins() if ' d="M' not in icons.svg(name, [])[1]] == []


def test_built_in_icons_draw_on_a_card(tmp_path):
    body = "".join(f'{{{{ icon("{name}", 20, 20, 9) }}}}' for name in GUESSES.split())
    assert faults(one_deck(tmp_path, [{"name": "A"}], body)) == []


def test_the_font_is_not_opened_to_look_a_name_up():
    probe = "import sys, pathlib, generator.icons as i, generator.files as f; icons = i.Icons(f.Files(pathlib.Path()));"
    probe += "print('bat' in icons, 'uharfbuzz' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).split() == ["True", "False"]


def test_a_games_own_icon_wins_and_its_use_is_noted(tmp_path):
    write(tmp_path, {"icons/star.svg": svg("<g id='mine'/>"), "icons/spare.svg": svg("")})
    icons = Icons(Files(tmp_path))
    with recording() as notes:
        assert "mine" in icons.svg("star", [])[1]
        assert "nonsense" not in icons
    assert [note.name for note in notes if type(note) is IconRead] == ["star"]
    assert {name: source.name for name, source in icons.own().items()} == {
        "spare": "icons/spare.svg",
        "star": "icons/star.svg",
    }


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("unicron", "unicorn"), ("fier", "fire"), ("Skull", "skull"), ("Spade Suit", "spade-suit"), ("coins", "coin")],
)
def test_a_wrong_name_gets_the_nearest(tmp_path, wrong, right):
    assert Icons(Files(tmp_path)).unknown(wrong).hint == f'did you mean "{right}"?'


def test_a_name_like_no_other_says_how_to_search(tmp_path):
    hint = 'search with `printplay list icons WORD`, or draw it as "icons/qqzz.svg"'
    assert Icons(Files(tmp_path)).unknown("qqzz").hint == hint


def test_list_searches_the_built_in_icons_and_the_current_games(tmp_path):
    write(tmp_path, {"icons/sea-dragon.svg": svg("")})
    lines = run("list", "icons", "Dragon", cwd=tmp_path).stdout.splitlines()
    assert lines[1].split() == ["dragon", "🐉"]
    assert ["sea-dragon", "icons/sea-dragon.svg"] in [line.split() for line in lines]
    assert run("list", "icons", "dargon").stdout == 'No icon\'s name has "dargon" in it; did you mean "dragon"?\n'


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (200, 100), "blue").save(file, kind, lossless=True)
    return file.getvalue()


def test_a_games_own_icon_may_be_any_picture_however_its_name_is_written(tmp_path):
    files = {
        "icons/coin.png": picture("PNG"),
        "icons/Gold Bar.JPG": picture("JPEG"),
        "icons/heart.webp": picture("WEBP"),
        "icons/more/orb.gif": picture("GIF"),
        "icons/Star.svg": svg('<rect width="2" height="1" fill="blue"/>', "0 0 2 1"),
    }
    cards = [{"text": f"Pay {{{name}}} now"} for name in ("coin", "gold-bar", "heart", "orb", "star")]
    front = '<text data-box="5 5 53 20" font-size="5">{{ card.text | rich }}</text>'
    printed = Printed(one_deck(tmp_path / "game", cards, front, files=files), tmp_path / "out")
    assert not printed.build.problems
    for piece in printed.pieces:
        assert ink_box(printed.cut_out(piece), "blue")[2:] == pytest.approx((11, 5.5), abs=0.6)


@pytest.mark.parametrize("name", ["icons/coin.bmp", "icons/old/coin.png"])
def test_a_file_that_loses_to_a_built_in_icon_is_reported(tmp_path, name):
    problems = []
    Icons(Files(write(tmp_path, {name: b"x"}))).svg("coin", problems)
    assert [(problem.code, problem.file) for problem in problems] == [("unread-file", name)]


def test_coloured_emoji_keep_their_colours_as_icons(tmp_path):
    drawing = resvg_py.svg_to_bytes(svg_string=Icons(Files(tmp_path)).svg("🟢", [])[1], skip_system_fonts=True)
    red, green, blue, _ = Image.open(io.BytesIO(bytes(drawing))).getpixel((50, 50))
    assert green > 2 * max(red, blue)
