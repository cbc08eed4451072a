"""Each action, applied to a real folder and checked down to the bytes saved."""

import io
import os
import random
import re

import openpyxl
import pytest
from PIL import Image
from pydantic import TypeAdapter

import generator
from generator.editing.actions import EditAction
from generator.editing.description import describe_game
from generator.editing.editor import GameEditor
from generator.editing.errors import EditConflict, EditError
from generator.editing.folder import EditedFolder, FileChange
from generator.editing.reference import editor_reference
from generator.editing.starting import new_game
from generator.editing.templates.layouts import STARTING_LAYOUTS
from generator.files import BUNDLED_GAMES
from generator.game import read

GAME = """format = 1
title = "Duel" # working title

[decks.main]
source = "cards.csv"

[decks.main.fields]
cost = "integer"  # in coins
text = "text"
beats = "reference"
"""
CARDS = 'Name;Cost;Text;Beats\r\nImp;1;"Two\nlines";\r\n"Élf";2;plain;Imp\r\nOrc;3;;imp\r\n'.encode("cp1252")
ACTIONS = TypeAdapter(EditAction)


class Folder:
    def __init__(self, root, files):
        self.root = root
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.editor = GameEditor(str(root))

    def do(self, kind, /, seen=None, control=None, **values):
        return self.editor.apply(ACTIONS.validate_python({"type": kind, **values}), seen or {}, control).result

    def __getitem__(self, name):
        return (self.root / name).read_bytes()

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def errors(self):
        return [problem.message for problem in read(self.root).problems if problem.severity == "error"]


@pytest.fixture
def duel(tmp_path):
    return Folder(tmp_path / "duel", {"game.toml": GAME, "cards.csv": CARDS})


def png(colour="red"):
    Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_cell_changes_and_the_encoding_separator_quotes_and_line_ends_stay(duel):
    duel.do("set-cards", deck="main", changes={1: {"text": "café; noir", "cost": "5"}})
    assert duel["cards.csv"] == CARDS.replace(b"2;plain", '5;"café; noir"'.encode("cp1252"))
    with pytest.raises(EditError, match="cp1252"):
        duel.do("set-cards", deck="main", changes={1: {"text": "♥"}})


def test_references_follow_a_renamed_card(duel):
    duel.do("set-cards", deck="main", changes={0: {"name": "Sprite"}})
    assert duel["cards.csv"] == CARDS.replace(b"Imp", b"Sprite").replace(b"imp", b"Sprite")
    with pytest.raises(EditError, match="other cards refer"):
        duel.do("set-cards", deck="main", changes={0: {"name": "Orc"}})


def test_a_renamed_field_is_followed_through_the_table_and_the_template(tmp_path):
    front = '<svg><text data-if="card.cost">card.cost {{ card.cost }} {{ card.costly }}</text></svg>'
    game = GAME.replace("[decks.main]", '[decks.main]\nfront = "f.svg"')
    duel = Folder(tmp_path, {"game.toml": game, "cards.csv": CARDS, "templates/f.svg": front})
    duel.do("save-field", deck="main", name="cost", heading="Gold price", declaration={"type": "integer"})
    assert duel["game.toml"].decode() == game.replace("cost =", "gold_price =")
    assert duel["cards.csv"] == CARDS.replace(b"Cost", b"Gold price")
    assert duel["templates/f.svg"].decode() == front.replace('cost"', 'gold_price"').replace("cost }}", "gold_price }}")


def test_a_renamed_field_is_followed_into_texts_translations_and_rules_and_the_rest_is_named(tmp_path):
    files = {
        "game.toml": GAME + '[rules]\nsource = "rules.md"\n',
        "cards.csv": "Name,Cost,Text,Beats\nImp,1,Pay {card.cost} or {card.Cost},\nElf,2,{card.beats.cost},Imp\n",
        "lang/de.toml": '[decks.main.cards.imp]\ncost.to = "2" # dear\ntext.to = "Zahle {card.cost}"\n',
        "templates/parts/coin.svg": "{{ card['cost'] }} {{ theme.cost }}",
        "rules.md": """The cost. {{ card("Imp").cost }} {{ card_table("main", fields=["cost"]) }}
{% for it in game.decks.main.cards %}{{ it.cost }}{% endfor %}
{% set first = card("Imp") %}{{ first.cost }}""",
    }
    duel = Folder(tmp_path, files)
    action = {
        "type": "save-field",
        "deck": "main",
        "name": "cost",
        "heading": "Gold",
        "declaration": {"type": "integer"},
    }
    notes = duel.editor.apply(ACTIONS.validate_python(action), {}).notes
    assert notes == ['the old name may still be used at rules.md:3, cards.csv:3; if so, write "gold" there']
    for name, text in files.items():
        expected = text.replace("Cost,", "Gold,").replace("card['cost']", "card.gold")
        assert duel[name].decode() == re.sub(r"(?<!The )(?<!beats\.|theme\.|first\.)[cC]ost", "gold", expected)


