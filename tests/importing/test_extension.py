"""Starting an extension, and copying one so that it stands alone."""

import re
import shutil

import pytest

import generator
from generator.game import bundled_games
from generator.importing.copying import copy_game
from generator.importing.extension import start_extension
from generator.problems import UsageError
from tests.support import one_deck, write


def counts(game):
    return {(part.name, card.id): card.count for part in game.components.values() for card in part.cards}


@pytest.mark.parametrize("name", bundled_games())
def test_a_start_changes_nothing_and_its_examples_are_valid(tmp_path, name):
    base = start_extension(tmp_path, name, 'Our "rules"')
    assert counts(generator.load(tmp_path)) == counts(base)
    text = re.sub(r"(?m)^# ", "", (tmp_path / "game.toml").read_text("utf-8"))
    game = generator.load(write(tmp_path, {"game.toml": text, "house-rules.md": "## Ours"}))
    assert game.title == 'Our "rules"' and game.documents["rules"].additions
    assert [card_id for _, card_id in counts(game).keys() - counts(base).keys()] == ["my-new-card"]


def test_a_start_must_be_beside_its_base(tmp_path):
    base = one_deck(tmp_path / "my base", [{"name": "Imp"}])
    start_extension(tmp_path / "house", str(base), "House")
    assert generator.load(tmp_path / "house").base.name == "my base"
    with pytest.raises(UsageError, match="beside"):
        start_extension(tmp_path / "far/house", str(base), "House")


def test_a_copy_of_an_extension_takes_its_bases_with_it(tmp_path):
    one_deck(tmp_path / "old/art", [{"name": "Imp"}, {"name": "Owl"}])
    write(tmp_path / "old/middle", {"game.toml": 'format = 1\nextends = "../art"', "art/a.svg": ""})
    house = '# Ours\nformat = 1\nextends = "../middle"\ndecks.main.cards = [{ id = "imp", count = 3 }]'
    write(tmp_path / "old/house", {"game.toml": house})
    (tmp_path / "copy").mkdir()
    assert copy_game(tmp_path / "old/house", tmp_path / "copy") == []
    shutil.rmtree(tmp_path / "old")
    assert counts(generator.load(tmp_path / "copy")) == {("main", "imp"): 3, ("main", "owl"): 1}
    assert (tmp_path / "copy/game.toml").read_text("utf-8").startswith("# Ours")
