import io
import json

import pypdfium2
import pytest
import resvg_py
from PIL import Image

import generator
from generator.files import Files
from generator.icons import Icons
from generator.text import RichIcon, RichText, parse_rich
from tests.support import faults, one_deck, write

CORNER = '<path fill="currentColor" d="M0 0h10v10H0z"/>'
SET = {
    "prefix": "mine",
    "info": {"name": "My *Set*", "author": {"name": "The makers"}, "license": {"title": "CC BY 3.0"}},
    "width": 40,
    "height": 20,
    "icons": {"star": {"body": CORNER}, "shifted": {"body": CORNER, "left": -10, "width": 20}},
    "aliases": {
        "twice": {"parent": "turned", "rotate": 1},
        "turned": {"parent": "star", "rotate": 1},
        "mirrored": {"parent": "star", "hFlip": True},
        "restored": {"parent": "mirrored", "hFlip": True},
        "both": {"parent": "star", "vFlip": True, "rotate": 1},
    },
}
CREDIT = "Icons: My *Set* by The makers, licensed under CC BY 3.0"


@pytest.mark.parametrize(
    ("name", "size", "corner"),
    [
        ("star", (40, 20), (0, 0)),
        ("mine:star", (40, 20), (0, 0)),
        ("shifted", (20, 20), (10, 0)),
        ("turned", (20, 40), (10, 0)),
        ("twice", (40, 20), (30, 10)),
        ("mirrored", (40, 20), (30, 0)),
        ("restored", (40, 20), (0, 0)),
        ("both", (20, 40), (0, 0)),
    ],
)
def test_dimensions_turns_and_flips(tmp_path, name, size, corner):
    write(tmp_path, {"icons/set.json": json.dumps(SET)})
    text = Icons(Files(tmp_path)).svg(name, [])[1]
    image = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=text, skip_system_fonts=True))))
    assert (image.size, image.getchannel("A").getbbox()[:2]) == (size, corner)


def test_rich_text_takes_a_prefix_but_leaves_other_colons():
    assert parse_rich("{game-icons:3d-hammer}") == [RichIcon("game-icons:3d-hammer")]
    assert parse_rich("{3:1} {a: b} {W:U}") == [RichText("{3:1} {a: b} {W:U}")]


@pytest.mark.parametrize(
    ("rules", "last"),
    [("Take {mine:star}.\n\n- The end", CREDIT), ("{{ credits() }}\n\nTake {mine:star}. The end", "The end")],
)
def test_the_credit_is_printed_once(tmp_path, rules, last):
    files = {"icons/set.json": json.dumps(SET), "rules.md": rules}
    front = '<text x="9" y="20" font-size="4">{{ card.text | rich }}</text>'
    game = one_deck(tmp_path / "game", [{"text": "{mine:turned}"}], front, files=files)
    with (tmp_path / "game/game.toml").open("a") as file:
        file.write('\n[rules]\nsource = "rules.md"\n')
    generator.build(game, tmp_path / "out")
    with pypdfium2.PdfDocument(tmp_path / "out/rules.pdf") as pdf:
        text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())
    assert text.count(CREDIT) == 1
    assert "mine:" not in text
    assert max((CREDIT, "The end"), key=text.index) == last


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"icons": ', "is not JSON: expecting value"),
        pytest.param("[" * 100_000, "cannot be read as JSON", id="deep"),
        ("[]", 'has no table of "icons"'),
        ('{"icons": {"a": {}}}', 'has no "body" for "a"'),
        ('{"icons": {"a": {"body": "", "width": 0}}}', 'has a "width" of "0" for "a"'),
        ('{"icons": {}, "height": NaN}', 'has a "height" of "nan"'),
        ('{"icons": {}, "aliases": {"a": {"parent": "b"}}}', 'has an alias "a" of no icon'),
        ('{"icons": {}, "aliases": {"a": {"parent": "a"}}}', 'has an alias "a" that never reaches an icon'),
    ],
)
def test_a_malformed_set_is_an_error(tmp_path, text, message):
    cards = [{"name": "A"}, {"name": "B"}]
    game = one_deck(tmp_path, cards, '{{ icon("star", 9, 9, 9) }}', files={"icons/set.json": text})
    found = {(fault.code, fault.file, fault.message) for fault in faults(game)}
    assert found == {("bad-icon-set", "icons/set.json", f"this icon set {message}")}
