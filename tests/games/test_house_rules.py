"""The manual's house rules for each bundled game, and new cards that bring no art."""

from tests.docs.manual import ROOT, examples
from tests.support import Printed, write

ALCHEMIST, RISKY, POTIONS, TUBE, CARD = (
    each.body for each in examples(ROOT / "docs/house-rules.md") if each.language == "toml"
)
LONG_TITLE = "Our rather long house rules for Fridays"
NEW_EXPERIMENT = """
[[decks.red.cards]]
name = "Aether"
element = "air"
needs = ["tin"]
vp = 3
stone = "air"
squares = 2
artifact = "Old Still"
advance = "fire"
gain = ["tin"]
exhaust = ["iron"]
bonus = ["vp"]
"""


def printed(tmp_path, toml, *parts):
    files = {
        "game.toml": toml if "\ntitle =" in toml else f'title = "{LONG_TITLE}"\n{toml}',
        "house-rules.md": "## Closing time\n\nThe host drinks last.",
    }
    return Printed(write(tmp_path / "house", files), tmp_path / "out", strict=True, only=parts)


def front(build, card):
    return next(piece for piece in build.pieces if (piece["id"], piece["side"]) == (card, "front"))


def has_a_picture(build, card):
    """Each game's drawings have dark outlines, and an empty window is pale."""
    image = build.cut_out(front(build, card)).convert("L")
    middle = image.crop((image.width * 0.5, image.height * 0.4, image.width * 0.8, image.height * 0.55))
    return middle.getextrema()[0] < 80


def whole_text(build, file):
    return " ".join(build.text(page + 1, file=file) for page in range(len(build.pdf(file))))


def test_alchemist_academy(tmp_path):
    build = printed(
        tmp_path, ALCHEMIST + '[[decks.shop.cards]]\nname = "Moon Milk"\nrarity = "Rare"', "spells", "shop", "reference"
    )
    assert "They draw one card" in build.text_on(front(build, "hiccups")) and has_a_picture(build, "hiccups")
    assert "Moon Milk" in build.text_on(front(build, "moon-milk"))
    assert "Silence 5" in build.text_on(front(build, "silence"))
    assert "Hiccups 1 3" in whole_text(build, "reference.pdf")


def test_risky_mixes(tmp_path):
    build = printed(tmp_path, RISKY, "actions", "reference")
    assert has_a_picture(build, "last-call") and "roulette" not in {piece["id"] for piece in build.pieces}
    reference = whole_text(build, "reference.pdf")
    assert "Last call" in reference and "roulette" not in reference


def test_potions_workshop(tmp_path):
    build = printed(tmp_path, POTIONS, "workshop", "reference")
    assert "Fern Flower" in build.text_on(front(build, "elixir-of-luck")) and has_a_picture(build, "elixir-of-luck")
    assert whole_text(build, "reference.pdf").count("Elixir of Luck") == 3  # under both elements, and in the chart


def test_trismegistus_is_corrected_in_five_lines(tmp_path):
    assert len(TUBE.splitlines()) == len(CARD.splitlines()) == 5
    both = TUBE + CARD.split("\n", 2)[2]
    build = printed(tmp_path, both + NEW_EXPERIMENT, "red", "workshop")
    assert " 11 " in build.text(file="workshop.pdf") and "9 3" in build.text_on(front(build, "red-lion"))
    assert has_a_picture(build, "aether")
