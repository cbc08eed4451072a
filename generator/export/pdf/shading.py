"""Turns a gradient, and the area that it must cover, into a shading dictionary."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.export.pdf.objects import Entries, Objects, ref
from generator.scene import Box, Colour, LinearGradient, Path, RadialGradient, Stop

Gradient = LinearGradient | RadialGradient
Channels = Callable[[Colour], Sequence[float]]
Span = tuple[float, float]

_MOST_REPEATS = 500
_MOST_BANDS = 32


class GradientBand(NamedTuple):
    """A gradient between two offsets, seen through `window`. It pads its end and, if `padded`, its start."""

    gradient: Gradient
    span: Span
    window: Path | None = None
    padded: bool = True


def colour_shading(band: GradientBand, objects: Objects) -> int:
    return _shading(band, objects, "/DeviceRGB", lambda colour: colour[:3])


def alpha_shading(band: GradientBand, objects: Objects) -> int:
    """The gradient's opacity as shades of grey, for a soft mask."""
    return _shading(band, objects, "/DeviceGray", lambda colour: colour[3:])


def whole(gradient: Gradient, area: Box) -> GradientBand:
    return GradientBand(gradient, (0, 1) if gradient.spread == "pad" else _offsets(gradient, area))


def bands(gradient: Gradient, area: Box) -> list[GradientBand]:
    """The gradient cut at its hard stops or between its periods, to be painted one part over another.

    Viewers sample a shading in about 256 steps, which would move a hard edge; a clip keeps it exact.
    """
    first = whole(gradient, area)
    if gradient.spread != "pad":
        low, high = first.span
        step = math.ceil((math.ceil(high) - math.floor(low)) / _MOST_BANDS)
        edges = [low, *range(math.floor(low) + step, math.ceil(high), step), high]
        rest = (GradientBand(gradient, span, _beyond(gradient, span[0], area)) for span in pairwise(edges[1:]))
        return [GradientBand(gradient, (low, edges[1])), *(band._replace(padded=bool(band.window)) for band in rest)]
    stops = gradient.stops
    cuts = [index for index in range(1, len(stops)) if stops[index].offset == stops[index - 1].offset]
    if not cuts or not _beyond(gradient, 0, area):
        return [first]
    return [
        GradientBand(
            gradient._replace(stops=stops[start:end]),
            (0, 1),
            _beyond(gradient, stops[start].offset, area) if start else None,
        )
        for start, end in pairwise([0, *cuts, len(stops)])
        if not start or end == len(stops) or stops[end].offset != stops[start].offset
    ]


def _beyond(gradient: Gradient, offset: float, area: Box) -> Path | None:
    """Where the gradient is past `offset`, by the even-odd rule. None if its circles cross one another."""
    inside = area.transformed(gradient.transform.inverse())
    if isinstance(gradient, LinearGradient):
        start = complex(gradient.x1, gradient.y1)
        axis = complex(gradient.x2, gradient.y2) - start
        far = 2 + abs(offset) + max(abs(complex(*corner) - start) for corner in inside.corners()) / (abs(axis) or 1)
        # Not a rectangle, which PDFium would round outwards to whole pixels.
        points = (start + axis * complex(*point) for point in ((offset, -3 * far), (3 * far, 0), (offset, 3 * far)))
        return Path.through(((point.real, point.imag) for point in points), closed=True)
    if gradient.r - gradient.fr <= math.dist(gradient[:2], gradient[3:5]):
        return None
    x, y, radius = (a + (b - a) * offset for a, b in zip(gradient[:3], gradient[3:6], strict=True))
    circle = Box(x, y, 0, 0).grown(radius)
    return Path.joined(
        (Path.rectangle(inside.union(circle).grown(radius + gradient.r)), Path.rectangle(circle, radius))
    )


def _shading(band: GradientBand, objects: Objects, space: str, channels: Channels) -> int:
    gradient = band.gradient
    function = ref(objects.add(_ramp(gradient.stops, channels)))
    low, high = band.span
    if gradient.spread != "pad":
        # PDF can only pad, so the other spreads lay out as many periods as the area needs.
        edges = [low, *range(math.floor(low) + 1, math.ceil(high)), high]
        encode: list[float] = []
        for edge, following in pairwise(edges):
            period = math.floor(edge)
            mirrored = gradient.spread == "reflect" and period % 2
            encode += (period + 1 - offset if mirrored else offset - period for offset in (edge, following))
        repeated: Entries = {
            "FunctionType": 3,
            "Domain": [0, 1],
            "Functions": [function] * (len(edges) - 1),
            "Bounds": [(edge - low) / (high - low) for edge in edges[1:-1]],
            "Encode": encode,
        }
        function = ref(objects.add(repeated))
    start, end = (
        (gradient[:2], gradient[2:4]) if isinstance(gradient, LinearGradient) else (gradient[:3], gradient[3:6])
    )
    coords = [a + (b - a) * offset for offset in band.span for a, b in zip(start, end, strict=True)]
    if isinstance(gradient, RadialGradient):
        coords[2::3] = (max(radius, 0) for radius in coords[2::3])
    return objects.add(
        {
            "ShadingType": 2 if isinstance(gradient, LinearGradient) else 3,
            "ColorSpace": space,
            "Coords": coords,
            "Function": function,
            "Extend": "[true true]" if band.padded else "[false true]",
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


def _offsets(gradient: Gradient, area: Box) -> Span:
    """The offsets between which a gradient that repeats covers `area`."""
    corners = [gradient.transform.inverse().apply(*corner) for corner in area.corners()]
    if isinstance(gradient, LinearGradient):
        dx, dy = gradient.x2 - gradient.x1, gradient.y2 - gradient.y1
        square = dx * dx + dy * dy or 1
        offsets = [((x - gradient.x1) * dx + (y - gradient.y1) * dy) / square for x, y in corners]
        return math.floor(max(min(*offsets, 0), -_MOST_REPEATS)), math.ceil(min(max(*offsets, 1), _MOST_REPEATS))
    focus, growth = (gradient.fx, gradient.fy), gradient.r - gradient.fr
    # The slowest that a circle's rim moves, whether it spreads all round or sweeps out a cone.
    slowest = abs(abs(growth) - math.dist(focus, (gradient.cx, gradient.cy)))
    furthest = max(math.dist(corner, focus) for corner in corners) + gradient.fr
    reach = max(math.ceil(furthest / slowest), 1) if slowest * _MOST_REPEATS > furthest else _MOST_REPEATS
    # No circle is smaller than a point.
    low = max(-reach, -gradient.fr / growth) if growth > 0 else -reach
    return low, min(reach, -gradient.fr / growth) if growth < 0 else reach
