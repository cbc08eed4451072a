"""Reads a CSS colour as a scene's `Colour`."""

from generator.colours import colour_hint, parse_rgba
from generator.scene import Colour
from generator.svg.syntax.values import InvalidValue


def parse_colour(text: str) -> Colour | None:
    parts = parse_rgba(text)
    return parts and Colour(*parts)


def colour(text: str) -> Colour:
    if result := parse_colour(text):
        return result
    raise InvalidValue("a colour", colour_hint(text, "none", "currentColor"), text)
