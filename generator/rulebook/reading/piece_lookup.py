"""Finds the game's pieces by the names that a document gives them."""

from functools import cached_property

from generator.game.model import Component, Game
from generator.game.wording import Translated, original
from generator.problems import Refusal, error, quote, suggest
from generator.rulebook.blocks import PieceFigure


class PieceLookup:
    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _cards(self) -> dict[str, list[PieceFigure]]:
        """By id and by name, each alone and after the component's name and a slash. An original name comes first."""
        found: dict[str, list[PieceFigure]] = {}
        translated: dict[str, list[PieceFigure]] = {}
        for component in self._game.components.values():
            for card in component.cards:
                for key in _keys(component, card.id, original(card.name)):
                    found.setdefault(key, []).append(PieceFigure(component, card))
                for key in _keys(component, card.name) if isinstance(card.name, Translated) else ():
                    translated.setdefault(key, []).append(PieceFigure(component, card))
        return translated | found

    def pieces(self, name: str) -> list[PieceFigure]:
        """Every design of the component of that name which is printed, else the one card."""
        if component := self._game.components.get(name):
            cards = [card for card in component.cards if card.count] or component.cards
            return [PieceFigure(component, card) for card in cards]
        return [self.card(name)]

    def card(self, name: str) -> PieceFigure:
        name = original(name)
        found = self._cards.get(_match_key(name), []) if name.strip() else []
        if not found:
            components = self._game.components
            names = [n for c in components.values() for card in c.cards for n in (card.name, card.id) if n]
            names = [f"{c.name}/{card.id}" for c in components.values() for card in c.cards] if "/" in name else names
            hint = suggest(name, [*names, *components])
            raise Refusal(error("unknown-reference", f"there is no card {quote(name)}", hint=hint))
        exact = [piece for piece in found if name in (piece.card.id, f"{piece.component.name}/{piece.card.id}")]
        first, *others = exact or found
        if any(_differ(first, other) for other in others):
            choices = " or ".join(quote(f"{piece.component.name}/{piece.card.id}") for piece in (first, *others[:3]))
            raise Refusal(error("ambiguous-reference", f"more than one card is {quote(name)}", hint=f"write {choices}"))
        return first


def sample_pieces(component: Component) -> tuple[PieceFigure, ...]:
    """Up to three pieces that stand for the whole: a back if there is one, then fronts from across the set."""
    cards = [card for card in component.cards if card.count]
    if len(cards) == 1 and component.kind != "deck":
        return (PieceFigure(component, cards[0], pile=cards[0].count),)
    backs = [PieceFigure(component, card, "back") for card in cards[:1] if card.back]
    fronts = min(len(cards), 3 - len(backs))
    return (*backs, *(PieceFigure(component, cards[n * len(cards) // fronts]) for n in reversed(range(fronts))))


def _keys(component: Component, *names: str) -> set[str]:
    return {_match_key(prefix + name) for name in names for prefix in ("", f"{component.name}/")}


def _match_key(name: str) -> str:
    """Ignores capitals, spacing and the shape of an apostrophe."""
    return " ".join(name.casefold().replace("’", "'").split())


def _differ(one: PieceFigure, other: PieceFigure) -> bool:
    a, b = one.card, other.card
    return (one.component, a.name, a.front, a.back, a.fields) != (other.component, b.name, b.front, b.back, b.fields)
