import json
import os
import tomllib
import zipfile

import pytest
from PIL import Image
from typer.testing import CliRunner

import generator
from generator.cli.commands import application
from generator.files import BUNDLED_GAMES
from generator.game import bundled_games
from generator.importing.copying import copy_starter
from generator.importing.folder import fresh_folder
from generator.problems import GameError, UsageError
from tests.support import Printed, one_deck, run, svg, write

needs_links = pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*arguments):
    result = CliRunner().invoke(application(), ["new", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(*arguments):
    with pytest.raises(GameError) as caught:
        new(*arguments)
    return caught.value.problems[0]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def toml(path):
    return tomllib.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_starter_builds_with_no_warnings(tmp_path, paper):
    assert new("night-market").endswith("Next, make its PDFs: printplay build night-market\n")
    assert generator.check("night-market", generator.Options(paper=paper)) == []
    printed = Printed("night-market", tmp_path / "out", paper=paper)
    assert {file.path.name: file.pages for file in printed.build.files} == {
        "cards.pdf": 4,
        "score.pdf": 1,
        "rules.pdf": 1,
        "print-guide.pdf": 1,
    }
    assert printed.text(2).count("Night Market") >= 9
    assert "Shuffle all 18 cards" in printed.text(file="rules.pdf")


@pytest.mark.skipif(os.name == "nt", reason="not a name that Windows allows")
@pytest.mark.parametrize("name", ['R&D <b> "x" \\1 {{ 7*7 }} {nope} *a*', "Très Long Nom " * 12 + "Fin"])
def test_any_folder_name_stays_text(tmp_path, name):
    new(name)
    assert generator.load(name).title == name
    printed = Printed(name, tmp_path / "out")
    assert printed.text_on(next(piece for piece in printed.pieces if piece["side"] == "back")) == name


def test_an_empty_folder_is_filled(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "my_game", {".DS_Store": ""}))
    new(".")
    assert generator.load().title == "My Game"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mine", 'the folder "mine" is not empty'),
        ("gone/../mine", "is not empty"),
        ("file", '"file" is already there, and is not a folder'),
        ("file/game", "cannot make a game in"),
    ],
)
def test_nothing_is_overwritten(tmp_path, name, message):
    before = contents(write(tmp_path, {"mine/notes.txt": "keep", "file": "keep"}))
    assert message in refusal(name).message
    assert contents(tmp_path) == before


def test_the_command_exits_with_1_when_refused(tmp_path):
    result = run("new", write(tmp_path, {"notes.txt": ""}))
    assert result.returncode == 1
    assert "nothing is ever overwritten" in result.stderr


@pytest.mark.parametrize("existing", [False, True])
def test_an_interruption_leaves_nothing_half_made(tmp_path, existing):
    folder = tmp_path / "deep" / "game"
    if existing:
        folder.mkdir(parents=True)
    before = list(tmp_path.rglob("*"))
    with pytest.raises(KeyboardInterrupt), fresh_folder(folder):
        copy_starter(folder, "Game")
        raise KeyboardInterrupt
    assert list(tmp_path.rglob("*")) == before


def test_a_bundled_game_is_copied_whole(tmp_path):
    name = bundled_games()[0]
    new("mine", "--from", name)
    copied = {
        name: data.partition(b"\n")[2] if data.startswith(b"#:schema") else data
        for name, data in contents(tmp_path / "mine").items()
        if not name.startswith(".schemas/")
    }
    assert copied == contents(BUNDLED_GAMES / name)


def test_a_copy_builds_the_same_bytes_even_inside_its_original(tmp_path):
    game = one_deck(tmp_path / "old", [{"name": "Imp"}], files={"output/a.pdf": "", ".git/HEAD": "", "notes.txt": "n"})
    (game / "game.toml").write_bytes(b"\xef\xbb\xbf" + (game / "game.toml").read_bytes().replace(b"\n", b"\r\n"))
    new("old/copy", "--from", "old")
    assert {path.name for path in (game / "copy").iterdir()} == {".schemas", "game.toml", "cards.toml", "notes.txt"}
    Printed(game, tmp_path / "a"), Printed(game / "copy", tmp_path / "b")
    assert (tmp_path / "a/cards.pdf").read_bytes() == (tmp_path / "b/cards.pdf").read_bytes()


@needs_links
def test_links_are_followed_only_within_the_game(tmp_path):
    game = one_deck(tmp_path / "old", [{"name": "Imp"}], files={"art/a.txt": "mine"})
    write(tmp_path, {"other/b.txt": "private"})
    for name, target in {"in": "art", "out": "../other", "out.txt": "../other/b.txt", "loop": "."}.items():
        (game / name).symlink_to(target)
    said = new("copy", "--from", "old")
    assert '"out.txt" was not copied: it is a link out of the game\'s folder' in said
    assert '"loop" was not copied: it does not lead to an ordinary file' in said
    copied = contents(tmp_path / "copy")
    assert copied["in/a.txt"] == b"mine"
    assert b"private" not in copied.values()


def test_toml_files_point_to_their_schemas_once(tmp_path):
    new("first")
    new("second", "--from", "first")
    for name, key in {"game.toml": "decks", "cards.toml": "points"}.items():
        text = (tmp_path / "second" / name).read_text("utf-8")
        assert text.startswith("#:schema ./.schemas/") and text.count("#:schema") == 1
        assert f'"{key}"' in json.dumps(json.loads((tmp_path / "second" / text.split()[1]).read_bytes()))


