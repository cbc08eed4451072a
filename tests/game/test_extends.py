"""One game on top of another: what is merged, and where problems are placed."""

import pickle
import textwrap

import pytest

from generator.game import read
from generator.problems import GameError
from tests.support import svg, write

BASE = """\
format = 1
title = "Base"
credits = "By the base"

[theme]
accent = "teal"
motto = "Onward"

[keywords]
Swift = { reminder = "Acts first.", colour = "red" }
Slow = "Acts last."

[decks.beasts]
source = "cards.csv"
back = "back.svg"
expect = 5

[decks.beasts.fields]
power = { type = "integer", max = 9, required = true }
eats = "reference"

[decks.food]
cards = [{ name = "Hay" }]

[sheets.score]
per_player = 2

[[sheets.score.blocks]]
type = "track"
name = "points"
to = 10

[[sheets.score.blocks]]
type = "tubes"
name = "metals"
tubes = [{ name = "Lead", values = [1, 2] }, { name = "Tin", values = [3, 4] }]

[boxes.box]
decks = ["beasts", "food"]

[rules]
source = "rules.md"
"""
CARDS = "Name,Count,Power,Eats\nHare,3,1,\nFox,1,4,Hare\nOwl,1,2,\n"


@pytest.fixture
def extend(tmp_path):
    """Reads an extension of BASE whose own lines start at line 4."""
    write(tmp_path / "base", {"game.toml": BASE, "cards.csv": CARDS, "rules.md": "Play."})

    def write_and_read(body, files=(), name="house", base="../base"):
        text = f'format = 1\ntitle = "House"\nextends = "{base}"\n' + textwrap.dedent(body).lstrip("\n")
        return read(write(tmp_path / name, {"game.toml": text, **dict(files)}))

    return write_and_read


def beasts(game):
    return {card.id: (card.name, card.count, card.fields["power"]) for card in game.components["beasts"].cards}


def test_cards_are_added_changed_and_taken_out_and_expect_binds_only_the_base(extend, said):
    game = extend("""
        [decks.beasts]
        cards = [{ name = "Bear", power = 9 }, { id = "fox", power = 5 }, { name = "Owl", count = 0 }]
    """)
    assert said(game) == []
    assert beasts(game) == {"hare": ("Hare", 3, 1), "fox": ("Fox", 1, 5), "owl": ("Owl", 0, 2), "bear": ("Bear", 1, 9)}
    assert beasts(game.base) == {"hare": ("Hare", 3, 1), "fox": ("Fox", 1, 4), "owl": ("Owl", 1, 2)}
    fox = game.components["beasts"].cards[1].origin
    assert [str(fox.place(key)) for key in ("power", "eats")] == ["game.toml:5:54", "../base/cards.csv:3:4"]


def test_a_renamed_card_keeps_its_id_and_the_references_to_it(extend, said):
    game = extend('decks.beasts.cards = [{ id = "hare", name = "Rabbit" }]')
    assert said(game) == [] and beasts(game)["hare"] == ("Rabbit", 3, 1)
    assert game.components["beasts"].cards[1].fields["eats"].id == "hare"


@pytest.mark.parametrize("source", ['"cards.csv"', '["../base/cards.csv", "cards.csv"]'])
def test_an_extensions_spreadsheet_joins_the_deck_even_under_the_same_file_name(extend, said, source):
    game = extend(f"decks.beasts.source = {source}", {"cards.csv": "ID,Name,Power\nfox,,7\n,Bear,9\n"})
    assert said(game) == []
    assert beasts(game) == {"hare": ("Hare", 3, 1), "fox": ("Fox", 1, 7), "owl": ("Owl", 1, 2), "bear": ("Bear", 1, 9)}


def test_columns_and_private_reach_an_extensions_spreadsheet(extend, said, tmp_path):
    keys = 'source = "cards.csv"\ncolumns = { Might = "power", Prey = "eats" }\nprivate = "Notes"'
    cards = CARDS.replace("Power,Eats", "Might,Prey,Notes")
    write(tmp_path / "base", {"game.toml": BASE.replace('source = "cards.csv"', keys), "cards.csv": cards})
    game = extend('decks.beasts = { source = "more.csv", private = "by" }', {"more.csv": "Name,Might,By\nBear,9,Me\n"})
    assert said(game) == [] and beasts(game)["bear"] == ("Bear", 1, 9)
    assert game.components["beasts"].private == {"notes", "by"}