SET = """[[cards]] # pips
name = "{rank} of {suit}"
_each.suit = [{ suit = "hearts", colour = "red" }, { suit = "spades", colour = "black" }]
_each.rank = ["A", 2]

[[cards]]
name = "Joker"
"""


def test_a_set_of_combinations_is_changed_renamed_and_made_separate(tmp_path):
    duel = Folder(
        tmp_path, {"game.toml": GAME.partition("\n[decks.main.f")[0].replace("csv", "toml"), "cards.toml": SET}
    )

    def cards():
        return [(card.id, dict(card.fields)) for card in read(tmp_path).components["main"].cards]

    entry = duel.editor.combinations("main", 1)
    each, shared = entry["_each"] | {"rank": ["A", 2, "K"]}, {"name": entry["name"]}
    duel.do("set-combinations", deck="main", card=1, each=each, shared=shared)
    assert duel["cards.toml"].decode() == (text := SET.replace("2]", '2, "K"]'))
    duel.do("save-field", deck="main", name="suit", heading="Sign", declaration={"type": "text"})
    assert duel["cards.toml"].decode() == text.replace("suit", "sign")
    for kind, values in (("delete-field", {"name": "rank"}), ("set-cards", {"changes": {0: {"rank": "3"}}})):
        with pytest.raises(EditError, match="set"):
            duel.do(kind, deck="main", **values)
    before = cards()
    duel.do("separate-combinations", deck="main", card=2)
    assert (cards(), len(before), b"_each" in duel["cards.toml"]) == (before, 7, False)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("cards.csv", "Name;Cost\r\n", "Name;Cost\r\nNew card;\r\n"),
        ("cards.csv", "", "Name\nNew card\n"),
        ("cards.csv", None, "Name\nNew card\n"),
        ("cards.toml", "# none yet\n", '# none yet\n\n[[cards]]\nname = "New card"\n'),
        ("cards.toml", "cards = []\n", 'cards = [{ name = "New card" }]\n'),
    ],
)
def test_an_empty_or_missing_card_file_gets_its_first_card(tmp_path, name, before, after):
    duel = Folder(tmp_path, {"game.toml": GAME.replace("cards.csv", name)} | ({} if before is None else {name: before}))
    duel.do("add-card", deck="main")
    assert (duel[name].decode(), duel.errors()) == (after, [])


def test_several_nodes_are_copied_and_deleted_at_once(tmp_path):
    front = "<svg>\n<g><rect/><rect/></g>\n<path/>\n<text/>\n</svg>"
    duel = Folder(tmp_path, {"game.toml": GAME, "cards.csv": CARDS, "templates/f.svg": front})
    on_top = {"condition": {"panel": "top"}}
    assert duel.do("copy-nodes", template="f.svg", changes={5: on_top, 1: {}}) == [4, 9]
    duel.do("delete-nodes", template="f.svg", nodes=[1, 8])
    assert duel["templates/f.svg"].decode() == front.replace("<text", "<text data-if=\"panel.name == 'top'\"")


@pytest.mark.parametrize("source", ["cards.csv", "cards.toml"])
def test_any_run_of_actions_leaves_a_sound_game_and_is_undone_and_redone_to_the_byte(tmp_path, source):
    toml = "# mine\r\n" + "".join(f"[[cards]]\r\nname = '{name}' # note\r\ncost = 1\r\n" for name in "ABC")
    cards = CARDS.replace(b"Imp\r", b"\r").replace(b"imp", b"") if source == "cards.csv" else toml
    duel, rng = Folder(tmp_path, {"game.toml": GAME.replace("cards.csv", source), source: cards}), random.Random(source)
    states = [duel.files()]
    for step in range(24):
        deck = read(tmp_path).components["main"]
        size, own = len(deck.cards), [name for name in deck.field_names if name.startswith("f")]
        card, field = rng.randrange(size), rng.choice([*own, "text"])
        choices = [
            ("set-cards", {"changes": {card: {field: f'{step} "x";\ny'}}, "added": [{"name": f"N{step}"}][: step % 2]}),
            ("add-card", {"after": card}),
            ("duplicate-cards", {"cards": [card, 0]}),
            ("reorder-cards", {"order": rng.sample(range(size), size)}),
            ("save-field", {"heading": f"F{step}", "declaration": {"type": "text"}}),
            ("reorder-fields", {"names": rng.sample(deck.field_names, len(deck.field_names))}),
            *[("delete-cards", {"cards": [card]})] * (size > 1),
            *[("delete-field", {"name": field})] * (field in own),
        ]
        kind, values = rng.choice(choices)
        duel.do(kind, deck="main", **values)
        assert duel.errors() == [], kind
        states += [duel.files()] * (duel.files() != states[-1])
    assert b'cost = "integer"  # in coins' in duel["game.toml"]
    for way, expected in ((duel.editor.undo, states[-2::-1]), (duel.editor.redo, states[1:])):
        for state in expected:
            way()
            assert duel.files() == state


