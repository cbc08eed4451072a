"""Saved objects, read as the simulator reads them."""

import json
from functools import cache
from itertools import combinations
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from generator.problems import UsageError
from tests.export.exported import BACK, CORNERED, FLOOD, FRONT, RED, SIZED, WHITE, at, coloured, export, picture, rgb
from tests.support import HEAD, one_deck, toml_cards, write


def objects(made):
    return json.loads(made.files[-1].read_bytes())["ObjectStates"]


@cache
def fetched(url):
    assert url.startswith("file:///") and " " not in url
    image = picture(url2pathname(urlsplit(url).path))
    assert image.mode == "RGB" and max(image.size) <= 4096
    return image


def cut(holder, card_id):
    """The front and the back of one card."""
    number, cell = divmod(card_id, 100)
    sheet = holder["CustomDeck"][str(number)]
    columns, rows = sheet["NumWidth"], sheet["NumHeight"]
    assert 2 <= columns <= 10 and 2 <= rows <= 7 and cell < columns * rows - (not sheet["BackIsHidden"])

    def piece(image):
        assert image.width % columns == image.height % rows == 0
        width, height = image.width // columns, image.height // rows
        x, y = cell % columns * width, cell // columns * height
        return image.crop((x, y, x + width, y + height))

    back = fetched(sheet["BackURL"])
    return piece(fetched(sheet["FaceURL"])), piece(back) if sheet["UniqueBack"] else back


def flat(image):
    """The one colour of a cell, so that a sliver of its neighbour fails."""
    ((_, colour),) = image.getcolors()
    return colour


@pytest.mark.parametrize(
    ("count", "sheets", "backs"), [(2, 1, "none"), (11, 1, "own"), (70, 1, "shared"), (73, 2, "own")]
)
def test_every_cell_holds_its_card(tmp_path, count, sheets, backs):
    cards = [card | {"count": 1 + (n % 5 == 1)} for n, card in enumerate(coloured(count))]
    if backs != "own":
        cards = [card | {"rear": "#123456" if backs == "shared" else "#ffffff"} for card in cards]
    game = one_deck(tmp_path, cards, FRONT, None if backs == "none" else BACK)
    (deck,) = objects(export(game, tmp_path / "my out", "tts", dpi=11))
    expected = [card for card in cards for _ in range(card["count"])]
    assert (deck["Name"], len(deck["CustomDeck"])) == ("DeckCustom", sheets)
    assert deck["CustomDeck"]["1"]["UniqueBack"] == (backs == "own")
    for card_id, inside, card in zip(deck["DeckIDs"], deck["ContainedObjects"], expected, strict=True):
        assert (inside["CardID"], inside["Nickname"]) == (card_id, card["name"])
        for holder in (deck, inside):
            assert [*map(flat, cut(holder, card_id))] == [rgb(card["ink"]), rgb(card["rear"])]


def test_a_lone_sideways_card_at_any_dpi(tmp_path):
    game = one_deck(tmp_path, [{"id": "a"}], CORNERED, deck='size = "100x20mm"')
    (card,) = objects(export(game, tmp_path / "out", "tts", dpi=4800))
    assert (card["Name"], card["SidewaysCard"], "DeckIDs" in card) == ("Card", True, False)
    front, back = cut(card, card["CardID"])
    assert (front.size, at(front, 0.3, 0.93), flat(back)) == ((410, 2048), RED, WHITE)


