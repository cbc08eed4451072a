"""SVG in, a scene out, with styles, units and references resolved. What cannot be drawn is reported."""

from generator.svg.resolver import Art, Resolver
from generator.svg.syntax.colours import parse_colour

__all__ = ["Art", "Resolver", "parse_colour"]
