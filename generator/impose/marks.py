"""Finds the lines to cut by."""

from collections.abc import Sequence

from generator.impose.plates import Press
from generator.scene import Box
from generator.scene.geometry import Point

Line = tuple[Point, Point]

TICK = 4.0
_ARM = 1.2
"""Short enough to vanish when corners are rounded."""


def cut_lines(boxes: Sequence[Box], press: Press, faces: Sequence[Box] = ()) -> list[Line]:
    """Marks for `boxes`, kept off those and off any other `faces`."""
    faces = faces or boxes
    if press.marks == "none":
        return []
    printable = press.printable
    across = _one_way(boxes, faces, printable, press)
    down = _one_way(list(map(_transposed, boxes)), list(map(_transposed, faces)), _transposed(printable), press)
    return across + [((y1, x1), (y2, x2)) for (x1, y1), (x2, y2) in down]


def _transposed(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _one_way(boxes: Sequence[Box], faces: Sequence[Box], printable: Box, press: Press) -> list[Line]:
    """The marks of the horizontal cuts.

    Ticks in the margin are gone after the first cuts, so `crosses` also puts short arms at every corner.
    """
    edges: dict[float, list[Box]] = {}
    for box in boxes:
        for y in (box.y, box.bottom):
            edges.setdefault(round(y, 4), []).append(box)
    lines = []
    for y, row in edges.items():
        if not printable.y - 1e-3 < y < printable.bottom + 1e-3:
            continue
        left, right = min(box.x for box in row), max(box.right for box in row)
        # Where sheets reach the paper's edge there is no margin for a tick, so it lies between them.
        left = printable.x + TICK if left < printable.x - 1e-3 else left
        right = printable.right - TICK if right > printable.right + 1e-3 else right
        spans = [(left - TICK, left), (right, right + TICK)]
        if press.marks == "lines":
            spans.append((left, right))
        elif press.marks == "crosses":
            reach = max(_ARM, min(press.bleed, TICK))
            spans += [
                span for box in row for span in ((box.x - reach, box.x + _ARM), (box.right - _ARM, box.right + reach))
            ]
        blocked = [(box.x, box.right) for box in faces if box.y + 1e-3 < y < box.bottom - 1e-3]
        for start, end in _merged(spans):
            for free in _outside(max(start, printable.x), min(end, printable.right), blocked):
                lines.append(((free[0], y), (free[1], y)))
    return lines


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1e-6:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _outside(start: float, end: float, blocked: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """What is left of a mark once it is kept off the faces that its line would run through."""
    free = []
    for left, right in sorted(blocked):
        free.append((start, min(end, left)))
        start = max(start, right)
    return [(a, b) for a, b in [*free, (start, end)] if b - a > 1e-3]
