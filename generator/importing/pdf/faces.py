"""Looks at each card on a page, and tells which of them are copies of one design."""

import hashlib
import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from generator.importing.pdf.contents import Rule
from generator.importing.pdf.document import Letter, SourcePage
from generator.importing.pdf.ink import Pixels, largest_channel
from generator.importing.pdf.layout import PageLayout, starts
from generator.importing.pdf.marks import joined_rules
from generator.importing.pdf.sampling import CardSampler
from generator.scene import Box

_PER_MILLIMETRE = 6
_RIM = 6
"""Pixels at a card's edge that are not compared, since a neighbour or an outline may show there."""
_THUMBNAIL = 24, 32
_NEAREST = 3
_ALIKE = 3
"""The difference up to which two faces in pixels may be copies that the scanner or the JPEG has changed."""
_SAYS_BACK = re.compile(
    r"\b(backs?|backside|rückseiten?|versos?|dos|reversos?|dorsos?|retro|achterkant|rewers|рубашк[аи])\b", re.IGNORECASE
)
_SAYS_FOLD = re.compile(r"\b(fold|falten|falz|plier|doblar|piegare|vouwen|сгиб)", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    """What equal faces share. Designs that differ too little to tell whether they really do have one `look`."""

    look: int
    name: str
    text: str
    thumbnail: Pixels

    @property
    def says_back(self) -> bool:
        return len(self.text.split()) <= 5 and bool(_SAYS_BACK.search(self.text))


class CardFace(NamedTuple):
    """`place` is its index among its page's cards. `text_turn` is how far its words lie clockwise from upright."""

    page: int
    place: int
    box: Box
    design: Design
    text_turn: int | None

    @property
    def compared_turn(self) -> int:
        """The turn that was undone before it was compared with the others."""
        return _turn(self.box, self.text_turn)


class CardPage(NamedTuple):
    """`faces` are in reading order. `lines` are the long ones that run between or beside them."""

    number: int
    box: Box
    faces: Sequence[CardFace]
    lines: Sequence[Rule] = ()
    says_backs: bool = False
    says_fold: bool = False


class _Structure(NamedTuple):
    """Equal for faces that are drawn by the same objects."""

    digest: int
    only_pictures: bool


class _Sample(NamedTuple):
    """`structure` is None where pixels are all that there is."""

    pixels: Pixels
    text: str
    structure: _Structure | None


class FaceReader:
    """Keeps a thumbnail of each design in memory, and a finer picture of it in the folder `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._by_digest: dict[bytes, Design] = {}
        self._by_text: dict[tuple[object, ...], list[tuple[Design, _Structure | None, Path]]] = {}
        self._count = 0

    def read(self, page: SourcePage, layout: PageLayout, label: str) -> CardPage:
        cards = layout.cards
        long = [rule for rule in joined_rules(page.contents.rules, 3) if rule.end - rule.start > 50]
        lines = [rule for rule in long if not any(box.grown(-0.5).intersection(rule.box) for box in cards)]
        page.contents.hide_cut_marks(cards)
        sampler = CardSampler(page, layout)
        rows = starts([box.y for box in cards])
        faces = []
        for index, box in sorted(enumerate(cards), key=lambda each: (sum(each[1].y >= y for y in rows), each[1].x)):
            letters = [letter for letter in page.letters if box.contains(Box(*letter.box.centre, 0, 0))]
            turn = _text_turn(letters)
            picture = sampler.picture(index, 0, _PER_MILLIMETRE).rotate(_turn(box, turn), expand=True)
            pixels = np.asarray(picture)[_RIM:-_RIM, _RIM:-_RIM]
            text = " ".join("".join(letter.text for letter in letters).split())
            structure = None if layout.is_picture else _structure(page, box)
            design = self._design(_Sample(pixels, text, structure), _name(letters))
            faces.append(CardFace(page.number, index, box, design, turn))
        margin = "".join(
            letter.text for letter in page.letters if not any(map(letter.box.grown(0.1).intersection, cards))
        )
        says_backs = any(
            _SAYS_BACK.search(text) and not re.search(r"(?i)\bfronts?\b", text) for text in (margin, label)
        )
        return CardPage(page.number, page.box, faces, lines, says_backs, bool(_SAYS_FOLD.search(margin)))

    def _design(self, sample: _Sample, name: str) -> Design:
        digest = hashlib.blake2b(sample.pixels.tobytes() + sample.text.encode(), digest_size=16).digest()
        if digest in self._by_digest:
            return self._by_digest[digest]
        thumbnail = np.asarray(Image.fromarray(sample.pixels).resize(_THUMBNAIL, Image.Resampling.BOX))
        peers = self._by_text.setdefault((sample.pixels.shape, *sorted(sample.text.replace(" ", ""))), [])
        look = None
        if peers:
            distances = np.abs(np.array([peer.thumbnail for peer, _, _ in peers], np.int16) - thumbnail).mean((1, 2, 3))
            for index in distances.argsort()[:_NEAREST].tolist():
                peer, structure, file = peers[index]
                if distances[index] > 16:
                    break
                pixels = np.frombuffer(zlib.decompress(file.read_bytes()), np.uint8).reshape(sample.pixels.shape)
                difference = _difference(sample, _Sample(pixels, peer.text, structure))
                if difference <= 1:
                    return self._by_digest.setdefault(digest, peer)
                if difference <= _ALIKE and look is None and sample.structure is None:
                    look = peer.look
        self._count += 1
        design = self._by_digest[digest] = Design(self._count if look is None else look, name, sample.text, thumbnail)
        file = self._scratch / str(self._count)
        file.write_bytes(zlib.compress(sample.pixels.tobytes(), 1))
        peers.append((design, sample.structure, file))
        return design


def likeness(one: Design, other: Design) -> float:
    """From 0 to 1, how far two designs have their detail in the same places, as cards of one template do."""
    first, second = _detail(one.thumbnail), _detail(other.thumbnail)
    return float(first @ second)


def _detail(thumbnail: Pixels) -> NDArray[np.float64]:
    values = thumbnail.astype(np.int16)
    edges = largest_channel(np.abs(values[1:, 1:] - values[:-1, 1:]) + np.abs(values[1:, 1:] - values[1:, :-1]))
    detail: NDArray[np.float64] = np.sqrt(np.maximum(edges.ravel() - 4.0, 0))
    detail -= detail.mean()
    return detail / max(float(np.linalg.norm(detail)), 1e-6)


def _turn(box: Box, text_turn: int | None) -> int:
    return text_turn if text_turn is not None else 90 * (box.width > box.height)


def _text_turn(letters: Sequence[Letter]) -> int | None:
    """None if there are no words, or if they face both ways, as a playing card's do."""
    weights: Counter[int] = Counter()
    for letter in letters:
        weights[letter.turn] += round(10 * letter.height) * (letter.text != " ")
    return next((turn for turn, weight in weights.most_common(1) if weight > 0.66 * weights.total()), None)


def _name(letters: Sequence[Letter]) -> str:
    """The first of the largest runs of text that has a word in it."""
    runs = [
        (-height, " ".join("".join(letter.text for letter in run).split()))
        for height, run in groupby(letters, key=lambda letter: round(letter.height, 1))
    ]
    words = [run for run in runs if sum(map(str.isalpha, run[1])) > 1] or runs
    name = min(words, key=lambda run: run[0], default=(0, ""))[1]
    return name if len(name) <= 40 else ""


def _structure(page: SourcePage, box: Box) -> _Structure:
    shapes, pictures = [], []
    for each in page.contents.objects:
        if box.grown(-1).intersection(each.box) and each.kind == "path":
            shapes.append(raw.FPDFPath_CountSegments(each.handle))
        elif box.grown(-1).intersection(each.box) and each.kind == "picture":
            # One large picture may hold many cards, each shown through its own window.
            distance = math.dist(each.matrix.apply(0.5, 0.5), box.centre)
            pictures.append((zlib.crc32(page.picture(each).get_data()), int(distance / 9.7)))
    return _Structure(hash((*sorted(shapes), *sorted(pictures))), only_pictures=not shapes)


def _difference(one: _Sample, other: _Sample) -> float:
    """At most 1 for copies of one face. A wrong match would print a wrong card, so the bounds are narrow."""
    if one.structure is None and other.structure is None:
        return _difference_in_pixels(one.pixels, other.pixels)
    if one.structure != other.structure or one.text.replace(" ", "") != other.text.replace(" ", ""):
        return float(np.abs(one.pixels.astype(np.int16) - other.pixels).max()) / 8
    # The same objects and words, which a browser may have moved by a fraction of a pixel.
    reach = 2 if one.text else 1  # shapes may be small letters
    tint = np.abs(np.median((one.pixels[::4, ::4].astype(np.int16) - other.pixels[::4, ::4]).reshape(-1, 3), axis=0))
    flat = np.abs(_blurred(one.pixels, 8) - _blurred(other.pixels, 8)).max()
    if one.structure and one.structure.only_pictures and not one.text:
        return float(flat) / 44
    return max(
        _beyond(one.pixels, other.pixels, reach) / 48,
        _beyond(other.pixels, one.pixels, reach) / 48,
        tint.max(),
        flat / (22 * reach),
    )


def _beyond(pixels: Pixels, other: Pixels, reach: int) -> float:
    """How far any pixel lies outside the range of those within `reach` of the same place in `other`."""
    bounds = []
    for extreme in (np.minimum, np.maximum):
        bound = other
        for _ in range(reach):
            rows = extreme(extreme(bound[:-2], bound[1:-1]), bound[2:])
            bound = extreme(extreme(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
        bounds.append(bound)
    middle = pixels[reach:-reach, reach:-reach].astype(np.int16)
    return float(np.maximum(bounds[0] - middle, middle - bounds[1]).max())


def _blurred(pixels: Pixels, radius: float) -> NDArray[np.int16]:
    return np.asarray(Image.fromarray(pixels).filter(ImageFilter.BoxBlur(radius))).astype(np.int16)


def _difference_in_pixels(one: Pixels, other: Pixels) -> float:
    """Lays one picture exactly on the other, and measures the worst spot against the grain of the two.

    A 6 and an 8 in 6 pt type measure 1.2 or more, at 150 to 300 dpi. So do some true copies, which then stay apart.
    """
    moving = Image.fromarray(other)
    moved = _shifted(moving, *_offset(Image.fromarray(one).convert("L"), moving.convert("L")))
    residue = (_blurred(one, 1.3) - _blurred(np.asarray(moved), 1.3))[7:-7, 7:-7]
    tint = np.median(residue[::4, ::4].reshape(-1, 3), axis=0).astype(np.int16)
    spots = largest_channel(np.abs(residue - tint))
    grain = float(np.median(spots[::3, ::3]))
    return max(float(spots.max()) / min(13 + 2 * grain, 18), float(np.abs(tint).max()) / (1.5 + 2 * min(grain, 2)))


def _offset(fixed: Image.Image, moving: Image.Image) -> tuple[float, float]:
    """How far one grey picture lies from the other, by the method of Lucas and Kanade."""
    shift = np.zeros(2)
    for radius in (4, 1.5, 1.5):
        grey, moved = (
            np.asarray(each.filter(ImageFilter.BoxBlur(radius)), np.float32)[8:-8:2, 8:-8:2]
            for each in (fixed, _shifted(moving, *shift))
        )
        slopes = np.stack([slope.ravel() for slope in np.gradient((grey + moved) / 2, 2)[::-1]])
        shift = np.clip(
            shift + np.linalg.solve(slopes @ slopes.T + 20 * np.eye(2), slopes @ (grey - moved).ravel()), -5, 5
        )
    return float(shift[0]), float(shift[1])


def _shifted(picture: Image.Image, x: float, y: float) -> Image.Image:
    return picture.transform(picture.size, Image.Transform.AFFINE, (1, 0, x, 0, 1, y), Image.Resampling.BICUBIC)
