"""Each example in the manual, tried on a small game that has whatever the examples name."""

import io
import re
import shlex
import tomllib
from contextlib import chdir

import openpyxl
import pytest
import tomli_w
from PIL import Image

from generator.game import bundled_games
from tests.docs.manual import PAGES, ROOT, commands, examples, run
from tests.support import HEAD, Printed, faults, svg, toml_cards, write

ALL = [example for path in PAGES for example in examples(path)]
TESTED_ELSEWHERE = {("sheets.md", "toml"), ("house-rules.md", "toml"), ("spreadsheets.md", "text")}
"""In tests/blocks, tests/games and tests/importing. test_tutorial.py follows the whole tutorial."""
LOOSE = [each for each in ALL if each.page != "tutorial.md" and (each.page, each.language) not in TESTED_ELSEWHERE]
LANGUAGES = {"toml", "csv", "svg", "markdown", "python", "sh", "console", "text"}
ICON = svg('<circle cx="5" cy="5" r="4" fill="currentColor"/>', "0 0 10 10")
SPELLS = [
    {"name": name, "points": 2, "cost": ["ember"], "text": "Draw **one**.", "art": "wolf.png"}
    for name in ("Spark", "Ember")
]


def written_in(*languages):
    found = [each for each in LOOSE if each.language in languages]
    return pytest.mark.parametrize("example", found, ids=lambda each: f"{each.page}:{each.line}")


def only(page, language):
    (found,) = (each.body for each in ALL if (each.page, each.language) == (page, language))
    return found


def merged(old, new):
    both = {key: merged(old[key], new[key]) for key in old if isinstance(new.get(key), dict)}
    return old | new | both


def game(folder, toml="", files=()):
    """`toml` is laid over its game.toml."""
    tables = {"format": 1, "title": "Test", "decks": {"spells": {"front": "plain.svg", "back": "plain.svg"}}}
    tables["decks"]["spells"]["cards"] = SPELLS
    picture = io.BytesIO()
    Image.new("L", (8, 8)).save(picture, "PNG")
    ours = {
        "game.toml": tomli_w.dumps(merged(tables, tomllib.loads(toml))),
        "templates/plain.svg": svg('<text x="9" y="20" font-size="5">{{ card.name }}</text>'),
        "templates/ship.svg": svg(""),
        "icons/ember.svg": ICON,
        "wolf.png": picture.getvalue(),
        "rules.md": "Play a card.",
        "ships.csv": only("spreadsheets.md", "csv") + "Raft,18,1,\n",
        "creatures.csv": "Name,Text\nOwl,Draw a card.\n",
    }
    return write(folder, ours | dict(files))


def test_no_example_is_passed_over():
    assert [each for each in LOOSE if each.language not in LANGUAGES] == []


@written_in("toml")
def test_toml(example, tmp_path):
    if example.page == "translating.md":
        ours = game(tmp_path, files={"lang/de.toml": f"format = 1\n{example.body}"})
        # Its font is the reader's to install.
        assert {problem.code for problem in faults(ours, lang="de")} <= {"unknown-font"}
    elif example.body.startswith("[[cards]]"):
        assert faults(write(tmp_path, {"cards.toml": example.body}) / "cards.toml") == []
    else:
        assert faults(game(tmp_path, example.body)) == []


@written_in("csv")
def test_csv(example, tmp_path):
    assert faults(write(tmp_path, {"cards.csv": example.body}) / "cards.csv") == []


@written_in("svg")
def test_svg(example, tmp_path):
    users = {
        "boxes.md": ("[boxes.box]", ""),
        "sheets.md": ('[sheets.pad]\nsize = "148x105mm"\nblocks = [{type="track", name="renown", to=9}]', "148 105"),
    }
    table, size = users.get(example.page, ("[decks.spells]", "63.5 88.9"))
    template = example.body if example.body.startswith("<svg") else svg(example.body, f"0 0 {size}")
    assert faults(game(tmp_path, f'{table}\nfront = "tried.svg"', {"templates/tried.svg": template})) == []


@written_in("markdown")
def test_markdown(example, tmp_path):
    ours = game(tmp_path / "game", '[rules]\nsource = "rules.md"', {"rules.md": f"{example.body}\n## Scoring\n\nAdd."})
    text = Printed(ours, tmp_path / "out", only=("rules",)).text(file="rules.pdf")
    assert "Scoring" in text and "{" not in text


@written_in("python")
def test_python(example, tmp_path, capsys):
    game(tmp_path / "my-game")
    with chdir(tmp_path):
        exec(example.body, {})
    assert "cards.pdf" in capsys.readouterr().out


@written_in("sh", "console")
def test_commands(example, tmp_path):
    """The small game stands in for a bundled one, which would take seconds."""
    if not re.search(r"(?m)^printplay new my-game\s", example.body):
        game(tmp_path / "my-game")
    write(tmp_path, {"cards.csv": "Name,Qty,Suit\nDawn,3,sun\nNoon,1,sun\nDusk,1,moon\n"})
    if "their-game.pdf" in example.body:
        write(tmp_path, {"theirs.csv": "Name,Text\nOwl,Draw.\nBat,Fly.\n"})
        (Printed(tmp_path / "theirs.csv", tmp_path / "theirs").out / "cards.pdf").rename(tmp_path / "their-game.pdf")
    if "beach" in example.body and "new beach" not in example.body:
        game(tmp_path / "beach", files={"lang/de.toml": ""})
    for command, shown in commands(example):
        match shlex.split(command, comments=True):
            case ["make", target]:
                assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")
            case ["pipx", "install", "."]:
                assert "printplay" in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
            case ["python", "-m", module, *_]:
                assert (ROOT / f"{module.replace('.', '/')}.py").is_file()
            case _:
                step = run(re.sub("|".join(bundled_games()), "my-game", command), tmp_path, shown)
                assert step.status == 0 and (shown is None or step.output.strip() == shown.strip()), step


def test_the_messages_shown_are_those_given(tmp_path):
    cards = toml_cards([{"name": name, "points": 1} for name in "ABC"]).replace("\n[[", "\n\n[[")
    deck = '[decks.spells]\nsource = "spells.toml"\nfields.points = "integer"'
    write(tmp_path, {"game.toml": HEAD + deck, "spells.toml": f'{cards}[[cards]]\nname = "Silence"\npionts = 2'})
    book = openpyxl.Workbook()
    book.active.title = "Cards"
    for row in (("Name", "Qty"), ("Cutter", 4), ("Raft", 1), ("Barge", 1.5)):
        book.active.append(row)
    book.save(tmp_path / "ships.xlsx")
    said = run("printplay check", tmp_path).output + run("printplay check ships.xlsx", tmp_path).output
    assert [each for each in LOOSE if each.language == "text" and each.body not in said] == []
