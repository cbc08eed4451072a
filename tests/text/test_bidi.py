import random

import pytest
from bidi import get_display

from generator.text.bidi import embedding_levels, visual_order

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def letters(text):
    """Brackets are left out because mirroring is the shaper's job; they still decide the order of the rest."""
    return [char for char in text if char not in CONTROLS + "()[]"]


@pytest.mark.parametrize("alphabet", ["abאבעع12٣٤ ,+$!()[]", "abאב12 !" + CONTROLS[:5], "abאב12 !()" + CONTROLS[5:]])
def test_order_agrees_with_an_independent_implementation(alphabet):
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(alphabet, k=chance.randint(1, 14))) + chance.choice("zת")
        _, levels = embedding_levels(text)
        assert letters(text[index] for index in visual_order(levels)) == letters(get_display(text)), ascii(text)


def test_brackets_take_the_direction_of_what_they_follow_and_hold():
    assert embedding_levels("א b(c)") == (1, [1, 1, 2, 2, 2, 2])
