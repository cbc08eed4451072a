import io
import random
import re

import pytest
from PIL import Image as Pillow

from generator.scene import Box, GlyphRun, Image, Shape
from generator.scene.bounds import bounds
from generator.svg import BlockSlot
from generator.units import POINT, Size
from tests.support import Printed, faults, ink_box, one_deck

WORDS = "the quick brown fox jumps over a lazy dog "
SQUARE = '<rect width="10" height="10"/>'


def stack(body, attributes="", kind="column", box="0 0 60 80"):
    return f'<g data-stack="{kind}" data-box="{box}" font-size="4" {attributes}>{body}</g>'


def boxes(bench, template, kind=Shape):
    scene = bench.face(template)
    assert bench.problems == []
    found = [bounds(leaf, matrix, painted=False) for leaf, matrix in bench.leaves(scene) if isinstance(leaf, kind)]
    return [tuple(round(part, 3) for part in box) for box in found]


def sizes(bench, template):
    """The size of type, by each line's first word."""
    runs = [leaf for leaf, _ in bench.leaves(bench.face(template)) if isinstance(leaf, GlyphRun)]
    return {run.text.split()[0]: run.size for run in runs}


@pytest.fixture
def wide_picture(bench):
    file = io.BytesIO()
    Pillow.new("RGB", (40, 20), "red").save(file, "PNG")
    bench.write("wide.png", file.getvalue())


def test_text_takes_the_height_of_its_lines(bench):
    assert boxes(bench, stack(f"<text>{WORDS}</text>{SQUARE}", 'data-gap="1"')) == [(0, 2 * 4.8 + 1, 10, 10)]


@pytest.mark.parametrize(
    "nothing",
    [
        "<text> </text>",
        '<text data-grow="1"/>',
        "<g/>",
        '<image href="" data-height="9"/>',
        '<rect width="9" height="9" display="none"/>',
        '<rect data-width="0" height="9"/>',
        '<g data-stack="row" data-padding="3"><rect data-backdrop=""/><text/></g>',
        '<clipPath id="c"><rect width="9" height="9"/></clipPath>',
    ],
)
def test_what_draws_nothing_takes_no_room_and_no_gap(bench, nothing):
    assert boxes(bench, stack(SQUARE + nothing + SQUARE, 'data-gap="2"')) == [(0, 0, 10, 10), (0, 12, 10, 10)]


def test_a_backdrop_lies_behind_its_whole_stack(bench):
    inner = f'<g data-stack="row" data-padding="1 2">{SQUARE}<rect data-backdrop="" x="7" width="1"/></g>'
    assert boxes(bench, stack(inner, 'data-align="end"', box="5 5 60 80")) == [(51, 5, 14, 12), (53, 6, 10, 10)]


def test_any_drawing_takes_the_room_of_its_outline(bench):
    circle, line = '<circle cx="40" r="3"/>', '<line x2="8" stroke="red"/>'
    sized = '<g data-width="20" data-height="9"><rect x="1" y="2" width="3" height="3"/></g>'
    turned = '<rect width="8" height="2" transform="rotate(90)"/>'
    assert boxes(bench, stack(circle + line + sized + turned)) == [
        (0, 0, 6, 6),
        (0, 6.5, 8, 0),
        (1, 9, 3, 3),
        (0, 16, 2, 8),
    ]


@pytest.mark.usefixtures("wide_picture")
@pytest.mark.parametrize(
    ("kind", "attributes", "expected"),
    [
        ("column", "", (0, 0, 60, 30)),
        ("column", 'width="20"', (0, 0, 20, 10)),
        ("column", 'data-grow="1" data-fit="stretch"', (0, 0, 60, 70)),
        ("column", 'data-height="25%" data-fit="stretch"', (0, 0, 60, 20)),
        ("column", 'data-backdrop=""', (-50, 0, 160, 80)),
        ("row", 'height="8"', (0, 0, 16, 8)),
    ],
)
def test_a_picture_keeps_its_shape_unless_told_otherwise(bench, kind, attributes, expected):
    assert boxes(bench, stack(f'<image href="wide.png" {attributes}/>{SQUARE}', kind=kind), Image) == [expected]


