"""The checking helpers must be able to fail."""

import pytest

from tests.support import Printed, ink_box, one_deck


def test_helpers_tell_present_from_absent(tmp_path):
    front = '<rect x="10" y="20" width="5" height="8" fill="red"/><text x="5" y="80" font-size="5">Here</text>'
    printed = Printed(one_deck(tmp_path, [{"name": "A"}], front), tmp_path / "out")
    (piece,) = printed.pieces
    card = printed.cut_out(piece)
    assert ink_box(card, "red") == pytest.approx((10, 20, 5, 8), abs=0.5)
    assert ink_box(card, "lime") is None
    assert printed.text_on(piece) == "Here"
    assert printed.text(1, (100, 100, 50, 50)) == ""
