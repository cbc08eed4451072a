"""Tells ink from paper in a picture of a page, and straightens a scan."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from generator.importing.pdf.contents import Rule
from generator.importing.sizes import MOST_BLEED
from generator.scene import Box
from generator.units import Size

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_MOST_SKEW = 6.0
_HEADER = 22
"""Millimetres at the top and the bottom of a page, where titles and page numbers stand."""
_SIDE_NOTE = 11


def largest_channel(values: NDArray[np.int16]) -> NDArray[np.int16]:
    """As `max(axis=-1)`, which is ten times slower along so short an axis."""
    return np.maximum(np.maximum(values[..., 0], values[..., 1]), values[..., 2])


def true_runs(flags: Mask) -> list[tuple[int, int]]:
    """The start and the end of each stretch of true values."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def long_runs(mask: Mask, length: int) -> Mask:
    """The pixels that belong to an unbroken run of at least `length` along a row."""
    steps = [min(2**power, length - 2**power) for power in range((length - 1).bit_length())]
    kept = mask.copy(order="K")
    for step in steps:
        kept[:, :-step] &= kept[:, step:]
        kept[:, -step:] = False
    for step in steps:
        kept[:, step:] |= kept[:, :-step]
    return kept


def sides_of(box: Box) -> Iterator[Rule]:
    yield from (Rule(True, y, box.x, box.right) for y in (box.y, box.bottom))
    yield from (Rule(False, x, box.y, box.bottom) for x in (box.x, box.right))


