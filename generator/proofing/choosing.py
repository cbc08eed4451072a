"""Reads `--only`, `--card` and `--where`, which choose the designs to print."""

import re
from collections.abc import Iterable, Set

from generator import limits
from generator.faces.copies import copy_number, design_of
from generator.game.model import Card, Component, Game
from generator.game.where import CardFilter
from generator.problems import UsageError, quote, suggest

_SHARED_FILES = {"deck": "cards", "tokens": "tokens"}
_WITH_COPIES = re.compile(r"(.+?)\s*=\s*([^=]*)")
_COPY = re.compile(r"-copy-[1-9]\d*$")


def file_stem(component: Component) -> str:
    return _SHARED_FILES.get(component.kind, component.name)


def card_name(asked: str) -> str:
    """Without any number of copies."""
    return match[1] if (match := _WITH_COPIES.fullmatch(asked)) else asked


def is_chosen(component: Component, card_id: str, only: Set[str], cards: Set[str]) -> bool:
    named = not only or component.name in only or file_stem(component) in only
    ids = card_id, _COPY.sub("", card_id) if component.unique else card_id
    return named and (not cards or any(each in cards or f"{component.name}/{each}" in cards for each in ids))


class DesignChoice:
    """Raises `UsageError` for a name that the game does not have."""

    def __init__(self, game: Game, only: Iterable[str], cards: Iterable[str], where: Iterable[str]) -> None:
        components = game.components.values()
        self._only = _known(only, [*game.components, *map(file_stem, components), *game.documents], "--only", "part")
        self._copies: dict[str, int | None] = {}
        if cards := list(cards):
            ids = [card.id for component in components for card in component.cards]
            qualified = [f"{component.name}/{card.id}" for component in components for card in component.cards]
            for asked in cards:
                name, copies = (asked, None) if asked in ids or asked in qualified else _name_and_copies(asked)
                known = qualified if "/" in name else ids
                _known([name if name in known else _COPY.sub("", name)], known, "--card", "card")
                self._copies[name] = copies and copies + (self._copies.get(name) or 0)
        self._matching: set[Card] | None = None
        if where := list(where):
            matcher = CardFilter.parse(game, where)
            self._matching = {card for component in components for card in matcher.cards(component)}

    @property
    def by_card(self) -> bool:
        return bool(self._copies) or self._matching is not None

    def has_document(self, name: str) -> bool:
        return name in self._only or not (self._only or self.by_card)

    def copies(self, component: Component, card: Card, needed: int) -> int:
        """How many to print of a design of which the game needs `needed`."""
        design = design_of(card)
        if self._matching is not None and design not in self._matching:
            return 0
        if not is_chosen(component, card.id, self._only, self._copies.keys()):
            return 0
        if asked := self._asked(component, card):
            return asked
        if (first := self._asked(component, design)) and (number := copy_number(card)):
            if first > design.count and not component.per_player:
                message = f"{quote(design.id)} has only {design.count} copies, and each is different"
                raise UsageError(f"--card: {message}; raise its `count` to get more")
            return int(number <= first)
        return needed

    def is_counted(self, component: Component, card: Card) -> bool:
        """Whether `--card` says how many copies of it to print."""
        return bool(self._asked(component, card))

    def _asked(self, component: Component, card: Card) -> int | None:
        return self._copies.get(f"{component.name}/{card.id}") or self._copies.get(card.id)


def _name_and_copies(asked: str) -> tuple[str, int | None]:
    if not (match := _WITH_COPIES.fullmatch(asked)):
        return asked, None
    if not re.fullmatch(r"[0-9]{1,6}", match[2]) or not 1 <= int(match[2]) <= limits.PIECES:
        raise UsageError(f"--card {quote(asked)}: after = comes a number of copies, from 1 to {limits.PIECES:,}")
    return match[1], int(match[2])


def _known(asked: Iterable[str], known: list[str], flag: str, what: str) -> set[str]:
    for name in asked:
        if name not in known:
            raise UsageError(f"{flag}: this game has no {what} {quote(name)}; {suggest(name, known) or 'it has none'}")
    return set(asked)
