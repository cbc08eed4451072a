"""Looks at each card on a page: its pixels, its words, and which way up it lies."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw
from PIL import ImageOps

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.designs import DesignIndex, FaceDesign, FaceSample
from generator.importing.pdf.document import OVERVIEW_SCALE, PdfCharacter, SourcePage
from generator.importing.pdf.layout import PageLayout, distinct_positions
from generator.importing.pdf.marks import joined_rules
from generator.importing.pdf.sampling import CardSampler
from generator.importing.sizes import MOST_BLEED, SMALLEST_SIDE
from generator.scene import Box

_DRAWN_SCALE = 6
_COLOUR_STEP = 4
_RIM = 6
"""Pixels at a card's edge that are not compared, since a neighbour or an outline may show there."""
_SAYS_BACK = re.compile(
    r"\b(backs?|backside|rückseiten?|versos?|dos|reversos?|dorsos?|retro|achterkant|rewers|рубашк[аи])\b", re.IGNORECASE
)
_SAYS_FOLD = re.compile(r"\b(fold|falten|falz|plier|doblar|piegare|vouwen|сгиб)", re.IGNORECASE)


class CardFace(NamedTuple):
    """`place` is its index among its page's cards. `text_turn` is how far its words lie clockwise from upright."""

    page: int
    place: int
    box: Box
    design: FaceDesign
    text_turn: int | None

    @property
    def compared_turn(self) -> int:
        """The turn that was undone before it was compared with the others."""
        return _turn(self.box, self.text_turn)

    @property
    def says_back(self) -> bool:
        return len(self.design.text.split()) <= 5 and bool(_SAYS_BACK.search(self.design.text))


class CardPage(NamedTuple):
    """`faces` are in reading order. `lines` are the long ones that run between or beside them."""

    number: int
    box: Box
    faces: Sequence[CardFace]
    lines: Sequence[Rule] = ()
    says_backs: bool = False
    says_fold: bool = False


class SampledPage(NamedTuple):
    """A page before its faces are compared. Each sample comes with its card's place, box and text turn."""

    page: CardPage
    samples: list[tuple[int, Box, int | None, FaceSample]]

    def compared(self, designs: DesignIndex) -> CardPage:
        number = self.page.number
        faces = [
            CardFace(number, place, box, designs.design(sample), turn) for place, box, turn, sample in self.samples
        ]
        return self.page._replace(faces=faces)


def sample_page(page: SourcePage, layout: PageLayout) -> SampledPage:
    cards = layout.cards
    long = [rule for rule in joined_rules(page.contents.rules, 3) if rule.end - rule.start > 50]
    lines = [rule for rule in long if not any(box.grown(-0.5).intersection(rule.box) for box in cards)]
    page.contents.hide_cut_marks(cards)
    sampler = CardSampler(page, layout)
    rows = distinct_positions([box.y for box in cards])
    by_card: dict[int | None, list[PdfCharacter]] = {}
    for letter in page.letters:
        x, y = letter.box.centre
        holders = (n for n, (left, top, w, h) in enumerate(cards) if 0 <= x - left <= w and 0 <= y - top <= h)
        by_card.setdefault(next(holders, None), []).append(letter)
    samples = []
    for index, box in sorted(enumerate(cards), key=lambda each: (sum(each[1].y >= y for y in rows), each[1].x)):
        letters = by_card.get(index, [])
        turn = _text_turn(letters)
        scale = OVERVIEW_SCALE if page.is_picture else _DRAWN_SCALE
        picture = sampler.picture(index, 0, scale).rotate(_turn(box, turn), expand=True)
        picture = ImageOps.crop(picture, _RIM)
        text = " ".join("".join(letter.text for letter in letters).split())
        grey, colour = np.asarray(picture.convert("L")), np.asarray(picture.reduce(_COLOUR_STEP))
        structure = (None, False) if layout.is_picture else _structure(page, box)
        samples.append((index, box, turn, FaceSample(grey, colour, text, _names(letters), *structure)))
    margin = "".join(letter.text for letter in by_card.get(None, []))
    says_backs = any(
        _SAYS_BACK.search(text) and not re.search(r"(?i)\bfronts?\b", text) for text in (margin, page.label)
    )
    return SampledPage(CardPage(page.number, page.box, (), lines, says_backs, bool(_SAYS_FOLD.search(margin))), samples)


def _turn(box: Box, text_turn: int | None) -> int:
    return text_turn if text_turn is not None else 90 * (box.width > box.height)


def _text_turn(letters: Sequence[PdfCharacter]) -> int | None:
    """None if there are no words, or if they face both ways, as a playing card's do."""
    weights: Counter[int] = Counter()
    for letter in letters:
        weights[letter.turn] += round(10 * letter.height) * (letter.text != " ")
    return next((turn for turn, weight in weights.most_common(1) if weight > 0.66 * weights.total()), None)


def _names(letters: Sequence[PdfCharacter]) -> list[str]:
    """The largest short runs of text, and of those the ones with a word in them, if there are any."""
    runs = [
        (-height, " ".join("".join(letter.text for letter in run).split()))
        for height, run in groupby(letters, key=lambda letter: round(letter.height, 1))
    ]
    words = [run for run in runs if sum(map(str.isalpha, run[1])) > 1] or runs
    return [text for _, text in sorted(words, key=lambda run: run[0])[:2] if 0 < len(text) <= 40]


def _structure(page: SourcePage, box: Box) -> tuple[int, bool]:
    """A digest of the objects that draw a card, and whether any of them is a small shape."""
    shapes, pictures, has_small_shapes = [], [], False
    for each in page.contents.objects_in(box.grown(-1)):
        if each.kind == "path":
            # The box of a neighbour's thick border reaches further than its ink, and so onto this card.
            if box.grown(1).contains(each.box) or box.grown(-MOST_BLEED).intersection(each.box):
                shapes.append(raw.FPDFPath_CountSegments(each.handle))
                has_small_shapes = has_small_shapes or max(each.box.size) < SMALLEST_SIDE
        elif each.kind == "picture":
            # One large picture may hold many cards, each shown through its own window.
            distance = math.dist(each.matrix.apply(0.5, 0.5), box.centre)
            pictures.append((zlib.crc32(page.picture(each).get_data()), int(distance / 9.7)))
    return hash((*sorted(shapes), *sorted(pictures))), has_small_shapes