class InkMap:
    """Boxes and lines are in millimetres. `noisy` says that the paper has grain, as a scan's has."""

    def __init__(self, picture: Image.Image, size: Size, faintest: int = 6) -> None:
        self.picture, self.size = picture, size
        self.scale = picture.width / size.width
        self.pixels: Pixels = np.asarray(picture)
        self.paper, grain = _paper(self.pixels, self.scale)
        self.threshold = min(faintest + round(2 * grain), 45)
        self.noisy = grain >= 1

    @cached_property
    def mask(self) -> Mask:
        darkness = self.darkness(self.pixels)
        if not self.noisy:
            return darkness > self.threshold
        padded = np.pad(darkness, 1, "edge")
        rows = padded[:-2] + padded[1:-1] + padded[2:]
        inked: Mask = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] > 9 * self.threshold
        return inked

    @cached_property
    def solid(self) -> Mask:
        """The ink without specks and small print."""
        length = round(1.6 * self.scale)
        return long_runs(self.mask, length) | long_runs(self.mask.T, length).T

    def darkness(self, pixels: Pixels) -> NDArray[np.int16]:
        """How far each pixel is from the paper. On light paper, what is lighter still is no ink."""
        red, green, blue = (self.paper[channel] - pixels[..., channel].astype(np.int16) for channel in range(3))
        if self.paper.min() <= 190:
            red, green, blue = np.abs(red), np.abs(green), np.abs(blue)
        darkest: NDArray[np.int16] = np.maximum(np.maximum(red, green), blue)
        return darkest

    def region(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(round(edge * self.scale), 0) for edge in (box.x, box.y, box.right, box.bottom))
        return slice(top, bottom), slice(left, right)

    def is_inked(self, box: Box) -> bool:
        """Whether anything is drawn in `box`, besides a neighbour's bleed, marks, or one line that runs through."""
        inside = self.region(box.grown(-min(4.5, box.width / 7, box.height / 7)))
        ink = self.solid[inside] if self.noisy else self.mask[inside]
        width, height = (int(ink.any(axis=axis).sum()) / self.scale for axis in (0, 1))
        return min(width, height) > 0.9 and (not self.noisy or int(ink.sum()) >= 4 * self.scale**2)

    def extent(self) -> Box | None:
        """The box around all ink."""
        ink, speck = self.mask, round(0.8 * self.scale)
        ink = long_runs(ink, speck) | long_runs(ink.T, speck).T if self.noisy else ink
        columns, rows = np.flatnonzero(ink.any(axis=0)), np.flatnonzero(ink.any(axis=1))
        if not columns.size:
            return None
        corners = (int(columns[0]), int(rows[0])), (int(columns[-1]) + 1, int(rows[-1]) + 1)
        return Box.around((x / self.scale, y / self.scale) for x, y in corners)

    def band(self, line: Rule, reach: float) -> Pixels:
        """The pixels within `reach` of a line, as rows that run along it. Beyond the page, its edge is repeated."""
        pixels = self.pixels if line.horizontal else self.pixels.swapaxes(0, 1)
        middle, half = round(line.position * self.scale), max(round(reach * self.scale), 1)
        rows = np.clip(np.arange(middle - half, middle + half), 0, len(pixels) - 1)
        return pixels[rows, max(round(line.start * self.scale), 0) : max(round(line.end * self.scale), 0)]

    def edge_share(self, line: Rule) -> float:
        """How much of the line runs along a change of colour, or along a drawn line."""
        band = self.band(line, 0.6)
        spread = largest_channel(band.max(axis=0).astype(np.int16) - band.min(axis=0))
        return float((spread > self.threshold * (2 if self.noisy else 1)).mean()) if spread.size else 0

    def cuts_through_detail(self, line: Rule, least: int = 5) -> bool:
        """Whether the line passes through at `least` so many strokes or borders, rather than between two things."""
        band = self.band(line._replace(start=line.start + 3, end=line.end - 3), 0.6).astype(np.int16)
        changes = largest_channel(np.abs(band[:, 2:] - band[:, :-2])) > max(40, 2 * self.threshold)
        # Dashes lie on the line alone, and a card's art on one side of it. What is cut through is on both.
        on_both_sides = min(len(true_runs(changes[0])), len(true_runs(changes[-1])))
        return on_both_sides >= least and self.edge_share(line) < 0.75

    def cuts_cleanly(self, cards: Sequence[Box], least: int = 5) -> bool:
        return not any(self.cuts_through_detail(side, least) for box in cards for side in sides_of(box))

    def area_left_over(self, cards: Sequence[Box]) -> float:
        """Square millimetres of text and drawing that lie neither on these cards nor in the page's margins."""
        left = self._detail.copy()
        for box in cards:
            x, y, width, height = (length / 3 for length in box.grown(MOST_BLEED))
            left[max(int(y), 0) : math.ceil(y + height), max(int(x), 0) : math.ceil(x + width)] = False
        return 9 * float(left.sum())

    @cached_property
    def _detail(self) -> Mask:
        """Which squares of 3 mm hold ink, apart from thin lines, whole or dotted."""
        ink, long, thick = self.mask, round(8 * self.scale), max(round(1.6 * self.scale), 2)
        level, upright = long_runs(ink, long), long_runs(ink.T, long).T
        ink = ink & ~(level & ~long_runs(ink.T, thick).T) & ~(upright & ~long_runs(ink, thick))
        lefts, tops = (np.arange(0, length, 3 * self.scale).astype(int) for length in ink.shape[::-1])
        by_column = np.add.reduceat(ink, tops, axis=0, dtype=np.uint8)
        by_row = np.add.reduceat(ink, lefts, axis=1, dtype=np.uint8)
        widths = np.add.reduceat(by_column > 0, lefts, axis=1, dtype=np.uint8)
        heights = np.add.reduceat(by_row > 0, tops, axis=0, dtype=np.uint8)
        shares = np.add.reduceat(by_column, lefts, axis=1, dtype=np.int16) / (3 * self.scale) ** 2
        squares: Mask = (shares > (0.12 if self.noisy else 0.05)) & (np.minimum(widths, heights) > 0.7 * self.scale)
        top, side = _HEADER // 3, math.ceil(_SIDE_NOTE / 3)
        squares[:top] = squares[-top:] = squares[:, :side] = squares[:, -side:] = False
        return squares

    def without_rim(self) -> "InkMap":
        """A scan without the dark rim that shows beside its paper. Crop marks that reach the edge stay."""
        if not self.noisy:
            return self
        pixels, mask, deepest = self.pixels.copy(), self.mask.copy(), round(14 * self.scale)
        for turns in range(4):
            rim = long_runs(np.rot90(self.mask, turns)[2:deepest], round(2 * self.scale))
            depth = np.where(rim.all(axis=0), 0, rim.argmin(axis=0) + 2)
            shadow = np.arange(len(rim) + 2)[:, None] < np.where(depth > 2, depth + 2, depth)
            np.rot90(pixels, turns)[:deepest][shadow] = self.paper
            np.rot90(mask, turns)[:deepest][shadow] = False
        other = self._on_same_paper(Image.fromarray(pixels))
        other.mask = mask
        return other

    def skew(self, box: Box | None = None) -> float:
        """The degrees by which the straight edges in `box` lie clockwise from level."""
        ink = self.solid[self.region(box)] if box else self.solid
        changes = ink[1:] != ink[:-1], ink[:, 1:] != ink[:, :-1]
        level, upright = (np.divmod(np.flatnonzero(each), each.shape[1]) for each in changes)
        if min(level[0].size, upright[0].size) < 100:
            return 0
        edges = [(level[0], -level[1]), (upright[1], upright[0])]
        edges = [(across[:: across.size // 15_000 + 1], along[:: along.size // 15_000 + 1]) for across, along in edges]

        def sharpness(degrees: float) -> float:
            offsets = (np.rint(across + along * math.tan(math.radians(degrees))).astype(int) for across, along in edges)
            return sum(float(np.square(np.bincount(each - each.min())).sum()) for each in offsets)

        best = 0.0
        for reach, step in ((_MOST_SKEW, 0.2), (0.2, 0.02)):
            best = max((best + np.arange(-reach, reach + step / 2, step)).tolist(), key=sharpness)
        return round(best, 2) if sharpness(best) > 1.08 * sharpness(0) else 0

    def straightened(self, skew: float) -> "InkMap":
        if not skew:
            return self
        paper = tuple(self.paper.tolist())
        # Edges are measured along their whole length, which evens out the steps that the quickest turn leaves.
        return self._on_same_paper(self.picture.rotate(skew, Image.Resampling.NEAREST, fillcolor=paper))

    def _on_same_paper(self, picture: Image.Image) -> "InkMap":
        other = InkMap.__new__(InkMap)
        other.picture, other.pixels, other.size, other.scale = picture, np.asarray(picture), self.size, self.scale
        other.paper, other.threshold, other.noisy = self.paper, self.threshold, self.noisy
        return other


def _paper(pixels: Pixels, scale: float) -> tuple[NDArray[np.int16], float]:
    """The colour of the margins, and how far most of their pixels stray from it."""
    white = np.full(3, 255, np.int16)
    near, far = round(scale), round(4 * scale) + 1
    strips = pixels[near:far], pixels[-far:-near], pixels[:, near:far], pixels[:, -far:-near]
    ring = np.concatenate([strip.reshape(-1, 3)[::3] for strip in strips]).astype(np.int16)
    light = ring[ring.min(axis=1) > 190]
    sample = light if len(light) > len(ring) / 4 else ring
    if not sample.size:
        return white, 0
    colour = np.median(sample, axis=0).astype(np.int16)
    distances = largest_channel(np.abs(sample - colour))
    usual = float(np.percentile(distances, 70))
    if usual > 25:  # the cards reach the edge of the page
        return white, 0
    return colour, usual
