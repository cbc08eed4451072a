import pytest

from generator.problems import Refusal
from generator.units import parse_length, parse_size


@pytest.mark.parametrize(("text", "mm"), [(3, 3), ("3mm", 3), ("0.125in", 3.175), (" 1,5 CM ", 15), ("72pt", 25.4)])
def test_lengths(text, mm):
    assert parse_length(text) == pytest.approx(mm)


@pytest.mark.parametrize("text", ["poker", "Poker", "2.5x3.5in", "63.5 × 88.9 mm", "2.5in x 88.9mm"])
def test_sizes(text):
    assert parse_size(text) == (63.5, 88.9)


@pytest.mark.parametrize(("text", "hint"), [("pokre", '"poker"'), ("63x88", '"63x88mm"'), ("0x5mm", "from 1")])
def test_bad_sizes_get_a_hint(text, hint):
    with pytest.raises(Refusal) as refusal:
        parse_size(text)
    assert hint in refusal.value.problem.hint


@pytest.mark.parametrize("text", ["", "-1mm", "nan", "3 furlongs", "1e9"])
def test_bad_lengths(text):
    with pytest.raises(Refusal):
        parse_length(text)
