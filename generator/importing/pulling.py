"""Refreshes the card files of decks that have a `url`, without overwriting edits that were made by hand."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from generator.files import Files, resolve_relative
from generator.game import Component, read
from generator.game.card_file_settings import CardFileSettings
from generator.game.definition.keys import check_keys
from generator.game.definition.tables import ComponentTable, as_list
from generator.game.locate import GAME_FILE, locate, split_worksheet_name
from generator.game.model import TABLES
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.importing.card_changes import CardChange, compare_cards
from generator.importing.sheets_link import FORMATS, download_sheet, parse_link
from generator.problems import GameError, Place, Problem, Refusal, error, errors, quote, refusal_as_game_error

PULL_RECORD = ".pulled.json"
"""In a game's folder: a hash of each file as it was last pulled."""


class PulledDeck(NamedTuple):
    name: str
    file: str
    changes: list[CardChange]


class _LinkedDeck(NamedTuple):
    name: str
    table: ComponentTable
    origin: TomlOrigin


def pull_decks(target: str | os.PathLike[str] | None, *, force: bool = False) -> tuple[list[PulledDeck], list[Problem]]:
    """The decks that were refreshed, and an error for each that was left as it was. A base's decks are not pulled."""
    with refusal_as_game_error():
        definition = locate(target)
        decks = _linked_decks(definition)
    puller = _Puller(definition.parent, force)
    pulled, problems = [], []
    for deck in decks:
        try:
            pulled.append(puller.pull(deck))
        except Refusal as refusal:
            problems.append(refusal.problem.at(deck.origin.place("url")))
    return pulled, problems


def _linked_decks(definition: Path) -> list[_LinkedDeck]:
    problems: list[Problem] = []
    decks = []
    if definition.suffix.lower() == ".toml":
        files = Files(definition.parent)
        values, origin = read_toml(files, files.find(definition.name), problems)
        table = check_keys(values, origin, problems).table
        decks = [
            _LinkedDeck(name, component, origin.within(group, name))
            for group in TABLES.values()
            for name, component in getattr(table, group).items()
            if component.url is not None
        ]
    if not decks:
        hint = f'in {GAME_FILE}, give a deck url = "https://docs.google.com/spreadsheets/…" beside its `source`'
        raise GameError(
            errors(problems) or [error("bad-link", "no deck has a `url`", Place(definition.name), hint=hint)]
        )
    return decks


class _Puller:
    """Decks may share one workbook, so each link is downloaded once and each old file is remembered."""

    def __init__(self, root: Path, force: bool) -> None:
        self._root = root
        self._force = force
        self._download = cache(download_sheet)
        self._old_content = cache(_content)
        self._urls: dict[Path, str] = {}

    def pull(self, deck: _LinkedDeck) -> PulledDeck:
        link, (name, path) = parse_link(deck.table.url or ""), self._target(deck)
        file_format = path.suffix[1:].lower()
        if self._urls.setdefault(path, link.download_url(file_format)) != link.download_url(file_format):
            message = f"another deck pulls {quote(name)} from a different link"
            raise Refusal(error("bad-link", message, hint="give each tab a `source` file of its own"))
        new, old = self._download(link, file_format), self._old_content(path)
        changes = []
        for reading in _readings(deck.table):
            before = None
            with suppress(Refusal):
                before = _read_cards(old, path.name, reading) if old else None
            changes += compare_cards(before, _read_cards(new, path.name, reading))
        last = _read_record(self._root).get(name)
        if old and _digest(old) not in (last, _digest(new)) and path.read_bytes() != new and not self._force:
            message = f"{quote(name)} " + (
                "has been edited since it was last pulled" if last else "did not come from a pull"
            )
            hint = "copy anything that you need into the sheet, then run `printplay pull --force`"
            raise Refusal(error("edited-locally", message, Place(name), hint=hint))
        if new != old:
            _replace(path, new)
        record_pull(self._root, name, new)
        return PulledDeck(deck.name, name, changes)

    def _target(self, deck: _LinkedDeck) -> tuple[str, Path]:
        names = {split_worksheet_name(source)[0] for source in as_list(deck.table.source)}
        place = deck.origin.place("source")
        if len(names) != 1 or Path(min(names)).suffix[1:].lower() not in FORMATS:
            message = f"deck {quote(deck.name)} has a `url`, so its `source` must be one spreadsheet file"
            raise Refusal(error("bad-link", message, place, hint='write source = "cards.csv", or name an .xlsx file'))
        path = resolve_relative(self._root, min(names))
        if not path or not path.is_relative_to(self._root) or path.suffix[1:].lower() not in FORMATS:
            message = f"the card file {quote(min(names))} is outside the game's folder"
            raise Refusal(error("outside-game", message, place, hint="name a file in the game's own folder"))
        return path.relative_to(self._root).as_posix(), path


def _readings(table: ComponentTable) -> Iterator[CardFileSettings]:
    for source in as_list(table.source):
        worksheet = split_worksheet_name(source)[1] or table.worksheet
        yield CardFileSettings(
            table.encoding, worksheet, table.separator, table.decimal, table.header_row, table.columns
        )


def _content(path: Path) -> bytes | None:
    files = Files(path.parent)
    return files.read_bytes(files.find(path.name)) if path.exists() else None


def _read_cards(data: bytes, name: str, reading: CardFileSettings) -> Component:
    """Errors in single cards are the designer's to mend, so only a sheet with no cards at all is refused."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        try:
            game = read(Path(folder, name), reading)
        except GameError as failure:
            cause = errors(failure.problems)[0]
            raise Refusal(
                error("download-failed", f"the download cannot be read: {cause.message}", hint=cause.hint)
            ) from None
    (deck,) = game.components.values()
    if not deck.cards:
        hint = "open the tab that has the cards, and copy its address"
        raise Refusal(error("download-failed", "the sheet has no cards", hint=hint))
    return deck


def _digest(data: bytes) -> str:
    """Version control may change a file's line endings, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _read_record(root: Path) -> dict[str, object]:
    """A record that is missing or damaged only means that pulling needs --force."""
    with suppress(Refusal, ValueError, RecursionError):
        if isinstance(record := json.loads(_content(root / PULL_RECORD) or b"{}"), dict):
            return record
    return {}


def record_pull(root: Path, name: str, data: bytes) -> None:
    record = _read_record(root) | {name: _digest(data)}
    _replace(root / PULL_RECORD, json.dumps(record, indent=2, sort_keys=True).encode() + b"\n")


def _replace(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
        draft.replace(path)
    except OSError as fault:
        hint = "is it open in another program?" if isinstance(fault, PermissionError) else None
        raise Refusal(error("cannot-write", f"cannot write {quote(path.name)}: {fault.strerror}", hint=hint)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
