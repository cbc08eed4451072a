"""Sets, adds, removes, reorders and renames values in TOML text, and leaves every other character as it was.

Each result is parsed again and compared with what was meant, so an unusual layout is refused and never damaged.
tomlkit needs 35 ms to load and save 100 cards, at every keystroke, where the readers' own scanner needs 5.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from generator.editing.errors import EditError
from generator.editing.formats.toml_layout import TomlLayout
from generator.game.toml.file import value_at
from generator.game.toml.places import KeyPath
from generator.game.toml.spelling import spell_key
from generator.splices import permuted, spliced

_Step = tuple[str, KeyPath, Any]
"""One of "set", "insert" and "remove", with its path and its value."""


class TomlDocument(NamedTuple):
    """A file's text and its values. Each method returns the edited document. None stands for no value."""

    name: str
    text: str
    values: dict[str, Any]

    @classmethod
    def parse(cls, name: str, text: str) -> "TomlDocument":
        try:
            return cls(name, text, tomllib.loads(text))
        except (ValueError, RecursionError):
            raise EditError(f"{name} has a syntax error; mend it in a text editor first") from None

    def get(self, *path: str | int) -> Any:
        return value_at(self.values, path)

    def set(self, changes: Mapping[KeyPath, Any], key_order: Sequence[str] = ()) -> "TomlDocument":
        """A new key goes after the last one present that `key_order` puts before it."""
        steps = [step for path, value in changes.items() for step in _steps(path, self.get(*path), value)]
        document = self
        for batch in _independent_batches(steps):
            document = document._apply(batch, key_order)
        return document

    def insert(self, path: KeyPath, index: int, value: Any) -> "TomlDocument":
        if self.get(*path) is None:
            return self.set({path: [value]})
        return self._apply([("insert", (*path, index), value)])

    def reorder(self, path: KeyPath, order: Sequence[int]) -> "TomlDocument":
        wanted = _changed(self.values, ("set", path, [self.get(*path, index) for index in order]))

        def edit(layout: TomlLayout) -> str:
            return permuted(layout.text, [layout.item_span((*path, index)) for index in range(len(order))], order)

        return self._checked(wanted, edit)

    def reorder_keys(self, path: KeyPath, keys: Sequence[str]) -> "TomlDocument":
        """The table's keys take one another's places, each with the comment on its line."""
        present = [key for key in self.get(*path) or () if key in keys]

        def edit(layout: TomlLayout) -> str:
            spans = [layout.key_span((*path, key)) for key in present]
            return permuted(layout.text, spans, [present.index(key) for key in dict.fromkeys(keys) if key in present])

        return self._checked(self.values, edit)

    def rename(self, paths: Iterable[KeyPath], key: str) -> "TomlDocument":
        """Gives the last key of each path another name."""
        present, wanted = {path for path in paths if self.get(*path) is not None}, self.values
        for path in present:
            wanted = _changed(_changed(wanted, ("remove", path, None)), ("set", (*path[:-1], key), self.get(*path)))

        def edit(layout: TomlLayout) -> str:
            return spliced(layout.text, [(*span, spell_key(key)) for path, span in layout.scan.keys if path in present])

        return self._checked(wanted, edit)

    def _apply(self, steps: Sequence[_Step], key_order: Sequence[str] = ()) -> "TomlDocument":
        wanted = self.values
        for step in steps:
            wanted = _changed(wanted, step)

        def edit(layout: TomlLayout) -> str:
            splices = []
            for verb, path, value in steps:
                if verb == "set":
                    splices += layout.set(path, value, key_order)
                else:
                    splices += layout.insert(path, value) if verb == "insert" else layout.remove(path)
            return spliced(layout.text, splices)

        return self._checked(wanted, edit)

    def _checked(self, wanted: dict[str, Any], edit: Callable[[TomlLayout], str]) -> "TomlDocument":
        ends_line = self.text.endswith("\n") or not self.text
        text = edit(TomlLayout(self.text if ends_line else self.text + "\n"))
        text = text if ends_line else text.removesuffix("\n")
        try:
            values = tomllib.loads(text)
        except ValueError:
            values = None
        if values is None or (values != wanted and _pruned(values) != _pruned(wanted)):
            raise EditError(f"this part of {self.name} is laid out in a way that only a text editor can change")
        return TomlDocument(self.name, text, values)


def with_value(values: dict[str, Any], path: KeyPath, value: Any) -> dict[str, Any]:
    """A copy with that one change."""
    if value is None and value_at(values, path) is None:
        return values
    changed: dict[str, Any] = _changed(values, ("remove" if value is None else "set", path, value))
    return changed


def rewritten_texts(value: Any, path: KeyPath, rewritten: Callable[[str], str]) -> Iterator[tuple[KeyPath, str]]:
    """Each text within the value at `path` that `rewritten` changes."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from rewritten_texts(item, (*path, key), rewritten)
    elif isinstance(value, str) and rewritten(value) != value:
        yield path, rewritten(value)


def _steps(path: KeyPath, old: Any, new: Any) -> Iterator[_Step]:
    """The fewest steps that make `old` into `new`."""
    if new is None:
        if old is not None:
            yield "remove", path, None
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from _steps((*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_steps(path, old, new)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield "set", path, new


def _list_steps(path: KeyPath, old: list[Any], new: list[Any]) -> Iterator[_Step]:
    if len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _steps((*path, index), *pair)
        return
    shorter = min(len(old), len(new))
    head = next((index for index in range(shorter) if old[index] != new[index]), shorter)
    tail = next((index for index in range(shorter - head) if old[~index] != new[~index]), shorter - head)
    added = new[head : len(new) - tail]
    yield from (("insert", (*path, head + index), item) for index, item in enumerate(added))
    yield from [("remove", (*path, head + len(added)), None)] * (len(old) - tail - head)


def _independent_batches(steps: Iterable[_Step]) -> list[list[_Step]]:
    """Steps within different items of one list cannot affect each other, so a change to every card is one pass."""
    batches: list[list[_Step]] = []
    next_free: dict[KeyPath, int] = {}
    floor = 0
    for step in steps:
        path = step[1]
        depth = next((depth for depth, key in enumerate(path[:-1], 1) if isinstance(key, int)), 0)
        number = max(floor, next_free.get(path[:depth], 0)) if depth else len(batches)
        if number == len(batches):
            batches.append([])
        batches[number].append(step)
        next_free[path[:depth]] = number + 1
        floor = floor if depth else number + 1
    return batches


def _changed(container: Any, step: _Step) -> Any:
    """A copy of the values with the step taken. Only the containers on its path are copied."""
    verb, (key, *rest), value = step
    copy: Any = container.copy() if isinstance(container, dict | list) else {}
    beyond = isinstance(key, int) and not 0 <= key < len(copy) + (verb == "insert" and not rest)
    if beyond or isinstance(copy, list) != isinstance(key, int):
        raise EditError("that entry is no longer there")
    if rest:
        copy[key] = _changed(value_at(copy, [key]), (verb, tuple(rest), value))
    elif verb == "insert":
        copy.insert(key, value)
    elif verb == "remove":
        del copy[key]
    else:
        copy[key] = value
    return copy


def _pruned(value: Any) -> Any:
    """A table that only its keys imply is gone with the last of them, and so is a list of headings."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _pruned(item)) not in ({}, [])}
    return [_pruned(item) for item in value] if isinstance(value, list) else "nan" if value != value else value
