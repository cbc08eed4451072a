"""Tells which faces are copies of one design, and how alike the others are."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from generator.importing.pdf.ink import Pixels, largest_channel

_THUMBNAIL = 24, 32
_NEAREST = 3
_MOST_SHIFT = 5
_ALIKE = 3
"""The difference up to which two faces in pixels may be copies that the scanner or the JPEG has changed."""


@dataclass(frozen=True, slots=True, eq=False)
class FaceDesign:
    """What equal faces share. Designs that differ too little to tell whether they really do have one `look`."""

    look: int
    names: Sequence[str]
    """Its most prominent words."""
    text: str
    thumbnail: Pixels


class FaceStructure(NamedTuple):
    """Equal for faces that are drawn by the same objects."""

    digest: int
    only_pictures: bool


class FaceSample(NamedTuple):
    """A face's compressed pixels, with what else tells it from others. `structure` is None if it is only pixels."""

    packed: bytes
    shape: tuple[int, ...]
    text: str
    names: Sequence[str]
    structure: FaceStructure | None


class _Unpacked(NamedTuple):
    pixels: Pixels
    text: str
    structure: FaceStructure | None


class DesignIndex:
    """Keeps a thumbnail of each design in memory, and a finer picture of it in the folder `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._by_digest: dict[bytes, FaceDesign] = {}
        self._by_text: dict[tuple[object, ...], list[tuple[FaceDesign, FaceStructure | None, Path]]] = {}
        self._count = 0

    def design(self, sample: FaceSample) -> FaceDesign:
        """The design that the face is a copy of, or else a new one."""
        digest = hashlib.blake2b(sample.packed + sample.text.encode(), digest_size=16).digest()
        if digest in self._by_digest:
            return self._by_digest[digest]

        def unpacked(packed: bytes) -> Pixels:
            return np.frombuffer(zlib.decompress(packed), np.uint8).reshape(sample.shape)

        own = _Unpacked(unpacked(sample.packed), sample.text, sample.structure)
        thumbnail = np.asarray(Image.fromarray(own.pixels).resize(_THUMBNAIL, Image.Resampling.BOX))
        peers = self._by_text.setdefault((sample.shape, *sorted(sample.text.replace(" ", ""))), [])
        thumbnails = np.array([peer.thumbnail for peer, _, _ in peers], np.int16).reshape(-1, *thumbnail.shape)
        distances, look = np.abs(thumbnails - thumbnail).mean((1, 2, 3)), None
        for index in (index for index in distances.argsort()[:_NEAREST].tolist() if distances[index] < 10):
            peer, structure, file = peers[index]
            difference = _difference(own, _Unpacked(unpacked(file.read_bytes()), peer.text, structure))
            if difference <= 1:
                return self._by_digest.setdefault(digest, peer)
            if sample.structure is None:  # comparing pixels is slow, so only the nearest is tried
                look = peer.look if difference <= _ALIKE else None
                break
        self._count += 1
        design = self._by_digest[digest] = FaceDesign(look or self._count, sample.names, sample.text, thumbnail)
        peers.append((design, sample.structure, file := self._scratch / str(self._count)))
        file.write_bytes(sample.packed)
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


def _difference(one: _Unpacked, other: _Unpacked) -> float:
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
    residue = _blurred(one[_MOST_SHIFT:-_MOST_SHIFT, _MOST_SHIFT:-_MOST_SHIFT], 1.3) - _blurred(np.asarray(moved), 1.3)
    tint = np.median(residue[::4, ::4].reshape(-1, 3), axis=0).astype(np.int16)
    spots = largest_channel(np.abs(residue - tint))
    grain = float(np.median(spots[::3, ::3]))
    return max(float(spots.max()) / min(13 + 2 * grain, 18), float(np.abs(tint).max()) / (1.5 + 2 * min(grain, 2)))


def _offset(fixed: Image.Image, moving: Image.Image) -> tuple[float, float]:
    """How far one grey picture lies from the other, by the method of Lucas and Kanade, at half size."""
    shift = np.zeros(2)
    for radius in (2, 0.7, 0.7):
        grey, moved = (
            np.asarray(_shifted(each, *by, reduction=2).filter(ImageFilter.BoxBlur(radius)), np.float32)
            for each, by in ((fixed, (0.0, 0.0)), (moving, (float(shift[0]), float(shift[1]))))
        )
        slopes = np.stack([slope.ravel() for slope in np.gradient((grey + moved) / 2, 2)[::-1]])
        step = np.linalg.solve(slopes @ slopes.T + 20 * np.eye(2), slopes @ (grey - moved).ravel())
        shift = np.clip(shift + step, -_MOST_SHIFT, _MOST_SHIFT)
    return float(shift[0]), float(shift[1])


def _shifted(picture: Image.Image, x: float, y: float, reduction: int = 1) -> Image.Image:
    """The middle of the picture, taken from that much further right and down."""
    width, height = (side - 2 * _MOST_SHIFT for side in picture.size)
    box = _MOST_SHIFT + x, _MOST_SHIFT + y, _MOST_SHIFT + x + width, _MOST_SHIFT + y + height
    return picture.resize((width // reduction, height // reduction), Image.Resampling.BICUBIC, box)
