"""A model of folding a net: every crease is bent to a right angle, away from the printed side."""

from itertools import pairwise


def folded(net, first=lambda point: point):
    """The corners in space of each panel, tab and flap that hangs together with the first panel."""
    rings = net.rings
    return {index: [_snap(place((x, y, 0))) for x, y in rings[index]] for index, place in placings(net, first).items()}


def placings(net, first=lambda point: point):
    """For each of them, where a point of the sheet ends up. `first` places the first panel."""
    rings = net.rings
    creases = {frozenset(edge) for edge in net.folds}
    placed = {0: first}
    waiting = [0]
    while waiting:
        parent = waiting.pop()
        for start, end in pairwise([*rings[parent], rings[parent][0]]):
            for child, ring in enumerate(rings):
                if child not in placed and frozenset((start, end)) in creases and start in ring and end in ring:
                    placed[child] = _hinged(placed[parent], start, end)
                    waiting.append(child)
    return dict(sorted(placed.items()))


def _hinged(parent, start, end):
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    out_x, out_y = (end[1] - start[1]) / length, (start[0] - end[0]) / length

    def place(point):
        x, y, z = point
        out = (x - start[0]) * out_x + (y - start[1]) * out_y
        return parent((x + (-z - out) * out_x, y + (-z - out) * out_y, out))

    return place


def _snap(point):
    return tuple(round(number, 4) + 0.0 for number in point)


def extent(corners):
    """The least and greatest of each coordinate."""
    return [(min(axis), max(axis)) for axis in zip(*corners, strict=True)]
