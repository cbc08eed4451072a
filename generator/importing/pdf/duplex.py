"""Reads pairs of pages as the two sides of a sheet: finds the edge it flips on, and how sure the reading is."""

import math
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from generator.importing.pdf.faces import CardPage
from generator.importing.pdf.layout import mirror_for, mirrored
from generator.importing.pdf.pairing import (
    CardPair,
    count_changes,
    have_one_wording,
    look_pairs,
    looks,
    match_faces,
    resemble_fronts,
    say_back,
    shared_word_share,
    upright_share,
)
from generator.importing.settings import FLIPS
from generator.scene import Box

PagePairs = list[tuple[CardPage, CardPage]]


class DuplexReading(NamedTuple):
    """One way to pair pages. `rival` says that another flip fits as well, and gives other cards."""

    couples: PagePairs
    flip: str
    pairs: list[CardPair]
    rival: bool
    possible: bool
    """Whether every back has a place, and none of them is also a front."""
    likely: bool
    sure: bool
    weight: tuple[float, ...]
    """Greater for the more convincing of two readings."""


class _FlipScore(NamedTuple):
    """The signs of a flip, the strongest first. More is better in each."""

    placed: int
    """Minus the cards that could have had a back, and have none."""
    shared_words: float
    consistency: int
    """Minus the number of different cards that it makes."""
    exact: bool
    """Whether the backs of a grid that is off centre lie just where this flip puts them."""
    mirrored: bool
    upright: float


def read_as_duplex(couples: PagePairs, flip: str | None) -> DuplexReading:
    """With a `flip`, the pages are known to belong together."""
    by_flip = _pairs_by_flip(couples)
    scores = {name: _score(couples, name, pairs) for name, pairs in by_flip.items()}
    chosen = flip or max(FLIPS, key=scores.__getitem__)
    pairs, score, unmirrored = by_flip[chosen], scores[chosen], scores["unmirrored"]
    other = {"long": "short", "short": "long"}.get(chosen, chosen)
    rival = not flip and scores[other] == score and _sorted_looks(by_flip[other]) != _sorted_looks(pairs)

    filled = [(fronts, backs) for fronts, backs in couples if backs.faces]
    fronts, backs = ([face for couple in couples for face in couple[side].faces] for side in (0, 1))
    paired = sum(pair.back is not None for pair in pairs)
    complete = bool(paired) and paired == sum(len(page.faces) for page, _ in filled)
    fits = complete or (bool(paired) and paired == len(backs))
    apart = not looks(fronts) & looks(backs)
    possible = complete and apart
    few = _have_few_designs(filled) and len(looks(backs)) < len(looks(fronts))
    capacity = max(len(page.faces) for couple in couples for page in couple)
    short_pages = [index for index, (page, _) in enumerate(couples) if len(page.faces) < capacity]

    stated = fits and bool(flip)
    labelled = fits and all(_says_backs(back) and not _says_backs(front) for front, back in filled)
    in_mirror = fits and score.mirrored and score.placed == 0 > unmirrored.placed
    linked = complete and score.shared_words >= 0.8 and score.shared_words > unmirrored.shared_words
    one_to_one = possible and -score.consistency == len(looks(fronts)) == len(looks(backs))
    lead = score.consistency - unmirrored.consistency
    by_chance = lead < 3 and resemble_fronts(backs, fronts) if one_to_one else False
    in_step = one_to_one and ((lead > 0 and not by_chance) or _repeats_together(couples, pairs))
    recurs = sum(len(looks(page.faces)) for _, page in filled) > len(looks(backs))
    in_order = count_changes([back for _, back in look_pairs(pairs)]) < count_changes(
        [face.design.look for face in backs]
    )
    repeated = possible and ((few and (recurs or in_order)) or have_one_wording(backs, fronts))
    ends_alike = short_pages == [len(couples) - 1] and len(couples[-1][1].faces) == len(couples[-1][0].faces)
    ends_alike = ends_alike and possible and (few or len(couples) > 1)

    proofs = stated, labelled, in_mirror, linked, in_step, repeated
    sure = any(proofs) or (ends_alike and (few or score.mirrored))
    likely = sure or ends_alike or (possible and few and not resemble_fronts(backs, fronts))
    weight = stated, labelled, apart, few, sum(proofs) + ends_alike, short_pages in ([], [len(couples) - 1])
    return DuplexReading(couples, chosen, pairs, rival, possible, likely, sure, weight)


def _sorted_looks(pairs: Sequence[CardPair]) -> list[tuple[int, int]]:
    return sorted((front, back or 0) for front, back in look_pairs(pairs))


def _pairs_by_flip(couples: PagePairs) -> dict[str, list[CardPair]]:
    """Some makers mirror the backs within the grid, which need not be in the middle of the page."""
    grid = Box.holding(*(face.box for couple in couples for page in couple for face in page.faces))
    about_page, about_grid = (
        {
            flip: [
                pair
                for fronts, backs in couples
                for pair in match_faces(fronts.faces, backs.faces, mirror_for(flip, fronts.box), within or fronts.box)
            ]
            for flip in FLIPS
        }
        for within in (None, grid)
    )
    counts = [
        max(sum(pair.back is not None for pair in each[flip]) for flip in FLIPS[:2])
        for each in (about_page, about_grid)
    ]
    return about_grid if counts[1] > counts[0] and any(len(page.faces) > 3 for page, _ in couples) else about_page


def _score(couples: PagePairs, flip: str, pairs: Sequence[CardPair]) -> _FlipScore:
    paired = [(pair, pair.back) for pair in pairs if pair.back]
    unused = sum(min(len(fronts.faces), len(backs.faces)) for fronts, backs in couples) - len(paired)
    page = couples[0][0].box
    moved = [math.dist(mirrored(pair.front.box, pair.way, page).centre, back.box.centre) for pair, back in paired]
    exact = flip != "unmirrored" and bool(moved) and mean(moved) < 0.5 and _grids_differ(couples)
    return _FlipScore(
        -unused,
        round(shared_word_share(pairs), 1),
        -len(set(look_pairs(pairs))),
        exact,
        flip != "unmirrored",
        round(upright_share(pairs)) if upright_share(pairs) != 0.5 else 0.5,
    )


def _grids_differ(couples: PagePairs) -> bool:
    fronts, backs = couples[0]
    return bool(backs.faces) and all(math.dist(fronts.faces[0].box[:2], face.box[:2]) > 1 for face in backs.faces)


def _says_backs(page: CardPage) -> bool:
    return page.says_backs or say_back(page.faces)


def _have_few_designs(couples: PagePairs) -> bool:
    """Whether each page of backs repeats its designs, or those of another such page."""
    backs = [face for _, page in couples for face in page.faces]
    if all(len(page.faces) == 1 for _, page in couples):
        return 2 * len(looks(backs)) <= len(backs)
    return all(
        2 * len(looks(page.faces)) <= len(page.faces)
        or looks(page.faces) & looks(face for _, other in couples if other is not page for face in other.faces)
        for _, page in couples
    )


def _repeats_together(couples: PagePairs, pairs: Sequence[CardPair]) -> bool:
    """With one card to a page: whether a front and its back are repeated as a pair, for each copy."""
    return all(len(page.faces) == 1 for page, _ in couples) and count_changes(look_pairs(pairs)) < len(pairs) - 1
