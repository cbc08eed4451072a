"""What the manual lists and what the program accepts must be the same."""

import json
import re
from typing import get_args

import pytest
from pydantic import BaseModel

import generator
from generator.blocks import BLOCKS
from generator.game.definition.tables import GameTable
from generator.problems import WARNINGS
from tests.docs.manual import COMMANDS, ROOT, page
from tests.support import Printed, one_deck

ADDED_SINCE_FORMAT_1 = {"added", "where"}


def listed(text, heading):
    """What stands in backticks in the first column of each table whose first heading matches."""
    names = set()
    for table in re.findall(rf"^\| (?:{heading}) \|.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        for row in table.splitlines()[1:]:
            names.update(re.findall(r"`([^`]+)`", row.split(" | ")[0]))
    return names


def test_listed_reads_only_the_first_column_of_the_right_table():
    text = "| Key | Is |\n|---|---|\n| `a`, `b` | `c` |\n\n| Other | Is |\n|---|---|\n| `d` | x |\n"
    assert listed(text, "Key") == {"a", "b"}


def test_commands():
    assert set(re.findall(r"^## `printplay ([\w-]+)", page("commands.md"), re.MULTILINE)) == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_flags(name):
    section = re.search(rf"^## `printplay {name}\b.*?(?=^## |\Z)", page("commands.md"), re.MULTILINE | re.DOTALL)[0]
    options = [option for each in COMMANDS[name].params for option in (*each.opts, *each.secondary_opts)]
    assert {flag.split()[0] for flag in listed(section, "Flag")} == {flag for flag in options if flag[:2] == "--"}


def keys(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return {key for name, field in fields.items() for key in (field.alias or name, *keys(field.annotation))}
    return {key for inner in get_args(annotation) for key in keys(inner)}


def test_keys_of_a_game():
    text = page("format.md") + page("boxes.md")
    documented = {re.sub(r"[\[\]]|\.NAME", "", key) for key in listed(text, "Key|Table")}
    assert documented == keys(GameTable) | {"id", "name", "_each"}


def test_keys_of_blocks():
    accepted = {key for block in BLOCKS.values() for key in keys(block)} | {"type"}
    assert listed(page("sheets.md"), "Key[^|]*?") <= accepted
    assert accepted <= set(re.findall(r"`(\w+)`", page("sheets.md")))


def raised(function):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "generator").rglob("*.py"))
    return set(re.findall(rf'\b{function}\(\s*"([a-z-]+)"', source))


def test_problem_codes():
    assert listed(page("problems.md"), "Error") == raised("error") | {"internal"}
    assert listed(page("problems.md"), "Warning") == raised("warning") == set(WARNINGS)


def test_the_python_api():
    text = page("commands.md")
    assert {name.split("(")[0] for name in listed(text, "Function|Type")} == set(generator.__all__)
    frozen = json.loads((ROOT / "tests/compatibility/format-1/interface.json").read_text("utf-8"))
    for name, attributes in frozen["attributes"].items():
        row = re.search(rf"(?m)^\| `{name}` \|(.*)", text)[1]
        assert set(re.findall(r"`(\w+)`", row)) - {"build"} - ADDED_SINCE_FORMAT_1 == set(attributes), name


def test_keys_of_the_manifest(tmp_path):
    printed = Printed(one_deck(tmp_path / "game", [{"name": "Imp"}], ""), tmp_path / "out")
    assert listed(page("commands.md"), "Key") == set(printed.manifest)


def test_routes_of_the_preview():
    """The editor's own routes, in `web/editor/`, are not promised."""
    source = "".join(path.read_text("utf-8") for path in (ROOT / "generator/web").glob("*.py"))
    served = {re.sub(r"{.*?}", "*", route) for route in re.findall(r'Route\("(.*?)"', source)}
    shown = {route.split()[1].split("?")[0] for route in listed(page("commands.md"), "Route")}
    assert {re.sub("[A-Z]+", "*", route) for route in shown} == served
