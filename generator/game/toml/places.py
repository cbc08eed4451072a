"""Finds the line and column of each key in valid TOML, since tomllib keeps no positions."""

import re
import tomllib
from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from generator.problems import Place

KeyPath = tuple[str | int, ...]

_BASIC = r'"(?:[^"\\\n]++|\\.)*+"'
_LITERAL = r"'[^'\n]*'"
_GAP = re.compile(r"(?:[\s,]++|#[^\n]*)*+")
_KEY = re.compile(rf"[ \t]*([\w-]+|{_BASIC}|{_LITERAL})[ \t]*(\.?)")
_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}' + rf"|'''.*?'{{3,5}}|{_BASIC}|{_LITERAL}"
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}#\n]+", re.DOTALL)
_TEXT_OR_COMMENT = re.compile(rf"{_STRING}|(#[^\n]*)", re.DOTALL)


class TomlEntry(NamedTuple):
    """A heading, a key with its value, or an item of a list, and the offsets at which it is written."""

    kind: Literal["heading", "pair", "item"]
    path: KeyPath
    owner: KeyPath
    """The heading, inline table or list that it is written in."""
    start: int
    value: int
    end: int


class TomlScan:
    """One pass over the text. It checks nothing, since tomllib has accepted the text already."""

    def __init__(self, text: str) -> None:
        self.starts: dict[KeyPath, int] = {}
        self.scalars: dict[KeyPath, str] = {}
        self.entries: dict[KeyPath, TomlEntry] = {}
        self.keys: list[tuple[KeyPath, tuple[int, int]]] = []
        """Each place where a key is spelt out."""
        self._text = text
        self._at = 0
        self._last_index: dict[KeyPath, int] = {}
        table: KeyPath = ()
        while char := self._next():
            if char == "[":
                table = self._header()
            else:
                self._pair(table)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self._text, self._at)
        assert match, "the text is valid TOML"
        self._at = match.end()
        return match

    def _next(self) -> str:
        self._take(_GAP)
        return self._text[self._at : self._at + 1]

    def _keys(self) -> list[tuple[str, tuple[int, int]]]:
        keys = []
        while True:
            match = self._take(_KEY)
            key, dot = match.groups()
            keys.append((tomllib.loads(f"key = {key}")["key"] if key[0] in "\"'" else key, match.span(1)))
            if not dot:
                return keys

    def _header(self) -> KeyPath:
        start = self._at
        brackets = 2 if self._text.startswith("[[", start) else 1
        self._at += brackets
        keys = self._keys()
        self._at += brackets
        path: KeyPath = ()
        for depth, (key, span) in enumerate(keys, 1):
            path += (key,)
            self.starts.setdefault(path, start)
            self.keys.append((path, span))
            if brackets == 2 and depth == len(keys):
                self._last_index[path] = self._last_index.get(path, -1) + 1
            if path in self._last_index:
                path += (self._last_index[path],)
        self.starts[path] = start
        self.entries[path] = TomlEntry("heading", path, path, start, start, self._at)
        return path

    def _pair(self, owner: KeyPath) -> None:
        start, path = self._at, owner
        for key, span in self._keys():
            path += (key,)
            self.starts.setdefault(path, start)
            self.keys.append((path, span))
        self._at += len("=")
        self.entries[path] = TomlEntry("pair", path, owner, start, *self._value(path))

    def _value(self, path: KeyPath) -> tuple[int, int]:
        opening = self._next()
        start = self._at
        if opening not in "[{":
            written = self.scalars[path] = self._take(_SCALAR)[0].rstrip()
            return start, start + len(written)
        self._at += 1
        index = 0
        while self._next() not in "]}":
            if opening == "{":
                self._pair(path)
            else:
                item = (*path, index)
                self.starts[item] = self._at
                self.entries[item] = TomlEntry("item", item, path, self._at, *self._value(item))
                index += 1
        self._at += 1
        return start, self._at


class TomlText:
    """One file, scanned when a place is first asked for and never again."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self._text = text

    @cached_property
    def _scan(self) -> TomlScan:
        return TomlScan(self._text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self._text))]

    def place(self, path: KeyPath) -> Place:
        while path and path not in self._scan.starts:
            path = path[:-1]
        offset = self._scan.starts.get(path, 0)
        line = bisect_right(self._line_starts, offset)
        return Place(self.name, line, offset - self._line_starts[line - 1] + 1)

    def written(self, path: KeyPath) -> str | None:
        return self._scan.scalars.get(path)

    def contains(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self._text))

    def has(self, path: KeyPath) -> bool:
        return path in self._scan.starts

    def paths(self) -> list[KeyPath]:
        return list(self._scan.starts)

    def comments(self) -> list[tuple[int, str]]:
        """Each with its line."""
        found = (match for match in _TEXT_OR_COMMENT.finditer(self._text) if match[1])
        return [(bisect_right(self._line_starts, match.start()), match[1]) for match in found]


class TomlOrigin(NamedTuple):
    """The table at `path` in a TOML file."""

    text: TomlText
    path: KeyPath = ()

    def place(self, *keys: str | int) -> Place:
        return self.text.place(self.path + keys)

    def within(self, *keys: str | int) -> "TomlOrigin":
        return TomlOrigin(self.text, self.path + keys)

    def written(self, *keys: str | int) -> str | None:
        """A number or date just as it was typed: `1.10`, where the parser gives 1.1."""
        return self.text.written(self.path + keys)
