"""Writes JSON Schemas beside a game, and a line in each TOML file that points text editors to them."""

import codecs
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

from generator.game import read
from generator.game.locate import GAME_FILE
from generator.game.schema import cards_schema, game_schema
from generator.problems import GameError

SCHEMAS = ".schemas"
_POINTER = re.compile(rb"\A#:schema [^\r\n]*\r?\n")


def link_schemas(folder: Path) -> None:
    root = folder.resolve()
    _link_schema(root / GAME_FILE, root / SCHEMAS / "game.json", game_schema())
    try:
        game = read(root)
    except GameError:
        return  # a broken game may still be copied, and building it will say what is wrong
    wired = {root / GAME_FILE}
    for component in game.components.values():
        # A base's files are not this game's to write to, and a file of changes need not have the required fields.
        is_inherited = game.base and component.name in game.base.components
        names = dict.fromkeys(card.origin.place().file for card in component.cards if not is_inherited)
        for path in map(game.files.path_of, filter(game.files.is_own, names)):
            if path.suffix.lower() == ".toml" and path not in wired and path.is_file():
                wired.add(path)
                _link_schema(path, root / SCHEMAS / f"{component.name}.cards.json", cards_schema(game, component))


def _link_schema(file: Path, schema_file: Path, schema: object) -> None:
    data = file.read_bytes()
    if b"\0" in data:
        return  # UTF-16, which a line of ASCII would spoil
    schema_file.parent.mkdir(exist_ok=True)
    schema_file.write_bytes(json.dumps(schema, indent=2).encode() + b"\n")
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    relative = Path(os.path.relpath(schema_file, file.parent)).as_posix()
    line = f"#:schema ./{quote(relative)}".encode() + (b"\r\n" if b"\r\n" in data else b"\n")
    file.write_bytes(mark + line + _POINTER.sub(b"", data.removeprefix(mark)))
