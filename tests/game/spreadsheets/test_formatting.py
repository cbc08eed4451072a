import io
import random

import pytest
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from PIL import Image

from generator.game import read
from generator.game.decks.emphasis import as_markup
from generator.game.spreadsheets.cells import CellRun
from generator.text.rich import parse_rich
from tests.game.spreadsheets.books import cell, formatted_book, ods, row, unzipped, xlsx, zipped
from tests.support import HEAD, Printed, svg, write

BOTH = pytest.mark.parametrize("suffix", ["xlsx", "ods"])
HEADINGS = ["Name", "Text"]


def read_book(folder, suffix, *rows):
    game = read(write(folder, {f"c.{suffix}": formatted_book(suffix, *rows)}) / f"c.{suffix}")
    return [(card.name, *card.fields.values()) for card in game.components["c"].cards], codes(game)


def codes(game):
    return [f"{problem.code} {problem.place.cell}" for problem in game.problems]


@BOTH
def test_a_workbook_prints_as_it_looks(tmp_path, suffix):
    rows = [
        ["Edited", ["Draw ", ("s", "3"), " 2 cards, then ", ("b", "discard"), " one."]],
        ["Power", ["Score 2", ("^", "3"), " points."]],
        [("s", "Cut card"), ("s", "This one was removed.")],
    ]
    write(tmp_path, {f"c.{suffix}": formatted_book(suffix, HEADINGS, *rows)})
    printed = Printed(tmp_path / f"c.{suffix}", tmp_path / "out")
    edited, power = map(printed.text_on, printed.pieces)
    assert "Draw 2 cards, then discard one." in edited
    assert "Score 2³ points." in power
    assert codes(printed.build) == ["struck-text B2", "struck-text A4"]


@BOTH
@pytest.mark.parametrize(
    ("runs", "text", "code"),
    [
        (["Draw", ("s", " three "), "two"], "Draw two", "struck-text"),
        (["Draw one ", ("s", "or two"), "."], "Draw one.", "struck-text"),
        (["One\n", ("s", "Two"), "\nThree"], "One\nThree", "struck-text"),
        (["H", ("_", "2"), "O"], "H₂O", None),
        ([("b", "Swift: "), "go ", ("bi", "at once")], "**Swift:** go ***at once***", None),
        (["a ", ("i", "two\nlines")], "a *two*\n*lines*", None),
        (["un", ("b", "believ"), "able"], "unbelievable", "cell-format"),
        (["2*X ", ("b", "damage")], "2*X damage", "cell-format"),
        (["the 1", ("^", "st"), " card"], "the 1st card", "cell-format"),
        (["deal ", ("c", "fire")], "deal fire", "cell-format"),
        (["do ", ("u", "not")], "do not", "cell-format"),
    ],
)
def test_formatting_survives_or_is_reported(tmp_path, suffix, runs, text, code):
    assert read_book(tmp_path, suffix, HEADINGS, ["A", runs]) == ([("A", text)], [f"{code} B2"] if code else [])


@BOTH
def test_the_look_of_the_sheet_is_not_the_look_of_the_cards(tmp_path, suffix):
    rows = [[("b", "A"), ("i", "one"), ("b", 3)], ["B", ("bi", "two"), 4]]
    found = read_book(tmp_path, suffix, [("bu", it) for it in (*HEADINGS, "Cost")], *rows)
    assert found == ([("A", "one", 3), ("B", "**two**", 4)], [])


@BOTH
def test_a_struck_name_cell_or_heading_leaves_out_its_row_value_or_column(tmp_path, suffix):
    rows = [[*HEADINGS, ("s", "Old")], [("s", "A"), "one", "x"], ["B", ("s", "two"), "y"]]
    assert read_book(tmp_path, suffix, *rows) == ([("B",)], ["struck-text C1", "struck-text A2", "struck-text B3"])


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        ("{{ card.text | rich }}", "a **b**"),
        ("{{ card.text }}", "a b"),
        ("{{ card.text | rich }}{%+ include 'more.svg' %}", "a b"),
    ],
)
def test_stars_are_added_only_for_a_template_that_reads_them(tmp_path, shown, text):
    files = {
        "game.toml": HEAD + '[decks.d]\nsource = "c.xlsx"\nfront = "f.svg"',
        "templates/f.svg": svg(f"{{% if card.text %}}<text>{shown}</text>{{% endif %}}"),
        "c.xlsx": formatted_book("xlsx", HEADINGS, ["A", ["a ", ("b", "b")]]),
    }
    game = read(write(tmp_path, files))
    assert (game.components["d"].cards[0].fields["text"], codes(game)) == (text, ["cell-format B2"] * ("*" not in text))


