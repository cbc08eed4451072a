import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.game import read
from generator.game.stats import chances_of_at_least, deck_stats
from tests.support import one_deck, run, write

TABLE = "name,count,cost,suit\nImp,3,10,sun\nOgre,1,2,moon\nWisp,1,,sun\nSpare,0,7,star\n"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 5), st.integers(1, 5), st.integers(1, 10))
def test_odds_match_dealing_every_hand(kind, others, hand):
    hand = min(hand, kind + others)
    held = [sum(cards) for cards in combinations([1] * kind + [0] * others, hand)]
    dealt = [Fraction(sum(count >= least for count in held), len(held)) for least in range(1, min(kind, hand) + 1)]
    assert list(chances_of_at_least(kind + others, kind, hand)) == dealt


def test_copies_count_and_numbers_run_in_order(tmp_path):
    write(tmp_path, {"cards.csv": TABLE})
    game = read(tmp_path / "cards.csv")
    stats = deck_stats(game, game.components["cards"])
    _, cost, suit = stats.fields
    assert (stats.cards, stats.designs, cost.mean, cost.blank) == (5, 3, 8, 1)
    assert [(share.label, share.cards) for share in cost.shares] == [("2", 1), ("10", 3)]
    assert [(share.label, share.cards) for share in suit.shares] == [("sun", 4), ("moon", 1)]


def test_a_list_counts_a_card_once_and_prose_is_skipped(tmp_path):
    cards = [{"name": "Salt", "text": "word " * 20}, {"name": "Brine", "count": 2, "needs": ["salt", "Salt"]}]
    fields = '[decks.main.fields]\ntext = "text"\nneeds = { type = "reference", many = true }\n'
    game = read(one_deck(tmp_path, cards, deck=fields))
    stats = deck_stats(game, game.components["main"], hand=1)
    (salt,) = stats.fields[-1].shares
    assert (salt.label, salt.cards, salt.times, salt.at_least) == ("Salt", 2, 4, (2 / 3,))
    assert stats.skipped == ("text",)


def test_the_command_prints_bars_and_odds(tmp_path):
    write(tmp_path, {"cards.csv": TABLE})
    arguments = ("stats", tmp_path / "cards.csv", "--field", "suit", "--hand", 2)
    assert run(*arguments).stdout.strip().splitlines() == [
        "cards: 5 cards, 3 designs; odds in a hand of 2",
        "",
        "suit",
        "        cards  share      1+      2+",
        "  sun       4    80%    100%   60.0%  ################",
        "  moon      1    20%   40.0%          ####",
    ]
    assert json.loads(run(*arguments, "--json").stdout)["decks"][0]["fields"][0]["shares"][0]["at_least"] == [1, 0.6]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--field", "siut"), 'there is no field "siut"; did you mean "suit"?'),
        (("--hand", 6), "a hand of 6 cannot be dealt from 5 cards"),
        (("--hand", 0), "--hand must be from 1 to 100, not 0"),
    ],
)
def test_wrong_flags_are_explained(tmp_path, flags, message):
    write(tmp_path, {"cards.csv": TABLE})
    done = run("stats", tmp_path / "cards.csv", *flags)
    assert (done.returncode, done.stderr) == (2, f"printplay: {message}\n")
