"""What a region says of a whole box holds for the points in it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.preflight.regions import Region, sample_points
from generator.scene import Path

POINTS = st.tuples(st.integers(0, 40), st.integers(0, 40))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(POINTS, min_size=3, max_size=7), st.lists(POINTS, min_size=1, max_size=6), st.booleans())
def test_a_box_that_is_wholly_in_or_out_has_no_point_that_differs(corners, places, even_odd):
    region = Region(Path.through(corners, closed=True))
    for x, y in places:
        box = x + 0.13, y + 0.29, x + 3.13, y + 2.29
        assert region.covers(box, even_odd) is None or all(
            region.holds(*point, even_odd) == region.covers(box, even_odd) for point in sample_points(box, 3)
        )
