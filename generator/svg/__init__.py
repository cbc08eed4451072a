"""SVG in, a scene out, with styles, units and references resolved. What cannot be drawn is reported."""

from generator.svg.colours import parse_colour
from generator.svg.resolver import Art, Resolver

__all__ = ["Art", "Resolver", "parse_colour"]
