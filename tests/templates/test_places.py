import random

import pytest
from PIL import Image

import generator
from tests.support import HEAD, Printed, faults, one_deck, svg, toml_cards, write

ANY_COLUMNS = ("card", "text-card", "art-card", "stats-card", "trading-card", "full-art-card", "playtest-card")
PLACES = """{% set c = card | places(theme) %}<text data-box="4 4 55 80" font-size="3">
name={{ c.name }} kind={{ c.kind }} cost={{ c.cost }} text={{ c.text }}
stats={% for label, value in c.stats %}{{ label }}({{ value }}){% endfor %} facts={{ c.facts }}</text>"""


def texts(game, out):
    printed = Printed(game, out)
    return {(piece["component"], piece["id"]): printed.text_on(piece) for piece in printed.pieces}


def places(folder, cards):
    return {name: text for (_, name), text in texts(one_deck(folder / "game", cards, PLACES), folder / "out").items()}


def on_templates(folder, templates, table, extra=""):
    decks = "".join(f'[decks.{name}]\nsource = "c.csv"\nfront = "{name}.svg"\n{extra}\n' for name in templates)
    return texts(write(folder / "game", {"game.toml": HEAD + decks, "c.csv": table}), folder / "out")


def test_a_column_has_one_place_on_every_card(tmp_path):
    long = "Each rival discards a card and then draws one."
    found = places(
        tmp_path,
        [
            {"name": "A", "type": "Imp", "class": "Fey", "cost": 2, "range": 3, "hp": 1, "armour": 2, "power": long},
            {"name": "B", "class": "Orc", "cost": "two logs", "range": "any enemy", "armour": 5, "power": "Rest."},
        ],
    )
    assert found == {
        "a": f"name=A kind=Imp cost= text={long} stats=HP(1)Armour(2) facts=Class: Fey Cost: 2 Range: 3",
        "b": "name=B kind= cost= text=Rest. stats=HP()Armour(5) facts=Class: Orc Cost: two logs Range: any enemy",
    }


def test_the_order_of_cards_moves_nothing(tmp_path):
    chance = random.Random(3)
    keys = ["type", "class", "attack", "health", "speed", "cost", "price"]
    cards = [{"name": f"N{n}", **dict.fromkeys(chance.sample(keys, 3), n)} for n in range(8)]
    assert places(tmp_path / "one", cards) == places(tmp_path / "other", cards[::-1])


def test_headings_ids_and_markup_print_as_meant(tmp_path):
    table = "ID,Name,-Gold,Hit %,ATK/DEF,#Notes,Text\nA-017,Imp,5,30,1/2,weak,<b>Hit:</b> 2*X + 3*Y &amp; */*\n"
    found = on_templates(tmp_path, ANY_COLUMNS, table)
    assert len(found) == len(ANY_COLUMNS)
    for text in found.values():
        assert [
            part for part in ("A-017", "-Gold", "Hit %", "ATK/DEF", "Hit: 2*X + 3*Y & */*") if part not in text
        ] == []
        assert "weak" not in text


def test_private_fields_are_left_off_the_other_templates(tmp_path):
    templates = ("word-card", "playing-card", "tile", "token")
    found = on_templates(tmp_path, templates, "ID,Name,Text\nQ-1,Imp,secret\n", 'private = ["text"]')
    assert [("Imp" in text, "secret" in text) for text in found.values()] == [(True, False)] * 4
    assert ["Q-1" in text for text in found.values()] == [True, True, True, False]


def test_roles_and_fields_leave_out_what_is_private_and_keep_their_labels(tmp_path):
    body = """<text data-box="4 4 55 80" font-size="3">{{ card | fields | map("first") | join(" ") }}:
    {% for label, value in (card | roles).stats %}{{ label }}={{ value }} {% endfor %}</text>"""
    game = HEAD + '[decks.a]\nsource = "c.csv"\nfront = "a.svg"\nprivate = ["rating"]\n'
    files = {"game.toml": game, "c.csv": "Name,Hit Points,-Gold,Rating\nImp,3,4,5\n", "templates/a.svg": svg(body)}
    assert list(texts(write(tmp_path / "game", files), tmp_path / "out").values()) == [
        "hit_points gold: Hit points=3 -Gold=4"
    ]


def test_a_trading_card_has_its_number_rarity_and_cost(tmp_path):
    table = "Name,Mana cost,Rarity,Artist\nImp,2RR,Rare,Anon\nOgre,{fire},,\n"
    imp, ogre = on_templates(tmp_path, ["trading-card"], table).values()
    assert imp.replace(" ", "") == "Imp2RR1/2·RareAnon"
    assert ogre == "Ogre fire 2/2"


@pytest.mark.parametrize("template", ANY_COLUMNS[:4])
def test_stats_join_the_text_of_a_crowded_card(tmp_path, template):
    stats = dict.fromkeys(("attack", "health", "speed", "regeneration", "range", "armour", "luck", "morale"), 12)
    cards = [{"name": "Full", "text": "Each rival discards a card. " * 20, **stats}, {"name": "Roomy", **stats}]
    game = one_deck(tmp_path / "game", cards, deck=f'size = "mini-american"\nfront = "{template}.svg"')
    assert ["Attack: 12 · Health: 12" in text for text in texts(game, tmp_path / "out").values()] == [True, False]


