"""Gathers pairs of faces into decks of one size, turns them upright, and counts the copies of each design."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.importing.pdf.designs import FaceDesign
from generator.importing.pdf.faces import CardFace
from generator.importing.pdf.pairing import CardPair, looks
from generator.units import Size

FaceKey = tuple[FaceDesign, int]
"""Equal for faces that give one picture."""


class FoundCard(NamedTuple):
    """The turns are how far the faces of the first copy lie clockwise from upright."""

    copies: list[CardPair]
    front_turn: int
    back_turn: int
    back_key: FaceKey | None


class FoundDeck(NamedTuple):
    size: Size
    cards: list[FoundCard]


def face_key(face: CardFace, turn: int) -> FaceKey:
    return face.design, (turn - face.compared_turn) % 360


def card_names(cards: Sequence[FoundCard]) -> list[str]:
    """Each card's most prominent words, or its next if those are its own alone. Empty for a card with none."""
    designs = [card.copies[0].front.design for card in cards]
    uses = Counter(name for design in set(designs) for name in set(design.names))
    return [min(design.names, key=lambda name: uses[name] > 1, default="") for design in designs]


def gather_decks(pairs: Sequence[CardPair], turn: int | None) -> list[FoundDeck]:
    """`turn` is how far the user wants every front turned clockwise."""
    by_size: dict[Size, list[CardPair]] = {}
    for pair in sorted(pairs, key=lambda pair: pair.front.page):
        by_size.setdefault(pair.front.box.size.upright(), []).append(pair)
    return [_deck(own, turn) for own in by_size.values()]


def _size_upright(face: CardFace, turn: int) -> Size:
    return face.box.size.turned() if turn % 180 else face.box.size


def _deck(pairs: Sequence[CardPair], turn: int | None) -> FoundDeck:
    def wanted(face: CardFace) -> int:
        return face.compared_turn if turn is None else -turn % 360

    size = Counter(_size_upright(pair.front, wanted(pair.front)) for pair in pairs).most_common(1)[0][0]

    def fitting(face: CardFace, *turns: int | None) -> int:
        """The first of these turns that gives the face the deck's shape."""
        return next(each for each in (*turns, 0, 90) if each is not None and _size_upright(face, each) == size)

    # Backs that look alike are one, though a scan may show them too differently to prove it.
    # Where most of them plainly differ, so may the rest.
    backs: dict[object, FaceKey] = {}
    faces = [pair.back for pair in pairs if pair.back]
    are_few = len(looks(faces)) <= max(len(faces) / 2, 1)
    cards: dict[tuple[FaceKey, FaceKey | None], FoundCard] = {}
    for pair in pairs:
        front_turn = fitting(pair.front, wanted(pair.front))
        back_turn = pair.back_turn(front_turn)
        if pair.back:
            # Its words show which end of a back is the top, unless the user has chosen how the cards lie.
            back_turn = fitting(pair.back, pair.back.text_turn if turn is None else None, back_turn)
        back = pair.back and face_key(pair.back, back_turn)
        if back and are_few:
            back = backs.setdefault((back[0].look, back[1]), back)
        card = FoundCard([], front_turn, back_turn, back)
        key = face_key(pair.front, front_turn), card.back_key
        cards.setdefault(key, card).copies.append(pair)
    return FoundDeck(size, list(cards.values()))
