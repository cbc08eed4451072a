"""Alchemist Academy Lite against the facts of the game, as data and as printed pages."""

from collections import Counter

import pytest

import generator
from tests.support import Printed

NEWT, TOOTH, BLOOD, DUST, SCALES = "eye-of-newt", "trolls-tooth", "dead-mans-blood", "pixie-dust", "dragon-scales"
COUNTER, REMAINS = "Counter Spell", "Remains in Play"

SHOP = {NEWT: 15, TOOTH: 15, BLOOD: 10, DUST: 10, SCALES: 5, "all-spice": 5}

# Copies, points, label and cost.
SPELLS = {
    "deflection": (3, 2, COUNTER, {BLOOD: 1}),
    "force-shield": (2, 0, COUNTER, {NEWT: 1}),
    "dismissed": (2, 4, None, {TOOTH: 2, DUST: 1}),
    "transmutation": (2, 1, None, {NEWT: 1, TOOTH: 1}),
    "doppelganger": (1, 6, None, {BLOOD: 2, DUST: 1}),
    "weak-sauce": (1, 5, REMAINS, {NEWT: 2, TOOTH: 1, BLOOD: 1}),
    "big-hands": (1, 5, REMAINS, {NEWT: 1, DUST: 2}),
    "the-third-eye": (1, 5, None, {TOOTH: 2, SCALES: 1}),
    "silence": (1, 4, None, {TOOTH: 1, BLOOD: 1}),
    "sleeping-beauty": (1, 4, None, {BLOOD: 1, DUST: 1}),
    "lost-marbles": (1, 6, None, {NEWT: 1, DUST: 2, SCALES: 1}),
    "paranoia": (1, 6, REMAINS, {BLOOD: 3}),
    "speedster": (1, 8, REMAINS, {BLOOD: 2, DUST: 2}),
    "small-hands": (1, 5, REMAINS, {TOOTH: 1, BLOOD: 2}),
    "teachers-pet": (1, 7, REMAINS, {TOOTH: 1, SCALES: 2}),
    "love-potion-99": (1, 3, None, {NEWT: 2, TOOTH: 1}),
}


@pytest.fixture(scope="module")
def game():
    return generator.load("alchemist-academy")


@pytest.fixture(scope="module", params=["a4", "letter"])
def printed(request, game, tmp_path_factory):
    """A strict build, so that any warning fails."""
    return Printed(game, tmp_path_factory.mktemp(request.param), paper=request.param, strict=True)


def placed(printed, file):
    return [piece for piece in printed.pieces if piece["file"] == file]


def test_spells_have_their_counts_points_labels_and_costs(game):
    found = {
        card.id: (
            card.count,
            card.fields["points"],
            card.fields.get("label"),
            Counter(component.id for component in card.fields["cost"]),
        )
        for card in game.components["spells"].cards
    }
    assert found == SPELLS


def test_the_shop_has_its_counts(game):
    assert {card.id: card.count for card in game.components["shop"].cards} == SHOP


def test_every_kind_has_a_picture_of_its_own(game):
    pictures = {(game.files.root / "art" / f"{kind}.svg").read_bytes() for kind in [*SPELLS, *SHOP]}
    assert len(pictures) == 22


@pytest.mark.parametrize(("file", "pages", "each"), [("cards.pdf", 9, 9), ("report-card.pdf", 2, 3)])
def test_pieces_fill_their_pages(printed, file, pages, each):
    assert len(printed.pdf(file)) == pages
    assert Counter(piece["page"] for piece in placed(printed, file)) == dict.fromkeys(range(1, pages + 1), each)


def test_each_spell_prints_its_name_points_and_label(game, printed):
    pieces = {piece["id"]: piece for piece in placed(printed, "cards.pdf")}
    for card in game.components["spells"].cards:
        _, points, label, _ = SPELLS[card.id]
        text = printed.text_on(pieces[card.id])
        assert text.startswith(f"{card.name} {points} {label or ''}")
        assert (COUNTER in text) == (label == COUNTER)


def test_a_report_card_has_a_name_line_and_a_track_to_thirty(printed):
    words = printed.text_on(placed(printed, "report-card.pdf")[0]).split()
    assert "".join(str(score) for score in [*range(11), *range(21, 10, -1), *range(22, 31)]) in "".join(words)
    assert "Name" in words
    assert "Pass!" in "".join(words)


def test_the_backs_print_without_a_warning(game):
    assert generator.check(game, generator.Options(layout="duplex")) == []


def test_the_rules_fit_one_folded_sheet_with_all_eight_rulings(printed):
    rules = printed.pdf("rules.pdf")
    assert len(rules) == 4
    assert sum(mark.get_title().endswith("?") for mark in rules.get_toc()) == 8
    assert "21 spell cards 60 shop cards 6 report cards" in printed.text(file="rules.pdf")


def test_the_reference_is_one_page_that_names_every_card(game, printed):
    assert len(printed.pdf("reference.pdf")) == 1
    text = printed.text(file="reference.pdf")
    names = [card.name for deck in ("spells", "shop") for card in game.components[deck].cards]
    assert [name for name in names if name not in text] == []