def test_typing_in_one_control_is_one_step_of_undo(duel):
    for text in ("a", "ab", "abc"):
        duel.do("set-cards", control="text", deck="main", changes={2: {"text": text}})
    duel.editor.undo()
    assert (duel["cards.csv"], duel.editor.history.done) == (CARDS, [])


def test_a_file_that_another_program_saved_is_neither_overwritten_nor_undone(duel):
    seen = describe_game(read(duel.root), duel.editor.folder)["versions"]
    duel.do("set", seen, path=["title"], value="Brawl")
    theirs = {"cards.csv": CARDS + b"Bat;1;;\r\n", "game.toml": duel["game.toml"] + b"# more\n"}
    for name, data in theirs.items():
        (duel.root / name).write_bytes(data)
    with pytest.raises(EditConflict, match=r"cards\.csv"):
        duel.do("delete-cards", seen, deck="main", cards=[2])
    with pytest.raises(EditConflict, match=r"game\.toml"):
        duel.editor.undo()
    assert {name: duel[name] for name in theirs} == theirs


def test_a_save_that_fails_half_way_changes_nothing(duel, monkeypatch):
    before, replace = duel.files(), os.replace

    def locked(source, target):
        if str(target).endswith("game.toml"):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(EditError, match=r"cannot save game\.toml: Access is denied"):
        duel.do("delete-field", deck="main", name="text")
    assert duel.files() == before


def test_writes_land_only_in_the_game_s_own_folder(duel, tmp_path):
    (tmp_path / "outside").mkdir()
    (duel.root / "art").symlink_to(tmp_path / "outside")
    Folder(duel.root / "base", {"game.toml": GAME})
    for name in ("../x", str(tmp_path / "x"), "art/x.png", "base/cards.csv", "C:\\x", "nul", "."):
        with pytest.raises(EditError):
            duel.editor.folder.save({name: FileChange(None, b"x")})
    with pytest.raises(EditError, match="outside"):
        duel.editor.upload("picture", "x.png", png())
    with pytest.raises(EditError, match="bundled"):
        EditedFolder(next(BUNDLED_GAMES.iterdir())).path("game.toml")
    assert list((tmp_path / "outside").iterdir()) == []


def test_an_upload_is_named_by_its_contents_and_replaces_nothing(duel):
    def upload(name, data, kind="picture"):
        return duel.editor.upload(kind, name, data).result

    assert upload("..\\..\\My Wolf.exe", png()) == upload("my wolf.png", png()) == "art/my-wolf.png"
    assert upload("My Wolf.png", png("blue")) == "art/my-wolf-2.png"
    assert upload("paw.png", b'<svg xmlns="http://www.w3.org/2000/svg"/>', "icon") == "icons/paw.svg"
    for data, kind in ((b"MZ", "picture"), (b"<html/>", "picture"), (png()[:45], "picture"), (png(), "font")):
        with pytest.raises(EditError):
            upload("x.png", data, kind)


def test_an_extension_saves_patches_and_never_touches_its_base(duel, tmp_path):
    sheet = '[[sheets.pad.blocks]]\ntype = "track"\nname = "coins"\nto = 5\n\n[rules]\nsource = "rules.md"\n'
    (duel.root / "game.toml").write_text(f"{GAME}\n{sheet}")
    (duel.root / "rules.md").write_bytes(b"Old\r\n")
    top, base = 'format = 1\nextends = "../duel"\n', duel.files()
    ours = Folder(tmp_path / "ours", {"game.toml": top})
    ours.do("set-cards", deck="main", changes={1: {"cost": "9", "text": ""}})
    assert ours["game.toml"].decode() == f'{top}\n[[decks.main.cards]]\nid = "élf"\ncost = 9\ntext = ""\n'
    ours.do("set-cards", deck="main", changes={1: {"cost": "2", "text": "plain"}})
    assert ours["game.toml"].decode() == top
    ours.do("delete-cards", deck="main", cards=[2])
    assert ours.do("duplicate-cards", deck="main", cards=[0]) == 3
    ours.do("set", path=["sheets", "pad", "blocks", 0, "to"], value=9)
    ours.do("set-document", file="rules.md", text="New\n")
    assert ours["game.toml"].endswith(b'[[sheets.pad.blocks]]\nname = "coins"\nto = 9\n')
    assert ours["rules.md"] == b"New\r\n"
    assert [(card.name, card.count) for card in read(ours.root).components["main"].cards][2:] == [
        ("Orc", 0),
        ("Imp copy", 1),
    ]
    ours.do("set", path=["sheets", "pad", "blocks"], value=[{"type": "text", "text": "Hi"}])
    assert [each.block.type for each in read(ours.root).components["pad"].blocks] == ["text"]
    ours.do("remove", path=["sheets", "pad"])
    assert (list(read(ours.root).components), ours.errors(), duel.files()) == (["main"], [], base)