def test_what_can_grow_gives_way_before_texts_shrink_in_proportion(bench):
    def card(repeats):
        art = '<rect height="50" data-grow="1" data-min-height="20"/>'
        return stack(f'<text font-size="6">Title</text>{art}<text>Body {WORDS * repeats}</text>')

    assert 20 < boxes(bench, card(6))[0][3] < 50
    assert sizes(bench, card(6))["Body"] == 4
    crowded = sizes(bench, card(14))
    assert crowded["Body"] < 4
    assert crowded["Title"] == pytest.approx(crowded["Body"] * 1.5)
    assert 20 <= boxes(bench, card(14))[0][3] < 20 + 4.8


def test_each_text_stops_at_its_own_floor(bench):
    found = sizes(bench, stack(f'<text font-size="2.3">Small</text><text>Body {WORDS * 30}</text>'))
    assert bench.problems == []
    assert found["Small"] == pytest.approx(6 * POINT)
    assert found["Body"] < 3.5


@pytest.mark.parametrize(
    "title",
    [
        '<text font-size="9">Title‑that‑cannot‑break</text>',
        '<text font-size="9" text-wrap="nowrap">Title that must not wrap</text>',
        '<text font-size="9" data-max-height="9">Title that has little height</text>',
        f'<g data-stack="row"><text font-size="9" data-grow="1">Title‑in‑a‑long‑row</text>{SQUARE}</g>',
    ],
)
def test_a_text_that_is_too_large_for_its_own_place_leaves_the_rest_alone(bench, title):
    title, body = sizes(bench, stack(f"{title}<text>Body</text>")).values()
    assert (bench.problems, body) == ([], 4)
    assert 5 < title < 9


def test_texts_never_leave_their_stack_or_touch_unless_that_is_reported(bench):
    dice, fitted = random.Random(3), 0

    def child(depth):
        grow = ' data-grow="1"' * (dice.random() < 0.3)
        if depth < 2 and dice.random() < 0.4:
            body = "".join(child(depth + 1) for _ in range(dice.randint(1, 3)))
            align = dice.choice(["stretch", "center"])
            return f'<g data-stack="{dice.choice(["row", "column"])}" data-align="{align}"{grow}>{body}</g>'
        words = " ".join(dice.choices(WORDS.split(), k=dice.choice([1, 3, 12, 40])))
        return f'<text font-size="{dice.randint(3, 6)}"{grow}>{words}</text>'

    for _ in range(60):
        scene = bench.face(stack("".join(child(0) for _ in range(3)), kind=dice.choice(["row", "column"])))
        assert {problem.code for problem in bench.problems} <= {"overflow"}
        if not bench.problems:
            fitted += 1
            lines = [bounds(leaf, matrix).grown(-0.3) for leaf, matrix in bench.leaves(scene)]
            assert all(Box(0, 0, 60, 80).contains(line) for line in lines)
            assert not any(one.intersection(other) for index, one in enumerate(lines) for other in lines[:index])
    assert fitted > 30


def test_an_overflow_names_the_card_and_says_how_much_more_room_would_do(tmp_path):
    def problems(height):
        front = stack("<text>{{ card.name }}</text><text>{{ card.text }}</text>", box=f"4 4 55 {height}")
        return faults(one_deck(tmp_path, [{"name": "Short", "text": "a"}, {"name": "Long", "text": WORDS * 20}], front))

    (problem,) = problems(30)
    assert (problem.code, problem.card, problem.file, problem.line) == ("overflow", "long", "cards.toml", 6)
    excess = float(re.fullmatch(r'card "Long": what is in this column is (.+) mm too tall, .*', problem.message)[1])
    assert problems(30 + excess) == []
    assert len(problems(30 + excess - 0.2)) == 1


