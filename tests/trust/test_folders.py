"""What a build may list, write and remove, and the names that only Windows treats specially."""

import json
import os

import pytest

import generator
from generator.files import Files, links_to_share, special_on_windows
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
