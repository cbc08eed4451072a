import random

import pytest

from generator.game.spreadsheets.number_formats import format_number, format_text
from tests.game.spreadsheets.books import cell, ods, row, xlsx
from tests.support import Printed, write


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1500, '0.0,"k"', "1.5k"),
        (2_500_000, '#,##0.0,,"M"', "2.5M"),
        (1500, '[>999999]0.0,,"M";[>999]0.0,"k";0', "1.5k"),
        (-7, '[>999]0.0,"k";0', "-7"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (0.3, "# ?/4", "1/4"),
        (0.25, "# ?/8", "2/8"),
        (1.5, '# ?/?\\"', '1 1/2"'),
        (1.5, "?/?", "3/2"),
        (0.999, "# ?/?", "1"),
        (0, "0;-0;;@", ""),
        (0, "#", ""),
        (0.3, "#", "0.3"),
        (5, ";;;", "5"),
        (-0.001, "0.00", "0.00"),
        (-3, '"yes";"no"', "no"),
        (2, '0"d6"', "2d6"),
        (1234, "000-000", "001-234"),
        (12, "0,000", "0,012"),
        (99_999, "0.00E+00", "1.00E+05"),
        (12_345, "##0.0E+0", "12.3E+3"),
        (3, 'General" HP"', "3 HP"),
        (0, '_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)', "$-"),
        (61.25 / 86_400, "mm:ss.00", "01:01.25"),
    ],
)
def test_a_number_is_shown_by_its_format(value, code, shown):
    found = format_number(value, code)
    assert (str(found.cell), found.followed) == (shown, True)


def test_text_takes_the_words_of_its_format():
    assert [format_text("II", code) for code in ('"Age "@', "0.00", '0;0;0;@"!"')] == ["Age II", "II", "II!"]


def test_no_format_code_raises():
    chance = random.Random(3)
    tokens = [*"0#?,./%;@E+- 14dmyhs[]\\_*", "E+", '"k"', "[>1]", "[Red]", "[$€-407]", "General", "[h]", "AM/PM"]
    outcomes = {
        format_number(chance.choice([0, 1.5, -7, 1e15, 1e-9, 1e300]), "".join(chance.choices(tokens, k=6))).followed
        for _ in range(3000)
    }
    assert outcomes == {True, False}


def with_formats(*codes):
    def change(sheet):
        for line, code in enumerate(codes, 2):
            sheet.cell(line, 2).number_format = code

    return change


def test_formats_reach_the_page_or_are_reported(tmp_path):
    codes = '0.0,"k"', "# ?/4", "0;-0;;@", "[DBNum1]0", "[$-407]d mmmm"
    rows = zip("ABCDE", (1500, 0.3, 0, 12, 45_353), strict=True)
    write(tmp_path, {"c.xlsx": xlsx(["Name", "Text"], *rows, change=with_formats(*codes))})
    printed = Printed(tmp_path / "c.xlsx", tmp_path / "out")
    found = [set(printed.text_on(piece).split()) - set("ABCDE") for piece in printed.pieces]
    assert found == [{"1.5k"}, {"1/4"}, set(), {"12"}, {"2024-03-02"}]
    (problem,) = printed.build.problems
    assert (problem.code, problem.place.cell, "so too in B6" in problem.message) == ("number-format", "B5", True)


def test_a_hidden_zero_is_still_a_count_of_zero(game):
    books = {
        "xlsx": xlsx(["Name", "Qty"], ["A", 0], change=with_formats("0;-0;;@")),
        "ods": ods(
            row(cell("Name"), cell("Qty")), row(cell("A"), cell("", 'office:value-type="float" office:value="0"'))
        ),
    }
    for suffix, data in books.items():
        found = game(f'[decks.d]\nsource = "c.{suffix}"', **{f"c_{suffix}": data})
        assert (found.problems, found.components["d"].cards[0].count) == ((), 0)


@pytest.mark.parametrize("colour", ["#FF0000", "#000", "#ABCDEF"])
def test_a_formula_may_give_a_colour(game, colour):
    data = ods(row(cell("name"), cell("colour")), row(cell("A"), cell(colour, 'table:formula="of:=IF(1;2;3)"')))
    found = game('[decks.d]\nsource = "c.ods"', c_ods=data)
    assert (found.problems, dict(found.components["d"].cards[0].fields)) == ((), {"colour": colour})
