"""Folders of finished pictures: their names, their sizes, and which folders are games instead."""

from pathlib import PurePosixPath

import pytest

import generator
from generator.importing.artwork import artwork_at
from generator.importing.pictures.measuring import PictureSize, bleed_around, card_size
from generator.importing.pictures.names import pair_names, read_name
from generator.problems import GameError
from generator.units import PIECE_SIZES
from tests.importing.sample_pdfs import BACK, POKER, Imported, encoded, expected, picture_of
from tests.support import write


@pytest.mark.parametrize(
    ("file", "name", "role", "copies"),
    [
        ("3x Wolf.png", "Wolf", None, 3),
        ("wolf[12].png", "wolf", None, 12),
        ("wolf_x2-front.png", "wolf", "front", 2),
        ("wolf[face,4].png", "wolf", "front", 4),
        ("wolf (x2).png", "wolf", None, 2),
        ("wolf-back.png", "wolf", "back", 1),
        ("Backs/wolf.png", "wolf", "back", 1),
        ("Backside (1).png", "", "back", 1),
        ("3xwolf.png", "wolf", None, 3),
        ("cardBack.png", "", "back", 1),
        ("fronts/strike back.png", "strike back", "front", 1),
        *(
            (name + ".png", name, None, 1)
            for name in ("wolf (2)", "wolf@2x", "3x3 map", "backstab", "Back alley", "ox 2")
        ),
    ],
)
def test_what_a_name_says(file, name, role, copies):
    assert read_name(PurePosixPath(file))[2:] == (name, role, copies)


@pytest.mark.parametrize(
    "backs",
    [
        {"a": "back", "b": "b-back", "b c": "back"},
        {"fronts/01": "backs/1", "fronts/2x 02": "backs/2"},
        {"fronts/a": "backs/sea", "fronts/b": "backs/sea"},
        {"spells/a": "spells/back", "items/a": "back", "maps/a": "maps-back"},
        {"wolf_F": "wolf_B", "owl_F": "owl_B"},
        {"red_1_front": "red_back", "blue_1_front": "blue_back"},
    ],
)
def test_each_front_finds_its_back(backs):
    cards, spare = pair_names([read_name(PurePosixPath(f"{name}.png")) for name in {*backs, *backs.values()}])
    assert {str(front.path)[:-4]: str(back.path)[:-4] for front, back in cards} == backs
    assert not spare


@pytest.mark.parametrize(
    ("pixels", "name", "bleed"),
    [
        ((825, 1125), "poker", 3.175),
        ((750, 1125), "bridge", 3.175),
        ((600, 825), "mini", 3.175),
        ((897, 1497), "tarot", 3.048),
        ((1644, 2244), "poker", 3.048),
        ((816, 1110), "standard", 3.048),
        ((750, 1050), "poker", 0),
    ],
)
def test_print_shops_sizes_are_known(pixels, name, bleed):
    picture = PictureSize(*pixels, dpi=72)
    assert card_size(picture).size == PIECE_SIZES[name]
    assert bleed_around(picture, PIECE_SIZES[name]) == pytest.approx(bleed, abs=0.03)


def png(face, **look):
    return encoded(picture_of(face, **look), "PNG", compress_level=1)


def test_a_folder_gives_counts_backs_and_bleed(tmp_path):
    files = {"3x wolf.png": png(1), "wolf again.png": png(1), "owl.png": png(2), "owl-back.png": png(BACK + 2)}
    files |= {"back.jpg": encoded(picture_of(BACK, bleed=3.175, dpi=300)), "._wolf.png": b"junk", "notes.txt": "hello"}
    files["bat[2].bmp"] = encoded(picture_of(3).rotate(-90, expand=True), "BMP")
    imported = Imported(write(tmp_path / "pictures", files), tmp_path / "game")
    assert imported.cards == expected([1, 1, 1, 1, 2, 3, 3], lambda face: BACK + 2 * (face == 2))
    assert [(card.name, card.count) for card in imported.designs] == [("wolf", 4), ("bat", 2), ("owl", 1)]
    assert tuple(imported.decks[0].size) == POKER
    assert "taken to be 63.5 x 88.9 mm" in imported.notes
    assert (imported.folder / "contact-sheet.pdf").is_file()


def test_lettered_pairs_are_warned_of_and_a_flag_pairs_them(tmp_path):
    folder = write(tmp_path / "pictures", {"1a.png": png(1), "1b.jfif": encoded(picture_of(BACK))})
    (problem,) = Imported(folder, tmp_path / "apart").report.problems
    assert "--backs long" in problem.hint
    assert Imported(folder, tmp_path / "paired", backs="long").cards == expected([1], lambda face: BACK)
    assert Imported(folder / "1a.png", tmp_path / "one").cards == expected([1])


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ({"a.png": png(1, size=(50, 90), dpi=40)}, "import-doubt", "--size"),
        (
            {f"{side}s/{side}{name}.png": png(1, dpi=20) for side in ("front", "back") for name in "ab"},
            "import-doubt",
            "--backs",
        ),
        ({"a.png": png(1)[:200]}, "bad-image", "save it again"),
    ],
    ids=["size", "backs", "damage"],
)
def test_a_doubt_or_a_damaged_picture_stops_it(tmp_path, files, code, words):
    with pytest.raises(GameError) as stop:
        generator.build(write(tmp_path / "pictures", files), tmp_path / "out")
    (problem,) = stop.value.problems
    assert (problem.code, words in problem.hint, problem.file in files) == (code, True, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("other", ["game.toml", "Game.toml.txt", "cards.csv", "inner/game.toml"])
def test_a_folder_with_a_game_or_a_card_file_is_not_taken_for_pictures(tmp_path, other):
    assert artwork_at(write(tmp_path, {"a.png": b""})) == tmp_path.resolve()
    assert artwork_at(write(tmp_path, {other: ""})) is None
