"""`export --to pcio`, read as VirtualTabletop's importer reads it."""

import io
import json
import zipfile
from collections import Counter
from itertools import combinations

import pytest
from PIL import Image

from generator.scene import Box
from tests.export.exported import BACK, FRONT, at, coloured, export, rgb
from tests.support import one_deck

CARDS = [{**card, "count": n % 2 + 1} for n, card in enumerate(coloured(8))]
OTHERS = """
[tokens.coins]
cards = [{ name = "1", count = 3 }]
[dice.luck]
[boards.map]
size = "800x500mm"
front = "board.svg"
[boxes.box]
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pcio")
    board = {"templates/board.svg": FRONT.replace("{{ card.ink }}", "green")}
    game = one_deck(folder / "game", CARDS, FRONT, BACK, files=board)
    (game / "game.toml").write_text((game / "game.toml").read_text() + OTHERS)
    made, again = (export(game, folder / name, "pcio", dpi=10) for name in ("out", "again"))
    (file,) = made.files
    assert file.read_bytes() == again.files[0].read_bytes()
    with zipfile.ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return files, json.loads(files["widgets.json"])


def opened(files, address):
    return Image.open(io.BytesIO(files[address.removeprefix("package://")]))


def test_the_deck_lies_shuffled_and_face_down_in_its_holder(room):
    files, widgets = room
    by_id = {widget["id"]: widget for widget in widgets}
    cards = [widget for widget in widgets if widget["type"] == "card"]
    deck = by_id[cards[0]["deck"]]
    holder = by_id[deck["parent"]]
    assert (files["schemaVersion"], holder["type"], holder["hasShuffleButton"]) == (b"8", "holder", True)
    assert {(card["parent"], card["x"], card["y"], card["faceup"]) for card in cards} == {
        (holder["id"], holder["x"] + 4, holder["y"] + 4, False)
    }
    names = [deck["cardTypes"][card["cardType"]]["label"] for card in sorted(cards, key=lambda card: card["z"])]
    assert Counter(names) == {card["name"]: card["count"] for card in CARDS}
    assert sorted(names) != names != sorted(names, reverse=True)
    for card, kind in zip(CARDS, deck["cardTypes"].values(), strict=True):
        for template, colour in (("faceTemplate", "ink"), ("backTemplate", "rear")):
            shown = opened(files, kind[deck[template]["objects"][0]["value"]])
            assert at(shown, 0.5, 0.5) == pytest.approx(rgb(card[colour]), abs=2)


def test_everything_has_its_own_place_on_the_table(room):
    files, widgets = room
    assert len({widget["id"] for widget in widgets}) == len({widget["z"] for widget in widgets}) == len(widgets)
    fixed = [widget for widget in widgets if widget["type"] in ("holder", "board", "hand")]
    boxes = [Box(widget["x"], widget["y"], widget["width"], widget["height"]) for widget in fixed]
    assert all(map(Box(0, 0, 1600, 1000).contains, boxes))
    assert not any(one.intersection(other) for one, other in combinations(boxes, 2))
    assert Counter(widget["type"] for widget in widgets) == {
        "hand": 1, "holder": 4, "cardDeck": 3, "card": 12, "piece": 3 + 6, "board": 1,
    }  # fmt: skip
    coins = next(widget for widget in widgets if widget.get("collectionName") == "1")
    assert opened(files, coins["cardTypes"]["type-1"]["face"]).getpixel((0, 0))[3] < 50
