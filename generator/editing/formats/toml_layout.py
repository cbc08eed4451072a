"""Works out where in a TOML text one change goes, and how to write it so that it looks like its neighbours."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from generator.game.toml.places import KeyPath, TomlEntry, TomlScan
from generator.game.toml.spelling import spell_key, spell_value
from generator.splices import Span, Splice, indent_at, line_end, line_start

_COMMA = re.compile(r"[ \t]*,[ \t]*")


class TomlLayout:
    """The text is valid, and its last line is ended. Each method gives splices of that same text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.scan = TomlScan(text)

    @cached_property
    def _within(self) -> dict[KeyPath, list[TomlEntry]]:
        within: dict[KeyPath, list[TomlEntry]] = {}
        for entry in sorted(self.scan.entries.values(), key=lambda entry: entry.start):
            for depth in range(len(entry.path) + 1):
                within.setdefault(entry.path[:depth], []).append(entry)
        return within

    def set(self, path: KeyPath, value: Any, key_order: Sequence[str]) -> list[Splice]:
        entry = self.scan.entries.get(path)
        if entry and entry.kind != "heading":
            written = spell_value(value, self.text[entry.value : entry.end], one_line=self._is_inline(entry.owner))
            return [(entry.value, entry.end, written)]
        removal = self.remove(path)
        while len(path) > 1 and path[:-1] not in self._within:
            path, value = path[:-1], {path[-1]: value}
        return removal + self._add(path, value, key_order)

    def insert(self, path: KeyPath, value: Any) -> list[Splice]:
        if self._is_inline(path[:-1]):
            siblings = self._members(path[:-1])
            like = self.text[siblings[0].value : siblings[0].end] if siblings else ""
            return self._add_member(path[:-1], int(path[-1]), spell_value(value, like, one_line=True))
        return self._add_section_item(path, "\n".join(_sections(path, value)))

    def remove(self, path: KeyPath) -> list[Splice]:
        """Comments stay, since one may be about more than the line that it stands on."""
        splices: list[Splice] = []
        for entry in self._within.get(path, []):
            if not self._is_inline(entry.owner):
                splices.append(self._without_line(entry))
            elif len(entry.owner) < len(path):
                splices += self._without_member(entry)
        return splices

    def item_span(self, path: KeyPath) -> Span:
        """An item under its own heading takes along the comment just above it, unless that opens the file."""
        first = self._within[path][0]
        if first.kind == "item":
            return first.start, first.end
        start = top = line_start(self.text, first.start)
        floor = max((entry.end for entry in self._before(first)), default=0)
        while top > floor and (above := line_start(self.text, top - 1)) >= floor:
            if not self.text[above:top].lstrip().startswith("#"):
                break
            top = above
        return top or start, self._end_of(path)

    def key_span(self, path: KeyPath) -> Span:
        first = self._within[path][0]
        return first.start, first.end if self._is_inline(first.owner) else self._end_of(path) - 1

    def _before(self, first: TomlEntry) -> list[TomlEntry]:
        """Enough of the entries before a list's item to tell where the last of them ends."""
        previous = self._within.get((*first.path[:-1], int(first.path[-1]) - 1))
        return previous or [entry for entry in self._within[()] if entry.start < first.start]

    def _is_inline(self, path: KeyPath) -> bool:
        return path in self.scan.entries and self.scan.entries[path].kind != "heading"

    def _members(self, owner: KeyPath) -> list[TomlEntry]:
        return [entry for entry in self._within.get(owner, []) if entry.owner == owner and entry.kind != "heading"]

    def _end_of(self, path: KeyPath) -> int:
        return line_end(self.text, max(entry.end for entry in self._within[path]))

    def _add(self, path: KeyPath, value: Any, key_order: Sequence[str]) -> list[Splice]:
        table = path[:-1]
        dotted = [entry for entry in self._within.get(table, []) if len(entry.owner) < len(table)]
        owner = dotted[0].owner if dotted and table not in self.scan.entries else table
        key = spell_key(*path[len(owner) :])
        if self._is_inline(owner):
            return self._add_member(owner, len(self._members(owner)), f"{key} = {spell_value(value, one_line=True)}")
        headed = not owner or owner in self.scan.entries
        if owner == table and (_is_section(path, value) or not headed):
            sections = _sections(path, value) if _is_section(path, value) else _sections(table, {path[-1]: value})
            at = self._end_of(table) if table else len(self.text)
            return [(at, at, "\n" * (at > 0) + "\n".join(sections))]
        pairs = self._members(owner) if owner == table else dotted
        earlier = key_order[: key_order.index(str(path[-1]))] if path[-1] in key_order else ()
        anchors = [pair for pair in pairs if pair.path[-1] in earlier] or pairs
        if anchor := anchors[-1] if anchors else self.scan.entries.get(owner):
            at, indent = line_end(self.text, anchor.end), indent_at(self.text, anchor.start)
            return [(at, at, f"{indent}{key} = {spell_value(value)}\n")]
        return [(0, 0, f"{key} = {spell_value(value)}\n")]

    def _add_section_item(self, path: KeyPath, written: str) -> list[Splice]:
        if index := int(path[-1]):
            at = self._end_of((*path[:-1], index - 1))
            return [(at, at, "\n" + written)]
        at = self.item_span(path)[0]
        return [(at, at, written + "\n")]

    def _add_member(self, owner: KeyPath, index: int, written: str) -> list[Splice]:
        """Into a [list] or a { table }, on a line of its own if its neighbours are."""
        members, container = self._members(owner), self.scan.entries[owner]
        if not members:
            pad = " " * (self.text[container.value] == "{")
            return [(container.value + 1, container.value + 1, pad + written + pad)]
        neighbour = members[max(index - 1, 0)]
        indent = indent_at(self.text, neighbour.start)
        if index == 0:
            return [(neighbour.start, neighbour.start, written + (", " if indent is None else f",\n{indent}"))]
        comma, end = _COMMA.match(self.text, neighbour.end), line_end(self.text, neighbour.end)
        rest = self.text[comma.end() if comma else neighbour.end : end].strip()
        if indent is None or rest[:1] not in ("", "#") or not (comma or neighbour is members[-1]):
            return [(neighbour.end, neighbour.end, f", {written}")]
        if comma:
            return [(end, end, f"{indent}{written},\n")]
        return [(neighbour.end, neighbour.end, ","), (end, end, f"{indent}{written}\n")]

    def _without_member(self, entry: TomlEntry) -> list[Splice]:
        members = self._members(entry.owner)
        index = members.index(entry)
        comma = _COMMA.match(self.text, entry.end)
        end = comma.end() if comma else entry.end
        if indent_at(self.text, entry.start) is not None and not self.text[end : line_end(self.text, end)].strip():
            return [(line_start(self.text, entry.start), line_end(self.text, end), "")]
        if not comma and index and _COMMA.fullmatch(self.text, members[index - 1].end, entry.start):
            return [(members[index - 1].end, end, "")]
        return [(entry.start, end, "")]

    def _without_line(self, entry: TomlEntry) -> Splice:
        start, end = line_start(self.text, entry.start), line_end(self.text, entry.end)
        if comment := self.text[entry.end : end].lstrip():
            return entry.start, end - len(comment), ""
        if entry.kind == "heading" and self.text[:start].endswith("\n\n"):
            start -= 1
        return start, end, ""


def _is_section(path: KeyPath, value: Any) -> bool:
    """Whether the manual writes this under headings. Everything else goes on one line."""
    if isinstance(value, list):
        return path[-1] in ("cards", "blocks") and bool(value) and all(isinstance(item, dict) for item in value)
    if not isinstance(value, dict) or any(isinstance(key, int) for key in path):
        return False
    return len(path) == 1 or (path[0] not in ("theme", "keywords") and path[2:] in ((), ("fields",)))


def _sections(path: KeyPath, value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _sections((*path, index), item)
        return
    inner = [key for key, item in value.items() if _is_section((*path, key), item)]
    lines = [f"{spell_key(key)} = {spell_value(item)}\n" for key, item in value.items() if key not in inner]
    if isinstance(path[-1], int):
        yield f"[[{spell_key(*path)}]]\n" + "".join(lines)
    elif lines or not inner:
        yield f"[{spell_key(*path)}]\n" + "".join(lines)
    for key in inner:
        yield from _sections((*path, key), value[key])
