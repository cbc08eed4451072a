"""What a build may list, write and remove, and the names that only Windows treats specially."""

import json
import os

import pytest

import generator
from generator.files import Files
from generator.files.paths import links_to_share, special_on_windows
from tests.support import faults, one_deck, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs symlinks")


@pytest.mark.parametrize("name", ["NUL", "art/con.png", "aux .svg", "COM1/a.svg", "lpt².x", "a/b.png:c", "CONIN$"])
def test_devices_and_streams_are_known_by_name(name):
    assert special_on_windows(name)


@pytest.mark.parametrize("name", ["console.png", "art/icon.svg", "com10.svg", "a.con"])
def test_ordinary_names_are_not_devices(name):
    assert not special_on_windows(name)


@posix
def test_a_link_to_a_share_is_known_without_following_it(tmp_path):
    (tmp_path / "share").symlink_to(r"\\127.0.0.1\art")
    (tmp_path / "indirect").symlink_to("share")
    (tmp_path / "near").symlink_to(".")
    assert links_to_share(tmp_path / "indirect/a.png")
    assert not links_to_share(tmp_path / "near/a.png")


@posix
def test_a_linked_fonts_folder_is_not_listed(tmp_path):
    write(tmp_path, {"private/deep/a.ttf": "x"})
    game = one_deck(tmp_path / "game", [{"name": "A"}])
    (game / "fonts").symlink_to("../private")
    assert Files(game).folders(game / "fonts") == []
    assert faults(game) == []


@posix
def test_a_font_with_a_colon_in_its_name_is_still_a_file(tmp_path):
    game = one_deck(tmp_path, [{"name": "A"}], files={"fonts/ab:c.ttf": "x"})
    assert {problem.code for problem in faults(game)} == {"bad-font"}


def test_an_earlier_manifest_removes_only_plain_pdfs_that_are_not_sources(tmp_path):
    listed = ["../mine.pdf", str(tmp_path / "mine.pdf"), "..\\mine.pdf", "game.toml", "part.pdf", "a\0.pdf", "old.pdf"]
    files = {"part.pdf": "<g/>", "old.pdf": "", "manifest.json": json.dumps({"files": listed})}
    game = one_deck(tmp_path / "game", [{"name": "A"}], '{% include "../part.pdf" %}', files=files)
    write(tmp_path, {"mine.pdf": ""})
    generator.build(game, game)
    assert sorted(path.name for path in tmp_path.rglob("*.pdf")) == [
        "cards.pdf",
        "mine.pdf",
        "part.pdf",
        "print-guide.pdf",
    ]
    assert (game / "game.toml").exists()


def test_a_source_is_not_replaced_under_another_of_its_names(tmp_path):
    """A hard link stands in for a file system that ignores case."""
    game = one_deck(tmp_path, [{"name": "A"}])
    (game / "cards.pdf").hardlink_to(game / "cards.toml")
    with pytest.raises(generator.GameError, match="one of the game's own files"):
        generator.build(game, game)


def extension(tmp_path, base, more=""):
    """In games/, beside a base and a folder that is no game. Another game lies further off."""
    for folder in ("games/base", "elsewhere"):
        one_deck(tmp_path / folder, [{"name": "Imp"}])
    write(tmp_path, {"games/diary/secret.csv": "Name\nSecret\n"})
    return write(tmp_path / "games/house", {"game.toml": f"format = 1\nextends = {json.dumps(base)}\n{more}"})


@pytest.mark.parametrize("base", ["../../elsewhere", "..", "{tmp}/games/base", "file:../base", "../diary", "a\0b", ""])
def test_a_base_is_a_game_beside_or_inside(tmp_path, base):
    with pytest.raises(generator.GameError) as caught:
        generator.load(extension(tmp_path, base.format(tmp=tmp_path)))
    (problem,) = caught.value.problems
    assert problem.code in ("outside-game", "missing-game") and (problem.file, problem.line) == ("game.toml", 2)


@posix
@pytest.mark.parametrize(
    ("link", "target", "base"),
    [
        ("house/base", "elsewhere", "base"),
        ("near", "elsewhere", "../near"),
        ("diary/game.toml", "games/base/game.toml", "../diary"),
    ],
)
def test_a_link_does_not_make_a_folder_a_base(tmp_path, link, target, base):
    house = extension(tmp_path, base)
    (tmp_path / "games" / link).symlink_to(tmp_path / target)
    assert [problem.code for problem in faults(house)] == ["outside-game"]


def test_neither_an_extension_nor_its_base_reads_beyond_its_games(tmp_path):
    house = extension(tmp_path, "../base", 'decks.more.source = "../diary/secret.csv"')
    write(house, {"own.csv": "Name\nOwn\n"})
    one_deck(tmp_path / "games/base", [{"name": "Imp"}], top='decks.stolen.source = "../house/own.csv"')
    places = [(problem.code, problem.file) for problem in faults(house)]
    assert places == [("outside-game", "game.toml"), ("outside-game", "../base/game.toml")]
