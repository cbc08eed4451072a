"""Reads CSS colours, for game files and SVG alike."""

import re
from functools import lru_cache

from generator.colours.spaces import to_srgb
from generator.problems import nearest

Rgba = tuple[float, float, float, float]
"""sRGB and opacity, each from 0 to 1."""

_LONGEST = 200
_FUNCTION = re.compile(r"(color\(\s*[\w-]+|[a-z]+\()([^()]*)\)")
_PERCENTAGE = re.compile(r"([0-9]*\.?[0-9]+)%")


@lru_cache(maxsize=4096)
def parse_rgba(text: str) -> Rgba | None:
    """A name, hex digits, or a function such as `rgb()`. None for anything else."""
    from tinycss2 import color4

    # SVG 1.1 lets a profile's colour follow the sRGB one.
    text = text.lower().partition("icc-color(")[0].strip()[:_LONGEST]
    try:
        colour = color4.parse_color(_in_standard_form(text))
        if not isinstance(colour, color4.Color):
            return None
        first, second, third = (part or 0.0 for part in colour.coordinates)
    except (ValueError, IndexError, OverflowError):  # tinycss2 trips over some half-written functions
        return None
    if not all(abs(part) <= 1e12 for part in (first, second, third)):
        return None
    return *to_srgb(colour.space, (first, second, third)), colour.alpha


def colour_hint(text: str, *others: str) -> str:
    """What to write in place of `text`, which is not a colour. `others` are further words that would do."""
    from tinycss2 import color4

    names = [*getattr(color4, "_COLOR_KEYWORDS", ()), "transparent", *others]
    close = f"#{text}" if parse_rgba(f"#{text}") else nearest(text, names)
    return f'did you mean "{close}"?' if close else 'write it like "#1a6b4f" or "teal"'


def _in_standard_form(text: str) -> str:
    """Games may part a function's values in any way, and mix numbers with percentages. tinycss2 takes neither."""
    if not (match := _FUNCTION.fullmatch(text)):
        return text
    name, parts = match[1], re.findall(r"[^\s,/]+", match[2])
    values, alpha = " ".join(parts[:3]), " ".join(parts[3:])
    if name.startswith("hsl"):
        values = values.replace("%", "")
    elif name.startswith("rgb") and "," not in text and values.count("%") < 3:
        values = _PERCENTAGE.sub(lambda share: str(float(share[1]) * 2.55), values)
    return f"{name} {values}{alpha and ' / ' + alpha})"
