"""The ready-made sheets that a new game can start from. Each is a whole `game.toml`."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import tomli_w

from generator.files import BUILT_IN
from generator.problems import Refusal, error, quote


class SheetStarter(NamedTuple):
    name: str
    title: str
    description: str
    """The comment on its first line."""
    toml: str


def sheet_starters() -> dict[str, SheetStarter]:
    starters = {}
    for path in sorted((BUILT_IN / "sheets").glob("*.toml")):
        text = path.read_text("utf-8")
        description = text.partition("\n")[0].removeprefix("# ")
        starters[path.stem] = SheetStarter(path.stem, tomllib.loads(text)["title"], description, text)
    return starters


def write_sheet_starter(starter: SheetStarter, folder: Path, title: str | None = None) -> Path:
    """Writes the folder's `game.toml`, with `title` for the game and its sheet if one is given."""
    text, path = starter.toml, folder / "game.toml"
    if title:
        text = text.replace(tomli_w.dumps({"title": starter.title}), tomli_w.dumps({"title": title}))
    if path.exists():
        raise Refusal(error("bad-value", f"{quote(folder)} already holds a game", hint="choose an empty folder"))
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")
    return path
