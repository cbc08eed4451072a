"""A gradient and the area it must cover in, a shading dictionary out."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from generator.export.pdf.objects import Entries, Objects, ref
from generator.scene import Box, Colour, LinearGradient, Path, RadialGradient, Stop

Gradient = LinearGradient | RadialGradient
Channels = Callable[[Colour], Sequence[float]]

_MOST_REPEATS = 500


def colour_shading(gradient: Gradient, area: Box, objects: Objects) -> int:
    return _shading(gradient, area, objects, "/DeviceRGB", lambda colour: colour[:3])


def alpha_shading(gradient: Gradient, area: Box, objects: Objects) -> int:
    """The gradient's opacity as shades of grey, for a soft mask."""
    return _shading(gradient, area, objects, "/DeviceGray", lambda colour: colour[3:])


def bands(gradient: Gradient, area: Box) -> list[tuple[Path | None, Gradient]]:
    """The gradient cut at its hard stops, each part with the window through which it covers those before it.

    Viewers sample a shading in about 256 steps, which would move a hard edge; a clip keeps it exact.
    """
    stops = gradient.stops
    cuts = [index for index in range(1, len(stops)) if stops[index].offset == stops[index - 1].offset]
    opaque = all(stop.colour.alpha == 1 for stop in stops)
    if not cuts or not opaque or gradient.spread != "pad" or not isinstance(gradient, LinearGradient):
        return [(None, gradient)]
    start = complex(gradient.x1, gradient.y1)
    axis = complex(gradient.x2, gradient.y2) - start
    corners = area.transformed(gradient.transform.inverse()).corners()
    far = 2 + max(abs(complex(*corner) - start) for corner in corners) / (abs(axis) or 1)
    parts: list[tuple[Path | None, Gradient]] = []
    for first, end in pairwise([0, *cuts, len(stops)]):
        edge = stops[first].offset
        if first and end < len(stops) and stops[end].offset == edge:
            continue
        # Not a rectangle, which PDFium would round outwards to whole pixels.
        beyond = (start + axis * complex(*point) for point in ((edge, -3 * far), (3 * far, 0), (edge, 3 * far)))
        window = Path.through(((point.real, point.imag) for point in beyond), closed=True) if first else None
        parts.append((window, gradient._replace(stops=stops[first:end])))
    return parts


def _shading(gradient: Gradient, area: Box, objects: Objects, space: str, channels: Channels) -> int:
    function = ref(objects.add(_ramp(gradient.stops, channels)))
    first, last = (0, 1) if gradient.spread == "pad" else _periods(gradient, area)
    if (first, last) != (0, 1):
        # PDF can only pad, so the other spreads lay out as many periods as the area needs.
        mirrored = gradient.spread == "reflect"
        repeated: Entries = {
            "FunctionType": 3,
            "Domain": [0, 1],
            "Functions": [function] * (last - first),
            "Bounds": [step / (last - first) for step in range(1, last - first)],
            "Encode": ["1 0" if mirrored and period % 2 else "0 1" for period in range(first, last)],
        }
        function = ref(objects.add(repeated))
    start, end = (
        (gradient[:2], gradient[2:4]) if isinstance(gradient, LinearGradient) else (gradient[:3], gradient[3:6])
    )
    return objects.add(
        {
            "ShadingType": 2 if isinstance(gradient, LinearGradient) else 3,
            "ColorSpace": space,
            "Coords": [a + (b - a) * offset for offset in (first, last) for a, b in zip(start, end, strict=True)],
            "Function": function,
            "Extend": [True, True],
        }
    )


def _ramp(stops: tuple[Stop, ...], channels: Channels) -> Entries:
    padded = (Stop(0, stops[0].colour), *stops, Stop(1, stops[-1].colour))
    spans = [(a, b) for a, b in pairwise(padded) if b.offset > a.offset]
    # Slivers at the ends carry the colours that pad, where a hard edge at 0 or 1 would otherwise lose them.
    if spans[0][0].colour != stops[0].colour:
        spans.insert(0, (padded[0], Stop(min(1e-5, spans[0][1].offset), stops[0].colour)))
    if spans[-1][1].colour != stops[-1].colour:
        before, edge = spans.pop()
        spans += [(before, Stop(max(1 - 1e-5, before.offset), edge.colour)), (padded[-1], padded[-1])]
    return {
        "FunctionType": 3,
        "Domain": [0, 1],
        "Functions": [
            {"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": channels(a.colour), "C1": channels(b.colour)}
            for a, b in spans
        ],
        "Bounds": [b.offset for _, b in spans[:-1]],
        "Encode": ["0 1"] * len(spans),
    }


def _periods(gradient: Gradient, area: Box) -> tuple[int, int]:
    """The whole offsets between which the gradient covers `area`."""
    corners = [gradient.transform.inverse().apply(*corner) for corner in area.corners()]
    if isinstance(gradient, LinearGradient):
        dx, dy = gradient.x2 - gradient.x1, gradient.y2 - gradient.y1
        square = dx * dx + dy * dy or 1
        offsets = [((x - gradient.x1) * dx + (y - gradient.y1) * dy) / square for x, y in corners]
        low, high = min(offsets), max(offsets)
    else:
        growth = gradient.r - gradient.fr
        slowest = growth - math.dist((gradient.fx, gradient.fy), (gradient.cx, gradient.cy))
        furthest = max(math.dist(corner, (gradient.fx, gradient.fy)) for corner in corners)
        low = -math.floor(gradient.fr / growth) if growth > 0 else 0
        high = furthest / slowest if slowest > 0 else 1
    first = math.floor(max(min(low, 0), -_MOST_REPEATS))
    return first, math.ceil(min(max(high, 1), _MOST_REPEATS))
