"""Turns SVG into scenes, resolving styles, units and references, and reports what cannot be drawn."""

from generator.svg.resolver import Art, Resolver
from generator.svg.scope import BlockSlot
from generator.svg.syntax.colours import parse_colour

__all__ = ["Art", "BlockSlot", "Resolver", "parse_colour"]