def test_too_much_text_is_an_error_at_its_cell(tmp_path):
    (tmp_path / "c.csv").write_text(f"Name,Text,Flavour,Set\nImp,{'Draw a card. ' * 300},Oh.,Core\n")
    (found,) = generator.check(tmp_path / "c.csv", generator.Options(paper="a4"))
    assert (found.code, str(found.place)) == ("overflow", "c.csv:2:2")


@pytest.mark.parametrize(("lines", "kept"), [(1, True), (4, False)])
def test_an_optional_child_goes_before_text_shrinks(tmp_path, lines, kept):
    body = """<g data-stack="column" data-box="5 5 50 20" font-size="4"><g data-stack="column" data-grow="1">
    <text data-optional="">Extra</text><text>{{ card.text }}</text></g></g>"""
    game = one_deck(tmp_path / "game", [{"name": "A", "text": "\n".join(["Line"] * lines)}], body)
    printed = Printed(game, tmp_path / "out")
    assert printed.text_on(printed.pieces[0]) == "Extra " * kept + " ".join(["Line"] * lines)


def test_a_template_built_on_the_face_of_release_one_keeps_its_fingerprint(tmp_path):
    card = {"name": "Old Owl", "type": "Ally", "cost": 3, "attack": 1, "text": "Draw **two**.", "set": "Core"}
    files = {
        "game.toml": HEAD + '[decks.a]\nfront = "a.svg"\n' + toml_cards([card], "decks.a.cards"),
        "templates/a.svg": '{% extends "parts/face.svg" %}{% set style = "any" %}',
    }
    (entry,) = Printed(write(tmp_path / "game", files), tmp_path / "out").manifest["inventory"]
    assert entry["fingerprints"]["front"] == "b36d87b387c276090cbf"


@pytest.mark.parametrize("heading", ["Title", "Creature"])
def test_another_column_can_be_the_name(tmp_path, heading):
    found = on_templates(tmp_path, ["card"], f"{heading},Home\nImp,Fen\nOgre,Hill\n")
    assert list(found.values()) == ["Imp Home: Fen", "Ogre Home: Hill"]


def test_a_landscape_picture_is_turned_to_fill_an_upright_card(tmp_path):
    Image.new("RGB", (889, 635), "red").save(tmp_path / "wide.png")
    (tmp_path / "c.csv").write_text("Name,Front\nField,wide.png\n")
    printed = Printed(tmp_path / "c.csv", tmp_path / "out")
    assert printed.cut_out(printed.pieces[0]).getpixel((127, 20)) == (255, 0, 0)


def test_a_circle_in_a_stack_needs_its_radius(tmp_path):
    body = '<g data-stack="row" data-box="5 5 50 20"><circle data-width="8" data-height="8"/></g>'
    assert ["has no radius" in found.message for found in faults(one_deck(tmp_path, [{"name": "A"}], body))] == [True]


def test_a_gif_a_card_id_and_a_field_quoted_by_its_heading(tmp_path):
    (tmp_path / "game").mkdir()
    Image.new("RGB", (9, 9), "red").save(tmp_path / "game/a.gif")
    found = on_templates(tmp_path, ["card"], "Card ID,Name,Attack,Art,Text\n17,Imp,4,a.gif,Deal {card.Attack}.\n")
    assert list(found.values()) == ["Imp Deal 4. 4 Attack 17"]


def test_a_token_says_what_it_has_no_room_for(tmp_path):
    cards = [("a", "Stunned for a turn"), ("b", "word " * 30)]
    rows = ", ".join(f'{{ id = "{name}", icon = "star", text = "{text}" }}' for name, text in cards)
    printed = Printed(
        write(tmp_path, {"game.toml": f'{HEAD}[tokens.t]\nsize = "30mm"\ncards = [{rows}]'}), tmp_path / "out"
    )
    assert [printed.text_on(piece) for piece in printed.pieces] == ["Stunned for a turn", ""]
    assert [(each.code, each.card, each.file) for each in printed.build.problems] == [
        ("unused-field", "b", "game.toml")
    ]


def test_a_games_own_part_of_the_face_is_still_used(tmp_path):
    own = {"templates/parts/face-heading.svg": '<text x="9" y="12" font-size="4" fill="white">Mine {{ c.name }}</text>'}
    game = write(
        tmp_path / "game", {"game.toml": HEAD + '[decks.d]\ncards = [{ name = "Imp", text = "Bites." }]', **own}
    )
    assert texts(game, tmp_path / "out") == {("d", "imp"): "Mine Imp Bites."}


def test_an_unknown_font_is_told_once(tmp_path):
    front = "\n".join(f'<text x="9" y="{y}" font-size="4" font-family="Nope">a</text>' for y in (20, 40))
    assert [problem.code for problem in generator.check(one_deck(tmp_path, [{"name": "A"}], front))] == ["unknown-font"]


def test_a_field_can_be_quoted_by_its_heading(tmp_path):
    table = "Name,Hit Points,ATK/DEF,Text\nImp,3,1/2,Has {card.Hit Points} and {card.ATK/DEF}.\n"
    assert "Has 3 and 1/2." in on_templates(tmp_path, ["card"], table)["card", "imp"]
