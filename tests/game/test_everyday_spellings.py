"""What people type when they have not read the manual."""

import pytest

import generator


def test_a_count_may_be_written_with_a_times_sign(game):
    found = game('[decks.d]\nsource = "c.csv"\n', c_csv="name,qty\na,2x\nb,X3\nc,4 ×\nd,X\ne,2x2")
    assert [card.count for card in found.components["d"].cards[:3]] == [2, 3, 4]
    assert [(problem.code, problem.line) for problem in found.problems] == [("bad-value", 5), ("bad-value", 6)]


def test_one_word_of_a_games_name_is_enough_for_a_hint():
    with pytest.raises(generator.GameError) as caught:
        generator.load("Risky")
    assert caught.value.problems[0].hint == 'did you mean "risky-mixes"?'
