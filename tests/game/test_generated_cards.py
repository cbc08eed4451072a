"""Deck-wide defaults, and cards from combinations."""

import generator
from generator.game import read
from tests.support import HEAD, write


def deck(tmp_path, text, **files):
    return read(write(tmp_path, {"game.toml": f"{HEAD}[decks.main]\n{text}", **files}))


def cards(game):
    assert game.problems == ()
    return game.components["main"].cards


def test_every_combination_is_a_card(tmp_path):
    text = """expect = 12
[[decks.main.cards]]
name = "{rank} of {suit}"
text = "{{suit}} {star}"
count = 2
_each.suit = [{ suit = "hearts", colour = "red" }, "spades"]
_each.rank = ["A", 2, 3]"""
    made = cards(deck(tmp_path, text))
    assert [card.id for card in made] == [f"{rank}-of-{suit}" for suit in ("hearts", "spades") for rank in "a23"]
    assert made[1].fields == {"text": "{hearts} {star}", "suit": "hearts", "colour": "red", "rank": 2}


def test_combinations_are_named_by_their_choices_and_checked_by_the_schema(tmp_path):
    text = 'fields = { n = { type = "integer", max = 2 } }\n[[decks.main.cards]]\n_each.n = [1, 2, 3]'
    (problem,) = deck(tmp_path, text).problems
    assert (problem.code, problem.card, problem.line) == ("out-of-range", "3", 5)


def test_too_many_combinations_are_refused_before_they_are_made(tmp_path):
    lists = "".join(f"_each.k{n} = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n" for n in range(20))
    assert [problem.code for problem in deck(tmp_path, f"[[decks.main.cards]]\n{lists}").problems] == [
        "too-many-pieces"
    ]


def test_defaults_fill_blank_cells(tmp_path):
    table = {"c.csv": "name,qty,colour\nA,,\nB,1,red\n"}
    made = cards(deck(tmp_path, 'source = "c.csv"\nexpect = 4\ndefaults = { colour = "teal", count = 3 }', **table))
    assert [(card.count, card.fields["colour"]) for card in made] == [(3, "teal"), (1, "red")]


def test_defaults_meet_a_requirement_and_a_bad_one_is_reported_once(tmp_path):
    text = 'fields.ink = { type = "colour", required = true }\ncards = [{}, {}]\ndefaults.ink = "teal"'
    assert [card.fields["ink"] for card in cards(deck(tmp_path, text))] == ["teal"] * 2
    (problem,) = deck(tmp_path, text.replace(", required = true", "").replace("teal", "tael")).problems
    assert (problem.line, problem.card, problem.hint) == (6, None, 'did you mean "teal"?')


def test_only_warnings_can_be_switched_off(tmp_path):
    game = deck(tmp_path, 'cards = [{}]\n[check]\nignore = ["safe-aera"]')
    (problem,) = generator.check(game)
    assert (problem.line, problem.hint) == (6, 'did you mean "safe-area"?')
