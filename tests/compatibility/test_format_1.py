"""What was stored with, or written against, format 1 must keep working. Never edit `format-1/`: migrate it instead."""

import json
import shutil
from pathlib import Path

import pytest

from tests.compatibility.stored import check_interface, lost, output, read_json
from tests.support import Printed

STORED = Path(__file__).parent / "format-1"
GAME = STORED / "ferry"
REDRAWN = {
    "raft": "text-card.svg is built on stacks",
    "salt": "card.svg is built on stacks",
    "café-beans": "card.svg is built on stacks",
    "pilgrim": "text-card.svg is built on stacks",
    "drover": "text-card.svg is built on stacks",
    "fog": "word-card.svg is built on stacks",
    "squall": "word-card.svg is built on stacks",
}
"""The cards whose fronts have moved since, each because its built-in template is better."""


def stored(name):
    return read_json(STORED / name)


def test_lost_allows_only_additions():
    assert lost({"a": [1], "b": None}, {"a": [1], "b": None, "c": 2}) == []
    assert lost({"a": [1], "b": None, "c": [1]}, {"a": [2], "c": [1, 2]}) == ["/a/0", "/b", "/c"]


def test_the_game_prints_as_it_did_for_the_stored_printer(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(STORED / "configuration"))
    printed = Printed(GAME, tmp_path, printer="home", strict=True)
    rows = enumerate(stored("manifest.json")["inventory"])
    moved = {f"/inventory/{at}/fingerprints/front" for at, row in rows if row["id"] in REDRAWN}
    assert set(lost(stored("manifest.json"), printed.manifest)) == {"/generator", *moved}
    assert "Speed 2, draught 1.5. Carries Salt, Pilgrim. Tows Barge." in printed.text_on(printed.pieces[0])
    assert "See Fares on page 2." in printed.text(file="rules.pdf")


@pytest.mark.parametrize("option", [{"since": STORED / "manifest.json"}, {"changed": True}], ids=["since", "changed"])
def test_a_stored_record_finds_just_what_changed(tmp_path, option):
    game = shutil.copytree(GAME, tmp_path / "ferry")
    (game / "boats.toml").write_text((game / "boats.toml").read_text("utf-8").replace("sinks", "leaks"), "utf-8")
    (tmp_path / "out").mkdir()
    shutil.copy(STORED / "printed.json", tmp_path / "out")
    printed = Printed(game, tmp_path / "out", **option)
    assert {piece["id"] for piece in printed.pieces} == {"barge", *REDRAWN}
    assert "may be the upgrade's" in printed.build.changes.notes[-1]


def test_the_translation_prints(tmp_path):
    printed = Printed(GAME, tmp_path, lang="de")
    for words in ("Kleiner Kahn", "Rudere", "Tempo 2", "Hat 8 Felder", "Seite 1 von 4"):
        assert words in printed.text()
    assert "Ladung" in printed.text(file="log.pdf")
    assert "Nimm die Karte „Kleiner Kahn“" in printed.text(file="rules.pdf")


def test_json_keeps_its_keys():
    problems = output("check", GAME, "--json", "--lang", "de", "--ignore", "missing-translation")
    assert lost(stored("check.json"), json.loads(problems)) == []
    assert lost(stored("stats.json"), json.loads(output("stats", GAME, "--json", "--deck", "goods", "--hand", 2))) == []


def test_commands_flags_and_names_remain():
    check_interface(stored("interface.json"))
