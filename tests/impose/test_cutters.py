"""Where cutting machines let pieces lie."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.impose.cutters import cutter_area, keep_clear, registration_marks
from generator.problems import UsageError
from generator.units import PAPERS, Size

papers = st.sampled_from([way for paper in PAPERS.values() for way in (paper, paper.turned())])


@given(st.sampled_from(["silhouette", "cricut"]), papers, st.floats(0, 40))
def test_the_area_is_centred_within_the_margins_and_clear_of_the_marks(cutter, paper, margin):
    area = cutter_area(cutter, paper, margin)
    assert area.centre == pytest.approx((paper.width / 2, paper.height / 2))
    assert min(area.x, area.y) >= margin - 1e-9
    assert not any(area.intersection(zone) for zone in keep_clear(cutter, paper))


@pytest.mark.parametrize(("paper", "inches"), [("letter", (6.75, 9.25)), ("a4", (6.51, 9.93))])
def test_a_cricut_has_its_own_area_and_no_marks(paper, inches):
    assert [side / 25.4 for side in cutter_area("cricut", PAPERS[paper], 5)[2:]] == pytest.approx(inches)
    assert not registration_marks("cricut", PAPERS[paper]).verbs


def test_small_paper_is_refused_for_a_cricut():
    with pytest.raises(UsageError, match="148 x 210 mm paper is too small for a Cricut's marks"):
        cutter_area("cricut", Size(148, 210), 5)
