import io

import pytest
from PIL import Image

from generator.game.labels import typed_label
from tests.support import Printed, ink_box, write

DECK = '[decks.d]\nsource = "c.csv"\n'


def cards(game):
    return [(card.name, card.count, dict(card.fields)) for card in game.components["d"].cards]


def codes(game):
    return [f"{problem.code} {problem.place}" for problem in game.problems]


@pytest.mark.parametrize(
    ("headings", "fields", "labels"),
    [
        ("-Gold,Hit %,ATK/DEF,HitPoints", "gold hit atk_def hitpoints", None),
        ("Gold,+Gold,-Gold,Gold %", "gold plus_gold minus_gold gold_percent", None),
        ("Cost ($),Cost (€)", None, None),
        ("Count %,Name?,Count", "count_percent name", None),
        ("hp,hit_points,move-rate", "hp hit_points move_rate", "HP,Hit points,Move rate"),
    ],
)
def test_signs_stay_in_labels_and_tell_fields_apart(game, headings, fields, labels):
    typed = headings.split(",")
    found = game(DECK, c_csv=f"{headings}\n{','.join('1' * len(typed))}")
    deck = found.components["d"]
    assert found.problems == ()
    assert [typed_label(deck, key) for key in deck.labels] == (labels or headings).split(",")
    assert not fields or list(deck.labels)[: len(fields.split())] == fields.split()


def test_declared_fields_may_have_signs(game):
    found = game(
        DECK + 'fields = { "+Gold" = "integer", gold = "text", minus_gold = "integer" }',
        c_csv="-gold,Gold,+gold\n1,2,3",
    )
    assert (found.problems, cards(found)[0][2]) == ((), {"minus_gold": 1, "gold": "2", "+Gold": 3})


def test_columns_say_what_headings_mean(game):
    columns = 'columns = { "no. of copies" = "Count", Karte = "name", Name = "artist", Txet = "text" }'
    found = game(DECK + columns, c_csv="Karte,No. of copies,Qty,Name,Text\nImp,4,9,Ann,Bites.")
    assert cards(found) == [("Imp", 4, {"qty": 9, "artist": "Ann", "text": "Bites."})]
    assert [(it.code, it.line, it.hint) for it in found.problems] == [("unknown-column", 5, 'did you mean "Text"?')]


@pytest.mark.parametrize("fields", ["", 'fields = { text = "text" }'])
def test_private_fields(game, fields):
    table = "#Name,Text,#Notes,_Status,Art Brief,_count\nImp,Bites.,a,b,c,7\n,,only a note,,,"
    found = game(f'{DECK}private = ["Art brief"]\n{fields}', c_csv=table)
    assert (found.problems, [card[:2] for card in cards(found)]) == ((), [("Imp", 1)])
    assert found.components["d"].private == {"notes", "status", "art_brief", "private_count"}


def test_a_slip_in_private_is_reported(game):
    found = game(DECK + 'private = ["note"]', c_csv="Name,Notes\nImp,secret")
    assert [(it.code, it.hint) for it in found.problems] == [("unknown-column", 'did you mean "Notes"?')]


def test_one_deck_from_several_files(game):
    keys = '[decks.d]\nsource = ["a.csv", "b.csv", "c.toml"]\ncolumns = { Anzahl = "count" }'
    found = game(
        keys,
        a_csv="Name,Qty,+Gold,ID\nImp,2,1,x",
        b_csv="Anzahl;Name;-Gold;ID\n3;Ogre;2;x",
        c_toml='[[cards]]\nname = "Elf"\nanzahl = 4',
    )
    assert [card[:2] for card in cards(found)] == [("Imp", 2), ("Ogre", 3), ("Elf", 4)]
    assert codes(found) == ["duplicate-column b.csv:1:3", "duplicate-id b.csv:2:4"]
    assert "line 2 of a.csv" in found.problems[1].hint


@pytest.mark.parametrize(
    "heading",
    ["No. of copies", "# in deck", "How many?", "Anzahl", "Nombre de cartes", "Cantidad", "Кол-во", "枚数", "Amount"],
)
def test_a_column_that_looks_like_a_count_is_reported(game, heading):
    assert codes(game(DECK, c_csv=f"Name,{heading}\nImp,4\nOgre,2")) == ["count-heading c.csv:1:2"]


@pytest.mark.parametrize(
    ("keys", "table"),
    [
        ("", "Name,Number\nImp,1\nOgre,2"),
        ("", "Name,Card number\nImp,4\nOgre,2"),
        ("", "Name,Player count\nImp,4\nOgre,2"),
        ("", "Name,Amount\nFine,100\nGift,50"),
        ("", "Name,Draw cards\nImp,4\nOgre,2"),
        ("", "Name,Anzahl,Qty\nImp,4,\nOgre,2,"),
        ('columns = { Amount = "amount" }', "Name,Amount\nImp,4\nOgre,2"),
    ],
)
def test_other_numbers_are_not_taken_for_a_count(game, keys, table):
    assert game(DECK + keys, c_csv=table).problems == ()


def test_copies_in_toml_is_reported_too(game):
    assert codes(game('[[decks.d.cards]]\nname = "Imp"\ncopies = 3')) == ["count-heading game.toml:5:1"]


def test_only_a_column_of_ids_is_for_printing(game):
    found = game(DECK + '[[decks.e.cards]]\nid = "x"', c_csv="ID,Name\nA-017,Imp\n,Ogre")
    assert [card.printed_id for deck in found.components.values() for card in deck.cards] == ["A-017", "", ""]


def picture(colour):
    image, file = Image.new("RGB", (635, 889), colour), io.BytesIO()
    image.paste("lime", (0, 0, 60, 60))
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    "headings", ["face,reverse,count", "Vorderseite,Rückseite,count", "Front,Back,Qty", "Front image,Card back,Qty"]
)
def test_front_and_back_pictures_are_whole_sides(tmp_path, headings):
    write(tmp_path, {"c.csv": f"{headings}\na.png,b.png,1", "a.png": picture("red"), "b.png": picture("blue")})
    printed = Printed(tmp_path / "c.csv", tmp_path / "out", layout="duplex")
    assert printed.build.problems == ()
    for piece, colour in zip(printed.pieces, ("red", "blue"), strict=True):
        side = printed.cut_out(piece)
        assert printed.text_on(piece) == ""
        assert ink_box(side, colour) == pytest.approx((0, 0, 63.5, 88.9), abs=0.6)
        assert ink_box(side, "lime") == pytest.approx((0, 0, 6, 6), abs=0.6)
