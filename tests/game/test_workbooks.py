import random
from datetime import date, datetime, time

import pytest

import generator
from generator.game import read
from tests.game.spreadsheets.books import cell, ods, row, unzipped, xlsx, zipped
from tests.support import Printed, run, write

DECK = '[decks.d]\nsource = "c.xlsx"\n'
ODS = '[decks.d]\nsource = "c.ods"\n'


def cards(game):
    return [(card.name, card.count, dict(card.fields)) for card in game.components["d"].cards]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (0.25, "0%", "25%"),
        (7, "000", "007"),
        (1, "+0;-0;0", "+1"),
        (1234.5, '#,##0.00 "gold"', "1,234.50 gold"),
        (-2.5, "0.00;[Red]0.00", "-2.5"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "TRUE"),
        (date(2024, 1, 2), "mm-dd-yy", "2024-01-02"),
        (date(2024, 1, 2), "m/d", "1/2"),
        (datetime(2024, 3, 2, 14, 5), "d mmmm yyyy h:mm AM/PM", "2 March 2024 2:05 PM"),
        (time(1, 30), "h:mm", "1:30"),
    ],
)
@pytest.mark.parametrize("fields", ["", 'fields = { text = "text" }'])
def test_cells_read_as_they_are_shown(game, value, code, shown, fields):
    data = xlsx(["Name", "Text"], ["A", value], ["B", "x"], change=lambda it: setattr(it["B2"], "number_format", code))
    found = game(DECK + fields, c_xlsx=data)
    assert (found.problems, cards(found)[0][2]) == ((), {"text": shown})


def test_a_field_of_numbers_takes_the_value_behind_the_format(game):
    data = xlsx(["name", "odds"], ["A", 0.125], change=lambda it: setattr(it["B2"], "number_format", "0%"))
    assert cards(game(DECK + 'fields = { odds = "number" }', c_xlsx=data)) == [("A", 1, {"odds": 0.125})]


def test_places_are_sheet_and_cell(tmp_path):
    write(tmp_path, {"c.xlsx": xlsx(["My cards"], [], ["Name", "Qty"], ["A", 1.5])})
    message = '"count" of card "A" must be a whole number, not 1.5 (sheet "Cards", cell B4)'
    assert [(it.file, it.line, it.column, it.message) for it in read(tmp_path / "c.xlsx").problems] == [
        ("c.xlsx", 4, 2, message)
    ]
    assert 'cell B4)", "file": "c.xlsx", "line": 4' in run("check", "c.xlsx", "--json", cwd=tmp_path).stdout


def test_formulas(game):
    members = unzipped(xlsx(["name", "qty"], ["A", "=1+1"], ["B", "=1+2"], ["C", "#DIV/0!"]))
    part = "xl/worksheets/sheet1.xml"
    members[part] = members[part].replace(b"<f>1+1</f>", b"<f>1+1</f><v>2</v>")
    found = game(DECK, c_xlsx=zipped(members))
    assert cards(found)[0] == ("A", 2, {})
    assert [it.message for it in found.problems] == [
        'the formula "=1+2" has no stored value (sheet "Cards", cell B3)',
        'a formula failed with "#DIV/0!" (sheet "Cards", cell B4)',
    ]


def test_choice_of_worksheet(game, tmp_path):
    def more(sheet):
        sheet.parent.create_sheet("Notes", 0).append(["Read me"])
        for line in (["name"], ["B"]):
            (sheet.parent["More"] if "More" in sheet.parent else sheet.parent.create_sheet("More")).append(line)

    found = game(DECK, c_xlsx=xlsx(["name"], ["A"], change=more))
    assert cards(found) == [("A", 1, {})]
    assert [it.message for it in found.problems] == ['only the worksheet "Cards" is read, not "Notes", "More"']
    for choice in ('"more"', "3"):
        found = game(f"{DECK}worksheet = {choice}")
        assert (found.problems, cards(found)) == ((), [("B", 1, {})])
    assert [it.hint for it in game(DECK + 'worksheet = "Mor"').problems] == ['did you mean "More"?']
    assert read(tmp_path / "c.xlsx#More").components["c"].cards[0].name == "B"


def test_merged_hidden_and_stray_cells(game):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.row_dimensions[3].hidden = True
        sheet["XFD9000"].number_format = "0%"
        sheet["XFD1048576"] = 1

    found = game(DECK, c_xlsx=xlsx(["name", "suit"], ["A", "Cups"], ["B"], change=change))
    assert cards(found)[:2] == [("A", 1, {"suit": "Cups"}), ("B", 1, {"suit": "Cups"})]
    assert [(it.code, it.place.cell) for it in found.problems] == [("hidden-row", "A3"), ("stray-cell", "XFD1048576")]


