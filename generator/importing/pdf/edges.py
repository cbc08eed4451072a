"""Fits a card to the sharp edges in a scan or a flat picture, past its shadow and short of its neighbours."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.importing.pdf.ink import InkMap, largest_channel
from generator.importing.sizes import CARD_SIZES, oriented_like, size_difference
from generator.scene import Box, Matrix
from generator.units import Size

_SEGMENTS, _SAMPLES = 10, 12
_SAME = 0.55
_FAINTEST = 2.5
"""Levels by which an edge must be sharper than a shadow's slope."""
_DEPTH = 5.0
"""Millimetres by which a shadow, or a white border, may put a card's edge from where its ink seems to end."""


class Edge(NamedTuple):
    """`inset` is millimetres inwards from the rough box. `enters_ink` says that paper lies just outside it."""

    inset: float
    sharpness: float
    enters_ink: bool


class CardEdges(NamedTuple):
    """The edges near the left, right, top and bottom of `rough`, the outermost first, once it is turned by `tilt`."""

    rough: Box
    tilt: float
    sides: Sequence[Sequence[Edge]]

    @property
    def is_soft(self) -> bool:
        """Whether the ink fades out on some side, as a shadow does."""
        return not all(any(abs(edge.inset) < 0.55 for edge in side) for side in self.sides)

    @property
    def is_lost(self) -> bool:
        """Whether nothing shows where the card lies, either across or down."""
        sharpest = [max((edge.sharpness for edge in side), default=0) for side in self.sides]
        return min(max(sharpest[:2]), max(sharpest[2:])) < 2 * _FAINTEST

    def between(self, insets: Sequence[float]) -> Box:
        left, right, top, bottom = insets
        x, y = Matrix.rotation(self.tilt).apply((left - right) / 2, (top - bottom) / 2)
        width, height = self.rough.width - left - right, self.rough.height - top - bottom
        return Box.centred(self.rough.centre[0] + x, self.rough.centre[1] + y, width, height)

    def outermost(self) -> Box:
        return self.between([side[0].inset if side else 0 for side in self.sides])

    def within_gaps(self) -> Box | None:
        """The card, if a narrow strip of paper shows on every side of it."""
        near = [[edge for edge in side if edge.enters_ink and -0.35 < edge.inset < 1.4] for side in self.sides]
        return self._replace(sides=near).outermost() if all(near) else None

    def apart_by(self, axis: int, length: float) -> tuple[Edge, Edge] | None:
        pairs = product(*self.sides[2 * axis : 2 * axis + 2])
        return next(((a, b) for a, b in pairs if abs(self.rough.size[axis] - a.inset - b.inset - length) < _SAME), None)

    def at_size(self, size: Size) -> Box:
        """Between two edges that are so far apart; else around the art in a white border; else from the lit edge."""
        insets: list[float] = []
        for axis, length in enumerate(size):
            spare = self.rough.size[axis] - length
            sharpest = (
                max(side, key=lambda edge: edge.sharpness * (edge.inset < 4.2), default=Edge(0, 0, False))
                for side in self.sides[2 * axis : 2 * axis + 2]
            )
            first, last = (pair := self.apart_by(axis, length)) or sharpest
            if pair or first.inset + last.inset > spare + 3 or not first.sharpness + last.sharpness:
                inset = (spare + first.inset - last.inset) / 2
            else:
                # Across a shadow, the neighbour's lit edge is as sharp, but it lies further out.
                is_first = first.sharpness * (first.inset > last.inset - 0.2) >= last.sharpness / 3
                inset = first.inset if is_first else spare - last.inset
            insets += inset, spare - inset
        return self.between(insets)


def usual_size(cards: Sequence[CardEdges], known: Sequence[Size]) -> Size | None:
    """What the cards measure between edges that give the largest usual size. A `known` size needs only to be near."""
    rough = Size(*map(median, zip(*(card.rough.size for card in cards), strict=True)))
    for size in (oriented_like(each, rough) for each in known):
        if size_difference(size, rough) < _DEPTH:
            return size
    measured: dict[Size, Size] = {}
    for size in (oriented_like(each, rough) for each in CARD_SIZES.values()):
        spans = [
            [
                card.rough.size[axis] - pair[0].inset - pair[1].inset
                for card in cards
                if (pair := card.apart_by(axis, length))
            ]
            for axis, length in enumerate(size)
        ]
        if min(map(len, spans)) >= len(cards) / 3:
            measured[size] = Size(*map(median, spans))
    largest = [size for size in measured if sum(size) > max(map(sum, measured)) - 2]
    return measured[min(largest, key=lambda size: math.dist(size, measured[size]))] if largest else None


