"""What was stored with, or written against, release 0.2 must keep working. Never edit `release-0.2/`."""

import shutil
from pathlib import Path

import pytest

from tests.compatibility.stored import check_interface, lost, read_json
from tests.support import Printed

STORED = Path(__file__).parent / "release-0.2"


def test_the_extension_prints_as_it_did(tmp_path):
    printed = Printed(STORED / "frost", tmp_path, strict=True)
    assert set(lost(read_json(STORED / "manifest.json"), printed.manifest)) <= {"/generator"}
    assert "Shade 2 (Cover 2 rows.) Choose one: • Pick 3 fruit." in printed.text_on(printed.pieces[0])
    assert "Too strong" not in printed.text()
    assert "Pick 2*X fruit." in (rules := printed.text(file="rules.pdf"))
    assert rules.index("Picking") < rules.index("A frozen tree rests.") < rules.index("Words")


def test_an_owner_of_the_base_gets_what_is_added(tmp_path):
    printed = Printed(STORED / "frost", tmp_path, added=True)
    assert {piece["id"] for piece in printed.pieces} == {"medlar", "pear", "ledger"}
    assert {removal.name for removal in printed.build.changes.remove} == {"Pear", "Plum", "1", "ledger"}


@pytest.mark.parametrize("option", [{"since": STORED / "manifest.json"}, {"changed": True}], ids=["since", "changed"])
def test_a_stored_record_finds_just_what_changed(tmp_path, option):
    cards = shutil.copytree(STORED, tmp_path / "games") / "orchard/promo.csv"
    cards.write_text(cards.read_text("utf-8").replace("follow", "arrive"), "utf-8")
    printed = Printed(tmp_path / "games/frost", tmp_path / "games", **option)
    assert {piece["id"] for piece in printed.pieces} == {"quince"}


def test_commands_flags_and_names_remain():
    check_interface(read_json(STORED / "interface.json"))