@pytest.mark.parametrize(
    ("template", "code", "message"),
    [
        (stack(SQUARE * 7, kind="row"), "overflow", "this row is 10 mm too wide"),
        (stack('<rect width="61.5" height="1"/>'), "overflow", "this column is 1.5 mm too wide"),
        (stack(f"<text>{'m' * 60}</text>"), "overflow", "its longest word is"),
        (stack(f'<text data-height="3">{WORDS * 3}</text>'), "overflow", "mm too tall"),
        (f'<g data-stack="row">{SQUARE}</g>', "bad-svg", "no place or size"),
        (stack(SQUARE, kind="rows"), "bad-svg", 'did you mean "row"'),
        (stack(SQUARE, 'data-gap="-1"'), "bad-svg", "cannot be negative"),
        (stack(SQUARE, 'data-justfy="end"'), "bad-svg", 'did you mean "data-justify"'),
        (stack('<rect height="1" grow="1"/>'), "bad-svg", 'did you mean "data-grow"'),
        (stack('<text data-align="end">a</text>'), "bad-svg", "data-align-self"),
        (stack('<g><text data-grow="1">a</text></g>'), "bad-svg", "not directly inside a stack"),
        (stack('<circle r="1" data-backdrop=""/>'), "bad-svg", "put it on a <rect>"),
        (stack("loose words"), "bad-svg", "not in a <text>"),
    ],
)
def test_one_mistake_is_one_problem(bench, template, code, message):
    for _ in range(2):  # the second time, from the cache
        bench.face(template)
        (problem,) = bench.problems
        assert problem.code == code
        assert message in f"{problem.message} {problem.hint}"


def test_the_names_of_other_tools_are_left_alone_outside_stacks(bench):
    assert boxes(bench, '<rect width="1" height="1" data-weight="2" data-width="x" data-value="3"/>') == [(0, 0, 1, 1)]


@pytest.mark.parametrize(("language", "direction", "x"), [("en", "", 4), ("ar", "", 46), ("ar", 'direction="ltr"', 4)])
def test_a_row_starts_where_the_games_language_does(bench, language, direction, x):
    bench.resolver.language = language
    assert boxes(bench, stack(SQUARE, f'data-padding="0 0 0 4" {direction}', "row")) == [(x, 0, 10, 10)]


def test_figures_start_on_the_same_side_as_the_words_around_them(bench):
    bench.resolver.language = "he"
    words, figures, end = boxes(
        bench, stack('<text>שלום</text><text>12</text><text text-anchor="end">3</text>'), GlyphRun
    )
    assert min(words[0], figures[0]) > 45
    assert end[0] < 1


def test_a_child_that_only_moves_is_the_same_node(bench):
    _, first, second = (
        bench.leaves(bench.face(stack(f"<text>{WORDS * n}</text><text>Foot</text>"))) for n in (1, 2, 3)
    )
    assert first[-1][0] is second[-1][0]
    assert first[-1][1] != second[-1][1]


def test_a_slot_is_sized_in_millimetres_and_then_holds_what_was_drawn_for_it(bench):
    def page(block):
        return bench.svg(stack(f'{SQUARE}<g data-block="0" {block}</g>', box="0 0 50 100"))

    slots = {"0": BlockSlot(20, 30, lambda width: 2000 / width)}
    assert bench.resolver.slot_sizes(page(">"), bench.template, Size(200, 200), slots) == {"0": (100, 20)}
    scene = bench.document(page('data-block-need="20 30 20"><rect width="100" height="20"/>'), Size(200, 200)).scene
    assert bounds(*bench.leaves(scene)[1]) == (0, 20, 100, 20)


def test_a_landscape_card_in_a_portrait_deck_has_one_top_edge_on_both_sides(tmp_path):
    side = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 88.9 63.5"><rect width="30" height="10" fill="red"/>'
    side += '<text x="10" y="30" font-size="5">{{ card.name }}</text></svg>'
    printed = Printed(one_deck(tmp_path, [{"name": "Wide"}], side, side), tmp_path / "out", layout="duplex")
    front, back = (ink_box(printed.cut_out(piece), "red") for piece in printed.pieces)
    assert printed.build.problems == ()
    assert front == pytest.approx((0, 58.9, 10, 30), abs=0.6)
    assert back == pytest.approx((53.5, 0, 10, 30), abs=0.6)