@pytest.mark.parametrize(
    "source", ['"cards.xlsx"', '"cards.csv"\nurl = "https://docs.google.com/spreadsheets/d/abc/edit"']
)
def test_a_workbook_or_a_linked_sheet_is_read_only_until_it_is_converted(tmp_path, source):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Cost"], ["Imp", 1]):
        book.active.append(row)
    book.save(file)
    originals = {"cards.xlsx": file.getvalue(), "cards.csv": b"Name,Cost\nImp,1\n"}
    duel = Folder(tmp_path, {"game.toml": GAME.replace('"cards.csv"', source), **originals})
    with pytest.raises(EditError, match="convert"):
        duel.do("set-cards", deck="main", changes={0: {"cost": "2"}})
    duel.do("convert-deck", deck="main")
    duel.do("set-cards", deck="main", changes={0: {"cost": "2"}})
    assert duel["cards-2.csv"].decode("utf-8-sig") == "Name,Cost\nImp,2\n"
    assert duel["game.toml"].decode() == GAME.replace("cards.csv", "cards-2.csv")
    assert {name: duel[name] for name in originals} == originals


def test_a_toml_card_keeps_the_key_that_columns_gives_a_field(tmp_path):
    game = GAME.replace('"cards.csv"', '"cards.toml"\ncolumns = { Preis = "cost" }')
    duel = Folder(tmp_path, {"game.toml": game, "cards.toml": "[[cards]]\nPreis = 1\n"})
    duel.do("set-cards", deck="main", changes={0: {"cost": "2"}})
    assert duel["cards.toml"] == b"[[cards]]\nPreis = 2\n"


def test_a_deck_with_no_declared_fields_keeps_its_values_when_it_gains_one(tmp_path):
    game = 'format = 1\ntitle = "T"\n[decks.a]\ncards = [{ name = "A", n = 1, code = "007", tags = ["x"] }]\n'
    folder = Folder(tmp_path, {"game.toml": game})
    before = dict(read(tmp_path).components["a"].cards[0].fields)
    folder.do("save-field", deck="a", heading="Art", declaration={"type": "image"})
    assert (dict(read(tmp_path).components["a"].cards[0].fields), folder.errors()) == (before, [])


@pytest.mark.parametrize(
    "layout", [name for name, layout in STARTING_LAYOUTS.items() if layout.side == "front" and "deck" in layout.kinds]
)
def test_a_starting_layout_uses_the_decks_headings_and_a_picture_column_that_is_only_text(tmp_path, layout):
    game = GAME.partition("cost =")[0] + 'art = "text"\nmax_hp = "integer"\n'
    cards = "Name,Max HP,Art\nImp,1,imp.png\nOrc,3,not-drawn-yet.png\n"
    duel = Folder(tmp_path, {"game.toml": game, "cards.csv": cards, "imp.png": png()})
    duel.do("choose-look", deck="main", side="front", layout=layout)
    (template,) = (tmp_path / "templates").iterdir()
    assert ("Max hp" in template.read_text(), "Art:" in template.read_text()) == (False, False)
    assert [each for each in generator.check(tmp_path) if each.severity == "error"] == []


def test_everything_that_the_editor_starts_prints_without_a_problem(tmp_path):
    folder = Folder(new_game(tmp_path, 'My {{ 1 }} "game"', "poker", None, None, None), {})
    assert (folder.root.name, generator.check(folder.root)) == ("my-1-game", [])
    kinds = ("sheet", "deck", "tokens", "standees", "die", "box")
    names = [folder.do("add-component", kind=kind, title="Cards") for kind in kinds]
    for name, layout in STARTING_LAYOUTS.items():
        folder.do("choose-look", deck=names[kinds.index(layout.kinds[0])], side=layout.side, layout=name)
        assert [each for each in generator.check(folder.root) if each.code != "unused-field"] == [], name
    folder.do("set", path=["sheets", names[0], "size"], value="page")
    folder.do(
        "set", path=["sheets", names[0], "blocks"], value=[each["example"] for each in editor_reference()["blocks"]]
    )
    folder.do("add-rules")
    assert folder.do("add-component", kind="box", title="Box") == "box"
    copy = folder.do("duplicate-component", deck="main")
    folder.do("move-component", deck=copy, by=-1)
    assert [name for name, part in read(folder.root).components.items() if part.kind == "deck"] == [
        "main",
        copy,
        names[1],
    ]
    assert [each for each in generator.check(folder.root) if each.code != "unused-field"] == []
