import tomllib
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from generator.files import Files
from generator.importing.columns import infer_column
from generator.importing.writing import cards_toml
from generator.templating.sandbox.values import as_text

FILES = Files(Path(__file__).parent)
seeded = settings(derandomize=True, deadline=None, max_examples=50)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["1", "-20", 0], "integer"),
        (["1", "0.25", 2.5], "number"),
        (["TRUE", "false", True], "boolean"),
        (["#a03", "#112233", "rgb(1, 2, 3)"], "colour"),
        *((["1", odd], "text") for odd in ("007", "+1", "1.50", "1e3", "1,200", "-0", "X", "9" * 20, "٣", True)),
        (["yes", "no"], "text"),
        (["red", "blue"], "text"),
        (["#001", "#002"], "text"),
        (["missing.png"], "text"),
        ([], "text"),
    ],
)
def test_types(values, kind):
    assert infer_column(values, FILES).type == kind


@seeded
@given(
    st.lists(st.text("0123456789+-.,e", min_size=1, max_size=20) | st.decimals(-9, 9, places=3).map(str), max_size=2)
)
def test_a_typed_value_prints_as_it_was_written(texts):
    written = cards_toml({"value": value} for value in infer_column(texts, FILES).values)
    assert [as_text(card["value"]) for card in tomllib.loads(written).get("cards", [])] == texts


@seeded
@given(st.lists(st.dictionaries(st.text(), st.text() | st.text("\"'\\\n\r\t #")), min_size=1, max_size=3))
@example([{"a.b": '\n"""\\\n', "": "a\r\nb"}])
def test_any_text_survives_the_round_trip(cards):
    assert tomllib.loads(cards_toml(cards))["cards"] == cards
