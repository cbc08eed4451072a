import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.scene import Colour, Path
from generator.svg import parse_colour
from generator.svg.syntax.pathdata import parse_path

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize("text", ["red", " RED ", "#f00", "#FF0000ff", "rgb(255 0 0 / 1)", "hsl(1turn, 100%, 50%)"])
def test_ways_to_write_red(text):
    assert parse_colour(text) == Colour(1, 0, 0)


@pytest.mark.parametrize("text", ["", "redd", "#ff000", "rgb(1,2)", "rgb(nan,0,0)", "rgb(1e999,0,0)", "rgb(0,5%,0)"])
def test_not_colours(text):
    assert parse_colour(text) is None


def test_numbers_need_no_separators():
    assert parse_path("m1-2.5.5.5h1e1z").path == Path("MLLZ", (1, -2.5, 1.5, -2, 11.5, -2))


def test_a_path_is_kept_up_to_its_fault():
    outline = parse_path("M0 0L5 5L10")
    assert (outline.path, outline.unread) == (Path("ML", (0, 0, 5, 5)), "L10")


@seeded
@given(st.lists(st.sampled_from([*"MmLHVCcSQTAaZ.-, 01", "0 1 ", "9e11 ", "1e-11 ", "1e999 "]), max_size=60))
def test_any_path_data_gives_a_whole_finite_path(parts):
    path = parse_path("M1 1" + "".join(parts)).path
    assert all(map(math.isfinite, path.numbers))
    assert sum(len(numbers) for _, numbers in path.segments()) == len(path.numbers)


@seeded
@given(st.floats(1, 100), st.floats(1, 359))
def test_an_arc_keeps_to_its_circle(radius, degrees):
    x, y = radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))
    numbers = parse_path(f"M{radius} 0A{radius} {radius} 0 {int(degrees > 180)} 1 {x} {y}").path.numbers
    for start in range(0, len(numbers) - 2, 6):
        a, b, c, d = (complex(*numbers[index : index + 2]) for index in range(start, start + 8, 2))
        assert abs((a + 3 * b + 3 * c + d) / 8) == pytest.approx(radius, rel=1e-3)
