"""Compares two readings of a game, to tell which faces have read something that is now different."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from types import NoneType

from generator.faces.copies import design_of
from generator.files import stamp
from generator.game.model import Card, Component, Game
from generator.game.wording import Translated
from generator.usage import FileRead, Note, ValueRead

_NOT_SETTINGS = frozenset(
    {"origin", "files", "problems", "cards", "theme", "original", "places", "base", "documents", "written"}
)
"""Each of these is compared by itself, or changes no face."""
_SCALARS = str, int, float, NoneType
_READ_ONCE = frozenset({".json", ".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"})
"""Icon sets and fonts, which only the first face to need them is noted as reading."""


def comparable(value: object) -> object:
    """A value that equals another only if both would print alike, wherever they were written."""
    if isinstance(value, _SCALARS):
        return (type(value), value, value.original) if isinstance(value, Translated) else (type(value), value)
    if isinstance(value, Mapping):
        return [(key, comparable(item)) for key, item in value.items()]
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
        return [comparable(getattr(value, name)) for name in names if name not in _NOT_SETTINGS]
    return list(map(comparable, value)) if isinstance(value, tuple | list) else value


def changed_files(reads: Iterable[FileRead]) -> set[FileRead]:
    return {read for read in reads if stamp(read.path) != read.stamp}


def is_shared(read: FileRead) -> bool:
    """Whether any face may depend on this path without having noted it."""
    return isinstance(read.stamp, frozenset) or read.path.suffix.lower() in _READ_ONCE or read.path.is_dir()


class GameChanges:
    def __init__(self, before: Game, after: Game, files: Set[FileRead]) -> None:
        self.settings = comparable(before) != comparable(after) or before.theme.get("font") != after.theme.get("font")
        """Whether something has changed that every face depends on."""
        self._everything = self.settings or any(map(is_shared, files))
        self._changed: set[Note] = {*files, *_changed_values("theme", "", "", before.theme, after.theme)}
        self.cards: set[tuple[str, str]] = set()
        """The component and id of each card that is itself new or different."""
        for name, component in after.components.items() if not self.settings else ():
            self._compare(before.components[name], component)
        if self._changed - files:
            self._changed.add(ValueRead("game"))

    def affect(self, component: Component, card: Card, notes: Iterable[Note]) -> bool:
        # Blocks read the theme and their own lines directly, and there are few sheets.
        own = bool(component.blocks) or (component.name, design_of(card).id) in self.cards
        return own or self._everything or not self._changed.isdisjoint(notes)

    def _compare(self, before: Component, after: Component) -> None:
        old, new = ({card.id: _values(card, at) for at, card in enumerate(each.cards)} for each in (before, after))
        for card in old.keys() | new.keys():
            if not _same(old.get(card, {}), new.get(card, {})):
                self.cards.add((after.name, card))
                self._changed.add(ValueRead("cards", after.name))
                self._changed.update(_changed_values("card", after.name, card, old.get(card, {}), new.get(card, {})))
                self._changed.add(ValueRead("card", after.name, card))
        if [(card.id, card.count) for card in before.cards] != [(card.id, card.count) for card in after.cards]:
            self._changed.add(ValueRead("listing", after.name))


def _values(card: Card, position: int) -> dict[str, object]:
    own = {"id": card.id, "name": card.name, "count": card.count}
    return {**card.fields, **own, "": f"{card.front} {card.back} {position} {list(card.fields)}"}


def _same(old: Mapping[str, object], new: Mapping[str, object]) -> bool:
    """Most values are plain, and for those `comparable` would only be slower."""
    return old.keys() == new.keys() and all(
        value == new[name] if type(value) is type(new[name]) in _SCALARS else comparable(value) == comparable(new[name])
        for name, value in old.items()
    )


def _changed_values(
    kind: str, component: str, card: str, old: Mapping[str, object], new: Mapping[str, object]
) -> Iterator[ValueRead]:
    for name in old.keys() | new.keys():
        if comparable(old.get(name)) != comparable(new.get(name)):
            yield ValueRead(kind, component, card, name)
            yield ValueRead(kind, component, card)
