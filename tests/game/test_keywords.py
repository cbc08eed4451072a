import pytest

from generator.game.keywords import find_keywords
from generator.game.stats import deck_stats
from generator.game.where import CardFilter
from generator.problems import UsageError

KEYWORDS = """
[keywords]
Swift = "Acts first."
"Swift strike" = "Hits first."
"Armour {n}" = { reminder = "Prevent {n} {heart}.", icon = "shield", colour = "steelblue" }
"Immune to {element}" = "Ignores {element}."
"速攻" = "すぐ。"
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Swift, **Swift** and _Swift_.\\nSwift", ["Swift"] * 4),
        ("swift Swiftly unSwift {Swift} Armour is Armour 2nd", []),
        ("Swift strike, Swift strikes", ["Swift strike", "Swift"]),
        ("Armour 12. Armour\u00a0X Armour {coin:3}", ["Armour 12", "Armour\u00a0X", "Armour {coin:3}"]),
        ("Immune to fire.", ["Immune to fire"]),
        ("これは速攻を持つ", ["速攻"]),
    ],
)
def test_keywords_match_whole_words_in_their_own_case(game, text, expected):
    keywords = game(KEYWORDS).keywords
    assert [text[use.start : use.end] for use in find_keywords(text, keywords)] == expected


def test_a_reminder_takes_the_values_of_its_use_and_keeps_its_icons(game):
    (use,) = find_keywords("Armour 3", game(KEYWORDS).keywords)
    assert (use.reminder, use.keyword.icon, use.keyword.colour) == ("Prevent 3 {heart}.", "shield", "steelblue")


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('"{n}" = "x"', "bad-value"),
        ('"Armour {n}" = "Pay {X}. Prevent {m} damage."', "{m} in the reminder"),
        ('"Armour {n}" = "Prevent {N} damage."', "{N} in the reminder"),
        ('"A {n} {n}" = "x"', "bad-value"),
        ('A = { colour = "blu" }', "bad-colour"),
        ('A = { icon = "sheild" }', "unknown-icon"),
        ('A = { color = "red" }', 'did you mean "colour"?'),
        ("A = 3", "bad-value"),
    ],
)
def test_a_wrong_keyword_is_reported_at_its_line(game, said, entry, expected):
    (line,) = said(game(f'decks.a.cards = [{{ name = "A" }}]\n[keywords]\n{entry}'))
    assert line.startswith("game.toml:5:") and expected in line


DECK = '[decks.a]\nsource = "a.csv"\nprivate = "notes"\n'
CARDS = (
    "Name,Count,Card Kind,Cost,Text,Notes\nA,2,Beast,1,Swift. Armour 1,\nB,3,beast,2,Armour 2,Swift?\nC,1,Spell,2,,\n"
)


def test_stats_count_the_printed_uses_of_keywords(game):
    read = game(KEYWORDS + DECK, a_csv=CARDS)
    (spread,) = deck_stats(read, read.components["a"], field="keywords").fields
    assert ([(share.label, share.cards) for share in spread.shares], spread.blank) == (
        [("Armour N", 5), ("Swift", 2)],
        1,
    )


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["Card Kind=BEAST"], 5),
        (["cost=2.0"], 4),
        (["cost=2", "card_kind=beast"], 3),
        (["name=A", "Name=C"], 3),
        (["text="], 1),
        (["cost"], "FIELD=VALUE"),
        (["cots=1"], 'did you mean "cost"?'),
        (["card_kind=best", "card_kind=spell"], 'did you mean "beast"?'),
        (["cost=1", "name=B"], "no card meets"),
    ],
)
def test_where_chooses_cards_or_says_why_it_cannot(game, conditions, expected):
    read = game(DECK, a_csv=CARDS)
    if isinstance(expected, int):
        assert sum(card.count for card in CardFilter.parse(read, conditions).cards(read.components["a"])) == expected
    else:
        with pytest.raises(UsageError, match=expected):
            CardFilter.parse(read, conditions)
