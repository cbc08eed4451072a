import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.scene import Box, Matrix, Path

lengths = st.floats(-100, 100)
matrices = st.builds(
    lambda angle, scale, x, y: Matrix.translation(x, y) @ Matrix.rotation(angle) @ Matrix.scaling(scale),
    *(lengths, st.floats(0.1, 10), lengths, lengths),
)


@given(matrices, matrices, lengths, lengths)
def test_products_apply_the_right_hand_matrix_first(outer, inner, x, y):
    assert (outer @ inner).apply(x, y) == pytest.approx(outer.apply(*inner.apply(x, y)), abs=1e-6)


@given(matrices, lengths, lengths)
def test_an_inverse_undoes_its_matrix(matrix, x, y):
    assert matrix.inverse().apply(*matrix.apply(x, y)) == pytest.approx((x, y), abs=1e-6)


def test_rotation_is_clockwise_on_the_page():
    assert Matrix.rotation(90, 10, 10).apply(20, 10) == (10, 20)


@given(st.tuples(*[lengths] * 8))
def test_a_curves_bounds_are_tight(numbers):
    def point(t):
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        return tuple(sum(w * n for w, n in zip(weights, numbers[axis::2], strict=True)) for axis in (0, 1))

    assert Path("MC", numbers).bounds() == pytest.approx(Box.around(point(k / 200) for k in range(201)), abs=0.05)
