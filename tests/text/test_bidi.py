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


def test_only_true_partners_pair_up():
    assert embedding_levels("א b⦍c⦐")[1][-1] == 2
    assert embedding_levels("א b⦍c⦎")[1][-1] == 1


def test_a_given_direction_overrules_the_first_letter_and_takes_the_trailing_spaces():
    assert embedding_levels("a א ", 1) == (1, [2, 1, 1, 1])
    assert embedding_levels("א\u202bב ", 0)[1][-1] == 0


def test_embeddings_past_the_deepest_level_are_ignored_with_their_closers():
    levels = embedding_levels("\u202b" * 70 + "א" + "\u202c" * 7 + "ב" + "\u202c" + "ג", 0)[1]
    assert (levels[70], levels[78], levels[80]) == (125, 125, 123)


def test_brackets_take_the_direction_of_what_they_follow_and_hold():
    assert embedding_levels("א b(c)") == (1, [1, 1, 2, 2, 2, 2])
