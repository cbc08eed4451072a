"""The blade's strokes, and the two files that hold them."""

import io
import math
from itertools import pairwise

import ezdxf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.export.cut import cut_paths, write_dxf
from generator.scene import Box, Path
from generator.units import PAPERS

A4 = PAPERS["a4"]


def length(runs):
    return sum(math.dist(*step) for run in runs for step in pairwise(run))


@given(st.integers(1, 4), st.integers(1, 4), st.floats(10, 50), st.floats(10, 70), st.sampled_from([0, 3]))
def test_a_grid_is_cut_everywhere_and_nowhere_twice(columns, rows, width, height, radius):
    boxes = [Box(5 + x * width, 5 + y * height, width, height) for x in range(columns) for y in range(rows)]
    job = cut_paths(A4, [Path.rectangle(box, radius) for box in boxes], [])
    straight = columns * (rows + 1) * (width - 2 * radius) + rows * (columns + 1) * (height - 2 * radius)
    assert length(job.cuts) == pytest.approx(straight + len(boxes) * math.tau * radius, abs=0.05 * len(boxes))


def test_edges_shared_in_part_or_on_a_slant_are_cut_once():
    unequal = [Path.rectangle(Box(0, 0, 10, 30)), Path.rectangle(Box(10, 10, 10, 10))]
    assert length(cut_paths(A4, unequal, []).cuts) == pytest.approx(80 + 30)
    halves = [Path.through([(0, 0), corner, (30, 40)], closed=True) for corner in ((30, 0), (0, 40))]
    assert length(cut_paths(A4, halves, []).cuts) == pytest.approx(140 + 50)


def test_a_dxf_is_sound_in_millimetres_with_scores_first_and_closed_outlines():
    job = cut_paths(A4, [Path.rectangle(Box(10, 20, 40, 40), 20)], [Path.through([(10, 40), (50, 40)])])
    drawing = ezdxf.read(io.StringIO(write_dxf(job).decode(), newline=None))
    audit = drawing.audit()
    assert (audit.errors, audit.fixes, drawing.header["$INSUNITS"]) == ([], [], 4)
    score, circle = drawing.modelspace()
    assert [(line.dxf.layer, line.is_closed) for line in (score, circle)] == [("SCORE", False), ("CUT", True)]
    assert [point.xyz for point in score.points()] == [(10, 257, 0), (50, 257, 0)]
    for one, other in pairwise(circle.points()):
        assert one.lerp(other).distance((30, 257)) == pytest.approx(20, abs=0.02)