def test_a_whole_game_is_set_out_apart_and_to_one_scale(tmp_path):
    shades = [f"#{n}0{n}000" for n in range(1, 7)]
    game = f"""{HEAD}players = "2-3"
[decks.large]\nsource = "a.toml"\nfront = "f.svg"\nsize = "tarot"
[decks.small]\nsource = "b.toml"\nfront = "f.svg"
[tokens.coins]\nsize = "20mm"\nshape = "circle"\nfront = "f.svg"\nback = "b.svg"
cards = [{{name = "Coin", count = 4, ink = "#ff0000", rear = "#ffffff"}}]
[sheets.score]\nsize = "180x60mm"\nper_player = true\nfront = "c.svg"
[boards.map]\nsize = "400x300mm"\nfront = "c.svg"
[dice.die]\nsize = "16mm"\nfront = "d.svg"\nfaces = {json.dumps(shades)}
[rules]\nsource = "rules.md"
"""
    cards = coloured(4)
    templates = {"f": FRONT, "b": BACK, "c": CORNERED, "d": SIZED % (FLOOD % "{{ face }}")}
    write(tmp_path, {f"templates/{name}.svg": text for name, text in templates.items()})
    write(tmp_path, {"game.toml": game, "a.toml": toml_cards(cards[:2]), "b.toml": toml_cards(cards[2:])})
    write(tmp_path, {"rules.md": "# Rules\n\nPlay."})
    large, small, book, *tiles, die = objects(export(tmp_path, tmp_path / "out", "tts", dpi=30))
    shown = [flat(cut(deck, card_id)[0]) for deck in (large, small) for card_id in deck["DeckIDs"]]
    assert shown == [rgb(card["ink"]) for card in cards]
    assert not large["CustomDeck"].keys() & small["CustomDeck"].keys()
    assert book["CustomPDF"]["PDFUrl"].endswith("/rules_book-tts.pdf")
    images = [tile["CustomImage"] for tile in tiles]
    assert [image["CustomTile"]["Type"] for image in images] == [2] * 4 + [0] * 4
    assert [flat(fetched(images[0][key])) for key in ("ImageURL", "ImageSecondaryURL")] == [RED, WHITE]
    net = fetched(die["CustomImage"]["ImageURL"])
    assert {at(net, x, y) for x in (0.2, 0.5, 0.8) for y in (0.5, 0.8)} == set(map(rgb, shades))

    unit = 88.9 / 3.06
    sizes = [(69.85, 120.65), (63.5, 88.9), *[(20, 20)] * 4, *[(180, 60)] * 3, (400, 300), (16, 16)]
    places = [each["Transform"] for each in (large, small, *tiles, die)]
    depths = [place["scaleZ"] * own * unit for place, own in zip(places, [3.06] * 2 + [2] * 8 + [1], strict=True)]
    assert depths == pytest.approx([height for _, height in sizes], abs=0.05)
    for (one, (w1, h1)), (other, (w2, h2)) in combinations(zip(places, sizes, strict=True), 2):
        across, down = (abs(one[key] - other[key]) * unit for key in ("posX", "posZ"))
        assert across > (w1 + w2) / 2 or down > (h1 + h2) / 2


@pytest.mark.parametrize(
    ("given", "folder"),
    [
        ("https://example.com", "https://example.com/"),
        ("https://example.com/my game/50%/a%20b//", "https://example.com/my%20game/50%25/a%20b/"),
        ("HTTP://bücher.example:8080/é", "http://xn--bcher-kva.example:8080/%C3%A9/"),
    ],
)
def test_hosted_pictures(tmp_path, given, folder):
    game = write(tmp_path, {"game.toml": f'{HEAD}[decks."é"]\ncards = [{{name = "A"}}]'})
    (card,) = objects(export(game, tmp_path / "out", "tts", dpi=10, base_url=given))
    assert card["CustomDeck"]["1"]["FaceURL"] == f"{folder}%C3%A9_fronts-1-tts.png"
    assert (tmp_path / "out/é_fronts-1-tts.png").is_file()


@pytest.mark.parametrize(
    "url",
    ["", "example.com/a", "https://", "https://a b/", "https://a:x/", "https://a/?b", "https://me:pw@a/", "http://["],
)
def test_addresses_that_would_not_work(tmp_path, url):
    with pytest.raises(UsageError, match="--base-url"):
        export(one_deck(tmp_path, coloured(1), FRONT), tmp_path / "out", "tts", base_url=url)


@pytest.mark.parametrize(("size", "facing"), [("40x34.64mm", 180), ("34.64x40mm", 270)])
def test_a_hexagon_is_cut_from_a_square_and_ends_up_the_right_way_round(tmp_path, size, facing):
    game = f'{HEAD}[tokens.a]\nshape = "hex"\nsize = "{size}"\nfront = "f.svg"\ncards = [{{id = "a"}}]'
    write(tmp_path, {"game.toml": game, "templates/f.svg": CORNERED})
    (tile,) = objects(export(tmp_path, tmp_path / "out", "tts", dpi=127))
    image = fetched(tile["CustomImage"]["ImageURL"])
    assert (tile["CustomImage"]["CustomTile"]["Type"], tile["Transform"]["rotY"], image.size) == (1, facing, (200, 200))
    assert at(image.rotate(180 - facing), 0.2, 0.2) == RED
