from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.faces.nets.die import die_net
from generator.scene import Box
from tests.faces.folding import extent, folded
from tests.support import HEAD, Printed, faults, write


@given(st.integers(8, 45))
def test_the_net_folds_into_a_cube_with_one_tab_on_each_open_edge(edge):
    net = die_net(edge, None)
    parts = folded(net)
    faces = {net.panels[index].art + 1: parts[index] for index in range(6)}
    assert len({corner for corners in faces.values() for corner in corners}) == 8
    assert all(not set(faces[number]) & set(faces[7 - number]) for number in faces)
    edges = Counter(frozenset(pair) for corners in faces.values() for pair in pairwise([*corners, corners[0]]))
    assert set(edges.values()) == {2}
    glued = {frozenset((parts[index][0], parts[index][3])) for index in range(6, 13)}
    assert len(glued) == 7
    assert glued <= set(edges)
    assert all(high - low == pytest.approx(edge) for low, high in extent(c for part in parts.values() for c in part))


@given(st.integers(8, 45), st.integers(5, 30))
def test_the_net_and_six_stickers_lie_within_the_piece(edge, sticker):
    net = die_net(edge, sticker)
    assert net.outline.verbs.count("Z") == 7
    assert Box(0, 0, *net.size).contains(net.outline.bounds())


def test_each_face_prints_on_the_net_and_on_a_sticker(tmp_path):
    words = ["Hit", "Miss", "Run", "Hide", "Rest", "Duck"]
    game = write(tmp_path, {"game.toml": f"{HEAD}[dice.battle]\ncount = 2\nfaces = {words}"})
    printed = Printed(game, tmp_path / "out")
    assert [piece["file"] for piece in printed.pieces] == ["battle.pdf"] * 2
    assert [printed.text_on(printed.pieces[0]).count(word) for word in words] == [2] * 6


def test_a_die_needs_six_faces(tmp_path):
    (problem,) = faults(write(tmp_path, {"game.toml": f"{HEAD}[dice.d]\nfaces = [1, 2]"}))
    assert (problem.message, problem.line) == ("a die has 6 faces, not 2", 4)
