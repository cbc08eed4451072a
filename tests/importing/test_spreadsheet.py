import tomllib

import generator
from generator.game import read
from generator.game.card_file_settings import CardFileSettings
from generator.game.labels import typed_label
from generator.importing.spreadsheet import start_from_cards
from tests.game.spreadsheets.test_columns import picture
from tests.support import write


def started(tmp_path, table, **files):
    write(tmp_path, {"c.csv": table} | {name.replace("_", "."): data for name, data in files.items()})
    summary, problems = start_from_cards(
        str(tmp_path / "c.csv"), CardFileSettings(), tmp_path / "game", "Test", generator.check
    )
    game = read(tmp_path / "game")
    assert (problems, game.problems) == ([], ())
    return summary, tomllib.loads((tmp_path / "game/game.toml").read_text("utf-8"))["decks"]["main"], game


def test_counts_and_notes_are_proposed(tmp_path):
    summary, keys, game = started(tmp_path, "Name,No. of copies,Text,Designer's notes,#Todo\nImp,4,Bites.,Weak,Art")
    assert (keys["columns"], keys["private"]) == ({"No. of copies": "count"}, ["designer_s_notes", "todo"])
    assert game.components["main"].cards[0].count == 4
    assert summary.endswith(""""No. of copies" is the count and "Designer's notes" is left off the cards""")


def test_a_plain_table_needs_neither(tmp_path):
    assert not started(tmp_path, "Name,Qty,Notes\nImp,4,Bites.")[1].keys() & {"columns", "private"}


def test_labels_and_ids_are_kept(tmp_path):
    deck = started(tmp_path, "ID,Name,Gold,-Gold,Hit %\nA-1,Imp,1,2,3")[2].components["main"]
    assert [typed_label(deck, key) for key in deck.field_names] == ["Gold", "-Gold", "Hit %"]
    assert (deck.cards[0].printed_id, list(deck.cards[0].fields.values())) == ("A-1", [1, 2, 3])


def test_whole_pictures_stay_whole(tmp_path):
    game = started(tmp_path, "Front image,Back\na.png,a.png", a_png=picture("red"))[2]
    (card,) = game.components["main"].cards
    assert (card.front, card.back, list(generator.check(game))) == ("picture-front.svg", "picture-back.svg", [])
