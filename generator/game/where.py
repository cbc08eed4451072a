"""Chooses cards by their values, for `--where FIELD=VALUE`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Self

from generator.files.names import nfc
from generator.game.ids import words
from generator.game.model import Card, Component, Game, Reference, Value
from generator.game.values import to_boolean, to_number
from generator.game.wording import original
from generator.problems import Refusal, UsageError, quote, suggest

_BUILT_IN = ("name", "id", "count")


class CardFilter:
    """Several values for one field mean any of them; several fields mean all of them."""

    def __init__(self, game: Game, wanted: Mapping[str, list[str]]) -> None:
        self._game = game
        self._wanted = wanted
        self._names: dict[str, dict[str, str]] = {}

    @classmethod
    def parse(cls, game: Game, conditions: Iterable[str]) -> Self:
        """Raises `UsageError` for a field or a value that no card has, so a slip never quietly leaves cards out."""
        wanted: dict[str, list[str]] = {}
        for condition in conditions:
            typed, equals, value = (part.strip() for part in condition.partition("="))
            if not (typed and equals):
                raise UsageError(f"--where takes FIELD=VALUE, such as rarity=rare, not {quote(condition)}")
            fields = [field for each in game.components.values() if (field := field_named(each, typed))]
            if not fields:
                known = [*(name for each in game.components.values() for name in each.field_names), *_BUILT_IN]
                raise UsageError(f"--where: there is no field {quote(typed)}; {suggest(typed, known)}")
            cls(game, {fields[0]: [value]})._require_a_match()
            wanted.setdefault(fields[0], []).append(value)
        chosen = cls(game, wanted)
        if wanted and not any(chosen.cards(each) for each in game.components.values()):
            raise UsageError("--where: no card meets all of these conditions at once")
        return chosen

    def cards(self, component: Component) -> tuple[Card, ...]:
        """With no conditions, all of them. A component that lacks one of the fields has none that match."""
        cards = component.cards
        for typed, texts in self._wanted.items():
            if not (field := field_named(component, typed)):
                return ()
            cards = tuple(card for card in cards if self._matches(card, field, texts))
        return cards

    def _matches(self, card: Card, field: str, texts: list[str]) -> bool:
        return any(_equals(value, text) for value in self._values(card, field) for text in texts)

    def _require_a_match(self) -> None:
        if any(self.cards(each) for each in self._game.components.values()):
            return
        ((typed, (text,)),) = self._wanted.items()
        values = [
            str(value)
            for component in self._game.components.values()
            if (field := field_named(component, typed))
            for card in component.cards
            for value in self._values(card, field)
            if value != ""
        ]
        hint = suggest(text, values) or "it is blank on every card"
        raise UsageError(f"--where: no card has {quote(text)} for {quote(typed)}; {hint}")

    def _values(self, card: Card, field: str) -> list[str | float]:
        """A blank is the empty text."""
        return list(self._items(getattr(card, field) if field in _BUILT_IN else card.fields.get(field, ""))) or [""]

    def _items(self, value: Value) -> Iterator[str | float]:
        if isinstance(value, Reference):
            if value.component not in self._names:
                cards = self._game.components[value.component].cards
                self._names[value.component] = {card.id: card.name for card in cards}
            yield value.id
            yield from self._items(self._names[value.component][value.id] or value.id)
        elif isinstance(value, tuple | Mapping):
            for item in value:
                yield from self._items(item)
        else:
            yield from dict.fromkeys([value, original(value)])


def field_named(component: Component, typed: str) -> str | None:
    """The field that someone means by its name or by its column's heading, in any letter case."""
    names = {name: name for name in (*_BUILT_IN, *component.field_names)}
    names = {label: name for name, label in component.labels.items()} | names
    folded = {_folded(spelling): name for spelling, name in names.items()}
    return names.get(typed) or folded.get(_folded(typed)) or names.get("_".join(words(typed)))


def _equals(value: str | float, text: str) -> bool:
    if isinstance(value, str):
        return _folded(value) == _folded(text)
    with suppress(Refusal):
        return value == (to_boolean(text) if isinstance(value, bool) else to_number(text))
    return False


def _folded(text: str) -> str:
    return nfc(" ".join(text.split())).casefold()
