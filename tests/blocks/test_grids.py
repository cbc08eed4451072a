"""Grids: their labels, what surrounds them, and copies that differ."""

from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import generator
from generator.blocks.grid.dealing import deal_labels
from tests.blocks.support import MAGENTA, centre_of, printed, sheet, widget_boxes, widgets
from tests.support import ink_box

GRID = 'type = "grid"\nrows = 2\ncolumns = 3\n'


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=2), st.integers(1, 4), st.text(max_size=2))
def test_every_deal_is_used_before_any_repeats(piles, most, seed):
    cells = [min(most, len(pile)) for pile in piles]
    possible = set(product(*(set(permutations(pile, size)) for pile, size in zip(piles, cells, strict=True))))
    deals = [deal_labels(piles, cells, seed, copy) for copy in range(1, len(possible) + 2)]
    assert {tuple(map(tuple, hands)) for hands, _ in deals[:-1]} == possible
    assert deals[-1] == deals[0]


def test_copies_hold_different_labels_and_every_label_moves_about():
    labels = [str(number) for number in range(30)]
    hands = [deal_labels([labels], [24], "seed", copy)[0][0] for copy in range(1, 301)]
    assert len(set(map(frozenset, hands))) == 300
    assert max(Counter(hand[0] for hand in hands).values()) < 25
    assert hands[0] != deal_labels([labels], [24], "other", 1)[0][0]


def test_bingo_cards_differ_and_keep_to_their_columns(tmp_path):
    grid = GRID + 'labels = 30\nshuffle = "columns"\ncells = [{ row = 1, column = 2, label = "Free" }]'

    def cards(count):
        pdf = printed(tmp_path / str(count), grid, size="60x50mm", keys=f"count = {count}\nunique = true\n")
        return [pdf.text_on(piece).split()[-6:] for piece in pdf.pieces]

    nine = cards(9)
    assert len(set(map(tuple, nine))) == 9
    assert {tuple(word if word == "Free" else (int(word) - 1) // 10 for word in card) for card in nine} == {
        (0, "Free", 2, 0, 1, 2)
    }
    assert cards(2) == nine[:2]


def test_too_few_deals_are_told_once(tmp_path):
    grid = 'type = "grid"\nmap = "##"\nlabels = ["A", "B"]\nshuffle = true'
    [problem] = generator.check(sheet(tmp_path, grid, keys="count = 7\nunique = true\n"))
    assert (problem.code, problem.line) == ("repeated-copy", 12)
    assert "only 2 ways" in problem.message
    [problem] = generator.check(sheet(tmp_path, grid, keys="count = 7\n"))
    assert problem.message.endswith("all 7 copies are the same")


def test_labels_headings_and_rewards_stand_by_their_cells(tmp_path):
    keys = (
        'labels = [71, 72, 73, 74, 75, 76]\ncoordinates = true\nrow_rewards = ["", 88]\ncolumn_rewards = ["", "", 99]'
    )
    pdf = printed(tmp_path, GRID + keys + '\ncell_size = "14mm"')
    assert widgets(pdf) == [pytest.approx((14, 14), abs=0.01)] * 6
    (x, y, *_), at = widget_boxes(pdf)[5], lambda words: centre_of(pdf, words)
    assert at("76") == pytest.approx((x, y), abs=2.5)
    assert at("88")[0] > x + 7 and at("88")[1] == pytest.approx(y, abs=1)
    assert at("99")[1] > y + 7 and at("99")[0] == pytest.approx(x, abs=2)
    assert at("C")[1] < y - 21 and at("C")[0] == pytest.approx(x, abs=1)


@pytest.mark.parametrize(
    ("shape", "side", "towards"),
    [("square", "right", (7, 0)), ("hex", "top-left", (-3.5, -6.06)), ("flat-hex", "bottom", (0, 7))],
)
def test_a_mark_lies_on_its_side_of_its_cell(tmp_path, shape, side, towards):
    edge = f'edges = [{{ row = 1, column = 2, side = "{side}", label = "{{star}}" }}]'
    pdf = printed(tmp_path, f'{GRID}shape = "{shape}"\ncell_size = 14\n{edge}')
    (x, y, *_), (left, top, width, height) = widget_boxes(pdf)[1], ink_box(pdf.image(file="pad.pdf"), MAGENTA)
    assert (left + width / 2 - x, top + height / 2 - y) == pytest.approx(towards, abs=0.4)


def test_a_coloured_region_has_no_sign(tmp_path):
    pdf = printed(tmp_path, 'type = "grid"\nmap = "f#"\nregions.f = { colour = "green", label = "Forest" }')
    x, y, side, _ = (length * 4 for length in widget_boxes(pdf)[0])
    assert (
        len(pdf.image(file="pad.pdf").crop((x - side / 3, y - side / 3, x + side / 3, y + side / 3)).getcolors()) == 1
    )


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ('map = "1 2 3\\n4 5 6\\nf F f"\nregions.f = { colour = "green" }', '"1", "2", "3", "4", "5", "6", "F"'),
        ('map = "11\\n22"', '"1", "2"'),
        ('map = "CAT\\nDOG"', '"C", "A", "T", "D", "O", "G"'),
        ('map = "★##"', '"★"'),
        ('map = "aab\\nccb"', None),
        ('map = "1#x"\nregions = { 1 = {}, x = {} }', None),
    ],
)
def test_characters_that_print_blank_are_named(tmp_path, keys, named):
    found = [
        (each.code, each.line, each.message) for each in generator.check(sheet(tmp_path, f'type = "grid"\n{keys}'))
    ]
    assert found == [("blank-cell", 9, f"cells marked {named} in the map print blank")] * bool(named)
