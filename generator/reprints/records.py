"""Reads the designs that a manifest or `printed.json` lists. Either file may come from anyone."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from generator import limits
from generator.choices import LAYOUTS
from generator.game.model import Game, Side
from generator.problems import GameError, Place, error, quote
from generator.proofing.choosing import card_name
from generator.reprints.documents import DocumentRecord
from generator.reprints.inventory import DesignRecord
from generator.scene.fingerprint import METHOD
from generator.version import VERSION

T = TypeVar("T")

MANIFEST = "manifest.json"
TABLE_RECORD = "printed.json"
FORMAT = 1
GENERATOR = f"printplay {VERSION}"
_SIDES: tuple[Side, ...] = ("front", "back")
_MOST_BYTES = 2 * limits.SOURCE_BYTES
"""Room for both faces of the most pieces that a build may hold."""
_START_AGAIN = "build the game as you last printed it, then run: printplay printed"


class PrintRecord(NamedTuple):
    """The designs of one game. The fields after `designs` tell what a manifest's own build printed."""

    path: Path
    name: str
    title: str
    build: str
    """A digest of the manifest; for the table, of the last one that was recorded."""
    designs: tuple[DesignRecord, ...]
    placed: Counter[tuple[str, str, str]]
    """Faces on the pages, by component, id and side."""
    only: frozenset[str]
    cards: frozenset[str]
    reprint: bool
    added: bool
    generator: str
    documents: Mapping[str, DocumentRecord]
    files: frozenset[str]


def as_row(design: DesignRecord) -> dict[str, Any]:
    """Flags are only written when they are set."""
    return {key: value for key, value in design._asdict().items() if value is not False}


def read_record(path: Path, missing_hint: str) -> PrintRecord:
    data = _read(path, missing_hint)
    try:
        top = _as(dict, json.loads(data))
        if (found := _as(int, top["format"])) != FORMAT:
            message = f"this file has format {found}, and this printplay reads format {FORMAT}"
            raise _refusal(path, message, "upgrade printplay, or " + _START_AGAIN)
        if (found := _as(int, top["fingerprint_version"])) != METHOD:
            message = f"its fingerprints are of version {found}, which cannot be compared with version {METHOD}"
            raise _refusal(path, message, _START_AGAIN)
        return _record(path, top, hashlib.sha256(data).hexdigest())
    except (ValueError, TypeError, LookupError, RecursionError):
        raise _refusal(path, "this file is damaged, or is not one that printplay wrote", _START_AGAIN) from None


def check_game(record: PrintRecord, game: Game, inventory: Sequence[DesignRecord] = ()) -> None:
    """A game may be moved or retitled, and even both if it keeps a face."""
    if record.name == game.name or record.title == game.title:
        return
    fronts = {(design.component, design.fingerprints["front"]) for design in inventory}
    if not any((design.component, design.fingerprints["front"]) in fronts for design in record.designs):
        message = f"this file is of the game {quote(record.title)}, not {quote(game.title)}"
        raise _refusal(record.path, message, "use a build of this game, and give each game its own --out")


def _read(path: Path, missing_hint: str) -> bytes:
    place = Place(str(path))
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises; and reading a pipe would never end)
        raise GameError([error("missing-file", "there is no such file", place, hint=missing_hint)])
    try:
        if path.stat().st_size <= _MOST_BYTES:
            return path.read_bytes()
    except OSError as fault:
        message, hint = f"cannot read this file: {fault.strerror}", "is it open in another program?"
        raise GameError([error("unreadable-file", message, place, hint=hint)]) from None
    raise _refusal(path, f"this file is larger than {_MOST_BYTES // 10**6} MB, which no manifest is", _START_AGAIN)


def _record(path: Path, top: dict[str, Any], digest: str) -> PrintRecord:
    game, options = _as(dict, top["game"]), _as(dict, top.get("options", {}))
    sleeved = any(traits.sleeved for name, traits in LAYOUTS.items() if name == options.get("layout"))
    designs = tuple(_design(_as(dict, row), sleeved) for row in _as(list, top["inventory"]))
    if sum(each.count for each in designs) > 10 * limits.PIECES:
        raise ValueError
    pieces = [row for row in _as(list, top.get("pieces", [])) if row["id"] is not None]  # a blank has no id
    only, cards = (
        frozenset(card_name(_as(str, name)) for name in _as(list, options.get(key, []))) for key in ("only", "cards")
    )
    if options.get("where"):
        cards = frozenset(f"{row['component']}/{row['id']}" for row in pieces)
    documents = {
        name: DocumentRecord(_as(str, row["setting"]), _as(str, row["fingerprint"]))
        for name, row in _as(dict, top.get("documents", {})).items()
    }
    return PrintRecord(
        path,
        _as(str, game["name"]),
        _as(str, game["title"]),
        _as(str, top.get("build", digest)),
        designs,
        Counter((_as(str, row["component"]), _as(str, row["id"]), _as(str, row["side"])) for row in pieces),
        only,
        cards,
        _as(bool, options.get("reprint", False)),
        _as(bool, options.get("added", False)),
        _as(str, top.get("generator", "")),
        documents,
        frozenset(_as(str, name) for name in _as(list, top.get("files", []))),
    )


def _design(row: dict[str, Any], sleeved: bool) -> DesignRecord:
    written = _as(dict, row["fingerprints"])
    prints = {side: _as(str, written[side]) for side in _SIDES if side == "front" or side in written}
    if (count := _as(int, row["count"])) < 0:
        raise ValueError
    marked, common, left_out = (_as(bool, row.get(key, False)) for key in ("marked", "common_back", "back_left_out"))
    component, card, name = (_as(str, row[key]) for key in ("component", "id", "name"))
    return DesignRecord(component, card, name, count, prints, marked, common, left_out or (sleeved and common))


def _as(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError
    return value


def _refusal(path: Path, message: str, hint: str) -> GameError:
    return GameError([error("bad-manifest", message, Place(str(path)), hint=hint)])
