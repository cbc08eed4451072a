"""Finds the pages on which backs lie across a fold from their fronts, or right beside them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.faces import CardFace, CardPage
from generator.importing.pdf.layout import Mirror, distinct_positions
from generator.importing.pdf.pairing import (
    CardPair,
    are_two_kinds,
    have_one_wording,
    looks,
    match_faces,
    resemble_fronts,
    say_back,
)
from generator.scene import Box


class Fold(NamedTuple):
    """`sure` says that a line, a word or backs that are upside down show it. `gap` is the room left for the crease."""

    kind: tuple[Mirror, bool]
    """The mirror, and whether it is one fold down the middle rather than one for each card."""
    pairs: list[CardPair]
    sure: bool
    gap: float

    @property
    def fronts(self) -> list[CardFace]:
        return [pair.front for pair in self.pairs]

    @property
    def backs(self) -> list[CardFace]:
        return [pair.back for pair in self.pairs if pair.back]

    @property
    def has_one_back(self) -> bool:
        return len(self.backs) > 1 and len(looks(self.backs)) == 1 and not looks(self.backs) & looks(self.fronts)

    @property
    def has_two_kinds(self) -> bool:
        return bool(self.backs) and are_two_kinds(self.fronts, self.backs, alternate=True)


def find_folds(pages: Sequence[CardPage], *, asked: bool) -> tuple[dict[int, Fold], list[int]]:
    """The fold of each page that has one, and the pages that are in doubt. If `asked`, every page that can has one."""
    options = {page.number: list(_possible_folds(page)) for page in pages}
    best = {
        number: max(
            folds,
            key=lambda fold: (
                fold.sure,
                fold.has_one_back,
                asked and fold.has_two_kinds,
                round(fold.gap),
                fold.kind[1],
            ),
        )
        for number, folds in options.items()
        if folds
    }
    if asked:
        return best, []
    sure = {number: fold for number, fold in best.items() if fold.sure}
    likely = {number: fold for number, fold in best.items() if fold.has_one_back and len(looks(fold.fronts)) > 1}
    if not sure and not likely and (differing := _folds_with_differing_backs(options)):
        return differing
    kinds = {fold.kind for fold in (sure or likely).values()}
    alike = {number: fold for number, folds in options.items() for fold in folds if fold.kind in kinds}
    if sure:
        known = looks(face for fold in sure.values() for face in fold.backs)
        everywhere = len(alike) == len(pages) and 2 * len(sure) >= len(pages)
        return {n: fold for n, fold in alike.items() if everywhere or looks(fold.backs) <= known} | sure, []
    fronts = [face for fold in alike.values() for face in fold.fronts]
    backs = [face for fold in alike.values() for face in fold.backs]
    if not likely or len(alike) < len(pages) or looks(fronts) & looks(backs):
        return {}, []
    if any(len(looks(fold.backs)) > 2 for fold in alike.values()):
        return {}, []
    recurs = len(looks(backs)) < len(pages)
    return (alike, []) if recurs or not resemble_fronts(backs, fronts) else ({}, list(likely))


def _folds_with_differing_backs(options: dict[int, list[Fold]]) -> tuple[dict[int, Fold], list[int]] | None:
    """Where every page parts in the same way into two kinds of card. If one kind has one wording, it is the backs."""
    for kind in dict.fromkeys(fold.kind for folds in options.values() for fold in folds):
        folds = {number: fold for number, each in options.items() for fold in each if fold.kind == kind}
        fronts = [face for fold in folds.values() for face in fold.fronts]
        backs = [face for fold in folds.values() for face in fold.backs]
        if len(folds) < len(options) or len(looks(backs)) < 3 or looks(fronts) & looks(backs):
            continue
        if have_one_wording(backs, fronts) and not resemble_fronts(backs, fronts):
            return folds, []
        if (len(folds) > 1 or not kind[1]) and are_two_kinds(fronts, backs, alternate=True):
            return {}, list(folds)
    return None


def _possible_folds(page: CardPage) -> Iterator[Fold]:
    block = Box.holding(*(face.box for face in page.faces))
    ways: tuple[Mirror, Mirror] = "across", "down"
    for axis, way in enumerate(ways):
        line = _fold_line(page, horizontal=bool(axis))
        middle = line.position if line else block.centre[axis]
        before = [face for face in page.faces if face.box[axis] + face.box[axis + 2] <= middle + 1]
        after = [face for face in page.faces if face.box[axis] >= middle - 1]
        if len(before) + len(after) == len(page.faces):
            shift = middle - block.centre[axis]
            within = block._replace(y=block.y + shift) if axis else block._replace(x=block.x + shift)
            fronts, backs = _fronts_first(before, after)
            pairs = match_faces(fronts, backs, way, within)
            matched = sum(pair.back is not None for pair in pairs)
            if matched == len(backs) and (matched == len(fronts) or line):
                gap = 2 * min(abs(face.box.centre[axis] - middle) - face.box[axis + 2] / 2 for face in page.faces)
                yield Fold((way, True), pairs, bool(line) or _show_backs(pairs), gap)
        lanes = distinct_positions([face.box[axis] for face in page.faces])
        if len(lanes) > 2 and len(lanes) % 2 == 0:
            lane_of = {face: sum(face.box[axis] >= lane for lane in lanes) - 1 for face in page.faces}
            fronts, backs = _fronts_first(
                *([face for face in page.faces if lane_of[face] % 2 == odd] for odd in (0, 1))
            )
            pairs = []
            for front in fronts:
                couple = Box.holding(*(face.box for face in page.faces if lane_of[face] // 2 == lane_of[front] // 2))
                pairs += match_faces([front], backs, way, couple)
            if len(fronts) == len(backs) and all(pair.back for pair in pairs):
                yield Fold((way, False), pairs, _show_backs(pairs), 0)


def _fronts_first(one: list[CardFace], other: list[CardFace]) -> tuple[list[CardFace], list[CardFace]]:
    def rank(faces: list[CardFace]) -> tuple[int, bool, int, int]:
        return len(faces), not say_back(faces), -sum(face.text_turn == 180 for face in faces), len(looks(faces))

    return (other, one) if rank(other) > rank(one) else (one, other)


def _show_backs(pairs: Sequence[CardPair]) -> bool:
    """Whether they say that they are backs, or each lies the other way up from its front."""
    backs = [pair.back for pair in pairs if pair.back]
    turns = [(pair.front.text_turn, pair.back.text_turn) for pair in pairs if pair.back]
    opposed = all(front is not None and back == (front + 180) % 360 for front, back in turns)
    return bool(backs) and (opposed or (say_back(backs) and not say_back([pair.front for pair in pairs])))


def _fold_line(page: CardPage, *, horizontal: bool) -> Rule | None:
    """A line near the middle of the page that is the only one of its kind, and is dashed or called a fold."""
    block = Box.holding(*(face.box for face in page.faces))
    for line in page.lines:
        central = min(abs(line.position - box.centre[horizontal]) for box in (block, page.box)) < 1.5
        alone = not any(other.dashed == line.dashed and other.position != line.position for other in page.lines)
        if line.horizontal == horizontal and central and alone and (line.dashed or page.says_fold):
            return line
    return None
