"""Cuts a path's curves into straight edges, and gives the corners of each of its parts."""

from functools import cache

from generator.scene.geometry import Path, Point


def straightened(path: Path, steps: int) -> list[list[Point]]:
    """Each curve becomes `steps` edges. A part that is closed ends with its first point."""
    rings: list[list[Point]] = []
    for verb, numbers in path.segments():
        if verb == "M":
            rings.append([(numbers[0], numbers[1])])
        elif verb == "C":
            (x0, y0), (x1, y1, x2, y2, x3, y3) = rings[-1][-1], numbers
            rings[-1] += [
                (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3) for a, b, c, d in _weights(steps)
            ]
        else:
            rings[-1].append((numbers[0], numbers[1]) if numbers else rings[-1][0])
    return rings


@cache
def _weights(steps: int) -> list[tuple[float, float, float, float]]:
    shares = (step / steps for step in range(1, steps + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]
