"""Measures a colour's ink, and makes paler and deeper colours of its hue."""

from functools import lru_cache

from generator.scene import BLACK, WHITE, Colour, Paint, Pattern
from generator.scene.tone import contrast, luminance, mixed

_PATTERN = Colour(0.5, 0.5, 0.5, 0.5)


def ink_of(colour: Colour) -> float:
    """The mean of its cyan, magenta and yellow."""
    return 1 - (colour.red + colour.green + colour.blue) / 3


def chroma(colour: Colour) -> float:
    return max(colour[:3]) - min(colour[:3])


def mean_colour(paint: Paint) -> Colour:
    """One colour to stand for any paint."""
    if isinstance(paint, Colour):
        return paint
    if isinstance(paint, Pattern):
        return _PATTERN
    parts = zip(*(stop.colour for stop in paint.stops), strict=True)
    return Colour(*(sum(part) / len(paint.stops) for part in parts))


@lru_cache(maxsize=4096)
def composited_over(colour: Colour, ground: Colour, opacity: float = 1) -> Colour:
    share = colour.alpha * opacity
    return colour if share == 1 else mixed(ground, colour._replace(alpha=1), share)


@lru_cache(maxsize=4096)
def cached_contrast(one: Colour, other: Colour) -> float:
    return contrast(one, other)


@lru_cache(maxsize=4096)
def is_lighter(one: Colour, other: Colour) -> bool:
    return luminance(one) > luminance(other)


@lru_cache(maxsize=4096)
def tint(colour: Colour, most: float) -> Colour:
    """With no more ink than `most`. Lighter colours stay lighter, and the grey in a colour goes before its hue."""
    ink = ink_of(colour)
    wanted = most * min(1, 1.25 * ink / (ink + 0.2))
    if ink <= wanted:
        return colour
    lift = (1 - max(colour[:3])) * 0.55
    clean = Colour(colour.red + lift, colour.green + lift, colour.blue + lift)
    return mixed(WHITE, clean, min(1, wanted / ink_of(clean)))._replace(alpha=colour.alpha)


@lru_cache(maxsize=4096)
def darkened_against(colour: Colour, ground: Colour, ratio: float, opacity: float = 1) -> Colour:
    """Darkened until it stands out from a light ground, or can get no darker."""
    for step in range(21):
        deep = mixed(colour, BLACK, step / 20)
        if contrast(seen := composited_over(deep, ground, opacity), ground) >= ratio and not is_lighter(seen, ground):
            break
    return deep
