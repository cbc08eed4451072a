"""Text that flows into shapes, follows paths, is stretched, or runs from right to left."""

import math
import random
from itertools import groupby
from pathlib import Path

import pypdfium2
import pytest
from lxml import etree

from generator.export.pdf import write_pdf
from generator.scene import GlyphRun, Page
from generator.scene.bounds import bounds
from generator.units import Size

FLOWED = Path(__file__).parents[1] / "faces/saved/flowed.svg"
WORDS = "one two three four five six seven eight nine ten"
HEBREW = "שלום עולם"
ROLE = 'xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" s:role="line"'


def runs(bench, scene):
    return [(run, matrix) for run, matrix in bench.leaves(scene) if isinstance(run, GlyphRun)]


def extent(bench, body):
    placed = runs(bench, bench.face(f'<g font-size="5">{body}</g>'))
    xs = [matrix.apply(x, run.y)[0] for run, matrix in placed for x in (run.x, run.x + run.width)]
    return min(xs), max(xs)


def test_lines_fall_where_inkscape_put_them(bench):
    """It saves its own layout in each text, which is not read when the text is flowed again."""
    lines = etree.parse(FLOWED).findall(".//{*}text/{*}tspan")
    found = runs(bench, bench.document(FLOWED.read_text("utf-8"), Size(100, 100)).scene)
    rows = [[run for run, _ in row] for _, row in groupby(found, lambda placed: placed[0].y)]
    assert [" ".join(run.text for run in row) for row in rows] == ["".join(line.itertext()).strip() for line in lines]
    for (run, *_), line in zip(rows, lines, strict=True):
        assert (run.x, run.y) == pytest.approx((float(line.get("x")), float(line.get("y"))), abs=0.3)
    assert [run.width for run, _ in found[:2]] == pytest.approx([32, 32])


def test_text_keeps_inside_any_ellipse_or_is_reported(bench):
    chance, outcomes = random.Random(3), set()
    for _ in range(25):
        rx, ry = chance.uniform(4, 40), chance.uniform(4, 25)
        valign, align = chance.choice(["top", "middle", "bottom"]), chance.choice(["start", "center", "justify"])
        style = f"font-size:6px;shape-inside:url(#e);text-align:{align}"
        shape = f'<defs><ellipse id="e" cx="50" cy="50" rx="{rx}" ry="{ry}"/></defs>'
        found = runs(bench, bench.face(f'{shape}<text data-valign="{valign}" style="{style}">{WORDS * 2}</text>'))
        outcomes.add(tuple(problem.code for problem in bench.problems))
        if not bench.problems:
            assert " ".join(run.text for run, _ in found) == WORDS * 2
            corners = [corner for run, _ in found for corner in bounds(run).corners()]
            assert max(math.hypot((x - 50) / rx, (y - 50) / ry) for x, y in corners) < 1.03
    assert outcomes == {(), ("overflow",)}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("", lambda w: (10, 10 + w)),
        ('startOffset="50%" text-anchor="middle"', lambda w: (50 - w / 2, 50 + w / 2)),
        ('startOffset="80" text-anchor="end"', lambda w: (90 - w, 90)),
        ('side="right" startOffset="5"', lambda w: (85 - w, 85)),
        ('textLength="80" lengthAdjust="spacingAndGlyphs"', lambda _: (10, 90)),
    ],
)
def test_where_text_stands_on_a_path(bench, path, expected):
    width = extent(bench, "<text>Fox den</text>")[1]
    line = '<path id="p" d="M0 50H80" transform="translate(10)"/>'
    body = f'{line}<text><textPath href="#p" {path}>Fox den</textPath></text>'
    assert (extent(bench, body), bench.problems) == (pytest.approx(expected(width)), [])


def test_text_goes_round_a_ring_and_still_extracts(bench):
    ring = '<circle id="c" cx="50" cy="50" r="20" fill="none"/>'
    scene = bench.face(f'{ring}<text font-size="5"><textPath href="#c" startOffset="70%">{WORDS}</textPath></text>')
    for run, matrix in runs(bench, scene):
        middle = run.x + run.width / 2
        assert math.dist(matrix.apply(middle, 0), (50, 50)) == pytest.approx(20, abs=0.02)
        assert math.dist(matrix.apply(middle, -3), (50, 50)) == pytest.approx(23, abs=0.02)
    page = pypdfium2.PdfDocument(write_pdf([Page(Size(100, 100), scene)], title="Test"))[0]
    assert (page.get_textpage().get_text_range(), bench.problems) == (WORDS, [])


@pytest.mark.parametrize(
    ("path", "more", "code", "words"),
    [
        ("M0 0H20", "", "overflow", "longer than its path"),
        ("M0 0h9v9h-9z", "", "overflow", "longer than its path"),
        ("M0 0H200", 'text-anchor="middle"', "overflow", "off the start"),
        ("M0 0H200", 'startOffset="90%"', "overflow", "off the end"),
        ("M5 5", "", "bad-svg", "no length"),
    ],
)
def test_a_path_without_room_is_an_error(bench, path, more, code, words):
    bench.face(f'<path id="p" d="{path}"/><text font-size="5"><textPath href="#p" {more}>{WORDS}</textPath></text>')
    assert [(problem.code, words in problem.message) for problem in bench.problems] == [(code, True)]


