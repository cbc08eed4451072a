"""Turns SVG into scenes, resolving styles, units and references, and reports what cannot be drawn."""

from generator.svg.resolver import Art, Resolver
from generator.svg.scope import BlockSlot
from generator.svg.syntax.colours import parse_colour

Slot = BlockSlot

__all__ = ["Art", "BlockSlot", "Resolver", "Slot", "parse_colour"]
