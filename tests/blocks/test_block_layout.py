"""Whatever the blocks, they keep apart and within their room."""

import tempfile
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import generator
from generator.blocks import BLOCKS
from generator.blocks.layout import SpaceNeeded, arrange, block_boxes
from generator.blocks.painter import BlockPainter
from generator.blocks.titled import TitledBlock
from generator.choices import LOOKS
from generator.faces.renderer import FaceRenderer
from generator.faces.sheets.theme import GameBlockTheme
from generator.files import Source
from generator.scene.bounds import bounds
from generator.scene.geometry import Box
from generator.units import Size
from tests.support import HEAD, svg, write

GUTTER = 4
LENGTH = st.floats(5, 90)
NEEDS = st.builds(
    lambda least, more, area, stretch, beside, fills: SpaceNeeded(
        least, least + more, lambda w: 5 + 30 * area / w, stretch, beside, fills
    ),
    *(LENGTH, LENGTH, LENGTH, st.floats(1, 3), st.sampled_from([None, None, True, False]), st.booleans()),
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(NEEDS, min_size=1, max_size=9), st.floats(40, 300), st.floats(0, 200))
def test_boxes_keep_apart_and_inside_and_large_enough(needs, width, spare):
    flowed = arrange(needs, width, GUTTER)
    areas = block_boxes(needs, flowed, flowed.depth + spare)
    for need, area in zip(needs, areas, strict=True):
        assert area.width >= need.least - 1e-6
        assert area.height >= need.depth(area.width) - 1e-6
        assert 0 <= area.x <= flowed.width - area.width + 1e-6
        assert 0 <= area.y <= flowed.depth + spare - area.height + 1e-6
    for one, other in combinations(areas, 2):
        assert max(other.x - one.x - one.width, other.y - one.y - one.height) >= GUTTER - 1e-6


def test_beside_overrules_what_fits_best():
    def tops(beside, depth):
        needs = [SpaceNeeded(20, 20, depth), SpaceNeeded(20, 20, depth, beside=beside)]
        return len({area.y for area in block_boxes(needs, arrange(needs, 100, GUTTER), 500)})

    assert (tops(None, lambda _: 30), tops(False, lambda _: 30)) == (1, 2)
    assert (tops(None, lambda width: 200_000 / width**2), tops(True, lambda width: 200_000 / width**2)) == (2, 1)


LABEL = st.sampled_from(["", "7", "100", "{star}", "+2 {star}", "Ships", "A **long** label that wraps"])
PARAGRAPH = LABEL | st.just("Two\nlines")
LABELS = st.lists(LABEL, min_size=1, max_size=4)
FEW = st.integers(1, 4)


def keys(kind, optional, **required):
    return st.fixed_dictionaries({"type": st.just(kind), "title": PARAGRAPH, **required}, optional=optional)


def some(**required):
    return st.lists(st.fixed_dictionaries(required), min_size=1, max_size=3)


def tube(name):
    rewards = st.fixed_dictionaries({"1": LABEL})
    return st.fixed_dictionaries(
        {"name": st.just(name), "values": LABELS},
        optional={"label": LABEL, "icon": st.just("star"), "rewards": rewards},
    )


