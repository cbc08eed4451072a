"""Turns SVG into scenes, resolving styles, units and references, and reports what cannot be drawn."""

from generator.svg.resolver import Art, Resolver
from generator.svg.scope import Slot
from generator.svg.syntax.colours import parse_colour

__all__ = ["Art", "Resolver", "Slot", "parse_colour"]
