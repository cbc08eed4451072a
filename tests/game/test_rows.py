import csv
import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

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
    assert found.components["d"].cards[1].origin.place("code") == ("c.csv", 4, 3)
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


def workbook(*rows):
    """An xlsx file. None stands for a value in the farthest cell there is."""

    def cell(value):
        if value is None:
            return '<c r="XFD1048576"><v>1</v></c>'
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    sheet = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r" Type="{}" Target="{}"/></Relationships>'.format
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", link(f"{relations}/officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", link(f"{relations}/worksheet", "worksheets/s.xml"))
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{relations}"><sheets><sheet name="S" r:id="r"/></sheets></workbook>'
        )
        archive.writestr("xl/worksheets/s.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")
    return file.getvalue()


def test_workbooks(game):
    deck = '[decks.d]\nsource = "c.xlsx"'
    found = game(deck, c_xlsx=workbook(("Name", "Qty", "Code"), (3, 2, "007"), ("B", 1.5, 0.1 + 0.2)))
    assert cards(found) == [("3", 2, {"code": "007"}), ("B", 1, {"code": 0.3})]
    assert [it.place for it in found.problems] == [("c.xlsx", 3, 2)]
    assert [it.code for it in game(deck, c_xlsx="name\nA").problems] == ["bad-table"]
    assert [it.code for it in game(deck, c_xlsx=workbook(("Name", None))).problems] == ["too-large"]


def test_one_column_is_not_split(game):
    assert cards(game(DECK, c_csv="name\na;b\nc;d\ne;f"))[0] == ("a;b", 1, {})
