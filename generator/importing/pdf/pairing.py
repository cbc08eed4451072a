"""Matches fronts with the backs that would lie behind them, and weighs the signs that they belong together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from generator.importing.pdf.designs import FaceDesign, alike_at_a_glance, layout_likeness
from generator.importing.pdf.faces import CardFace
from generator.importing.pdf.layout import Mirror, mirrored
from generator.scene import Box

_MOST_COMPARED = 30


class CardPair(NamedTuple):
    """`way` is the mirror between the places of the two, which says which way up the back lies."""

    front: CardFace
    back: CardFace | None = None
    way: Mirror = "across"

    def back_turn(self, front_turn: int) -> int:
        """How far the back lies turned, if it is upright once the card is turned over like a page."""
        return {"across": -front_turn, "down": 180 - front_turn, "none": front_turn}[self.way] % 360


def match_faces(fronts: Sequence[CardFace], backs: Sequence[CardFace], way: Mirror, within: Box) -> list[CardPair]:
    """Each front, with the back that lies behind it when `within` is turned over."""
    pairs = []
    for front in fronts:
        x, y = mirrored(front.box, way, within).centre
        near = (
            back
            for back in backs
            if back.box.size == front.box.size
            and abs(back.box.centre[0] - x) < 0.4 * front.box.width
            and abs(back.box.centre[1] - y) < 0.4 * front.box.height
        )
        pairs.append(CardPair(front, next(near, None), way))
    return pairs


def looks(faces: Iterable[CardFace]) -> set[int]:
    return {face.design.look for face in faces}


def show_one_design(faces: Sequence[CardFace]) -> bool:
    """Several copies in a coarse picture may be too rough to have one look, and are still plainly one design."""
    if len(looks(faces)) <= 1:
        return bool(faces)
    return len(faces) > 3 and all(alike_at_a_glance(faces[0].design, face.design) for face in faces)


def look_pairs(pairs: Iterable[CardPair]) -> list[tuple[int, int | None]]:
    return [(pair.front.design.look, pair.back and pair.back.design.look) for pair in pairs]


def count_changes(values: Sequence[object]) -> int:
    return sum(one != other for one, other in pairwise(values))


def say_back(faces: Sequence[CardFace]) -> bool:
    return 2 * sum(face.says_back for face in faces) > len(faces)


def upright_share(pairs: Sequence[CardPair]) -> float:
    """Of the backs with words, the share that would be the right way up. It is a half if there are none."""
    known = [
        pair.back.text_turn == pair.back_turn(pair.front.compared_turn)
        for pair in pairs
        if pair.back and pair.back.text_turn is not None
    ]
    return mean(known) if known else 0.5


def shared_word_share(pairs: Sequence[CardPair]) -> float:
    """The share of cards that have a word or a number on both sides that few other cards have."""
    designs = {(pair.front.design, pair.back.design) for pair in pairs if pair.back}
    words = [(_words(front), _words(back)) for front, back in designs]
    counts = Counter(word for front, back in words for word in front | back)
    shared = sum(any(counts[word] <= max(len(words) / 3, 1) for word in front & back) for front, back in words)
    return shared / len(words) if len(words) > 1 else 0


def _words(design: FaceDesign) -> set[str]:
    return set(re.findall(r"[^\W\d]+|\d+", design.text.casefold()))


def _designs(faces: Iterable[CardFace]) -> list[FaceDesign]:
    return list({face.design.look: face.design for face in faces}.values())[:_MOST_COMPARED]


def _nearest(designs: Sequence[FaceDesign], others: Sequence[FaceDesign]) -> float:
    """How like its likest among `others` the typical design is."""
    return median(
        max((layout_likeness(one, other) for other in others if other is not one), default=0) for one in designs
    )


def resemble_fronts(faces: Sequence[CardFace], fronts: Sequence[CardFace]) -> bool:
    """Whether faces that might be backs are laid out as the fronts are, and so may be more of those."""
    own, others = _designs(faces), _designs(fronts)
    words, usual = (median(len(design.text.split()) for design in each) for each in (own, others))
    if usual:
        return words >= max(usual / 3, 2) and _nearest(own, others) > 0.6
    return not words and _nearest(own, others) > max(0.85, _nearest(others, others) - 0.03)


def have_one_wording(backs: Sequence[CardFace], fronts: Sequence[CardFace]) -> bool:
    """Whether backs that differ all say the same, such as the game's name, while the fronts do not."""
    said, on_fronts = ({face.design.text for face in faces} for faces in (backs, fronts))
    return len(said) == 1 < len(on_fronts) and len(looks(backs)) > 1 and all(said) and not said & on_fronts


def are_two_kinds(faces: Sequence[CardFace], others: Sequence[CardFace], *, alternate: bool = False) -> bool:
    """Whether each set is alike in itself and unlike the other, as fronts and backs are.

    Sets that `alternate`, page after page, need differ less.
    """
    one, two = _designs(faces), _designs(others)
    within = [_nearest(each, each) for each in (one, two) if len(each) > 1]
    across = max(_nearest(one, two), _nearest(two, one))
    if len(within) < 2:
        return len(one) + len(two) > 4 and bool(within) and within[0] > 0.7 and across < within[0] - 0.45
    return max(within) > 0.6 and across < mean(within) - (min(0.3, 1.08 - mean(within)) if alternate else 0.3)
