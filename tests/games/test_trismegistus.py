"""Trismegistus as printed pages."""

import json
from collections import Counter

import pypdfium2
import pytest

import generator
from tests.games import trismegistus_rules as rules

PRINTED = rules.read()


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """A strict build, so that any warning fails, on the paper with the shorter page."""
    folder = tmp_path_factory.mktemp("letter")
    generator.build(generator.load("trismegistus"), folder, generator.Options(paper="letter", strict=True))
    return folder


def pages(file):
    with pypdfium2.PdfDocument(file) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def test_every_card_prints_both_sides_and_every_player_has_both_sheets(out):
    pieces = Counter(piece["file"] for piece in json.loads((out / "manifest.json").read_text("utf-8"))["pieces"])
    assert [pieces[f"{name}.pdf"] for name in ("cards", "potency", "workshop", "mastery")] == [72, 3, 4, 4]


@pytest.mark.parametrize("sheet", ["workshop", "mastery"])
def test_two_sheets_share_a_page_and_each_has_a_name_line(out, sheet):
    assert [page.count("Apprentice") for page in pages(out / f"{sheet}.pdf")] == [2, 2]


@pytest.mark.parametrize("file", ["workshop.pdf", "reference.pdf"])
def test_the_shelf_prints_the_values_that_the_bot_scores(out, file):
    assert " ".join(map(str, PRINTED.shelf[1:])) in pages(out / file)[0]


def test_the_reference_has_the_rules_on_one_page_and_every_card_on_the_other(out):
    summary, cards = (page.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'") for page in pages(out / "reference.pdf"))
    assert all(heading in summary for heading in ("Your turn", "Final scoring", "Icons"))
    names = [name for deck in PRINTED.decks.values() for card in deck for name in (card.name, card.artifact)]
    assert len(names) == 72
    assert [name for name in names if name not in cards] == []
