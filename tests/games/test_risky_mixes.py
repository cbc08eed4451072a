"""Risky Mixes against the facts of the game, as data and as printed pages."""

import shutil
import tomllib
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import ImageChops

import generator
from tests.support import MM, Printed

FOLDER = Path(__file__).parents[2] / "cards" / "risky-mixes"
ATTRIBUTES = ("cap", "horns", "blindfold", "suspenders", "earrings")
PER_MM = 4
EDGE = 4  # mm of a face that a careless cut or an untidy row might show

GOBLINS = {
    "Wifly": {"cap", "blindfold", "suspenders"},
    "Toc Toc": {"horns", "earrings"},
    "Suspenders": {"cap", "suspenders"},
    "Rambo": {"cap", "earrings"},
    "Goblin": {"horns", "blindfold", "suspenders"},
    "Bucket": {"blindfold", "earrings"},
    "Juk": {"cap", "horns", "blindfold"},
    "Marvin": {"horns", "blindfold", "earrings"},
    "Morty": {"cap", "horns", "suspenders"},
    "No. 2": {"suspenders", "earrings"},
}

ACTIONS = {
    "you-drink": 3,
    "you-drink-twice": 1,
    "you-choose": 4,
    "you-choose-twice": 2,
    "majority": 3,
    "majority-twice": 1,
    "everyone-but-you": 2,
    **{f"{word}-{attribute}": 1 for word in ("with", "without") for attribute in ATTRIBUTES},
    "swap-sips": 2,
    "roulette": 2,
    "cheers": 2,
    "steal-left": 1,
    "steal-right": 1,
    "gain-deadly": 2,
    "give-deadly": 2,
    "steal-antidote": 3,
}


@cache
def cards(deck):
    return tomllib.loads((FOLDER / f"{deck}.toml").read_text("utf-8"))["cards"]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """A strict build, so that any warning fails."""
    return Printed(generator.load("risky-mixes"), tmp_path_factory.mktemp("risky"), strict=True)


def pieces(printed, component, side):
    return [piece for piece in printed.pieces if (piece["component"], piece["side"]) == (component, side)]


@cache
def loaded_page(printed, file, number):
    """Of a document of its own, since `pixels` crops it."""
    return pdfium.PdfDocument((printed.out / file).read_bytes())[number - 1]


def pixels(printed, piece):
    """The piece alone, rendered from its own corner."""
    x, y, width, height = (length * MM for length in piece["box"])
    page = loaded_page(printed, piece["file"], piece["page"])
    top = page.get_mediabox()[3] - y
    page.set_cropbox(x, top - height, x + width, top)
    return page.render(scale=PER_MM / MM).to_pil().convert("RGB").rotate(piece["rotation"], expand=True)


def edge(image):
    border = EDGE * PER_MM
    ring = image.copy()
    ring.paste("black", (border, border, image.width - border, image.height - border))
    return ring


def gap(first, second):
    """The greatest difference in any channel of any pixel."""
    assert first.size == second.size
    return max(high for _, high in ImageChops.difference(first, second).getextrema())


def columns(pieces):
    """Pieces grouped by their distance across the page, since the renderer rounds each distance differently."""
    groups = defaultdict(list)
    for piece in pieces:
        groups[piece["box"][0]].append(piece)
    return groups.values()


def potion_gaps(printed):
    """How far any potion strays from its column's first: on the back, along the face's edge, and over the face."""
    deadly = {card["id"]: card["deadly"] for card in cards("potions")}
    pairs = {"back": [], "front": []}
    for side, found in pairs.items():
        for column in columns(pieces(printed, "potions", side)):
            assert {deadly[piece["id"]] for piece in column} == {True, False}
            images = [pixels(printed, piece) for piece in column]
            found += [(images[0], image) for image in images]
        assert len(found) == 43
    return (
        max(gap(first, other) for first, other in pairs["back"]),
        max(gap(edge(first), edge(other)) for first, other in pairs["front"]),
        max(gap(first, other) for first, other in pairs["front"]),
    )


def test_goblins_wear_what_the_rules_say():
    assert {card["name"]: {name for name in ATTRIBUTES if card[name]} for card in cards("goblins")} == GOBLINS


def test_each_attribute_halves_the_goblins_and_no_two_match():
    assert [sum(card[name] for card in cards("goblins")) for name in ATTRIBUTES] == [5] * 5
    assert len({tuple(card[name] for name in ATTRIBUTES) for card in cards("goblins")}) == 10


