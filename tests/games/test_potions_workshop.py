"""Potions: Workshop against the facts of the game, as data and as printed pages."""

from collections import Counter

import pytest

import generator
from tests.support import Printed

ELEMENT, SIMPLE, COMPLEX, POWDER = "element", "simple-elixir", "complex-elixir", "powder"

# Recipes, printed cards, points, and the kinds of ingredient allowed.
TIERS = {
    SIMPLE: (16, 32, 2, [[ELEMENT] * 2]),
    COMPLEX: (4, 12, 3, [[ELEMENT] * 3]),
    POWDER: (4, 4, 4, [[ELEMENT, SIMPLE]]),
    "great-elixir": (8, 8, 6, [[SIMPLE] * 2]),
    "talisman": (4, 4, 8, [[COMPLEX, SIMPLE]]),
    "creature": (8, 8, 8, [[COMPLEX, SIMPLE], [POWDER, SIMPLE]]),
    "supreme-elixir": (1, 1, 10, [["any-great-elixir"] * 2]),
    "great-talisman": (1, 1, 10, [["any-talisman"] * 2]),
}


@pytest.fixture(scope="module")
def game():
    return generator.load("potions-workshop")


@pytest.fixture(scope="module")
def printed(game, tmp_path_factory):
    """A strict build on the shorter paper, so that any warning fails."""
    return Printed(game, tmp_path_factory.mktemp("potions"), paper="letter", layout="sleeve", strict=True)


def cards(game, deck):
    return {card.id: card for card in game.components[deck].cards}


def kind(game, item):
    if item.id in cards(game, "elements"):
        return ELEMENT
    tier = (cards(game, "recipes") | cards(game, "spells")).get(item.id)
    return tier.fields["tier"].id if tier else item.id


def test_the_deck_has_its_counts(game):
    copies = Counter()
    for card in cards(game, "workshop").values():
        copies[kind(game, card.fields["top"])] += card.count
    assert copies == {tier: facts[1] for tier, facts in TIERS.items()} | {"spell": 6}
    assert (copies.total(), len(cards(game, "workshop"))) == (76, 56)


@pytest.mark.parametrize("tier", TIERS)
def test_each_recipe_has_the_ingredients_and_points_of_its_tier(game, tier):
    number, _, points, allowed = TIERS[tier]
    recipes = [recipe for recipe in cards(game, "recipes").values() if recipe.fields["tier"].id == tier]
    assert len(recipes) == number
    for recipe in recipes:
        assert recipe.fields["points"] == points, recipe.id
        assert sorted(kind(game, item) for item in recipe.fields["ingredients"]) in allowed, recipe.id


def test_elements_have_their_counts_and_only_ten_point_cards_carry_three(game):
    copies = Counter()
    for card in cards(game, "workshop").values():
        elements = card.fields["elements"]
        assert len(elements) == (3 if card.id in ("supreme-elixir", "great-talisman-of-magic") else 1)
        copies.update({element.id: card.count for element in elements})
    scarce = dict.fromkeys(["air-crystal", "blood-stone", "firelight", "spring-water"], 4)
    common = dict.fromkeys(["astral-energy", "ether-waves", "quintessence-of-will", "thought-energy"], 6)
    assert copies == dict.fromkeys(cards(game, "elements"), 5) | scarce | common
    assert len(copies) == 16


def test_recipes_feed_each_other_as_the_reference_lays_them_out(game):
    feeds = {}
    for recipe in cards(game, "recipes").values():
        for item in recipe.fields["ingredients"]:
            feeds.setdefault(item.id, []).append(recipe.fields["tier"].id)
    for recipe in cards(game, "recipes").values():
        if kind(game, recipe) == SIMPLE:
            assert (len(feeds[recipe.id]), feeds[recipe.id].count("great-elixir")) == (2, 1)
    assert {len(feeds[element]) for element in cards(game, "elements")} == {3}


def test_every_element_recipe_and_spell_has_a_picture_of_its_own(game):
    names = [name for deck in ("elements", "recipes", "spells") for name in cards(game, deck)]
    assert len({(game.files.root / "icons" / f"{name}.svg").read_bytes() for name in names}) == 65


def test_six_pairs_of_chips_differ_in_colour_and_sign(game):
    chips = cards(game, "chips").values()
    assert [chip.count for chip in chips] == [2] * 6
    assert len({chip.fields["colour"] for chip in chips}) == len({chip.fields["sign"] for chip in chips}) == 6


def test_each_card_prints_its_name_and_has_its_elements_on_the_bottom_edge(game, printed):
    pieces = [piece for piece in printed.pieces if piece["file"] == "cards.pdf"]
    assert len(pieces) == 76
    for piece in pieces:
        card = cards(game, "workshop")[piece["id"]]
        x, y, width, height = piece["box"]
        assert card.name in printed.text(piece["page"], (x, y, width, 17))
        edge = printed.text(piece["page"], (x, y + height - 17, width, 17))
        assert edge == " ".join(cards(game, "elements")[element.id].name for element in card.fields["elements"])


def test_the_counter_runs_to_nine_and_to_140(printed):
    numbers = {
        piece["id"]: [int(word) for word in printed.text_on(piece).split() if word.isdigit()]
        for piece in printed.pieces
        if piece["file"] == "counter.pdf"
    }
    assert numbers["units"][-10:] == list(range(10))
    assert numbers["tens"] == list(range(0, 141, 10))


def test_the_reference_is_two_pages_and_charts_every_recipe(game, printed):
    assert len(printed.pdf("reference.pdf")) == 2
    chart = printed.text(2, file="reference.pdf")
    assert [recipe.name for recipe in cards(game, "recipes").values() if recipe.name not in chart] == []