def test_a_spreadsheet_becomes_a_game(tmp_path):
    table = (
        "Name,Qty,Hit Points,Code,Weight,Flies,Tint,Art,Text,Later\n"
        'Imp,3,2,007,1.5,TRUE,#aa0000,art/imp.png,"Say ""boo""\ntwice {dot}",\n'
        "Ogre,,9,+1,2,FALSE,#00aa00,,,\n"
    )
    dot = svg('<circle cx="5" cy="5" r="5"/>', "0 0 10 10")
    write(tmp_path, {"beasts.csv": table, "icons/dot.svg": dot, "icons/other.svg": dot, "art/other.png": ""})
    Image.new("RGB", (900, 900), "red").save(tmp_path / "art/imp.png")
    assert '4 cards of 2 designs, from "beasts.csv"' in new("game", "--from", "beasts.csv")
    assert toml(tmp_path / "game/game.toml")["decks"]["main"]["fields"] == {
        "hit_points": "integer",
        "code": "text",
        "weight": "number",
        "flies": "boolean",
        "tint": "colour",
        "art": "image",
        "text": "text",
        "later": "text",
    }
    imp, ogre = toml(tmp_path / "game/cards.toml")["cards"]
    assert (imp["count"], imp["code"], imp["weight"], imp["text"]) == (3, "007", 1.5, 'Say "boo"\ntwice {dot}')
    assert (ogre["count"], ogre["code"], ogre["flies"]) == (1, "+1", False)
    copied = {name for name in contents(tmp_path / "game") if not name.startswith(".")}
    assert copied == {"game.toml", "cards.toml", "art/imp.png", "icons/dot.svg"}
    assert [piece["side"] for piece in Printed("game", tmp_path / "out").pieces].count("back") == 4


def test_ids_and_own_templates_come_along(tmp_path):
    write(tmp_path, {"c.csv": "id,name,front\nA1,Imp,own.svg\n,Ogre,\n", "templates/own.svg": svg("")})
    new("game", "--from", "c.csv")
    cards = generator.load("game").components["main"].cards
    assert [(card.id, card.front) for card in cards] == [("A1", "own.svg"), ("ogre", "card.svg")]
    assert (tmp_path / "game/templates/own.svg").is_file()


@pytest.mark.parametrize(("front", "key"), [("", "name"), ("own.svg", "card_name")])
def test_a_column_of_card_names_names_the_cards_unless_a_template_may_read_it(tmp_path, front, key):
    write(tmp_path, {"c.csv": f"Card Name,front\nImp,{front}\n", "templates/own.svg": svg("")})
    new("game", "--from", "c.csv")
    assert toml(tmp_path / "game/cards.toml")["cards"][0][key] == "Imp"
    assert generator.load("game").components["main"].field_names == (("card_name",) if front else ())


def test_a_missing_picture_is_reported(tmp_path):
    write(tmp_path, {"c.csv": "name,art\nImp,imp.png\n"})
    said = new("game", "--from", "c.csv")
    assert 'c.csv:2:2: warning[not-copied]: there is no picture "imp.png", so it was not copied' in said


@pytest.mark.parametrize(
    ("card", "declared"), [('cost = ["a", "b"]\nn = 2\ncode = "3"', True), ("stats = { a = 1 }", False)]
)
def test_a_toml_file_keeps_its_comments_and_values(tmp_path, card, declared):
    text = f'# Mine\n[[cards]]\nname = "Imp"\n{card}\n'
    write(tmp_path, {"c.toml": text})
    new("game", "--from", "c.toml")
    deck = generator.load("game").components["main"]
    assert (tmp_path / "game/cards.toml").read_text("utf-8").endswith(text)
    assert deck.cards[0].fields == generator.load("c.toml").components["c"].cards[0].fields
    assert bool(deck.schema) == declared


def test_the_reading_flags_decide(tmp_path):
    write(tmp_path, {"c.csv": "a!b\nname!вес\nЧёрт!1,5\n".encode("cp1251")})
    new("game", "--from", "c.csv", "--encoding", "cp1251", "--separator", "!", "--decimal", ",", "--header-row", 2)
    assert toml(tmp_path / "game/cards.toml")["cards"] == [{"name": "Чёрт", "count": 1, "вес": 1.5}]


def test_a_worksheet_can_be_chosen(tmp_path):
    def sheet(name, card):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        rows = "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in ("name", card))
        return f'<table:table table:name="{name}">{rows}</table:table>'

    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = (
        f"<office:body><office:spreadsheet>{sheet('A', 'Imp')}{sheet('B', 'Ogre')}</office:spreadsheet></office:body>"
    )
    with zipfile.ZipFile(tmp_path / "c.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    assert 'only the worksheet "A" is read' in new("first", "--from", "c.ods")
    for name, choice in {"a": "c.ods --worksheet B", "b": "c.ods --worksheet 2", "c": "c.ods#B"}.items():
        new(name, "--from", *choice.split())
        assert toml(tmp_path / name / "cards.toml")["cards"] == [{"name": "Ogre", "count": 1}]


def test_a_faulty_source_makes_no_folder(tmp_path):
    write(tmp_path, {"c.csv": "name,count\nImp,many\n", "other.toml": 'format = 1\ntitle = "T"\n[dice.d]\n'})
    assert str(refusal("game", "--from", "c.csv").place) == "c.csv:2:2"
    assert refusal("game", "--from", "nowhere").code == "missing-game"
    assert refusal("game", "--from", "other.toml").message == '"other.toml" is a whole game, and not a list of cards'
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--worksheet", "A"], "--worksheet is for reading a card file"),
        (["--separator", "ab"], "--separator is one character"),
        (["--decimal", "x"], '--decimal is "." or ","'),
        (["--header-row", "0"], "--header-row counts from 1"),
    ],
)
def test_flags_that_make_no_sense(flags, message):
    with pytest.raises(UsageError, match=message):
        new("game", *flags)