@pytest.mark.parametrize("adjust", ["spacing", "spacingAndGlyphs"])
@pytest.mark.parametrize("length", [15, 60])
def test_text_length(bench, adjust, length):
    attributes = f'x="50" text-anchor="middle" textLength="{length}" lengthAdjust="{adjust}"'
    box = bounds(bench.face(f'<text font-size="5" {attributes}>Half <tspan fill="red">fin</tspan>ish</text>'))
    assert (box.x, box.right) == pytest.approx((50 - length / 2, 50 + length / 2), abs=length / 30)


@pytest.mark.parametrize(
    ("attributes", "words", "side", "at"),
    [
        ('data-box="10 0 80 20"', HEBREW, 1, 90),
        ('data-box="10 0 80 20" direction="rtl"', HEBREW, 1, 90),
        ('data-box="10 0 80 20" direction="rtl"', "Latin", 1, 90),
        ('data-box="10 0 80 20" direction="rtl" text-anchor="end"', HEBREW, 0, 10),
        ('data-box="10 0 80 20" text-align="left"', HEBREW, 0, 10),
        ('data-box="10 0 80 20" text-align="right"', "Latin", 1, 90),
        ('x="90" direction="rtl"', HEBREW, 1, 90),
        ('x="10" direction="rtl" text-anchor="end"', HEBREW, 0, 10),
        ('x="90" direction="rtl" inline-size="50"', HEBREW, 1, 90),
    ],
)
def test_which_side_is_the_start(bench, attributes, words, side, at):
    assert extent(bench, f"<text {attributes}>{words}</text>")[side] == pytest.approx(at)


def test_an_override_turns_letters_round(bench):
    scene = bench.face('<text>a<tspan direction="rtl" unicode-bidi="bidi-override">bcd</tspan>e</text>')
    seen = [glyph.text for run, _ in runs(bench, scene) for word in run.words for glyph in word.glyphs]
    assert ("".join(filter(str.isalpha, seen)), bench.problems) == ("adcbe", [])


@pytest.mark.parametrize("positions", [('x="5" y="10"', 'x="5" y="22"'), ("", "")])
def test_inkscapes_lines_make_way_for_a_value_of_several(bench, positions):
    first, second = (f"<tspan {ROLE} {position}>" for position in positions)
    scene = bench.face(f'<text x="5" y="10" font-size="10">{first}a\u2028b</tspan>{second}c</tspan></text>')
    assert [matrix.apply(run.x, run.y)[1] for run, matrix in runs(bench, scene)] == pytest.approx([10, 22, 34])


@pytest.mark.parametrize(("outer", "step"), [("line-height:1.25", 10), ("line-height:0", 6)])
def test_a_line_is_no_lower_than_its_text_element_makes_it(bench, outer, step):
    span = '<tspan style="font-size:4px;line-height:1.5">a\u2028b</tspan>'
    scene = bench.face(f'<text y="10" style="font-size:8px;inline-size:50;{outer}">{span}</text>')
    assert [matrix.apply(0, run.y)[1] for run, matrix in runs(bench, scene)] == pytest.approx([10, 10 + step])


def test_each_flowed_paragraph_has_its_own_alignment(bench):
    region = '<flowRegion><rect x="10" width="80" height="50"/></flowRegion>'
    body = f'<flowRoot>{region}<flowPara text-align="end">a</flowPara><flowPara>b</flowPara></flowRoot>'
    assert (extent(bench, body), bench.problems) == (pytest.approx((10, 90)), [])


def test_a_column_runs_down_from_its_position(bench):
    box = bounds(bench.face('<text x="70" y="20" font-size="10" writing-mode="vertical-rl">Highlands</text>'))
    assert (box.centre[0], box.y) == pytest.approx((70, 20), abs=1.5)
    assert box.height > 3 * box.width


def test_font_axes_and_language_reach_the_letters(bench):
    def glyphs(attributes):
        ((run, _),) = runs(bench, bench.face(f'<g {attributes}><text font-family="Vollkorn">бгд</text></g>'))
        return run.outlines()

    assert glyphs("style=\"font-variation-settings:'wght' 900\"") == glyphs('font-weight="900"') != glyphs("")
    assert glyphs('xml:lang="bg"') == glyphs('lang="bg"') != glyphs("")


def test_too_many_positions_are_refused(bench):
    bench.face(f'<text x="{"1 " * 10_001}">{"a" * 10_001}</text>')
    assert [problem.code for problem in bench.problems] == ["too-large"]


@pytest.mark.parametrize(
    ("height", "shown", "codes"), [(7.0, ["one", "two", "three"], []), (6.5, ["one", "two"], ["svg-fallback"])]
)
def test_flowed_text_in_art_shows_the_lines_that_inkscape_does(bench, height, shown, codes):
    """Inkscape 1.2 shows a line if nine tenths of it are in the frame. These lines are 2.4 tall."""
    text = '<text style="font-size:2px;line-height:1.2;white-space:pre;shape-inside:url(#r)">one\ntwo\nthree</text>'
    bench.write("art.svg", bench.svg(f'<defs><rect id="r" width="50" height="{height}"/></defs>{text}'))
    scene = bench.face('<image href="art.svg" width="100" height="100"/>')
    assert [(run.text, run.size) for run, _ in bench.leaves(scene)] == [(word, 2) for word in shown]
    assert [problem.code for problem in bench.problems] == codes
