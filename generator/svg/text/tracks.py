"""Flattens a path to straight segments, so that text can follow it or fit inside it."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from generator.scene import Matrix, Path

Interval = tuple[float, float]
"""From left to right."""


def polylines(path: Path, steps: int) -> list[list[complex]]:
    """The points of each subpath, with `steps` pieces to a curve. A closed one ends where it starts."""
    lines: list[list[complex]] = []
    for verb, numbers in path.segments():
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if verb == "M":
            lines.append(points)
        elif verb == "C":
            a, (b, c, d) = lines[-1][-1], points
            times = ((step / steps, 1 - step / steps) for step in range(1, steps + 1))
            lines[-1] += [u**3 * a + 3 * u * t * (u * b + t * c) + t**3 * d for t, u in times]
        else:
            lines[-1] += points or lines[-1][:1]
    return lines


class PathBaseline:
    """A path as a baseline. The gaps between its subpaths have no length."""

    def __init__(self, path: Path, *, backwards: bool) -> None:
        lines = polylines(path, max(2, min(64, 20_000 // max(len(path.verbs), 1))))
        pieces = [(a, b) for line in lines for a, b in pairwise(line) if abs(b - a) > 1e-9]
        self._pieces = [(b, a) for a, b in reversed(pieces)] if backwards else pieces
        self._starts = [0.0, *accumulate(abs(b - a) for a, b in self._pieces)]
        self.length = self._starts.pop()
        self.closed = len(lines) == 1 and path.verbs.endswith("Z")

    def at(self, distance: float) -> Matrix:
        """From a space whose x runs along the track at that point. Beyond its ends, an open track goes straight on."""
        distance = distance % self.length if self.closed else distance
        index = max(bisect_right(self._starts, distance) - 1, 0)
        a, b = self._pieces[index]
        way = cmath.rect(1, cmath.phase(b - a))
        point = a + way * (distance - self._starts[index])
        return Matrix(way.real, way.imag, -way.imag, way.real, point.real, point.imag)


class EnclosedArea:
    """What a path encloses."""

    def __init__(self, path: Path, *, even_odd: bool = False) -> None:
        lines = polylines(path, 12)
        self._even_odd = even_odd
        self.edges = [(a, b) for line in lines for a, b in pairwise([*line, line[0]]) if a != b]

    def throughout(self, top: float, bottom: float, padding: float) -> list[Interval]:
        """Where a band lies wholly inside, and at least `padding` from the outline."""
        return subtract_intervals(self._across((top + bottom) / 2), list(self._outline_near(top, bottom, padding)))

    def anywhere(self, top: float, bottom: float, margin: float) -> list[Interval]:
        """Where any of a band lies inside, or within `margin` of the outline."""
        return [*self._across((top + bottom) / 2), *self._outline_near(top, bottom, margin)]

    def _across(self, y: float) -> list[Interval]:
        crossings = sorted(
            (_x_at(a, b, y), 1 if a.imag < b.imag else -1) for a, b in self.edges if (a.imag <= y) != (b.imag <= y)
        )
        windings = accumulate(turn for _, turn in crossings)
        inside: list[Interval] = []
        for ((left, _), (right, _)), winding in zip(pairwise(crossings), windings, strict=False):
            if winding % 2 if self._even_odd else winding:
                inside.append((inside.pop()[0] if inside and inside[-1][1] == left else left, right))
        return inside

    def _outline_near(self, top: float, bottom: float, reach: float) -> Iterator[Interval]:
        high, low = top - reach + 1e-6, bottom + reach - 1e-6
        for a, b in self.edges:
            if (a.imag < high and b.imag < high) or (a.imag > low and b.imag > low):
                continue
            upper, lower = max(min(a.imag, b.imag), high), min(max(a.imag, b.imag), low)
            if a.imag == b.imag:
                points = [a, b]
            else:
                # An edge reaches furthest at an end, or where its normal points at a corner of the band.
                lean = reach * abs((b - a).real) / abs(b - a)
                heights = (min(max(y, upper), lower) for y in (upper, lower, top - lean, bottom + lean))
                points = [complex(_x_at(a, b, y), y) for y in heights]
            spreads = [math.sqrt(max(reach**2 - max(top - p.imag, p.imag - bottom, 0) ** 2, 0)) for p in points]
            pairs = list(zip(points, spreads, strict=True))
            yield min(p.real - spread for p, spread in pairs), max(p.real + spread for p, spread in pairs)


def _x_at(a: complex, b: complex, y: float) -> float:
    return a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag)


def subtract_intervals(intervals: list[Interval], taken: list[Interval]) -> list[Interval]:
    free = []
    taken = sorted(taken)
    for left, right in intervals:
        for start, end in taken:
            if start >= right:
                break
            if start > left:
                free.append((left, start))
            left = max(left, end)
        free.append((left, right))
    return [(left, right) for left, right in free if right - left > 1e-6]
