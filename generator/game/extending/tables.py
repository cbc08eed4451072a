"""Merges an extension's game.toml with its base's, keeping track of which file wrote each value."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from generator.game.definition.tables import as_list
from generator.game.model import TABLES
from generator.game.toml.places import KeyPath, TomlOrigin, TomlText
from generator.problems import Place, Problem, error, quote, suggest

_GROUPS = frozenset(TABLES.values())
_OWN_TOP_KEYS = ("format", "extends", "remove")
_OWN_COMPONENT_KEYS = (
    "cards",
    "source",
    "url",
    "expect",
    "encoding",
    "worksheet",
    "separator",
    "decimal",
    "header_row",
)
"""These describe one game's own cards. The cards themselves are merged later, by id."""


class MergedText(TomlText):
    """Stands for the text of the merged game, by passing each question on to the file that wrote the value."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.writers: dict[KeyPath, TomlOrigin] = {}

    def writer(self, path: KeyPath) -> TomlOrigin:
        depth = next(depth for depth in range(len(path), -1, -1) if path[:depth] in self.writers)
        return first_written(self.writers[path[:depth]].within(*path[depth:]))

    def place(self, path: KeyPath) -> Place:
        return self.writer(path).place()

    def written(self, path: KeyPath) -> str | None:
        return self.writer(path).written()


def first_written(origin: TomlOrigin) -> TomlOrigin:
    """The same value, in the game.toml that wrote it."""
    return origin.text.writer(origin.path) if isinstance(origin.text, MergedText) else origin


class WrittenValue(NamedTuple):
    value: Any
    origin: TomlOrigin

    def child(self, key: str | int) -> "WrittenValue":
        return WrittenValue(self.value[key], self.origin.within(key))


class MergedTables(NamedTuple):
    values: dict[str, Any]
    origin: TomlOrigin
    inherited: frozenset[KeyPath]
    """The base's components that were not removed, each as its table and name."""


def merge_tables(base: WrittenValue, own: WrittenValue, problems: list[Problem]) -> MergedTables:
    removed = frozenset(_removals(base.value, own, problems))
    merger = _Merger(removed)
    values = merger.merge((), base, own)
    components = (
        (group, name)
        for group in _GROUPS - {path[0] for path in removed if not path[1:]}
        for name in base.value.get(group, ())
    )
    inherited = frozenset(components) - removed
    gone = base.value.get("decks", {}).keys() - _table(values.get("decks")).keys()
    for name, box in _table(values.get("boxes")).items():
        if gone and ("boxes", name) in inherited and isinstance(box, dict) and isinstance(box.get("decks"), list):
            box["decks"] = [deck for deck in box["decks"] if not isinstance(deck, str) or deck not in gone]
    return MergedTables(values, TomlOrigin(merger.text), inherited)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


class _Merger:
    def __init__(self, removed: frozenset[KeyPath]) -> None:
        self.text = MergedText()
        self._removed = removed

    def merge(
        self, path: KeyPath, base: WrittenValue | None, own: WrittenValue | None, in_base: KeyPath | None = None
    ) -> Any:
        """`in_base` is the base's own path to the value, where the removal of a block has shifted it."""
        in_base = path if in_base is None else in_base
        nearest = own or base
        assert nearest
        self.text.writers[path] = nearest.origin
        if base is None:
            return nearest.value
        if own:
            base, own = _expand_shorthand(path, base), _expand_shorthand(path, own)
        if isinstance(base.value, dict) and (own is None or isinstance(own.value, dict)):
            return self._tables(path, base, own, in_base)
        if _merges_by_name(path, base.value) and (own is None or _merges_by_name(path, own.value)):
            return self._named_list(path, base, own, in_base)
        if own and _accumulates(path) and isinstance(own.value, str | list):
            return self._joined(path, base, own)
        return nearest.value

    def _tables(self, path: KeyPath, base: WrittenValue, own: WrittenValue | None, in_base: KeyPath) -> dict[str, Any]:
        given = own.value if own else {}
        base = base._replace(value=_inheritable(path, base.value, given))
        kept = [key for key in base.value if (*in_base, key) not in self._removed]
        return {
            key: self.merge(
                (*path, key),
                base.child(key) if key in kept else None,
                own.child(key) if own and key in given else None,
                (*in_base, key),
            )
            for key in dict.fromkeys([*kept, *given])
        }

    def _named_list(self, path: KeyPath, base: WrittenValue, own: WrittenValue | None, in_base: KeyPath) -> list[Any]:
        """An entry changes the base's of the same name, or replaces it if its type differs. Others are added."""
        waiting = [own.child(index) for index in range(len(own.value))] if own else []
        merged: list[Any] = []
        for index, block in enumerate(base.value):
            if (*in_base, index) in self._removed:
                continue
            name, kind = _table(block).get("name"), _table(block).get("type")
            change = next((each for each in waiting if name and _table(each.value).get("name") == name), None)
            waiting = [each for each in waiting if each is not change]
            is_kept = change is None or change.value.get("type", kind) == kind
            below = base.child(index) if is_kept else None
            merged.append(self.merge((*path, len(merged)), below, change, (*in_base, index)))
        for block in waiting:
            merged.append(self.merge((*path, len(merged)), None, block))
        return merged

    def _joined(self, path: KeyPath, base: WrittenValue, own: WrittenValue) -> list[Any]:
        joined: list[Any] = []
        for part in (base, own):
            for index, item in enumerate(as_list(part.value)):
                if part is base or path[-1] == "add" or item not in joined:
                    self.text.writers[(*path, len(joined))] = part.origin.within(index)
                    joined.append(item)
        return joined


