import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import Printed, write

DECK = '[decks.d]\nsource = "c.csv"\n'


def cards(game):
    return [(card.name, card.count, dict(card.fields)) for card in game.components["d"].cards]


@pytest.mark.parametrize(
    "data",
    [
        *("Name,Qty,Hit Points\r\nÉpée,2,3\r\n".encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        "name;COPIES;hit-points\n\nÉpée;2,0;3\n;;\n",
        "sep=|\nname|count|hit_points\nÉpée|2|3",
        "My cards,,\n\nname\t, quantity, hit points,\n Épée , 2, 3,",
    ],
)
def test_a_table_as_saved_reads_like_a_clean_one(game, data):
    found = game(DECK, c_csv=data)
    assert (found.problems, cards(found)) == ((), [("Épée", 2, {"hit_points": 3})])


def test_legacy_encodings(game):
    guessed = game(DECK, c_csv="name\nÉpée".encode("cp1252"))
    assert ([it.severity for it in guessed.problems], cards(guessed)[0][0]) == (["warning"], "Épée")
    told = game(DECK + 'encoding = "cp1251"', c_csv="name\nЩит".encode("cp1251"))
    assert (told.problems, cards(told)[0][0]) == ((), "Щит")


def test_counts(game):
    found = game(DECK + "expect = 3", c_csv="name,count\na,0\nb,\nc,2.0\nd,-1\ne,1.5\nf,two\ng,174430")
    assert [count for _, count, _ in cards(found)[:3]] == [0, 1, 2]
    assert [(it.line, it.column, it.card) for it in found.problems] == [
        (5, 2, "d"),
        (6, 2, "e"),
        (7, 2, "f"),
        (8, 2, "g"),
    ]


def test_cells_are_kept_as_typed(game):
    found = game(DECK, c_csv='name,text,code,blank\nA,"Say ""go"", then run",007,\nB,"two\nlines",+1,')
    assert [fields for *_, fields in cards(found)] == [
        {"text": 'Say "go", then run', "code": "007"},
        {"text": "two\nlines", "code": "+1"},
    ]
    assert found.components["d"].cards[1].origin.place("code") == ("c.csv", 4, 3, None)
    assert found.components["d"].field_names == ("text", "code", "blank")


def test_declared_columns(game, said):
    fields = (
        'fields = { HP = "number", inks = { type = "colour", many = true }, text = { type = "text", required = true } }'
    )
    found = game(DECK + fields, c_csv='hp,inks,txet\n"1,5","red; rgb(1,2,3), blue",a\n,,b')
    assert cards(found)[0][2] == {"HP": 1.5, "inks": ("red", "rgb(1,2,3)", "blue")}
    assert said(found) == [
        'c.csv:1:3 unknown-field: the table has a column "txet" that deck "d" does not declare | did you mean "text"?'
    ]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("name,text\nA,b, c", "stray-cell", 2),
        ('name,text\nA,"b\nC,d', "bad-table", 2),
        ("name,qty,count\nA,1,2", "duplicate-column", 1),
        ("name\n", "no-cards", 4),
        ("name,qty\nA,1\nB,2\nTotal,3", "total-row", 4),
        ("```csv\nname\nA\n```", "bad-table", 1),
    ],
)
def test_nothing_is_lost_silently(game, text, code, line):
    assert [(it.code, it.line) for it in game(DECK, c_csv=text).problems] == [(code, line)]


def test_unquoted_tabs_keep_their_quotes(game):
    found = game('[decks.d]\nsource = "c.tsv"', c_tsv='name\ttext\nA\t"Go," she said')
    assert cards(found) == [("A", 1, {"text": '"Go," she said'})]


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text('aé,;|\t"\n', max_size=6).map("x{}x".format), min_size=1), st.sampled_from(",;\t"))
def test_any_text_survives_any_separator(game, texts, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("title", "text"), *zip(texts, texts, strict=True)])
    assert [fields["text"] for *_, fields in cards(game(DECK, c_csv=file.getvalue()))] == texts


