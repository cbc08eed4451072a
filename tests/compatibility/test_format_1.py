"""What was stored with, or written against, format 1 must keep working. Never edit `format-1/`: migrate it instead."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import generator
from generator.cli.commands import application
from tests.support import Printed

STORED = Path(__file__).parent / "format-1"
GAME = STORED / "ferry"


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def lost(old, new, path=""):
    """Where `new` lacks or changes something of `old`. It may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old for place in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for at, pair in enumerate(zip(old, new, strict=True)) for place in lost(*pair, f"{path}/{at}")]
    return [] if old == new else [path]


def test_lost_allows_only_additions():
    assert lost({"a": [1], "b": None}, {"a": [1], "b": None, "c": 2}) == []
    assert lost({"a": [1], "b": None, "c": [1]}, {"a": [2], "c": [1, 2]}) == ["/a/0", "/b", "/c"]


def output(*arguments):
    return CliRunner().invoke(application(), list(map(str, arguments)), env={"COLUMNS": "200"}).stdout


def test_the_game_prints_as_it_did_for_the_stored_printer(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(STORED / "configuration"))
    printed = Printed(GAME, tmp_path, printer="home", strict=True)
    assert set(lost(stored("manifest.json"), printed.manifest)) <= {"/generator"}
    assert "Speed 2, draught 1.5. Carries Salt, Pilgrim. Tows Barge." in printed.text_on(printed.pieces[0])
    assert "See Fares on page 2." in printed.text(file="rules.pdf")


@pytest.mark.parametrize("option", [{"since": STORED / "manifest.json"}, {"changed": True}], ids=["since", "changed"])
def test_a_stored_record_finds_just_what_changed(tmp_path, option):
    game = shutil.copytree(GAME, tmp_path / "ferry")
    (game / "boats.toml").write_text((game / "boats.toml").read_text("utf-8").replace("sinks", "leaks"), "utf-8")
    (tmp_path / "out").mkdir()
    shutil.copy(STORED / "printed.json", tmp_path / "out")
    assert {piece["id"] for piece in Printed(game, tmp_path / "out", **option).pieces} == {"barge"}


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
    interface = stored("interface.json")
    for command, flags in interface["commands"].items():
        assert set(flags) <= set(output(command, "--help").split()), command
    assert set(interface["names"]) <= set(generator.__all__)
    for name, attributes in interface["attributes"].items():
        kind = getattr(generator, name)
        fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
        assert set(attributes) <= {*fields, *dir(kind)}, name
