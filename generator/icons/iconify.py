"""Reads an Iconify JSON set: its icons as SVG, and its credit line."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from generator import limits
from generator.files import Source
from generator.problems import Place, Refusal, error, quote

_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_SHAPE = 'an Iconify set looks like {"prefix": "mine", "icons": {"orb": {"body": "<path …/>"}}}'

Entry = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class IconSet:
    source: Source
    prefix: str
    credit: str | None
    entries: Mapping[str, Entry]
    """Icons and aliases, each with the set's dimensions and its parents' keys folded in."""

    def svg(self, name: str) -> str:
        """Flipped first, then turned clockwise, about the middle of its box."""
        entry = self.entries[name]
        left, top, width, height = (entry[key] for key in _BOX)
        flip = f"scale({-1 if entry['hFlip'] else 1} {-1 if entry['vFlip'] else 1})"
        centre = f"translate({-left - width / 2} {-top - height / 2})"
        if entry["rotate"] % 2:
            width, height = height, width
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="{-width / 2} {-height / 2} {width} {height}">'
            f'<g transform="rotate({entry["rotate"] % 4 * 90}) {flip} {centre}">{entry["body"]}</g></svg>'
        )


def read_set(text: str, source: Source) -> IconSet:
    try:
        written = json.loads(text)
    except json.JSONDecodeError as fault:
        _refuse(Place(source.name, fault.lineno, fault.colno), f"is not JSON: {fault.msg.lower()}", "save it afresh")
    except (RecursionError, ValueError):  # nested too deeply, or a number of thousands of digits
        _refuse(Place(source.name), "cannot be read as JSON")
    return _SetReader(text, source).read(written)


def _refuse(place: Place, message: str, hint: str = _SHAPE) -> NoReturn:
    raise Refusal(error("bad-icon-set", f"this icon set {message}", place, hint=hint))


class _SetReader:
    def __init__(self, text: str, source: Source) -> None:
        self._text, self._source = text, source

    def read(self, written: Any) -> IconSet:
        if not isinstance(written, dict) or not isinstance(written.get("icons"), dict):
            self._wrong("icons", 'has no table of "icons"')
        prefix, aliases = written.get("prefix", self._source.path.stem), written.get("aliases", {})
        if not isinstance(prefix, str):
            self._wrong("prefix", 'has a "prefix" that is not text')
        if not isinstance(aliases, dict):
            self._wrong("aliases", 'has "aliases" that are not a table')
        defaults = self._over({**_BOX, "rotate": 0, "hFlip": False, "vFlip": False}, written, "")
        entries: dict[str, Entry] = {}
        for name, icon in written["icons"].items():
            if not isinstance(icon, dict) or not isinstance(icon.get("body"), str):
                self._wrong(name, f'has no "body" for {quote(name)}')
            entries[name] = {**self._over(defaults, icon, name), "body": icon["body"]}
        for name in aliases:
            self._follow(name, aliases, entries)
        return IconSet(self._source, prefix, _credit(written.get("info"), prefix), entries)

    def _follow(self, name: str, aliases: Entry, entries: dict[str, Entry], depth: int = 0) -> Entry:
        if name not in entries:
            parent = aliases[name].get("parent") if isinstance(aliases[name], dict) else None
            if not isinstance(parent, str) or (parent not in entries and parent not in aliases):
                self._wrong(name, f"has an alias {quote(name)} of no icon", 'give it an icon\'s name as its "parent"')
            if depth > limits.NESTING:
                self._wrong(name, f"has an alias {quote(name)} that never reaches an icon", 'change its "parent"')
            entries[name] = self._over(self._follow(parent, aliases, entries, depth + 1), aliases[name], name)
        return entries[name]

    def _over(self, base: Entry, own: Entry, name: str) -> Entry:
        """Dimensions replace those of `base`, while turns and flips add to them."""
        merged = dict(base)
        for key in (key for key in own if key in base and key != "body"):
            value = own[key]
            if wanted := _wanted(key, value):
                owner = f" for {quote(name)}" if name else ""
                self._wrong(name or key, f'has a "{key}" of {quote(value)}{owner}', f"it must be {wanted}")
            merged[key] = value if key in _BOX else base[key] + value if key == "rotate" else base[key] != value
        return merged

    def _wrong(self, key: str, message: str, hint: str = _SHAPE) -> NoReturn:
        at = self._text.find(f'"{key}":')
        _refuse(Place(self._source.name, self._text.count("\n", 0, max(at, 0)) + 1), message, hint)


def _wanted(key: str, value: Any) -> str | None:
    if key == "rotate":
        return None if type(value) is int else "a whole number of quarter turns"
    if key not in _BOX:
        return None if type(value) is bool else "true or false"
    least, wanted = (0, "a number above 0") if key in ("width", "height") else (-math.inf, "a number")
    return None if type(value) in (int, float) and least < value and abs(value) < 1e9 else wanted


def _credit(info: Any, prefix: str) -> str | None:
    if not isinstance(info, dict):
        return None
    author, licence = _named(info.get("author"), "name"), _named(info.get("license"), "title")
    title = _named(info.get("name"), "") or prefix
    return f"Icons: {title}" + (f" by {author}" if author else "") + (f", licensed under {licence}" if licence else "")


def _named(value: Any, key: str) -> str:
    """With its address, which licences such as CC BY ask for."""
    name, url = (value.get(key), value.get("url")) if isinstance(value, dict) else (value, None)
    name = " ".join(name.split()) if isinstance(name, str) else ""
    return f"{name} ({url})" if name and url and isinstance(url, str) else name
