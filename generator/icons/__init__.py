"""An icon's name in, its SVG out: from the game's `icons/` folder, else the built-in set."""

from generator.icons.catalogue import Icons

__all__ = ["Icons"]
