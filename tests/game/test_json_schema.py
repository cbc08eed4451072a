import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from generator.files import BUNDLED_GAMES
from generator.game import bundled_games, read
from generator.game.schema import cards_schema, game_schema
from tests.support import one_deck, run

TOP = 'format = 1\ntitle = "T"\n'
FIELDS = """[decks.main.fields]
cost = { type = "integer", min = 0, max = 9, required = true }
suit = { type = "text", choices = ["sun", "moon"] }
needs = { type = "reference", many = true }
rare = { type = "boolean", required = true, default = false }
"""


@pytest.fixture(scope="module")
def games():
    Draft7Validator.check_schema(game_schema())
    return Draft7Validator(game_schema())


@pytest.mark.parametrize("name", bundled_games())
def test_bundled_games_and_their_cards_are_valid(games, name):
    written = tomllib.loads((BUNDLED_GAMES / name / "game.toml").read_text("utf-8"))
    games.validate(written)
    game = read(name)
    for deck, table in written.get("decks", {}).items():
        schema = cards_schema(game, game.components[deck])
        Draft7Validator.check_schema(schema)
        if table.get("source", "").endswith(".toml"):
            cards = tomllib.loads((BUNDLED_GAMES / name / table["source"]).read_text("utf-8"))
            Draft7Validator(schema).validate(cards)
        elif "cards" in table:
            Draft7Validator(schema).validate({"cards": table["cards"]})


@pytest.mark.parametrize(
    "text",
    [
        "format = 1",
        'format = 2\ntitle = "T"',
        TOP + 'titel = "T"',
        TOP + '[print]\nlayout = "duplx"',
        TOP + '[check]\nignore = ["everything"]',
        TOP + '[decks.a.fields]\ncost = "intger"',
        TOP + "[decks.a]\nexpect = -1",
        TOP + "[dice.a]\nfaces = [1, 2]",
        TOP + '[[sheets.a.blocks]]\ntype = "trak"',
        TOP + '[[sheets.a.blocks]]\ntype = "checklist"\nitems = ["a"]\ncolor = "red"',
    ],
)
def test_wrong_games_are_invalid(games, text):
    assert not games.is_valid(tomllib.loads(text))


def test_every_key_is_described():
    schema = game_schema()
    tables = [schema, *schema["definitions"].values()]
    assert [key for table in tables for key, it in table.get("properties", {}).items() if "description" not in it] == []


@pytest.mark.parametrize(
    ("card", "valid"),
    [
        ({"cost": 3, "suit": "sun", "needs": ["a"], "count": 0, "front": "boss.svg"}, True),
        ({"cost": "+3", "needs": "a", "rare": "Yes"}, True),
        ({"_each": {"rank": [1, 2]}, "cost": "{rank}"}, True),
        ({}, False),
        ({"cost": 10}, False),
        ({"cost": "three"}, False),
        ({"cost": 1, "suit": "star"}, False),
        ({"cost": 1, "cots": 1}, False),
        ({"cost": 1, "count": -1}, False),
    ],
)
def test_cards_are_held_to_their_fields(tmp_path, card, valid):
    game = read(one_deck(tmp_path, [{"name": "A", "cost": 1}], deck=FIELDS))
    assert Draft7Validator(cards_schema(game, game.components["main"])).is_valid({"cards": [card]}) == valid


def test_the_command_needs_no_game_and_names_the_nearest_deck(tmp_path):
    assert json.loads(run("schema", cwd=tmp_path).stdout) == game_schema()
    one_deck(tmp_path, [{"name": "A", "cost": 1}], deck=FIELDS)
    assert "a whole number, at least 0, at most 9" in run("schema", "--deck", "main", cwd=tmp_path).stdout
    done = run("schema", "--deck", "mian", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, 'printplay: there is no deck "mian"; did you mean "main"?\n')
