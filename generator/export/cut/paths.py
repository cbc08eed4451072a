"""Turns outlines into the blade's strokes, with no line cut twice."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.scene import Path
from generator.scene.geometry import Point
from generator.units import Size

Run = tuple[Point, ...]
"""One stroke of the blade. It is closed if it ends where it began."""

_FLATNESS = 0.01
"""How far, in mm, the straight steps that stand for a curve may stray from it."""
_TOUCHING = 0.005


class CutPaths(NamedTuple):
    """In mm from the page's top left. Folds are scored first, while the sheet is still whole."""

    page: Size
    scores: tuple[Run, ...]
    cuts: tuple[Run, ...]


def cut_paths(page: Size, outlines: Iterable[Path], folds: Iterable[Path]) -> CutPaths:
    return CutPaths(page, _without_repeats(folds), _without_repeats(outlines))


def _without_repeats(paths: Iterable[Path]) -> tuple[Run, ...]:
    """Where neighbours share an edge, the first keeps it. A second pass would lift and tear a loose piece."""
    done: dict[tuple[float, float], list[tuple[Point, Point]]] = {}
    runs: list[Run] = []
    for line in (line for path in paths for line in _flattened(path)):
        parts: list[list[Point]] = []
        for start, end in pairwise(line):
            earlier = done.setdefault(_line_key(start, end), [])
            for first, last in _uncut(start, end, earlier):
                if parts and math.dist(parts[-1][-1], first) < _TOUCHING:
                    parts[-1].append(last)
                else:
                    parts.append([first, last])
            earlier.append((start, end))
        if len(parts) > 1 and math.dist(parts[-1][-1], parts[0][0]) < _TOUCHING:
            parts[0] = parts.pop() + parts[0][1:]
        runs += (tuple((round(x, 3), round(y, 3)) for x, y in part) for part in parts)
    return tuple(runs)


def _line_key(start: Point, end: Point) -> tuple[float, float]:
    """Roughly which infinite line a step lies on, so that each is compared with few others."""
    angle = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 1) % 180
    sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    # The odd shift keeps everyday measures away from the point at which they would round either way.
    return round(angle, 1), round((start[1] + end[1]) / 2 * cos - (start[0] + end[0]) / 2 * sin + 0.0137)


def _uncut(start: Point, end: Point, earlier: Sequence[tuple[Point, Point]]) -> list[tuple[Point, Point]]:
    length = math.dist(start, end)
    if length < _TOUCHING:
        return []
    x, y = start
    cos, sin = (end[0] - x) / length, (end[1] - y) / length
    covered = sorted(
        sorted((px - x) * cos + (py - y) * sin for px, py in step)
        for step in earlier
        if all(abs((py - y) * cos - (px - x) * sin) < _TOUCHING for px, py in step)
    )
    free, reached = [], 0.0
    for low, high in [*covered, [length, length]]:
        if (stop := min(low, length)) - reached >= _TOUCHING:
            free.append(((x + reached * cos, y + reached * sin), (x + stop * cos, y + stop * sin)))
        reached = max(reached, high)
    return free


def _flattened(path: Path) -> list[list[Point]]:
    lines: list[list[Point]] = []
    for verb, numbers in path.segments():
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if verb == "M":
            lines.append(points)
        elif verb == "C":
            lines[-1] += _curve(lines[-1][-1], *points)
        else:
            lines[-1] += points or lines[-1][:1]
    return lines


def _curve(*handles: Point) -> Iterator[Point]:
    a, b, c, d = (complex(*point) for point in handles)
    bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    steps = max(1, math.ceil(math.sqrt(0.75 * bend / _FLATNESS)))
    for t in (step / steps for step in range(1, steps + 1)):
        point = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
        yield point.real, point.imag