KINDS = {
    "track": keys(
        "track",
        {
            "per_row": FEW,
            "coins": st.booleans(),
            "write": st.booleans(),
            "between": st.sampled_from(["", "<", "|", "+"]),
            "shape": st.sampled_from(["circle", "hex", "house"]),
            "direction": st.sampled_from(["left", "up", "down"]),
            "rewards": st.fixed_dictionaries({"3": LABEL}),
            "bands": st.tuples(LABEL, LABEL).map(lambda w: [{"from": 1, "to": 3, "label": w[0], "note": w[1]}]),
        },
        to=st.integers(3, 14),
    ),
    "table": keys(
        "table",
        {"columns": LABELS | FEW, "total": st.booleans(), "notes": LABEL, "turned": st.booleans()},
        rows=LABELS | FEW | some(label=LABEL, note=PARAGRAPH, icon=st.just("star"), total=st.booleans()),
    ),
    "slots": keys(
        "slots",
        {"columns": FEW, "icon": st.just("star")},
        size=st.sampled_from(["mini", "12x12mm"]),
        slots=some(label=LABEL, note=PARAGRAPH),
    ),
    "network": keys(
        "network",
        {
            "shape": st.sampled_from(["box", "house"]),
            "spaces": st.fixed_dictionaries(
                {"B": st.fixed_dictionaries({"label": LABEL, "note": PARAGRAPH, "value": LABEL})}
            ),
        },
        map=st.sampled_from(["A B C", "A\nB\nC", ". A .\nB . C"]),
        links=some(
            **{
                "from": st.just("A"),
                "to": st.sampled_from("BC"),
                "label": LABEL,
                "boxes": st.integers(0, 2),
                "arrow": st.booleans(),
            }
        ),
    ),
    "grid": keys(
        "grid",
        {
            "shape": st.sampled_from(["hex", "flat-hex"]),
            "labels": st.lists(PARAGRAPH, min_size=5, max_size=5),
            "coordinates": st.booleans(),
            "row_labels": st.lists(LABEL, min_size=2, max_size=2),
            "row_rewards": st.lists(LABEL, min_size=2, max_size=2),
            "column_labels": st.lists(LABEL, min_size=3, max_size=3),
            "column_rewards": st.lists(LABEL, min_size=3, max_size=3),
            "regions": LABEL.map(lambda label: {"a": {"label": label}}),
            "cells": LABEL.map(lambda label: [{"row": 1, "column": 1, "label": label}]),
        },
        map=st.just("ab.\n#aa"),
    ),
    "tubes": keys(
        "tubes",
        {"paths": some(**{"from": st.just("B"), "to": st.sampled_from("AC"), "label": LABEL})},
        tubes=st.tuples(*map(tube, "ABC")).map(list),
    ),
    "checklist": keys("checklist", {"columns": FEW}, items=some(label=LABEL, note=PARAGRAPH, boxes=FEW)),
    "fields": keys("fields", {"columns": FEW, "boxed": st.booleans()}, fields=some(label=LABEL, lines=FEW)),
    "formula": keys("formula", {"rows": LABELS}, terms=st.tuples(LABEL, st.just("="), LABEL).map(list)),
    "text": keys("text", {"size": st.integers(6, 20)}, text=PARAGRAPH),
}


@pytest.fixture(scope="module")
def renderer():
    with tempfile.TemporaryDirectory() as folder:
        game = HEAD + '[[decks.main.cards]]\nname = "A"'
        write(folder, {"game.toml": game, "icons/star.svg": svg('<rect width="9" height="9"/>', "0 0 9 9")})
        yield FaceRenderer(generator.load(folder), Size(200, 280))


@pytest.mark.parametrize("kind", BLOCKS)
@settings(derandomize=True, deadline=None, max_examples=12)
@given(data=st.data(), wider=st.sampled_from([0, 0, 7, 60]), taller=st.sampled_from([0, 0, 5, 60]))
def test_a_block_draws_cleanly_within_what_it_asks_for(renderer, kind, data, wider, taller):
    block = BLOCKS[kind].model_validate(data.draw(KINDS[kind]))
    theme = GameBlockTheme(renderer.theme, renderer.resolver, 3, look=data.draw(st.sampled_from(LOOKS)))
    titled = TitledBlock(block, BlockPainter(theme, None, "game.toml:1", narrow=data.draw(st.booleans())))
    width = titled.need(1).least + wider
    height = titled.need(1).depth(width) + taller
    drawing, problems = svg(titled.to_svg(Box(0, 0, width, height), 1, centred=True), "0 0 900 900"), []
    art = renderer.resolver.face(drawing, Source(renderer.game.files.root / "x.svg", "x.svg"), Size(900, 900), problems)
    assert problems == []
    if box := bounds(art.scene, painted=False):
        assert min(box.x, box.y, width - box.x - box.width, height - box.y - box.height) > -0.5
