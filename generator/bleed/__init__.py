"""Gives a bleed to faces that stop at their trim."""

from generator.bleed.edges import BleedExtender

__all__ = ["BleedExtender"]
