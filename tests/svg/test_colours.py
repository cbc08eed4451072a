import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.scene.tone import hexadecimal
from generator.svg import parse_colour


@pytest.mark.parametrize(
    "text",
    [
        "rgb(80% 40% 20%)",
        "hsl(20deg 60% 50%)",
        "hwb(20 20% 20%)",
        "lab(55.24 38.84 47.01)",
        "lch(55.24 60.98 50.44)",
        "oklab(0.6228 0.1021 0.1024)",
        "oklch(0.6228 0.1446 45.07)",
        "color(srgb 0.8 0.4 0.2)",
        "color(srgb-linear 0.6038 0.1329 0.0331)",
        "color(display-p3 0.7486 0.4216 0.248)",
        "color(a98-rgb 0.7093 0.3995 0.224)",
        "color(rec2020 0.648 0.3884 0.1894)",
        "color(prophoto-rgb 0.574 0.3814 0.1985)",
        "rgb(80% 102 51)",
        "rgb(204 102 51 1)",
        "hsl(20 60 50%)",
        "color(xyz-d65 0.3025 0.2258 0.05896)",
        "color(xyz-d50 0.3192 0.2316 0.04494)",
    ],
)
def test_one_colour_in_every_space(text):
    assert hexadecimal(parse_colour(text)) == "#cc6633"


def test_what_srgb_cannot_hold_is_clipped():
    assert parse_colour("color(display-p3 0 1 none / 50%)") == (0, 1, 0, 0.5)


@pytest.mark.parametrize("text", ["color(cmyk 0 0 0)", "color()", "lab(1 2)", "oklch(1 2 3px)", "laba(1 2 3)"])
def test_not_colours(text):
    assert parse_colour(text) is None


PARTS = st.lists(st.sampled_from(["0", "-1", "1", "50%", "200%", "1e12", "-1e12", "none"]), min_size=3, max_size=4)


@settings(derandomize=True, database=None)
@given(
    st.sampled_from(
        ["hwb(", "lab(", "lch(", "oklab(", "oklch(", "color(a98-rgb ", "color(xyz ", "color(rec2020 ", "hsl("]
    ),
    PARTS,
)
def test_any_coordinates_give_a_colour_in_range(function, parts):
    if colour := parse_colour(f"{function}{' '.join(parts)})"):
        assert all(0 <= part <= 1 for part in colour)
