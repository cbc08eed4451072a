import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.impose.booklet import spreads
from tests.support import HEAD, Printed, write


@given(st.integers(1, 60))
def test_nested_and_folded_sheets_read_in_order(count):
    sides = spreads(count)
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    to_the_middle = [leaf for outside, inside in sheets for leaf in (outside[1], inside[0])]
    and_out_again = [leaf for outside, inside in reversed(sheets) for leaf in (inside[1], outside[0])]
    assert to_the_middle + and_out_again == list(range(4 * len(sheets)))
    assert count <= 4 * len(sheets) < count + 4


def test_a_booklet_read_back(tmp_path):
    rules = "\n\n{{ page_break() }}\n\n".join(f"Leaf{number}." for number in (1, 2, 3))
    game = write(tmp_path, {"game.toml": HEAD + '[rules]\nsource = "rules.md"', "rules.md": rules})
    printed = Printed(game, tmp_path / "out", booklet=True)
    assert printed.size(file="rules.pdf") == pytest.approx((297, 210), abs=0.01)
    halves = [printed.text(page, (x, 0, 148.5, 210), "rules.pdf") for page in (1, 2) for x in (0, 148.5)]
    assert halves[0] == ""
    assert all(f"Leaf{number}." in halves[number] for number in (1, 2, 3))
