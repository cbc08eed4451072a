import unicodedata

import pytest

from generator.files import BUILT_IN, Files
from generator.problems import Refusal
from tests.support import write


def refused(files, *arguments):
    with pytest.raises(Refusal) as caught:
        files.find(*arguments)
    assert caught.value.problem.code == "missing-file"
    return caught.value.problem.hint


@pytest.mark.parametrize(
    "name", ["art/Big/Dragon.PNG", "Art/big/Dragon.PNG", "Art/Big/dragon.png", r"ART\BIG\DRAGON.png"]
)
def test_the_wrong_letter_case_is_an_error_with_the_right_path(tmp_path, name):
    files = Files(write(tmp_path, {"Art/Big/Dragon.PNG": ""}))
    assert refused(files, name) == 'did you mean "Art/Big/Dragon.PNG"? Capital and small letters must match'
    assert files.find(r".\Art\..\Art\Big\Dragon.PNG").name == "Art/Big/Dragon.PNG"


def test_a_misspelling_is_found_in_a_folder_of_the_wrong_case(tmp_path):
    assert refused(Files(write(tmp_path, {"Art/dragon.png": ""})), "art/dargon.png") == 'did you mean "Art/dragon.png"?'


@pytest.mark.parametrize(("stored", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_match_however_they_are_stored(tmp_path, stored, typed):
    files = Files(write(tmp_path, {unicodedata.normalize(stored, "été/Épée й.png"): "it"}))
    assert files.read_bytes(files.find(unicodedata.normalize(typed, "été/Épée й.png"))) == b"it"
    assert '"été/Épée й.png"' in refused(files, unicodedata.normalize(typed, "été/épée й.png"))


def test_a_template_in_the_wrong_case_does_not_lose_to_the_built_in_one(tmp_path):
    files = Files(write(tmp_path, {"templates/Card.svg": ""}))
    assert '"Card.svg"' in refused(files, "card.svg", files.root / "templates", BUILT_IN)


def test_folders_that_the_program_names_may_be_in_any_case(tmp_path):
    files = Files(write(tmp_path, {"Templates/card.svg": "", "Icons/a.svg": "", "FONTS/a.ttf": ""}))
    assert files.find("card.svg", files.root / "templates", BUILT_IN).name == "Templates/card.svg"
    assert [source.name for source in files.listing(files.root / "icons")] == ["Icons/a.svg"]
    assert files.folders(files.root / "fonts") == [files.root / "FONTS"]


def test_no_hint_tells_of_a_file_outside_the_game(tmp_path):
    files = Files(write(tmp_path, {"game/a.png": "", "Secret.png": ""}) / "game")
    with pytest.raises(Refusal) as caught:
        files.find("../secret.png")
    assert (caught.value.problem.code, "Secret" in caught.value.problem.hint) == ("outside-game", False)


def test_a_hint_names_a_close_file_or_none_whatever_was_asked_before(tmp_path):
    names = [*(f"art/{number}.png" for number in range(90)), "art/goblin.png", "game.toml", "spells.toml", "map.svg"]
    files = Files(write(tmp_path, dict.fromkeys(names, "")))
    for _ in range(90):
        assert refused(files, "art/hoblin.png") == refused(files, "art/goblin.jpg") == 'did you mean "art/goblin.png"?'
    assert refused(files, "art/dragon-egg.png").startswith("choose from art/0.png, ")
    assert refused(files, "cards.toml") == "choose from spells.toml"
    assert refused(files, "cards.csv") == "paths start from the game's folder"
