"""Warns of cards that look meant to be shuffled together, but whose backs would tell them apart."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations

from generator.game.model import Card, Component, Game
from generator.problems import Problem, quote, warning

_ADDITION = re.compile(r"(?<![a-z])(expansions?|promos?|extras?|bonus|more|new|house)(?![a-z])")

Backs = Mapping[Component, Mapping[Card, object]]
"""For each card of a deck, something that is equal for backs that look the same."""


def different_backs(game: Game, backs: Backs) -> Iterator[Problem]:
    for deck, cards in backs.items():
        yield from _odd_cards(game, deck, cards)
    for first, second in combinations(backs, 2):
        looks = {*backs[first].values()}, {*backs[second].values()}
        if len(looks[0]) == len(looks[1]) == 1 and looks[0] != looks[1] and _belong_together(game, first, second):
            message = (
                f"deck {quote(second.name)} looks meant to be shuffled into {quote(first.name)}, but its backs differ"
            )
            hint = f"put its cards in [decks.{first.name}] instead; if the decks are kept apart, ignore different-backs"
            yield warning("different-backs", message, second.origin.place(), hint=hint)


def _odd_cards(game: Game, deck: Component, cards: Mapping[Card, object]) -> Iterator[Problem]:
    """Those that an extension adds to a deck whose other cards all have one back."""
    base = game.base.components.get(deck.name) if game.base else None
    known = {card.id for card in base.cards} if base else set()
    usual = [look for card, look in cards.items() if card.id in known]
    if len(set(usual)) == 1 and len(usual) > 1:
        for card in (card for card, look in cards.items() if look != usual[0]):
            message = f"card {quote(card.name or card.id)} has another back than the rest of deck {quote(deck.name)}"
            hint = "take out its `back`, or whatever field the back shows; players could tell it from the others"
            yield warning("different-backs", message, card.origin.place("back"), hint=hint, card=card.id)


def _belong_together(game: Game, first: Component, second: Component) -> bool:
    if first.size != second.size:
        return False
    alike = {card.front for card in first.cards} == {card.front for card in second.cards}
    words = [set(re.findall(r"[^\W_]+", name.lower())) for name in (first.name, second.name)]
    if game.base and first.name in game.base.components and second.name not in game.base.components:
        return alike or words[0] < words[1]
    own_backs = {card.back for card in first.cards} != {card.back for card in second.cards}
    return (
        alike
        and not own_backs
        and bool(_ADDITION.search(second.name.lower()))
        and (words[0] < words[1] or len(words[1]) == 1)
    )
