"""Loads and saves printer profiles in the user's configuration."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from generator.files import Files, Source
from generator.game.toml.file import read_toml
from generator.game.toml.places import TomlOrigin
from generator.impose.offset import Offset
from generator.output import write_files
from generator.problems import GameError, Place, Problem, Refusal, UsageError, error, quote, suggest

_FORMAT = 1
_LIMITS = {"x": (20, "mm"), "y": (20, "mm"), "rotation": (5, "degrees")}
"""Past these, the fault is a wrong paper size or a slip of the keyboard."""
_HEADING = "# Written by `printplay calibrate`. Backs move x mm right and y mm down, and turn clockwise by degrees.\n"


def printers_file() -> Path:
    from typer import get_app_dir

    # typer heeds this variable on Linux only.
    chosen = os.environ.get("XDG_CONFIG_HOME")
    folder = Path(chosen, "printplay") if chosen else Path(get_app_dir("printplay"))
    # An empty variable counts as unset, but typer would take it for the current folder.
    return (folder if chosen or folder.is_absolute() else Path.home() / ".config" / folder) / "printers.toml"


def load_printer(name: str) -> Offset:
    printers = saved_printers()
    known = _as_saved(name, printers)
    if known not in printers:
        hint = suggest(name, printers) or "none is saved yet, so run printplay calibrate"
        raise UsageError(f"there is no printer {quote(name)}; {hint}")
    return printers[known]


def saved_printers() -> dict[str, Offset]:
    path = printers_file()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a folder that may not be searched)
        return {}
    try:
        values, origin = read_toml(Files(path.parent), Source(path, str(path)), [])
    except Refusal as refusal:
        raise GameError([refusal.problem.at(Place(str(path)))]) from None
    if fault := _fault(values, origin):
        raise GameError([replace(fault, hint=fault.hint or "correct it, or delete the file and calibrate again")])
    return {name: Offset(**entry) for name, entry in values.get("printers", {}).items()}


def save_printer(name: str, offset: Offset) -> Offset | None:
    """Gives what the name held before. A damaged file is reported, and left as it is."""
    if not re.fullmatch(r"\w([\w .+-]{0,58}[\w+])?", name):
        raise UsageError(f'{quote(name)} cannot name a printer; use a few letters and digits, such as "home"')
    for key, value in offset._asdict().items():
        if complaint := _range_fault(key, value):
            raise UsageError(complaint)
    printers = saved_printers()
    name = _as_saved(name, printers)
    entries = {known: saved._asdict() for known, saved in {**printers, name: offset}.items()}
    text = _HEADING + tomli_w.dumps({"format": _FORMAT, "printers": entries})
    path = printers_file().resolve()  # people link their configuration from elsewhere
    try:
        write_files(path.parent, {path.name: text.encode()}, ())
    except GameError as failure:
        hint = "set XDG_CONFIG_HOME to a folder that you can write in"
        raise GameError(replace(problem, hint=hint) for problem in failure.problems) from None
    return printers.get(name)


def _as_saved(name: str, printers: Mapping[str, Offset]) -> str:
    return name if name in printers else next((known for known in printers if known.lower() == name.lower()), name)


def _range_fault(key: str, value: object) -> str | None:
    most, unit = _LIMITS[key]
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= most:
        return None
    return f"a printer's {key} is a number of {unit} from -{most} to {most}, not {quote(value)}"


def _fault(values: Mapping[str, Any], origin: TomlOrigin) -> Problem | None:
    if values and values.get("format") != _FORMAT:
        message = f"this printplay reads printers saved with format = {_FORMAT}"
        return error("bad-printer", message, origin.place("format"), hint="upgrade printplay, or correct this line")
    for key in values:
        if key not in ("format", "printers") or (key == "printers" and not isinstance(values[key], dict)):
            return error("bad-printer", f"{quote(key)} is not a [printers.NAME] table", origin.place(key))
    for name, entry in values.get("printers", {}).items():
        if not isinstance(entry, dict):
            message = f"the printer {quote(name)} is not a table of x, y and rotation"
            return error("bad-printer", message, origin.place("printers", name))
        for key, value in entry.items():
            place = origin.place("printers", name, key)
            if key not in _LIMITS:
                return error("bad-printer", f"a printer has no {quote(key)}", place, hint=suggest(key, _LIMITS))
            if complaint := _range_fault(key, value):
                return error("bad-printer", complaint, place)
    return None