def find_edges(ink: InkMap, rough: Box, others: Sequence[Box], tilts: Sequence[float] = (0,)) -> CardEdges:
    """At the sharpest of `tilts`. `others` are the cards around it, whose edges are not its own."""
    beside = [box for box in others if box != rough and rough.grown(2 * _DEPTH).intersection(box)]
    level = [box for box in beside if abs(box.centre[1] - rough.centre[1]) < rough.height / 2]
    upright = [box for box in beside if abs(box.centre[0] - rough.centre[0]) < rough.width / 2]
    gaps = (
        [rough.x - box.right for box in level if box.x < rough.x],
        [box.x - rough.right for box in level if box.x > rough.x],
        [rough.y - box.bottom for box in upright if box.y < rough.y],
        [box.y - rough.bottom for box in upright if box.y > rough.y],
    )
    reaches = [max(min([_DEPTH, *(gap / 2 for gap in side)]), 0.5) for side in gaps]
    found = (
        CardEdges(rough, tilt, [_edges(ink, rough, tilt, side, reach) for side, reach in enumerate(reaches)])
        for tilt in tilts
    )
    return max(found, key=lambda card: sum(max((edge.sharpness for edge in side), default=0) for side in card.sides))


def _edges(ink: InkMap, rough: Box, tilt: float, side: int, reach: float) -> list[Edge]:
    """A shadow fades slowly, and an edge is sudden: its slope is far steeper than that two pixels to either side."""
    start = (rough.x, -rough.right, rough.y, -rough.bottom)[side] * ink.scale
    insets = (np.arange(-round(reach * ink.scale) - 4, round(_DEPTH * ink.scale) + 4) + 0.5 - start % 1) / ink.scale
    profiles = _profiles(ink, rough, tilt, side, insets)
    darknesses = ink.darkness((profiles // _SAMPLES).astype(np.uint8))
    # Beside a short last row, only part of the side is a card's.
    inked = darknesses[insets > 1].max(axis=0) > ink.threshold
    if inked.any():
        profiles, darknesses = profiles[:, inked], darknesses[:, inked]
    slope = np.median(largest_channel(np.abs(np.diff(profiles, axis=0))), axis=1) / _SAMPLES
    sharpness = slope[2:-2] - 0.8 * (slope[:-4] + slope[4:])
    darkness = np.median(darknesses, axis=1)
    edges = []
    for at in np.flatnonzero(sharpness > _FAINTEST).tolist():
        before, own, after = slope[at + 1 : at + 4].tolist()
        if before <= own > after:
            inset = insets[at + 2] + (0.5 + (before - after) / (before - 2 * own + after) / 2) / ink.scale
            outside, inside = darkness[at : at + 3].min(), darkness[at + 3 : at + 6].max()
            edges.append(Edge(float(inset), float(sharpness[at]), bool(outside < inside / 2)))
    return edges


def _profiles(ink: InkMap, rough: Box, tilt: float, side: int, insets: NDArray[np.float64]) -> NDArray[np.int16]:
    """The summed colours at each inset, in each segment of the side."""
    depth, length = rough.size if side < 2 else rough.size.turned()
    across = (depth / 2 - insets)[:, None] * (1 if side % 2 else -1)
    along = np.linspace(4 - length / 2, length / 2 - 4, _SEGMENTS * _SAMPLES)[None, :]
    x, y = (across, along) if side < 2 else (along, across)
    a, b, c, d, *_ = Matrix.rotation(tilt)
    height, width, _ = ink.pixels.shape
    columns = np.clip((rough.centre[0] + a * x + c * y) * ink.scale, 0, width - 1).astype(int)
    rows = np.clip((rough.centre[1] + b * x + d * y) * ink.scale, 0, height - 1).astype(int)
    colours = ink.pixels.reshape(-1, 3).take(rows * width + columns, axis=0)
    return np.add.reduceat(colours, np.arange(_SEGMENTS) * _SAMPLES, axis=1, dtype=np.int16)
