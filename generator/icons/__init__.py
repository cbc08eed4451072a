"""Finds an icon by name: in the game's `icons/` folder, or else in the built-in set."""

from generator.icons.catalogue import Icons

__all__ = ["Icons"]