def test_markup_reads_back_as_the_cell_looked():
    def letters(pieces):
        return [(char, bold, italic) for text, bold, italic in pieces for char in text if not char.isspace()]

    chance, converted = random.Random(5), 0
    scraps = ["Draw", "2", "X", " ", " ", " ", " ", ":", ".", "(", ")", "\n", "+1", "é", "/", "“", "-"]
    for _ in range(3000):
        runs = [
            CellRun(
                "".join(chance.choices(scraps, k=3)), frozenset(chance.sample(["bold", "italic"], chance.randrange(3)))
            )
            for _ in range(chance.randint(1, 4))
        ]
        if markup := as_markup(runs):
            converted += "*" in markup
            wanted = [(run.text, "bold" in run.formats, "italic" in run.formats) for run in runs]
            assert letters(piece[:3] for piece in parse_rich(markup)) == letters(wanted), markup
    assert converted > 200


def add_picture(anchor):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    return lambda sheet: sheet.add_image(SheetImage(file), anchor)


def add_comment(place):
    return lambda sheet: setattr(sheet[place], "comment", Comment("Too strong?", ""))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (add_picture("B3"), ["unread-picture B3"]),
        (add_picture("B1"), []),
        (lambda sheet: sheet.cell(3, 2, '=_xlfn.IMAGE("a.png")'), ["unread-picture B3"]),
        (add_comment("A3"), ["unread-comment A3"]),
        (add_comment("A2"), []),
        (add_comment("C3"), []),
        (
            lambda sheet: sheet.conditional_formatting.add("A3:B9", FormulaRule(["1"], font=Font(strike=True))),
            ["struck-text A3"],
        ),
    ],
    ids=["picture", "logo", "formula", "comment", "on a heading", "on a private cell", "conditional"],
)
def test_what_an_xlsx_holds_besides_values_is_reported(game, change, expected):
    data = xlsx(["My game"], ["Name", "Art", "#Notes"], ["Imp", None, "x"], change=change)
    assert codes(game('[decks.d]\nsource = "c.xlsx"', c_xlsx=data)) == expected


def test_a_picture_in_a_cell_is_not_a_failed_formula(game):
    members = unzipped(xlsx(["Name", "Art"], ["Imp", "#VALUE!"])) | {"xl/richData/richValueRel.xml": "<a/>"}
    members["xl/worksheets/sheet1.xml"] = members["xl/worksheets/sheet1.xml"].replace(b't="e"', b't="e" vm="1"')
    found = game('[decks.d]\nsource = "c.xlsx"', c_xlsx=zipped(members))
    assert (codes(found), dict(found.components["d"].cards[0].fields)) == (["unread-picture B2"], {})
    assert "path" in found.problems[0].hint


def test_what_an_ods_holds_besides_values_is_reported(game):
    note = cell("Imp").replace("<text:p>", "<office:annotation><text:p>Hm</text:p></office:annotation><text:p>")
    picture = "<table:table-cell><draw:frame><draw:image/></draw:frame></table:table-cell>"
    found = game('[decks.d]\nsource = "c.ods"', c_ods=ods(row(cell("Name"), cell("Art")), row(note, picture)))
    assert (codes(found), found.components["d"].cards[0].name) == (["unread-comment A2", "unread-picture B2"], "Imp")


@pytest.mark.parametrize(("heading", "expected"), [("Colour", ["cell-format B2"]), ("Text", [])])
def test_a_colour_given_only_as_a_fill_is_reported(tmp_path, heading, expected):
    fill = '<style:style style:name="red"><style:table-cell-properties background-color="#ff0000"/></style:style>'
    books = {
        "c.xlsx": xlsx(
            ["Name", heading], ["Imp"], change=lambda it: setattr(it["B2"], "fill", PatternFill("solid", "FF0000"))
        ),
        "c.ods": ods(
            row(cell("Name"), cell(heading)),
            row(cell("Imp"), '<table:table-cell table:style-name="red"/>'),
            styles=fill,
        ),
    }
    assert [codes(read(write(tmp_path, books) / name)) for name in books] == [expected] * 2
