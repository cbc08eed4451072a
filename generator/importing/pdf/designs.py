"""Tells which faces are copies of one design, and how alike the others are."""

import hashlib
import math
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageFilter import BoxBlur

from generator.importing.pdf.ink import Pixels, largest_channel
from generator.importing.pdf.likeness import beyond_neighbours, spot_difference

_THUMBNAIL = 24, 32
_NEAREST = 3
_ALIKE = 2.6
"""The difference up to which two faces in pixels may be copies that the scanner or the JPEG has changed."""


@dataclass(frozen=True, slots=True, eq=False)
class FaceDesign:
    """What equal faces share. Designs that differ too little to tell whether they really do have one `look`."""

    look: int
    names: Sequence[str]
    """Its most prominent words."""
    text: str
    thumbnail: Pixels


class FaceSample(NamedTuple):
    """A face's pixels, fine in grey and coarse in colour, with what else tells it from others.

    `structure` is equal for faces that are drawn by the same objects, and None for a part of a larger picture.
    """

    grey: Pixels
    colour: Pixels
    text: str
    names: Sequence[str]
    structure: int | None
    has_small_shapes: bool


class DesignIndex:
    """Keeps a thumbnail of each design in memory, and its sample in the folder `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._by_digest: dict[bytes, FaceDesign] = {}
        self._by_text: dict[tuple[object, ...], list[tuple[FaceDesign, Path]]] = {}
        self._count = 0

    def design(self, sample: FaceSample) -> FaceDesign:
        """The design that the face is a copy of, or else a new one."""
        digest = hashlib.blake2b(sample.grey.tobytes() + sample.colour.tobytes() + sample.text.encode()).digest()
        if digest in self._by_digest:
            return self._by_digest[digest]
        thumbnail = np.asarray(Image.fromarray(sample.colour).resize(_THUMBNAIL, Image.Resampling.BOX))
        peers = self._by_text.setdefault((sample.grey.shape, *sorted(sample.text.replace(" ", ""))), [])
        thumbnails = np.array([peer.thumbnail for peer, _ in peers], np.int16).reshape(-1, *thumbnail.shape)
        distances, look = np.abs(thumbnails - thumbnail).mean((1, 2, 3)), None
        for index in (index for index in distances.argsort()[:_NEAREST].tolist() if distances[index] < 20):
            peer, file = peers[index]
            difference = _difference(sample, pickle.loads(file.read_bytes()))
            if difference <= 1:
                return self._by_digest.setdefault(digest, peer)
            if difference <= _ALIKE:
                look = look or peer.look
        self._count += 1
        design = self._by_digest[digest] = FaceDesign(look or self._count, sample.names, sample.text, thumbnail)
        peers.append((design, file := self._scratch / f"face-{self._count}"))
        file.write_bytes(pickle.dumps(sample))
        return design


def alike_at_a_glance(one: FaceDesign, other: FaceDesign) -> bool:
    """Whether they have the same words, and differ by no more than a coarse JPEG or one small figure would."""
    difference = np.abs(one.thumbnail.astype(np.int16) - other.thumbnail)
    return one.text == other.text and bool(difference.mean() < 3 and difference.max() < 30)


def layout_likeness(one: FaceDesign, other: FaceDesign) -> float:
    """From 0 to 1, how far two designs have their detail in the same places, as cards of one template do."""
    first, second = _detail(one.thumbnail), _detail(other.thumbnail)
    return float(first @ second)


def _detail(thumbnail: Pixels) -> NDArray[np.float64]:
    values = thumbnail.astype(np.int16)
    edges = largest_channel(np.abs(values[1:, 1:] - values[:-1, 1:]) + np.abs(values[1:, 1:] - values[1:, :-1]))
    detail: NDArray[np.float64] = np.sqrt(np.maximum(edges.ravel() - 4.0, 0))
    detail -= detail.mean()
    return detail / max(float(np.linalg.norm(detail)), 1e-6)


def _differ_in_colour(one: Pixels, other: Pixels, is_drawn: bool) -> bool:
    """A scanner's light is uneven, but alike in each colour."""
    tint = np.median((one.astype(np.int16) - other)[::2, ::2].reshape(-1, 3), axis=0).astype(np.int16)
    if np.abs(tint).max() > 1 if is_drawn else np.ptp(tint) > 5:
        return True
    for blur, most_light, most_hue in ((0, 110, 50), (1, 26, 16)):
        first, second = (np.asarray(Image.fromarray(each).filter(BoxBlur(blur)), np.int16) for each in (one, other))
        first = first - tint
        hues = (each[..., ::2] - each[..., 1:2] for each in (first, second))
        if beyond_neighbours(first, second, 1) > most_light or beyond_neighbours(next(hues), next(hues), 1) > most_hue:
            return True
    return False


def _difference(one: FaceSample, other: FaceSample) -> float:
    """At most 1 for copies of one face. A wrong match would print a wrong card, so the bounds are narrow."""
    if one.text.replace(" ", "") != other.text.replace(" ", ""):
        return math.inf
    is_drawn = one.structure is not None and other.structure is not None
    if _differ_in_colour(one.colour, other.colour, is_drawn):
        return math.inf
    if not is_drawn or one.structure != other.structure:
        return spot_difference(one.grey, other.grey)
    # The same objects and words, which may have been moved by a fraction of a pixel. Shapes may be small letters.
    bound = 56 if one.text or one.has_small_shapes else 110
    near = beyond_neighbours(one.grey, other.grey, 2 if one.text else 1) / bound
    return near if near <= 1 else spot_difference(one.grey, other.grey)
