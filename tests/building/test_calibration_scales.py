"""Offsets, and the readings that give them."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.calibration.scales import LAST, offset_from, scales
from generator.impose.offset import Offset
from generator.scene import Box
from generator.units import PAPERS

A4 = PAPERS["a4"]
offsets = st.builds(Offset, st.floats(-3.5, 3.5), st.floats(-3.5, 3.5), st.floats(-0.5, 0.5))


def test_an_offset_goes_right_down_and_clockwise_about_the_centre():
    assert Offset(3, -1, 90).matrix(A4).apply(105, 48.5) == pytest.approx((208, 147.5))


@given(offsets, offsets)
def test_two_offsets_make_one(first, second):
    assert second.after(first).matrix(A4) == pytest.approx(second.matrix(A4) @ first.matrix(A4), abs=1e-6)


@given(offsets, st.sampled_from([A4, PAPERS["letter"].turned()]))
def test_the_nearest_dashes_undo_any_error(fault, paper):
    printer, middle = fault.matrix(paper), (paper.width / 2, paper.height / 2)

    def from_the_line(scale, number):
        x, y = scale.dash(number)
        x, y = printer.apply(middle[0] + x, middle[1] + y)
        return abs(x - middle[0] if scale.upright else y - middle[1])

    nearest = {scale: min(range(LAST + 1), key=lambda n, s=scale: from_the_line(s, n)) for scale in scales(paper)}
    both = printer @ offset_from([f"{scale.letter}{number}" for scale, number in nearest.items()]).matrix(paper)
    for corner in Box(0, 0, *paper).grown(-10).corners():
        assert math.dist(both.apply(*corner), corner) < 0.3
