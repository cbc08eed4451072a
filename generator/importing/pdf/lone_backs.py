"""Finds a back that lies among the fronts, on the same page, to be printed behind them all."""

from collections.abc import Iterator, Sequence
from statistics import median

from generator.importing.pdf.decks import FoundCard, FoundDeck
from generator.importing.pdf.designs import layout_likeness
from generator.importing.pdf.doubts import Doubt
from generator.importing.pdf.pairing import CardPair
from generator.problems import UsageError

_MOST_COMPARED = 40


def doubts_about_lone_backs(decks: Sequence[FoundDeck]) -> Iterator[Doubt]:
    """The first or the last card of a deck with no backs, if it is unlike the rest. It may as well be a title card."""
    before = 0
    for deck in decks:
        cards = deck.cards
        ends = {0, len(cards) - 1} if len(cards) > 3 and not any(card.back_key for card in cards) else ()
        for index in (index for index in sorted(ends) if _stands_out(cards[index], cards)):
            number, page = before + index + 1, cards[index].copies[0].front.page
            message = f"card {number}, on page {page}, is unlike the rest and may be their back; it prints as a card"
            yield Doubt(message, f"add --backs card-{number} if it is their back, or else --backs none")
        before += len(cards)


def _stands_out(card: FoundCard, cards: Sequence[FoundCard]) -> bool:
    own = card.copies[0].front.design
    designs = {each.copies[0].front.design.look: each.copies[0].front.design for each in cards}
    others = [design for look, design in designs.items() if look != own.look][:_MOST_COMPARED]
    if len(others) < 3:
        return False
    words, fewest = len(own.text.split()), min(len(design.text.split()) for design in others)
    if card.copies[0].front.says_back or (words <= 2 and fewest >= 5):
        return True
    likeness, *usual = (
        max(layout_likeness(design, other) for other in others if other is not design) for design in (own, *others)
    )
    return words <= max(fewest, 3) and likeness < min(median(usual) - 0.2, sorted(usual)[len(usual) // 10] - 0.1)


def with_lone_back(decks: Sequence[FoundDeck], number: int) -> list[CardPair]:
    """Puts the card of this number behind the others of its size."""
    cards = [card for deck in decks for card in deck.cards]
    if not 1 <= number <= len(cards):
        raise UsageError(f"--backs: there is no card {number}, as the last in the contact sheet is {len(cards)}")
    back = cards[number - 1].copies[0].front
    fronts = [pair.front for card in cards for pair in card.copies if pair.front.design.look != back.design.look]
    if not fronts:
        raise UsageError("--backs names the only card, which leaves no fronts")
    return [
        CardPair(face, back if face.box.size.upright() == back.box.size.upright() else None, "none") for face in fronts
    ]