def test_one_column_is_not_split(game):
    assert cards(game(DECK, c_csv="name\na;b\nc;d\ne;f"))[0] == ("a;b", 1, {})


@pytest.mark.parametrize(
    "data",
    [
        *("name,qty,hit points\nÉpée,2,3\n".encode(encoding) for encoding in ("utf-16-le", "utf-16-be")),
        "Cards, by Ann\nVersion 2\nName;Qty (pcs);Hit points\nÉpée;2;3",
        '"name" , "qty" , "hit points"\n"Épée" , 2 , 3',
        "| name | qty | hit points |\n|---|---|---|\n| Épée | 2 | 3 |",
        ",name,qty,hit points\n0,Épée,2,3",
    ],
)
def test_rarer_forms_read_like_the_clean_one(game, data):
    found = game(DECK, c_csv=data)
    assert (found.problems, cards(found)) == ((), [("Épée", 2, {"hit_points": 3})])


@pytest.mark.parametrize(
    ("column", "keys", "numbers"),
    [
        (["1,5", "1,250", "1.234,5", "1 234"], "", [1.5, 1.25, 1234.5, 1234]),
        (["1.250"], "", [None]),
        (["1.250", "1,250"], 'decimal = ","', [1250, 1.25]),
        (["1.250", "1,250"], 'decimal = "."', [1.25, 1250]),
    ],
)
def test_decimal_marks(game, column, keys, numbers):
    text = "name;w\n" + "".join(f"A;{cell}\n" for cell in column)
    found = game(f'{DECK}fields = {{ w = "number" }}\n{keys}', c_csv=text)
    assert [fields.get("w") for *_, fields in cards(found)] == numbers
    assert ["`decimal`" in it.hint for it in found.problems] == [True] * numbers.count(None)


def test_settings_settle_a_doubt(game):
    found = game(DECK + 'separator = ":"\nheader_row = 2', c_csv="a:b\nword:clue\nx,y:z")
    assert (found.problems, cards(found)) == ((), [("", 1, {"word": "x,y", "clue": "z"})])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("name\nЩит".encode("cp1251"), 'read as Western (cp1252), which gives "Ùèò"'),
        ("name,qty\n,(pcs)\nA,2", 'row 2 holds units such as "(pcs)"'),
        ("name,qty\n,how many\nA,2", "row 2 looks like units or more headings"),
        ("Imp,2\nOgre,1", "row 1 is read as the headings"),
        ("name,text\nA,#N/A", "looks like a formula that failed"),
    ],
)
def test_a_doubt_is_given_its_cause(game, said, data, words):
    (line,) = said(game(DECK, c_csv=data))
    assert words in line


@pytest.mark.parametrize("line", ["name = “A”", 'name = "A” # first', 'tags = ["a”, "b"]', "name = 'A’"])
def test_curly_quotes_in_toml(game, line):
    found = game('[decks.d]\nsource = "c.toml"', c_toml=f"[[cards]]\n{line}\n")
    assert [(it.line, it.message) for it in found.problems] == [(2, "curly quotes cannot enclose text")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_table_prints_as_typed(tmp_path, encoding):
    texts = ['Say "go", then run', "two\nlines", "3", "007", "+1", "1.50", "Salt & Iron, HP < 3, <target>, {{ 7*7 }}"]
    file = io.StringIO()
    rows = [("Épée", "", text) for text in texts]
    csv.writer(file).writerows([("name", "count", "text"), ("None", "0", "x"), *rows, ("Épée", "2.0", "twice")])
    printed = Printed(write(tmp_path, {"c.csv": file.getvalue().encode(encoding)}) / "c.csv", tmp_path / "out")
    assert [printed.text_on(piece) for piece in printed.pieces] == [
        " ".join(["Épée", *text.split()]) for text in (*texts, "twice", "twice")
    ]
