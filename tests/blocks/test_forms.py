"""Fillable sheets add themselves up. `benchmarks/forms.py` tries the same in pdf.js."""

import json
import shutil
import subprocess
from ctypes import create_string_buffer

import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

from generator.blocks.table.rows import ScoreRow, row_formula
from generator.scene.fields import parse_field
from tests.blocks.support import printed, sheet, told

READER = """
const {scripts, values} = JSON.parse(require("fs").readFileSync(0, "utf8"));
const doc = {getField: name => name in values ? {value: values[name]} : null};
for (const [name, script] of Object.entries(scripts)) {
    const event = {};
    new Function("event", script).call(doc, event);
    values[name] = event.value;
}
console.log(JSON.stringify(values));
"""
NASTY = '"); alert(1); ("'


def read_form(pdf):
    """Each field's script by its name, as PDFium reads them."""
    document = pdfium.PdfDocument((pdf.out / "pad.pdf").read_bytes())
    document.init_forms()
    scripts, buffer = {}, create_string_buffer(20_000)

    def text(read, *arguments):
        length = read(document.formenv, *arguments, raw.ctypes.cast(buffer, raw.ctypes.POINTER(raw.FPDF_WCHAR)), 20_000)
        return buffer.raw[: max(length - 2, 0)].decode("utf-16-le")

    for page in document:
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            script = text(raw.FPDFAnnot_GetFormAdditionalActionJavaScript, annotation, raw.FPDF_ANNOT_AACTION_CALCULATE)
            scripts[text(raw.FPDFAnnot_GetFormFieldName, annotation)] = script
            raw.FPDFPage_CloseAnnot(annotation)
    document.close()
    return scripts


def filled_in(pdf, typed):
    """The fields' values in order, after `typed` is entered from the first field on and the scripts have run."""
    if not shutil.which("node"):
        pytest.skip("needs Node.js, to run the form's scripts")
    scripts = read_form(pdf)
    values = dict.fromkeys(scripts, "") | dict(zip(scripts, typed, strict=False))
    given = json.dumps({"scripts": {name: script for name, script in scripts.items() if script}, "values": values})
    done = subprocess.run(["node", "-e", READER], input=given, capture_output=True, text=True, check=True)
    return list(json.loads(done.stdout).values())


def test_each_copy_adds_up_its_own_table_and_formula(tmp_path):
    table = f'type = "table"\ncolumns = [""]\nrows = [{json.dumps(NASTY)}, "B", {{ label = "Sub", total = true }}, '
    table += "{ bonus = { from = 10, points = 5 } }, { times = -2 }]"
    formula = f'type = "formula"\nterms = [{json.dumps(NASTY)}, "+", "B", "x", "C", "=", "D", "/", "E", "=", "F"]'
    pdf = printed(tmp_path, table, formula, size="95x100mm", keys="count = 2\n")
    assert [piece["page"] for piece in pdf.pieces] == [1, 1]
    assert not any("alert" in script for script in read_form(pdf).values())
    first = ["7,5", "3", "", "", "1", "", "1", "2", "\N{MINUS SIGN}3", "", "4", ""]
    values = filled_in(pdf, [*first, "9", "", "", "", "", "", "1"])
    assert values[:12] == ["7,5", "3", "10.5", "5", "1", "13.5", "1", "2", "\N{MINUS SIGN}3", "-5", "4", "-1.25"]
    assert values[12:] == ["9", "", "9", "0", "", "9", "1", "", "", "1", "", ""]


UPPER = 'type = "table"\nname = "upper"\ncolumns = 2\nrows = ["A"]'


def test_a_result_is_carried_into_other_blocks(tmp_path):
    lower = 'type = "table"\nname = "lower"\ncolumns = 2\nrows = [{ sum_of = "upper", times = 2 }, "B"]'
    score = 'type = "formula"\nname = "score"\nterms = ["Score", "=", { sum_of = "lower" }, "-", "Debt"]'
    twice = 'type = "formula"\nterms = [{ sum_of = "score" }, "x", "Factor", "=", "All"]'
    pdf = printed(tmp_path, UPPER, lower, score, twice, size="150x150mm")
    typed = ["1", "2", "", "", "", "", "10", "", "", "", "", "", "6", "", "3"]
    # Twice, since the stand-in for a reader does not follow the form's order of calculation.
    values = filled_in(pdf, filled_in(pdf, typed))
    assert values == ["1", "2", "1", "2", "1", "2", "10", "", "12", "4", "10", "16", "6", "10", "3", "30"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('rows = [{ sum_of = "uper" }]', 'did you mean "upper"?'),
        ('name = "own"\nrows = [{ sum_of = "own" }]', "no other formula, or table with a total"),
        ('columns = 3\nrows = [{ sum_of = "upper" }]', "has 2 results, but this has 3 boxes"),
        ('columns = 2\nrows = ["A", { sum_of = "upper", total = true }]', "cannot also be a total"),
    ],
)
def test_a_sum_that_cannot_be_carried_is_reported(tmp_path, keys, said):
    [(_, message, hint)] = told(sheet(tmp_path, UPPER, f'type = "table"\n{keys}'))
    assert said in f"{message} {hint}"


def test_a_template_names_its_own_fields(tmp_path):
    fields = ("check crown", "text ships", "text = 2 * ships + crown", "text = missing + 1")
    front = "".join(
        f'<rect x="{9 + 20 * n}" y="9" width="9" height="9" data-field="{each}"/>' for n, each in enumerate(fields)
    )
    pdf = printed(tmp_path, 'type = "text"\ntext = "A"', front=front + "{{ blocks(5, 40, 90, 40) }}")
    assert filled_in(pdf, ["Yes", "4"]) == ["Yes", "4", "9", ""]
    [(_, _, hint)] = told(
        sheet(tmp_path, 'type = "text"\ntext = "A"', front=front.replace("+ 1", "(1)") + "{{ blocks(5, 40, 90, 40) }}")
    )
    assert hint.startswith('write it like "text ships"')


@pytest.mark.parametrize(
    "text",
    [
        "text a = b()",
        "text a = b.c",
        "text a = (b",
        "text a = b) + (c",
        'text a = "b"',
        "text a = 010",
        "check a = b",
        "text a b",
        "text a =",
    ],
)
def test_only_arithmetic_is_a_formula(text):
    with pytest.raises(ValueError, match="write it like"):
        parse_field(text)


@pytest.mark.parametrize(
    ("kinds", "formulas"),
    [
        ("..T..TT", ["a + b", "d + e", "a + b + d + e"]),
        ("..TBT..TT", ["a + b", "(c >= 9) * 1", "a + b + d", "f + g", "a + b + d + f + g"]),
        ("..T.T..T", ["a + b", "a + b + d", "a + b + d + f + g"]),
        ("..TB..T.T", ["a + b", "(c >= 9) * 1", "e + f", "a + b + d + e + f + h"]),
        ("..BT", ["(a + b >= 9) * 1", "a + b + c"]),
    ],
)
def test_what_totals_and_bonuses_count(kinds, formulas):
    keys = {".": {}, "T": {"total": True}, "B": {"bonus": {"from": 9, "points": 1}}}
    rows = [ScoreRow.model_validate(keys[kind]) for kind in kinds]
    assert list(filter(None, (row_formula(rows, index, "abcdefghi") for index in range(len(rows))))) == formulas
