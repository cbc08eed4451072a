"""Comparing what a release stored with what the program gives now."""

import dataclasses
import json

from typer.testing import CliRunner

import generator
from generator.cli.commands import application


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def lost(old, new, path=""):
    """Where `new` lacks or changes something of `old`. It may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old for place in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for at, pair in enumerate(zip(old, new, strict=True)) for place in lost(*pair, f"{path}/{at}")]
    return [] if old == new else [path]


def output(*arguments):
    return CliRunner().invoke(application(), list(map(str, arguments)), env={"COLUMNS": "200"}).stdout


def check_interface(interface):
    for command, flags in interface["commands"].items():
        assert set(flags) <= set(output(command, "--help").split()), command
    assert set(interface["names"]) <= set(generator.__all__)
    for name, attributes in interface["attributes"].items():
        kind = getattr(generator, name)
        fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
        assert set(attributes) <= {*fields, *dir(kind)}, name