def test_thirteen_potions_are_deadly_and_thirty_safe(printed):
    deadly = {card["id"]: card["deadly"] for card in cards("potions")}
    faces = pieces(printed, "potions", "front")
    assert Counter(deadly[piece["id"]] for piece in faces) == {True: 13, False: 30}
    for piece in faces:
        assert ("DEADLY" if deadly[piece["id"]] else "SAFE") in printed.text_on(piece)


def test_the_action_deck_is_split_as_reconstructed():
    assert {card["id"]: card["count"] for card in cards("actions") if card["kind"] != "spell"} == ACTIONS
    spells = [card for card in cards("actions") if card["kind"] == "spell"]
    assert [card["count"] for card in spells] == [1] * 9
    assert sum(card.get("reconstructed", False) for card in spells) == 4


def test_attribute_cards_say_what_they_picture():
    for card in cards("actions"):
        if card["picture"] == "line-up":
            word = "with" if card["wearing"] else "without"
            assert card["id"] == f"{word}-{card['attribute']}"
            assert f"**{word} " in card["text"]
            assert f"{card['attribute']}** {{{card['attribute']}}}" in card["text"]


def test_only_the_right_cards_are_sent_on_by_ghosts(printed):
    sent = {piece["id"] for piece in pieces(printed, "actions", "front") if "A ghost sends" in printed.text_on(piece)}
    assert sent == {"you-drink", "you-drink-twice", "gain-deadly"}


def test_109_cards_and_10_antidotes_are_printed(printed):
    fronts = Counter(piece["component"] for piece in printed.pieces if piece["side"] == "front")
    assert fronts == {
        "goblins": 10,
        "potions": 43,
        "actions": 50,
        "extras": 6,
        "antidotes": 10,
        "achievements": 1,
        "box": 1,
    }


def test_safe_and_deadly_match_on_the_back_and_along_the_edge(printed):
    back, rim, face = potion_gaps(printed)
    assert (back, rim) == (0, 0)
    assert face > 100


@pytest.mark.parametrize(("template", "expected"), [("potion-back.svg", (True, False)), ("potion.svg", (False, True))])
def test_a_speck_on_the_deadly_potions_is_noticed(tmp_path, template, expected):
    folder = shutil.copytree(FOLDER, tmp_path / "game")
    (folder / "game.toml").write_text(
        'format = 1\ntitle = "Marked"\n[print]\nlayout = "duplex"\n'
        '[decks.potions]\nsource = "potions.toml"\nfront = "potion.svg"\nback = "potion-back.svg"\n'
    )
    path = folder / "templates" / template
    drawing, end, rest = path.read_text("utf-8").rpartition("</svg>")
    speck = '{% if card.deadly %}<circle cx="2" cy="40" r=".3" fill="red"/>{% endif %}'
    path.write_text(drawing + speck + end + rest, "utf-8")
    back, rim, _ = potion_gaps(Printed(folder, tmp_path / "out"))
    assert (back > 0, rim > 0) == expected


def test_the_beazt_and_blanks_hide_in_the_action_deck(printed):
    hidden = set()
    for action, *rest in columns(pieces(printed, "actions", "back") + pieces(printed, "extras", "back")):
        extras = [piece for piece in rest if piece["component"] == "extras"]
        hidden |= {piece["id"] for piece in extras if gap(pixels(printed, action), pixels(printed, piece)) == 0}
    assert hidden == {"beazt", "blank"}


def words(printed, file):
    return " ".join(printed.text(page + 1, file=file) for page in range(len(printed.pdf(file))))


def test_the_reference_lists_every_action_on_two_pages(printed):
    assert len(printed.pdf("reference.pdf")) == 2
    text = words(printed, "reference.pdf")
    assert [card["name"] for card in cards("actions") if "attribute" not in card and card["name"] not in text] == []


def test_the_rules_give_true_counts_and_credit_the_makers(printed):
    text = words(printed, "rules.pdf")
    for phrase in ("30 safe potions", "13 deadly potions", "50 action cards", "José Manuel Fernández", "unofficial"):
        assert phrase in text


def test_the_checklist_has_all_eight_achievements(printed):
    text = words(printed, "achievements.pdf")
    names = (
        "Goblin Minion, Cheers!, What a DiZaZter, Zuper Ghozt, Rookie Wizard, Expert Goblin, The BeaZt, Gift a Goblin"
    )
    assert [name for name in names.split(", ") if name not in text] == []