def _is_component(path: KeyPath) -> bool:
    return len(path) == 2 and path[0] in _GROUPS


def _merges_by_name(path: KeyPath, value: object) -> bool:
    """True of a sheet's blocks, and of a list within a block whose entries all have names, such as its tubes."""
    if not (isinstance(value, list) and _is_component(path[:2]) and path[2:3] == ("blocks",)):
        return False
    return path[-1] == "blocks" or (bool(value) and all("name" in _table(entry) for entry in value))


def _accumulates(path: KeyPath) -> bool:
    """The lists that an extension adds to. It replaces any other."""
    is_private = _is_component(path[:-1]) and path[-1] == "private"
    return is_private or path in (("credits",), ("check", "ignore"), ("rules", "add"), ("reference", "add"))


def _expand_shorthand(path: KeyPath, written: WrittenValue) -> WrittenValue:
    """`points = "integer"` and `Swift = "..."` are short for tables, and merge as those."""
    is_field = len(path) == 4 and _is_component(path[:2]) and path[2] == "fields"
    if isinstance(written.value, str) and (is_field or (len(path) == 2 and path[0] == "keywords")):
        return written._replace(value={"type" if is_field else "reminder": written.value})
    return written


def _inheritable(path: KeyPath, base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A base's table without the keys that are its alone, or that would contradict the extension's."""
    dropped: list[str] = []
    if not path:
        dropped += _OWN_TOP_KEYS
    elif path in (("rules",), ("reference",)) and "source" in own:
        dropped.append("add")
    elif _is_component(path):
        dropped += _OWN_COMPONENT_KEYS
        if type(own.get("per_player")) is int:
            dropped.append("count")
        elif type(base.get("per_player")) is int and "count" in own:
            base = {**base, "per_player": True}
        if path[0] == "boxes" and "size" in own:
            dropped += ("stock", "sleeves", "sleeve_thickness")
        elif path[0] == "boxes" and own.get("sleeves") is False:
            dropped.append("sleeve_thickness")
    return {key: value for key, value in base.items() if key not in dropped}


def _removals(base: dict[str, Any], own: WrittenValue, problems: list[Problem]) -> Iterator[KeyPath]:
    """The base's paths that `remove` names. A value of the wrong type is reported with the other keys."""
    if "remove" in _table(own.value.get("theme")):
        message, hint = '"remove" has no effect under [theme]', "move it above the first [heading]"
        problems.append(error("unknown-key", message, own.origin.place("theme", "remove"), hint=hint))
    written = own.value.get("remove")
    for index, dotted in enumerate(as_list(written) if isinstance(written, str | list) else ()):
        if isinstance(dotted, str):
            found = _find(base, dotted.replace('"', "").strip(), ())
            if isinstance(found, Problem):
                problems.append(found.at(own.origin.place("remove", index)))
            else:
                yield found


def _find(value: Any, rest: str, path: KeyPath, above: str = "") -> KeyPath | Problem:
    """Names may have dots in them, so the dotted path is matched against the names that there are."""
    keys: dict[str, str | int] = {key: key for key in _inheritable(path, _table(value), {})}
    if _merges_by_name(path, value):
        keys = {str(_table(block).get("name") or index + 1): index for index, block in enumerate(value)}
    if rest in keys:
        return (*path, keys[rest])
    for name in sorted(keys, key=len, reverse=True):
        if rest.startswith(f"{name}."):
            return _find(value[keys[name]], rest[len(name) + 1 :], (*path, keys[name]), f"{above}{name}.")
    hint = suggest(rest.partition(".")[0], keys)
    if _is_component(path) and rest.partition(".")[0] == "cards":
        hint = f"to take a card out, give its id and count = 0 under a [[{above}cards]] line"
    elif not path and (group := next((key for key in keys if rest in _table(value[key])), None)):
        hint = f'did you mean "{group}.{rest}"?'
    return error("unknown-key", f"the base has no {quote(above + rest, 100)} to remove", hint=hint)
