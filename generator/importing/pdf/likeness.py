"""Measures how far two pictures of a face differ, allowing for what a scanner, a JPEG or rounding does to copies."""

import numpy as np
from numpy.typing import NDArray

from generator.importing.pdf.ink import Pixels

Levels = NDArray[np.float32]

_MOST_SHIFT = 6
_TILE = 14
"""Pixels. About the height of a line of text, which may have moved by itself."""


def spot_difference(one: Pixels, other: Pixels) -> float:
    """At most 1 for grey pictures that are copies. It measures the worst spot, such as one figure in small type.

    Each tile may have moved by part of a pixel, and be a little lighter or softer. What that leaves unexplained is
    weighed against the grain of the whole, and against the tile's own contrast. A 6 and an 8 in 5 pt type measure
    more than 1, from 100 to 300 dpi. So do true copies in a coarse JPEG, which then stay apart.
    """
    one, other = _aligned(one, other, _MOST_SHIFT)
    # One may also lie a little askew, so each half is aligned by itself.
    halves = slice(len(one) // 2 + 8), slice(len(one) // 2 - 8, None)
    return max(_worst_spot(*_aligned(one[half], other[half], 1)) for half in halves)


def _worst_spot(one: Pixels, other: Pixels) -> float:
    first, second = (_smooth(each.astype(np.float32)) for each in (one, other))
    mean = (first + second) / 2
    middle, across, down = mean[1:-1, 1:-1], mean[1:-1], mean[:, 1:-1]
    neighbours = (across[:, :-2], across[:, 2:]), (down[:-2], down[2:])
    causes = [after - before for before, after in neighbours] + [a + b - 2 * middle for a, b in neighbours]
    change = _tiles((first - second)[1:-1, 1:-1])
    light = float(np.median(change[:, ::17]))
    change -= light
    grain = float(np.median(np.abs(change[:, ::17])))
    suspect = np.abs(change).max(axis=1) > 3
    terms, change = np.stack([_tiles(each)[suspect] for each in causes], axis=1), change[suspect]
    damped = terms @ terms.swapaxes(1, 2) + 300 * np.eye(4, dtype=np.float32)
    weights = np.linalg.solve(damped, terms @ change[..., None])
    rest = np.abs(change - (np.clip(weights, -0.7, 0.7) * terms).sum(axis=1)).max(axis=1)
    contrast = np.abs(terms[:, :2]).max(axis=(1, 2))
    spot = (rest / (8 + 1.5 * grain + 0.03 * contrast)).max(initial=0)
    return max(float(spot), abs(light) / (1.5 + 12 * min(grain, 1)))


def beyond_neighbours(one: NDArray[np.integer], other: NDArray[np.integer], reach: int) -> float:
    """How far any pixel of either lies outside the range of those within `reach` of the same place in the other."""
    worst = 0
    for pixels, model in ((one, other), (other, one)):
        middle = pixels[reach:-reach, reach:-reach].astype(np.int16)
        for extreme, sign in ((np.minimum, -1), (np.maximum, 1)):
            bound = model
            for _ in range(reach):
                rows = extreme(extreme(bound[:-2], bound[1:-1]), bound[2:])
                bound = extreme(extreme(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
            worst = max(worst, int((sign * (middle - bound)).max()))
    return worst


def _aligned(one: Pixels, other: Pixels, most: int) -> tuple[Pixels, Pixels]:
    """The parts of the two that lie on each other, to the nearest pixel."""
    for _ in range(2):
        own, others = (np.abs(np.diff(each[:, ::2].astype(np.int16), axis=0)).mean(axis=1) for each in (one, other))
        fits = np.correlate(own, others[most:-most] - others.mean())
        shift, length = int(fits.argmax()) - most, len(one)
        one, other = one[max(shift, 0) : length + shift].T, other[max(-shift, 0) : length - shift].T
    return one, other


def _smooth(levels: Levels) -> Levels:
    for _ in range(2):
        levels = (levels[:-2] + levels[1:-1] + levels[1:-1] + levels[2:]).T / np.float32(4)
    return levels


def _tiles(levels: Levels) -> Levels:
    """One row for each."""
    padded = np.pad(levels, [(0, -side % _TILE) for side in levels.shape])
    return padded.reshape(-1, _TILE, padded.shape[1] // _TILE, _TILE).swapaxes(1, 2).reshape(-1, _TILE**2)
