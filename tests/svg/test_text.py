import pytest

from generator.problems import Place
from generator.scene import GlyphRun
from generator.scene.bounds import bounds
from generator.units import POINT

WORDS = "one two three four five six seven eight"


def runs(bench, body, side=100):
    """Each run's text, where it starts on the face, and the run."""
    leaves = bench.leaves(bench.face(body, side))
    return [(run.text, matrix.apply(run.x, run.y), run) for run, matrix in leaves if isinstance(run, GlyphRun)]


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("<text>\n  a   <tspan> b </tspan> </text>", "a b"),
        ("<text>a\u2004\u2004b</text>", "a  b"),
        ('<text xml:space="preserve">a \nb</text>', "a  b"),
        ('<text text-transform="capitalize">it\'s o<tspan>ne</tspan></text>', "It's One"),
        ('<text>a<tspan display="none">b</tspan><title>c</title></text>', "a"),
    ],
)
def test_what_is_printed(bench, body, printed):
    assert "".join(text for text, _, _ in runs(bench, body)) == printed


def test_broken_lines_share_their_anchor(bench):
    found = runs(bench, '<text x="50" y="20" font-size="10" line-height="1.5" text-anchor="middle">Long\u2028A</text>')
    assert [(x + run.width / 2, y) for _, (x, y), run in found] == [pytest.approx((50, 20)), pytest.approx((50, 35))]


def test_positions_on_spans_and_characters(bench):
    a, b, c, d = runs(
        bench, '<text x="5 30" y="20">ab<tspan dx="2" dy="3">c</tspan><tspan x="5" dy="1em">d</tspan></text>'
    )
    assert [a[1], b[1], c[1], d[1]] == [(5, 20), (30, 20), pytest.approx((32 + b[2].width, 23)), (5, 39)]


def test_only_rotated_characters_turn(bench):
    leaves = bench.leaves(bench.face('<text><tspan rotate="90">ab</tspan>cd</text>'))
    assert [(run.text, matrix.b) for run, matrix in leaves] == [("a", 1), ("b", 1), ("cd", 0)]


def test_the_middle_baseline_centres_small_letters(bench):
    box = bounds(bench.face('<text y="50" dominant-baseline="middle">x</text>'))
    assert box.centre[1] == pytest.approx(50, abs=0.2)


def test_the_floor_is_a_printed_size_and_overflow_has_a_place(bench):
    body = f'<g transform="scale(4)"><text data-at="t.svg:3" data-box="0 0 9 2" data-min-size="7pt">{WORDS}</text></g>'
    assert runs(bench, body, 50)[0][2].size * 4 / 2 == pytest.approx(7 * POINT)
    assert [(problem.code, problem.place) for problem in bench.problems] == [("overflow", Place("t.svg", 3))]


@pytest.mark.parametrize(
    "flowed",
    [
        '<defs><rect id="r" x="5" y="9" width="60" height="30"/></defs>'
        f'<text style="shape-inside:url(#r);white-space:pre"><tspan x="1" y="2">{WORDS}</tspan></text>',
        f'<flowRoot><flowRegion><rect x="5" y="9" width="60" height="30"/></flowRegion>'
        f"<flowPara>{WORDS}</flowPara></flowRoot>",
    ],
)
def test_flowed_text_means_a_box(bench, flowed):
    boxed = runs(bench, f'<text data-box="5 9 60 30">{WORDS}</text>')
    assert len(boxed) > 1
    assert (runs(bench, flowed), bench.problems) == (boxed, [])


def test_inline_size_wraps_from_the_first_baseline(bench):
    found = runs(bench, f'<text x="5" y="20" style="font-size:10px;inline-size:60px">{WORDS}</text>')
    assert [start for _, start, _ in found[:2]] == [(5, 20), pytest.approx((5, 32))]
    assert max(run.width for _, _, run in found) <= 60


def test_a_gradient_spans_the_text_where_it_stands(bench):
    stops = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>'
    text = '<text x="50" y="60" font-size="50" font-weight="bold" text-anchor="middle" fill="url(#g)">HH</text>'
    picture = bench.pixels(f'<linearGradient id="g">{stops}</linearGradient>{text}')
    halves = [{colour for _, colour in picture.crop((x, 0, x + 48, 100)).getcolors(9999)} for x in (0, 52)]
    assert [half & {(255, 0, 0), (0, 0, 255)} for half in halves] == [{(255, 0, 0)}, {(0, 0, 255)}]