def test_an_extension_may_declare_one_field_of_a_deck_that_declares_none(extend, said, tmp_path):
    write(tmp_path / "base", {"game.toml": BASE.replace('name = "Hay"', 'name = "Hay", bales = 2')})
    game = extend('decks.food.fields.taste = { type = "text", default = "dry" }')
    assert said(game) == [] and game.components["food"].cards[0].fields == {"bales": 2, "taste": "dry"}


def test_a_file_that_the_extension_does_not_name_takes_the_place_of_the_bases(extend):
    game = extend("", {"cards.csv": "Name,Power\nBear,9\n", "rules.md": "Win."})
    assert beasts(game) == {"bear": ("Bear", 1, 9)} and game.documents["rules"].source.name == "rules.md"


def test_tables_merge_by_key_and_blocks_and_their_named_entries_by_name(extend, said):
    game = extend(
        """
        credits = "By the house"
        theme.accent = "navy"
        keywords = { Swift = "Acts at once.", Bold = "Never flees." }
        rules.add = "rules.md"
        decks.beasts.fields = { power = { max = 12 }, mood = { type = "text", default = "calm" } }
        decks.beasts.cards = [{ id = "fox", power = 12 }]
        sheets.score.count = 3
        sheets.score.blocks = [
          { type = "text", text = "Notes" },
          { name = "metals", tubes = [{ name = "Tin", values = [5, 6] }] },
          { name = "points", to = 20 },
        ]
        """,
        {"rules.md": "More."},
    )
    assert said(game) == []
    assert (game.title, game.credits) == ("House", ("By the base", "By the house"))
    assert dict(game.theme) == {"accent": "navy", "motto": "Onward"}
    assert [(each.phrase, each.reminder, each.colour) for each in game.keywords] == [
        ("Swift", "Acts at once.", "red"),
        ("Slow", "Acts last.", None),
        ("Bold", "Never flees.", None),
    ]
    rules = game.documents["rules"]
    assert [part.source.name for part in (rules, *rules.additions)] == ["../base/rules.md", "rules.md"]
    assert {card.fields["mood"] for card in game.components["beasts"].cards} == {"calm"}
    sheet = game.components["score"]
    track, tubes, text = (each.block for each in sheet.blocks)
    assert (track.to, ["".join(tube.values) for tube in tubes.tubes], text.type) == (20, ["12", "56"], "text")
    assert sheet.per_player and sheet.cards[0].count == 3


def test_remove_takes_out_any_part_of_the_base(extend, said):
    game = extend("""
        remove = ["decks.food", "theme.motto", "keywords.Slow", "rules", "sheets.score.blocks.points",
                  "sheets.score.blocks.metals.tubes.Lead", "decks.beasts.back"]
    """)
    assert said(game) == []
    assert list(game.components) == ["beasts", "score", "box"] and not game.documents
    assert (list(game.theme), [each.phrase for each in game.keywords]) == (["accent"], ["Swift"])
    assert [[tube.name for tube in each.block.tubes] for each in game.components["score"].blocks] == [["Tin"]]
    assert game.components["box"].solid.holds == 5 and game.components["beasts"].cards[0].back is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('decks.beasts.cards = [{ id = "fx", power = 1 }]', 'no card "fx" to change | did you mean id = "fox"?'),
        ('decks.beasts.cards = [{ id = "Fox", name = "Fox", power = 1 }]', 'did you mean id = "fox"?'),
        ('decks.beasts.worksheet = "Promos"', 'gives "beasts" no "source"'),
        ("theme.remove = []", "move it above"),
        ('decks.beasts.cards = [{ name = "Owls", count = 0 }]', 'to take out | did you mean id = "owl"?'),
        ('decks.beasts.cards = [{ id = "fox", power = 1 }, { name = "Fox" }]', "is changed twice"),
        ('decks.beasts.cards = [{ name = "Fox" }, { name = "Fox" }]', 'write id = "fox" to change'),
        ('decks.beasts.cards = [{ id = "fox", power = 10 }]', "must be at most 9"),
        ('decks.beasts.cards = [{ name = "Bear" }]', 'has no "power"'),
        ("decks.beasts.expect = 4", "has 5 cards, but expects 4"),
        ('decks.beast.size = "mini"', 'did you mean the base\'s "beasts"?'),
        ('remove = "food"', 'did you mean "decks.food"?'),
        ('remove = ["decks.beasts.cards.fox"]', "give its id and count = 0"),
        ("remove = 3", '"remove" must be'),
        ('sheets.score.blocks = [{ name = "points", to = "x" }]', '"to" must be'),
        ("decks = 3", "must be a table"),
    ],
)
def test_a_slip_in_the_extension_is_reported_at_its_line(extend, said, body, expected):
    lines = said(extend(body))
    assert lines and all(line.startswith("game.toml:4:") and expected in line for line in lines if "box" not in line)


