"""One drawing out of a file that holds many."""

import pytest

from tests.support import Printed, faults, ink_box, one_deck

SPRITES = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">
<style>.layer { display: none } .layer:target { display: inline }</style>
<linearGradient id="ink"><stop stop-color="blue"/></linearGradient>
<defs><symbol id="symbol" viewBox="0 0 10 10"><rect width="5" height="10" fill="url(#ink)"/></symbol></defs>
<g fill="blue" transform="rotate(90)"><g id="group"><rect x="7" y="-90" width="10" height="5"/></g></g>
<view id="view" viewBox="200 0 100 100"/><rect x="200" width="50" height="100" fill="blue"/>
<svg id="inner" x="100" width="9" viewBox="5 5 2 2"><rect x="5" y="5" width="1" height="2" fill="blue"/></svg>
<g id="layer" class="layer"><rect width="150" height="100" fill="blue"/></g>
<symbol id="plain" viewBox="0 0 2 2"><rect width="1" height="2"/></symbol>
<g id="empty"/><defs><use id="loop" href="icons.svg#loop"/></defs>
</svg>"""


def blue(bench, body):
    bench.write("icons.svg", SPRITES)
    box = ink_box(bench.pixels(body), "blue", 1)
    assert bench.problems == []
    return pytest.approx(box, abs=1.1)


@pytest.mark.parametrize(
    ("part", "box"),
    [
        ("symbol", (0, 0, 45, 90)),
        ("inner", (0, 0, 45, 90)),
        ("view", (0, 0, 45, 90)),
        ("svgView(viewBox(200,0,100,100))", (0, 0, 45, 90)),
        ("group", (22.5, 0, 45, 90)),
        ("layer", (0, 30, 45, 30)),
    ],
)
def test_an_image_shows_that_drawing_alone(bench, part, box):
    assert blue(bench, f'<image href="icons.svg#{part}" width="90" height="90"/>') == box


@pytest.mark.parametrize(("part", "fill"), [("symbol", "red"), ("plain", "blue")])
def test_a_use_takes_that_files_definitions_and_this_ones_style(bench, part, fill):
    body = f'<use href="icons.svg#{part}" x="10" width="40" height="40" fill="{fill}"/>'
    assert blue(bench, f'<linearGradient id="ink"><stop/></linearGradient>{body}') == (10, 0, 20, 40)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<image href="icons.svg#symbl"/>', 'did you mean "symbol"?'),
        ('<use href="icons.svg#symbl"/>', 'did you mean "symbol"?'),
        ('<image href="icons.svg#ink"/>', 'has no drawing "ink"'),
        ('<image href="icons.svg#empty"/>', "is empty"),
        ('<use href="icon.svg#symbol"/>', 'there is no picture "icon.svg"'),
        ('<use href="icons.svg#loop"/>', "refers back to itself"),
    ],
)
def test_a_wrong_name_is_one_problem(bench, body, words):
    bench.write("icons.svg", SPRITES)
    bench.face(body)
    (problem,) = bench.problems
    assert words in f"{problem.message} {problem.hint}"


def test_a_card_can_name_one(tmp_path):
    def game(part):
        front, deck = '<image href="{{ card.art }}" x="10" y="10" width="40" height="40"/>', 'fields = {art = "image"}'
        return one_deck(tmp_path, [{"art": f"icons.svg#{part}"}], front, deck=deck, files={"icons.svg": SPRITES})

    printed = Printed(game("symbol"), tmp_path / "out")
    assert ink_box(printed.cut_out(printed.pieces[0]), "blue") == pytest.approx((10, 10, 20, 40), abs=0.6)
    assert [(problem.file, problem.line) for problem in faults(game("wool"))] == [("cards.toml", 2)]
