"""Finds how far each face may paint: past its free edges, and never onto a neighbour."""

from collections.abc import Sequence

from generator.scene import Box

OUTER_BLEED = 3.0
"""How far art runs past the grid's outer edge, even with no bleed between pieces."""


def bleed_windows(boxes: Sequence[Box], bleed: float, fold: Box | None = None) -> list[Box]:
    reach = max(bleed, OUTER_BLEED)
    return [_window(box, boxes, reach, fold) for box in boxes]


def _window(box: Box, boxes: Sequence[Box], reach: float, fold: Box | None) -> Box:
    left = right = up = down = reach
    near = box.grown(2 * reach)
    # Each gives way to the middle of the gap, so the fold counts as a neighbour twice as far off.
    others = [(other, 0.5) for other in boxes if other is not box and near.intersection(other)]
    diagonal = []
    for other, share in [*others, (fold, 1.0)] if fold else others:
        across = max(other.x - box.right, box.x - other.right)
        along = max(other.y - box.bottom, box.y - other.bottom)
        if along < -1e-6 and other.x > box.x:
            right = min(right, across * share)
        elif along < -1e-6:
            left = min(left, across * share)
        elif across < -1e-6 and other.y > box.y:
            down = min(down, along * share)
        elif across < -1e-6:
            up = min(up, along * share)
        else:
            diagonal.append(other)
    window = Box(box.x - left, box.y - up, box.width + left + right, box.height + up + down)
    for other in diagonal:
        if window.intersection(other) and other.y > box.y:
            window = window._replace(height=other.y - window.y)
        elif window.intersection(other):
            window = window._replace(y=other.bottom, height=window.bottom - other.bottom)
    return window
