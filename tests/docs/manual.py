"""Finds the manual's examples, and carries them out as a reader would."""

import re
import shlex
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import typer
from typer.testing import CliRunner

from generator.cli.commands import application

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "output/README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = typer.main.get_command(application()).commands
# A block of code, with the file that the sentence before it ends by naming; or one of the tutorial's pictures.
_EXAMPLE = re.compile(
    r'(?:`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```|<img src="pictures/(tutorial-\w+)', re.DOTALL | re.MULTILINE
)


class Example(NamedTuple):
    """Of the language "picture", `body` is the picture's name."""

    page: str
    line: int
    language: str
    body: str
    file: str | None


class Step(NamedTuple):
    """A command that was run. `shown` is the output that the page promises, if it shows any."""

    command: str
    status: int
    output: str
    shown: str | None


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def examples(path):
    text = path.read_text("utf-8")
    for found in _EXAMPLE.finditer(text):
        file, language, body, picture = found.groups()
        line = text.count("\n", 0, found.start()) + 1
        yield Example(path.name, line, "picture" if picture else language, picture or body, file)


def commands(example):
    """Each line of a shell example, or the one command of a console's with the output that it shows."""
    if example.language == "console" and example.body.count("$ ") == 1:
        return [tuple(example.body.removeprefix("$ ").split("\n", 1))]
    return [(line.removeprefix("$ "), None) for line in example.body.splitlines()]


def run(command, folder, shown=None):
    """In this process. A command that lasts until Ctrl-C is only parsed."""
    program, name, *arguments = shlex.split(command, comments=True)
    assert program == "printplay", command
    if name in ("preview", "edit") or "--watch" in arguments:
        COMMANDS[name].make_context(name, arguments)
        return Step(command, 0, "", shown)
    with chdir(folder):
        done = CliRunner().invoke(application(name), [name, *arguments], catch_exceptions=False)
    return Step(command, done.exit_code, done.output, shown)


def follow_tutorial(folder, at_picture=lambda name, game: None):
    """Saves and edits the files, and runs the commands. Returns those steps."""
    steps = []
    for example in examples(ROOT / "docs/tutorial.md"):
        if example.language == "picture":
            at_picture(example.body, folder)
        elif example.language in ("sh", "console"):
            for command, shown in commands(example):
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                else:
                    steps.append(run(command, folder, shown))
        else:
            _edit(folder / example.file, example.language, example.body)
    return steps


def _edit(path, language, body):
    if language == "diff":
        old, new = ("\n".join(line[1:] for line in body.splitlines() if line[0] == mark) for mark in "-+")
        text = path.read_text("utf-8")
        assert text.count(old) == 1, (path.name, old)
        body = text.replace(old, new)
    elif language == "toml":
        body = f"{path.read_text('utf-8')}\n{body}"
    path.parent.mkdir(exist_ok=True)
    path.write_text(body, "utf-8")
