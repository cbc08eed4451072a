import pytest

import generator
from tests.support import Printed, one_deck, svg

CREATURE = {
    "title": "Ember Dragon",
    "type": "Beast",
    "cost": 6,
    "attack": 17,
    "hit_points": 25,
    "effect": "Deal **2 damage** to every other creature.",
    "rarity": "Rare",
}
WORDY = {"name": "Grumbling Witch of the Fens", "text": "Each rival discards a card. " * 6, "speed": 3, "icon": "crown"}
GENERAL = [CREATURE, WORDY, {"name": "Bare"}, {"name": "Sun", "colour": "yellow", "text": "Shine.", "cost": "X"}]
CARDS = {
    **dict.fromkeys(("card", "text-card", "art-card", "stats-card"), GENERAL),
    **dict.fromkeys(("trading-card", "full-art-card", "playtest-card"), GENERAL),
    "playing-card": [
        *({"rank": rank, "suit": "hearts"} for rank in ("A", 10, "Queen", "Joker")),
        {"rank": 3, "suit": "Whimsy", "colour": "yellow", "text": "Draw two."},
    ],
    "word-card": [
        {"word": "Photosynthesis", "forbidden": "leaf; sun; green; plant; light", "category": "Nature"},
        {"name": "Who sings loudest?", "text": "Point together.", "colour": "#888", "icon": "crown"},
    ],
    "tile": [{"name": "Castle", "value": 3, "paths": "north, east", "text": "Score 2.", "colour": "yellow"}],
    **{back: [{"name": "Any"}] for back in ("back", "back-rays", "back-light")},
}


@pytest.mark.parametrize(
    ("size", "theme"),
    [
        ("poker", ""),
        ("mini-american", 'accent = "yellow"\npaper = "#f6ecd4"'),
        ("tarot", 'accent = "#777"\npaper = "#15151c"'),
        ("square", 'accent = "white"\nink = "#aaa"'),
        ("88x63mm", 'title_font = "Cinzel"'),
    ],
)
def test_every_template_passes_check_without_a_warning(tmp_path, size, theme):
    game = f'format = 1\ntitle = "Hedge and Hollow"\n[theme]\n{theme}\n'
    for template, cards in CARDS.items():
        game += f'[decks.{template}]\nsize = "{size}"\nfront = "{template}.svg"\n'
        for card in cards:
            game += f"[[decks.{template}.cards]]\n" + "".join(f"{key} = {value!r}\n" for key, value in card.items())
    game += '[tokens.coins]\ncards = [{ name = "Stun" }, { icon = "crown", value = 5, colour = "gold" }]\n'
    (tmp_path / "game.toml").write_text(game)
    found = generator.check(tmp_path, generator.Options(paper="a4"))
    assert [(problem.card, problem.file, problem.line, problem.message) for problem in found] == []


def printed_text(tmp_path, card, deck="", files=None):
    printed = Printed(one_deck(tmp_path / "game", [card], deck=deck, files=files), tmp_path / "out")
    return printed.text_on(printed.pieces[0])


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_the_default_card_leaves_no_field_off(tmp_path, size):
    card = CREATURE | {"colour": "Forest", "image": "lost.png", "icon": "zzz", "tags": ["fire", "air"], "armour": 0}
    text = printed_text(tmp_path, card, f'size = "{size}"')
    wanted = ("Ember Dragon", "Beast", "6", "17", "25", "Hit points", "2 damage", "Rare", "Forest", "zzz")
    assert [part for part in (*wanted, "fire, air", "0") if part not in text] == []


@pytest.mark.parametrize("low_ink", [False, True])
def test_a_colour_code_is_shown_as_its_colour(tmp_path, low_ink):
    card = {"name": "A", "hull": "#f0f", "sail": "#00ff00", "flag": "teal", "serial": "#123"}
    fields = 'fields = { hull = "colour", sail = "text", flag = "colour", serial = "text" }'
    printed = Printed(one_deck(tmp_path / "game", [card], deck=fields), tmp_path / "out", low_ink=low_ink)
    assert " ".join(printed.text_on(printed.pieces[0]).split()) == "A Hull: ■ Sail: ■ Flag: teal Serial: #123"
    assert {(255, 0, 255), (0, 255, 0)} <= {colour for _, colour in printed.cut_out(printed.pieces[0]).getcolors(99999)}


def test_a_picture_in_any_column_is_drawn(tmp_path):
    files = {"art/a.svg": svg('<rect width="10" height="10" fill="#f0f"/>', "0 0 10 10")}
    printed = Printed(one_deck(tmp_path / "game", [{"name": "A", "photo": "art/a.svg"}], files=files), tmp_path / "out")
    assert printed.cut_out(printed.pieces[0]).getpixel((127, 180)) == (255, 0, 255)
    assert printed.text_on(printed.pieces[0]) == "A"


def test_a_playing_card_has_two_indices(tmp_path):
    text = printed_text(tmp_path, {"rank": "Queen", "suit": "Spades"}, 'front = "playing-card.svg"')
    assert text.replace(" ", "") == "QQ"
