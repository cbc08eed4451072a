"""What the manual lists and what the program accepts must be the same."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest
import typer
from pydantic import BaseModel

from generator.blocks import BLOCKS
from generator.cli.commands import application
from generator.game.definition.tables import GameTable
from generator.problems import WARNINGS

ROOT = Path(__file__).parents[2]
COMMANDS = typer.main.get_command(application()).commands


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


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
    documented = {re.sub(r"[\[\]]|\.NAME", "", key) for key in listed(page("format.md"), "Key|Top-level key|Table")}
    assert documented == keys(GameTable) | {"id", "name", "_each"}


def test_keys_of_blocks():
    accepted = {key for block in BLOCKS.values() for key in keys(block)} | {"type"}
    assert listed(page("sheets.md"), "Key[^|]*?") <= accepted
    assert accepted <= set(re.findall(r"`(\w+)`", page("sheets.md")))


def raised(function):
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "generator").rglob("*.py"))
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return {call.args[0].value for call in calls if getattr(call.func, "id", None) == function}


def test_problem_codes():
    assert listed(page("problems.md"), "Error") == raised("error") | {"internal"}
    assert listed(page("problems.md"), "Warning") == raised("warning") == set(WARNINGS)


@pytest.mark.parametrize("path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
