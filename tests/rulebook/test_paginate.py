from hypothesis import given, settings
from hypothesis import strategies as st

from generator.problems import Place
from generator.rulebook.layout.tables import column_widths
from generator.rulebook.paginate import paginate
from generator.rulebook.strips import Keep, Section, Strip

NONE, WEAK, STRONG, ALWAYS = Keep


def strips(*bonds, height=10):
    return [Strip(height, Place("rules.md", line), keep=keep) for line, keep in enumerate(bonds)]


def lengths(*sections):
    return [[len(column.strips) for column in page] for page in paginate(sections, 100, 0)]


def test_a_full_page_leaves_no_blank_one():
    assert lengths(Section(strips(*[NONE] * 10), 1)) == [[10]]
    assert lengths(Section(strips(*[NONE] * 11), 1)) == [[10], [1]]
    assert lengths(Section(strips(NONE), 1, new_page=True)) == [[1]]


def test_a_heading_goes_over_with_its_text():
    assert lengths(Section(strips(*[NONE] * 9, ALWAYS, ALWAYS), 1)) == [[8], [3]]


def test_a_box_is_broken_only_to_avoid_a_large_hole():
    assert lengths(Section(strips(*[NONE] * 9, *[STRONG] * 4), 1)) == [[8], [5]]
    assert lengths(Section(strips(*[NONE] * 4, *[STRONG] * 9), 1)) == [[10], [3]]


def test_what_no_column_can_hold_is_broken_all_the_same():
    assert lengths(Section(strips(*[ALWAYS] * 25), 1)) == [[10], [10], [5]]


def test_columns_are_balanced_at_the_end_and_above_a_wide_block():
    assert lengths(Section(strips(*[NONE] * 27), 2)) == [[10, 10], [4, 3]]
    [page] = paginate([Section(strips(*[NONE] * 6), 2), Section(strips(NONE), 1)], 100, 4)
    assert [(column.top, len(column.strips)) for column in page] == [(0, 3), (0, 3), (34, 1)]


STRIP = st.tuples(st.floats(1, 60), st.floats(0, 8), st.sampled_from(Keep), st.booleans())


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.tuples(st.lists(STRIP, max_size=30), st.sampled_from([1, 2]), st.booleans()), max_size=4))
def test_every_strip_is_set_once_in_order_and_within_the_page(plan):
    extra = (Strip(7, Place("repeated")),)
    sections, total = [], 0
    for rows, columns, new_page in plan:
        own = [
            Strip(height, Place("own", total + n), (), space, keep, reopening=extra * adds, closing=extra * adds)
            for n, (height, space, keep, adds) in enumerate(rows)
        ]
        total += len(own)
        sections.append(Section(own, columns, new_page))
    pages = paginate(sections, 100, 3)
    columns = [column for page in pages for column in page]
    assert [s.place.line for column in columns for s in column.strips if s.place.file == "own"] == list(range(total))
    assert all(column.bottom <= 100.001 for column in columns)
    assert all(pages) or not total


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.floats(1, 30), st.floats(0, 300)), min_size=1, max_size=8))
def test_table_columns_fill_their_room_and_break_no_word_if_they_can_help_it(needs):
    least, most = [low for low, _ in needs], [low + more for low, more in needs]
    widths = column_widths(least, most, 86)
    assert abs(sum(widths) - 86) < 1e-3
    assert sum(least) > 86 or all(width >= low - 1e-6 for width, low in zip(widths, least, strict=True))