def test_a_comparison_that_libreoffice_stored_as_a_number_is_a_boolean(game):
    stored = 'table:formula="of:=1=0" office:value-type="float" office:value="0"'
    found = game(ODS, c_ods=ods(row(cell("Name"), cell("Flies")), row(cell("A"), cell("FALSE", stored))))
    assert cards(found)[0][2]["flies"] is False


def test_ods(game):
    found = game(
        ODS,
        c_ods=ods(
            row(cell("Name"), cell("Qty"), cell("Text"), '<table:table-cell table:number-columns-repeated="16000"/>'),
            row("<table:table-cell/>", times=3),
            row(cell("A"), cell("2,0", 'office:value-type="float" office:value="2"'), cell("a<text:s/>b"), times=2),
            row(cell("B"), cell("#REF!", 'table:formula="of:=X"')),
            row("<table:table-cell/>", times=1_000_000),
        ),
    )
    assert cards(found)[:2] == [("A", 2, {"text": "a b"})] * 2
    assert [it.message for it in found.problems] == ['a formula failed with "#REF!" (sheet "Cards", cell B7)']


@pytest.mark.parametrize(
    "make",
    [
        lambda: ods(row(cell("x"), times=10**9)),
        lambda: ods(row(cell("x", 'table:number-columns-repeated="999999999"'))),
        lambda: ods(row('<table:table-cell table:number-columns-repeated="999999999"/>', cell("x"))),
        lambda: ods(row(cell('<text:s text:c="9999999999"/>'))),
        lambda: ods(row(cell("x" * 10_000), times=50_000)),
        lambda: zipped({"content.xml": bytes(50_000_001)}),
    ],
)
def test_a_small_file_cannot_unfold_into_a_huge_one(game, make):
    assert [it.code for it in game(ODS, c_ods=make()).problems] == ["too-large"]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("c.csv", xlsx(["name"]), "this is a workbook, though named as a text file end its name in .xlsx"),
        ("c.xlsx", b"name\nA", "end its name in .csv"),
        ("c.xlsx", b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one locked with a password"),
        ("c.xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        ("c.numbers", b"PK", "Export To > Excel"),
        ("c.xlsx", zipped({"Index/Document.iwa": ""}), "this is a Numbers file"),
    ],
    ids=range(6),
)
def test_other_kinds_of_file(tmp_path, name, data, words):
    (problem,) = generator.check(write(tmp_path, {name: data}) / name)
    assert words in f"{problem.message} {problem.hint}"


def test_a_workbook_prints_as_typed(tmp_path):
    write(tmp_path, {"c.xlsx": xlsx(["Name", "Text"], ["A", 3], ["B", "007"], ["C", "+1"])})
    printed = Printed(tmp_path / "c.xlsx", tmp_path / "out")
    assert [set(printed.text_on(it).split()) for it in printed.pieces] == [{"A", "3"}, {"B", "007"}, {"C", "+1"}]


def test_no_damage_gives_a_traceback(tmp_path):
    chance = random.Random(1)
    scraps = [b"", b"9" * 12, b"-1", b'"', b"<", b"\0", b"\xff", b"nan", b"1e999", b"\n", b";", b"[", b"\xff\xfe"]

    def damaged(data):
        for _ in range(chance.randint(1, 3)):
            digits = [at for at, byte in enumerate(data) if byte in b"0123456789"]
            at = chance.choice(digits) if digits and chance.random() < 0.7 else chance.randrange(len(data) + 1)
            data = data[:at] + chance.choice(scraps) + data[at + 1 :]
        return data

    samples = {
        "c.xlsx": xlsx(["name", "qty", "day"], ["A", 2, date(2024, 1, 2)], change=lambda it: it.merge_cells("B2:B3")),
        "c.ods": ods(
            row(cell("name"), cell("qty")), row(cell("A"), cell("2", 'office:value-type="float" office:value="2"'))
        ),
        "c.csv": b'Title\nname,qty,text\nA,2,"x, 1"\nB,1.0,3\n',
        "c.toml": b'[[cards]]\nname = "A1"\ncount = 2\n',
    }
    outcomes = set()
    for name, data in list(samples.items()) * 150:
        if data.startswith(b"PK") and chance.random() < 0.8:
            members = unzipped(data)
            part = chance.choice([it for it in members if not it.startswith(("docProps", "xl/theme", "["))])
            data = zipped({**members, part: damaged(members[part])})
        else:
            data = damaged(data)
        try:
            outcomes.add(bool(read(write(tmp_path, {name: data}) / name).problems))
        except generator.GameError as refused:
            outcomes.add(refused.problems[-1].code)
    assert {False, "bad-table", "bad-toml"} <= outcomes
