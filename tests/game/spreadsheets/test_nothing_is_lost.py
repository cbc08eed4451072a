"""Whatever is typed in a cell or a TOML value reaches the PDF, is documented markup, or is named in a problem."""

import csv
import io
import random

import pytest

import generator
from generator.game import read
from tests.game.spreadsheets.books import formatted_book
from tests.support import HEAD, Printed, svg, toml_cards, write

SCRAPS = [
    *("Imp", "Épée", "Щит", "3", "007", "1.50", "1e3", "-2", "+1", "1,5", "25%", "1/2", "2-4", "TRUE", "nan", "None"),
    *(
        ",",
        ";",
        "|",
        '"',
        "'",
        "“",
        "=",
        "#",
        "&",
        "<",
        ">",
        "@",
        "\\",
        "_",
        "~",
        "$",
        "(",
        "]",
        "…",
        "×",
        "--",
        "sep=",
    ),
    *("&amp;", "<b>", "{{", "}}", "{%", "*", "**", "#N/A", "Total", "Name", " ", " ", " ", "\n", "\t", "\u00a0"),
]


def typed_rows(seed, count):
    chance = random.Random(seed)
    texts = ("".join(chance.choices(SCRAPS, k=chance.randint(1, 5))).strip() for _ in range(count))
    return [(f"Card {index}", text) for index, text in enumerate(texts) if text]


def saved(suffix, rows):
    if suffix == "toml":
        return toml_cards({"name": name, "text": text} for name, text in rows)
    if suffix in ("xlsx", "ods"):
        return formatted_book(suffix, ("Name", "Text"), *map(list, rows))
    file = io.StringIO()
    csv.writer(file, delimiter={"csv": ",", "tsv": "\t"}[suffix]).writerows([("Name", "Text"), *rows])
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["csv", "tsv", "toml", "xlsx", "ods"])
def test_every_reader_keeps_what_was_typed(tmp_path, suffix):
    rows = typed_rows(1, 600)
    game = read(write(tmp_path, {f"c.{suffix}": saved(suffix, rows)}) / f"c.{suffix}")
    assert [(card.name, str(card.fields["text"])) for card in game.components["c"].cards] == rows
    assert {problem.code for problem in game.problems} <= {"failed-formula"}


@pytest.mark.parametrize(("seed", "suffix"), list(enumerate(["csv", "toml", "xlsx", "ods"])))
def test_what_was_typed_reaches_the_page(tmp_path, seed, suffix):
    rows = typed_rows(seed, 45)
    files = {
        "game.toml": f'{HEAD}[decks.d]\nsource = "c.{suffix}"\nfront = "f.svg"',
        "templates/f.svg": svg('<text data-box="5 5 53 70" font-size="4">{{ card.text }}</text>'),
        f"c.{suffix}": saved(suffix, rows),
    }
    printed = Printed(write(tmp_path, files), tmp_path / "out")
    found = ["".join(printed.text_on(piece).split()) for piece in printed.pieces]
    assert found == ["".join(text.split()) for _, text in rows]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_formatting_is_applied_or_its_cell_is_named(tmp_path, suffix):
    chance, outcomes = random.Random(2), set()
    for _ in range(25):
        runs = [(chance.choice("bisu^_c"), f"{word} ") for word in chance.sample(["Draw", "2", "cards", "now"], 2)]
        data = formatted_book(suffix, ["Name", "Text"], ["A", ["Then ", *runs, "stop"]])
        game = read(write(tmp_path, {f"c.{suffix}": data}) / f"c.{suffix}")
        words, reported = game.components["c"].cards[0].fields["text"].split(), {it.code for it in game.problems}
        for formats, text in runs:
            if formats == "s":
                assert text.strip() not in words
                assert "struck-text" in reported
            else:
                assert text.strip() not in words or "cell-format" in reported
        outcomes |= reported or {"applied"}
    assert outcomes == {"applied", "struck-text", "cell-format"}


@pytest.mark.parametrize("padding", [0, 20])
def test_a_nul_in_a_cell_is_named(tmp_path, padding):
    write(tmp_path, {"c.csv": f"Name,Text\nOgre,{'Smashes. ' * padding}\nImp,Bi\0tes.\n"})
    (problem,) = generator.check(tmp_path / "c.csv")
    assert (problem.line, "U+0000" in problem.message) == (3, True)


@pytest.mark.parametrize("typed", ["+1", "1.10", "1e3", "0x10", "-2", "1.5", "2024-03-02", "12:30:00", "9" * 25])
def test_a_bare_toml_value_is_kept_or_named(tmp_path, typed):
    game = read(write(tmp_path, {"c.toml": f"[[cards]]\nbonus = {typed}"}) / "c.toml")
    changed = str(game.components["c"].cards[0].fields["bonus"]) != typed
    assert [(problem.line, typed in problem.message) for problem in game.problems] == [(2, True)] * changed
