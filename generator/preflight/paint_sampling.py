"""Gives the colour of a gradient or a picture at a point, and its range of colours within a box."""

import math
from itertools import pairwise

from generator.preflight.regions import Extent, corners
from generator.scene import Colour, Image, LinearGradient, RadialGradient
from generator.scene.tone import mixed

Gradient = LinearGradient | RadialGradient


def gradient_at(gradient: Gradient, x: float, y: float) -> Colour:
    offset = _offset(gradient, x, y)
    if gradient.spread != "pad":
        offset = offset % 1 if gradient.spread == "repeat" else 1 - abs(offset % 2 - 1)
    if offset <= gradient.stops[0].offset:
        return gradient.stops[0].colour
    for before, after in pairwise(gradient.stops):
        if offset < after.offset:
            return mixed(before.colour, after.colour, (offset - before.offset) / (after.offset - before.offset))
    return gradient.stops[-1].colour


def gradient_within(gradient: Gradient, extent: Extent) -> list[Colour]:
    """Every colour there is a mix of these."""
    if isinstance(gradient, RadialGradient) or gradient.spread != "pad":
        return [stop.colour for stop in gradient.stops]
    ends = sorted((_offset(gradient, *point), point) for point in corners(extent))
    between = [stop.colour for stop in gradient.stops if ends[0][0] <= stop.offset <= ends[-1][0]]
    return [gradient_at(gradient, *ends[0][1]), *between, gradient_at(gradient, *ends[-1][1])]


def _offset(gradient: Gradient, x: float, y: float) -> float:
    if gradient.transform.scale:
        x, y = gradient.transform.inverse().apply(x, y)
    if isinstance(gradient, LinearGradient):
        dx, dy = gradient.x2 - gradient.x1, gradient.y2 - gradient.y1
        return ((x - gradient.x1) * dx + (y - gradient.y1) * dy) / (dx * dx + dy * dy or 1)
    # The largest circle, of those between the focal and the outer one, that passes through the point.
    dx, dy, dr = gradient.cx - gradient.fx, gradient.cy - gradient.fy, gradient.r - gradient.fr
    x, y = x - gradient.fx, y - gradient.fy
    a, b, c = dx * dx + dy * dy - dr * dr, x * dx + y * dy + gradient.fr * dr, x * x + y * y - gradient.fr**2
    if abs(a) < 1e-12:
        return c / (2 * b) if b > 0 else 1
    root = math.sqrt(max(b * b - a * c, 0))
    return max((b + root) / a, (b - root) / a)


def picture_at(image: Image, x: float, y: float) -> Colour | None:
    box = image.box
    if not (box.x <= x < box.right and box.y <= y < box.bottom):
        return None
    return picture_within(image, (x, y, x, y))[0]


def picture_within(image: Image, extent: Extent) -> list[Colour]:
    """Every colour there is a mix of these."""
    from generator.images.resizing import thumbnail

    # Fine detail blends in the eye as it does in a thumbnail.
    pixels, box = thumbnail(image.picture), image.box
    left, right = (min(max(int((x - box.x) / box.width * pixels.width), 0), pixels.width - 1) for x in extent[::2])
    top, bottom = (min(max(int((y - box.y) / box.height * pixels.height), 0), pixels.height - 1) for y in extent[1::2])
    bands = [band.tobytes() for band in pixels.crop((left, top, right + 1, bottom + 1)).split()]
    low, high = [min(band) / 255 for band in bands], [max(band) / 255 for band in bands]
    return [Colour(red, green, blue, alpha) for red, green, blue, _ in (low, high) for alpha in (low[3], high[3])]
