"""Translations of keywords, and of games that extend a translated one."""

import pytest

from generator.building.translating import write_translation
from generator.game import read
from generator.translation import in_language
from tests.support import one_deck, write

GERMAN = """format = 1
game.title = "Probe"
documents.rules = "lang/de/rules.md"
decks.main.title = "Stapel"
keywords."Armour {n}" = { name = "Rüstung {n}", reminder = "Verhindere {n}." }
decks.main.cards.imp = { name = "Wicht", text = "Rüstung 2" }
decks.main.cards.owl = { name = "Eule", text = "Fliegt" }
"""


@pytest.fixture
def base(tmp_path):
    top = 'rules.source = "rules.md"\nkeywords."Armour {n}" = "Prevent {n}."'
    files = {"rules.md": "Play.", "lang/de/rules.md": "Spielt.", "lang/de.toml": GERMAN}
    cards = [{"name": "Imp", "text": "Armour 2"}, {"name": "Owl", "text": "Flies"}]
    return one_deck(tmp_path / "base", cards, '<text x="9" y="9">{{ card.text }}</text>', top=top, files=files)


def said(game):
    return [problem for problem in game.problems if "phrases" not in problem.message]


def test_keywords_translate_and_a_card_that_loses_one_is_named(base):
    german = in_language(read(base), "de")
    assert [(each.phrase, each.reminder) for each in german.keywords] == [("Rüstung {n}", "Verhindere {n}.")]
    assert said(german) == []
    write(base, {"lang/de.toml": GERMAN.replace("Rüstung 2", "Panzer 2")})
    (problem,) = said(in_language(read(base), "de"))
    assert (problem.code, problem.file, problem.line) == ("altered-translation", "lang/de.toml", 6)


def test_an_extension_keeps_the_bases_translation_for_the_words_that_it_keeps(base, tmp_path):
    toml = """format = 1\nextends = "../base"\nrules.add = "more.md"
decks.main.cards = [{ id = "owl", text = "Hoots" }, { name = "Bat", text = "Flies" }]"""
    house = write(tmp_path / "house", {"game.toml": toml, "more.md": "Win."})
    german = in_language(read(house), "de")
    cards = [(card.name, card.fields["text"]) for card in german.components["main"].cards]
    assert cards == [("Wicht", "Rüstung 2"), ("Eule", "Hoots"), ("Bat", "Fliegt")]
    assert (german.base.title, german.documents["rules"].source.name) == ("Probe", "../base/lang/de/rules.md")
    assert [problem.code for problem in said(german)] == ["missing-translation"] * 3

    write_translation(read(house), "de")
    asked = (house / "lang/de.toml").read_text("utf-8")
    assert (
        "Hoots" in asked and "Bat" in asked and "cards.imp" not in asked and not (house / "lang/de/rules.md").exists()
    )
    write(house, {"lang/de.toml": asked.replace('.to   = ""', '.to   = "Ruft"'), "lang/de/rules-2.md": "Gewinnt."})
    german = in_language(read(house), "de")
    assert said(german) == [] and german.documents["rules"].additions[0].source.name == "lang/de/rules-2.md"