def test_a_fault_in_a_base_is_told_once_in_its_own_file_through_any_number_of_games(extend, tmp_path):
    write(tmp_path / "base", {"cards.csv": CARDS.replace("Owl,1,2", "Owl,2,x")})
    extend('theme.ink = "navy"\nplayers = "many"', name="middle")
    places = [(problem.code, problem.file, problem.line) for problem in extend("", base="../middle").problems]
    assert places == [
        ("bad-value", "../base/cards.csv", 4),
        ("wrong-total", "../base/game.toml", 16),
        ("bad-value", "../middle/game.toml", 5),
    ]


def test_a_cycle_names_its_games(extend, tmp_path):
    write(tmp_path / "base", {"game.toml": 'extends = "../house"\n' + BASE})
    with pytest.raises(GameError, match='"house" extends "base", which extends "house"') as caught:
        extend("")
    assert str(caught.value.problems[0].place) == "../base/game.toml:1:1"
    with pytest.raises(GameError, match="extends itself"):
        extend("", base=".")


@pytest.mark.parametrize(
    ("base", "hint"), [("base", "../base"), ("../bsae", "../base"), ("alchemist-acadmy", "alchemist-academy")]
)
def test_a_missing_base_is_guessed(extend, base, hint):
    with pytest.raises(GameError) as caught:
        extend("", base=base)
    assert [(each.code, each.line, each.hint) for each in caught.value.problems] == [
        ("missing-game", 3, f'did you mean "{hint}"?')
    ]


def test_files_are_found_in_the_nearest_game_and_all_are_watched(extend, tmp_path):
    write(tmp_path / "base", dict.fromkeys(["icons/a.svg", "icons/b.svg", "fonts/x/f.ttf", "art/p.svg"], ""))
    files = extend("", {"icons/b.png": ""}).files
    assert [source.name for source in files.listing(files.root / "icons")] == ["../base/icons/a.svg", "icons/b.png"]
    fonts = [source for folder in files.folders(files.root / "fonts") for source in files.listing(folder)]
    assert [files.path_of(source.name) for source in fonts] == [tmp_path / "base/fonts/x/f.ttf"]
    assert files.find("art/p.svg").name == "../base/art/p.svg" and not files.is_own("../base/art/p.svg")
    assert {tmp_path / name for name in ("base/game.toml", "base/cards.csv", "house/art/p.svg")} <= set(files.consulted)
    assert pickle.loads(pickle.dumps(files)).find("cards.csv").name == "../base/cards.csv"


@pytest.mark.parametrize(
    ("words", "own_file", "owner"),
    [
        ("{{ game.title }}", False, "Base"),
        ("{{ game.title }} card {# card.name #}{{ card.level }}", False, "Base"),
        ("{{ card.power }}", False, "House"),
        ("{{ game.title }}", True, "House"),
    ],
)
def test_a_common_back_is_the_first_bases(extend, tmp_path, words, own_file, owner):
    template = {"templates/back.svg": svg(f"<text>{words}</text>")}
    write(tmp_path / "base", template)
    extend("", name="middle")
    game = extend('decks.beasts.cards = [{ name = "Bear", power = 9 }]', template if own_file else (), base="../middle")
    deck = game.components["beasts"]
    assert game.back_owner(deck, deck.cards[-1]).title == owner
