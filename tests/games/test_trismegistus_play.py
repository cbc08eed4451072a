"""Trismegistus as a game: its rules on worked cases, and seeded games played from the TOML that is printed."""

from collections import Counter
from statistics import mean

import pytest

from tests.games import trismegistus_bot as bot
from tests.games import trismegistus_rules as rules
from tests.games.trismegistus_table import greedy, play

PRINTED = rules.read()
CARDS = [card for deck in PRINTED.decks.values() for card in deck]
SEATS = (2, 3, 4)


@pytest.fixture(scope="module")
def games():
    return [game for seats in SEATS for game in bot.among_equals(PRINTED, seats, 10)]


def first(sheets):
    return sheets[0]


def test_the_values_that_the_rules_give_are_kept():
    assert (PRINTED.rounds, PRINTED.turns) == (5, 2)
    assert (len(PRINTED.tubes), len(PRINTED.common), len(PRINTED.faces)) == (7, 5, 6)
    assert {key: count for key, count in PRINTED.blank.items() if count} == {"lead": 1}
    assert Counter(route.colour for route in set(PRINTED.routes)) == {"black": 6, "white": 6, "red": 6}
    assert {(PRINTED.room[name, "knowledge"], PRINTED.room[name, "stone"]) for name in rules.ELEMENTS} == {(4, 18)}


def test_exhausted_metals_count_for_transmuting_and_a_path_is_crossed_once():
    sheet = PRINTED.blank | {"lead": 3, ("lead", "spent"): 3}
    route, *others = rules.open_routes(PRINTED, sheet)
    sheet = rules.transmute(PRINTED, sheet, route, first)
    assert (sheet["lead"], sheet["copper"], sheet[route.element]) == (3, 1, 1)
    assert [path for path in rules.open_routes(PRINTED, sheet) if path.left == "lead"] == others


def test_an_experiment_needs_fresh_metals_and_the_round_in_mastery():
    card = CARDS[0]._replace(element="fire", needs=(("lead", 1), ("silver", 1)))
    ready = PRINTED.blank | {"silver": 1, "fire": 2}
    tired = ready | {("lead", "spent"): 1}
    assert rules.perform(PRINTED, ready, card, 2)["vp"] == card.vp
    assert rules.perform(PRINTED, ready, card, 3) is None
    assert rules.perform(PRINTED, ready | {"reduction": 1}, card, 3)["reduction", "spent"] == 1
    assert rules.perform(PRINTED, tired, card, 2) is None
    assert rules.perform(PRINTED, tired | {"wild-reagent": 1}, card, 2)["wild-reagent", "spent"] == 1
    assert rules.perform(PRINTED, ready | {"silver": 0, "wild-reagent": 1}, card, 2) is None


def test_everyone_has_ten_turns_and_every_mark_fits_the_sheets(games):
    for game in games:
        assert Counter(turn.seat for turn in game.turns) == dict.fromkeys(range(len(game.sheets)), 10)
        for sheet in game.sheets:
            assert all(sheet[key] <= room for key, room in PRINTED.room.items())
            assert all(rules.held(sheet, name) >= 0 for name in (*PRINTED.tubes, *rules.AIDS))


def test_a_seed_repeats_its_game(games):
    assert list(bot.story(play(PRINTED, [greedy, greedy], 0))) == list(bot.story(games[0]))
    assert games[0].scores != games[1].scores


@pytest.mark.parametrize("use", ["experiment", "bonus"])
def test_both_sides_of_every_card_are_used(games, use):
    uses = bot.card_uses(games)
    assert [card.name for card in CARDS if not uses[use, card]] == []


def test_every_tube_is_filled_every_path_crossed_and_every_aid_spent(games):
    sheets = [sheet for game in games for sheet in game.sheets]
    goals = {metal: PRINTED.room[metal] for metal in PRINTED.tubes}
    goals |= dict.fromkeys([*PRINTED.routes, *((aid, "spent") for aid in rules.AIDS)], 1)
    assert [key for key, goal in goals.items() if all(sheet[key] < goal for sheet in sheets)] == []


@pytest.mark.parametrize("step", rules.Score._fields)
def test_each_scoring_step_matters(games, step):
    share = mean(getattr(score, step) / sum(score) for game in games for score in game.scores)
    assert 0.05 < share < 0.5
    assert bot.decided_by(games, step) > 0.04


@pytest.mark.parametrize("seats", SEATS)
def test_a_greedy_player_clearly_beats_random_ones(seats):
    results = bot.against_chance(PRINTED, seats, 4)
    assert all(own > max(others) for own, others in results)
    assert mean(own for own, _ in results) > 1.5 * mean(mean(others) for _, others in results)
