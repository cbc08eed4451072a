"""What drawing one side of a piece gives."""

from typing import NamedTuple

from generator.faces.nets.net import Net
from generator.problems import Problem
from generator.scene import Group, Path
from generator.units import Size
from generator.usage import Note


class Face(NamedTuple):
    """One side of a piece, in millimetres from its top left. What the scene paints beyond `size` is bleed."""

    scene: Group
    size: Size
    outline: Path
    problems: tuple[Problem, ...] = ()
    net: Net | None = None
    """Set for what is folded: the panels and tabs within `outline`."""
    panels: tuple["Face", ...] = ()
    """The net's art, one upright picture each."""
    parts: tuple["Face", ...] = ()
    """If the whole outgrows the page, what is printed in its place."""
    notes: tuple[Note, ...] = ()
    """What drawing it read, and what that cost."""

    @property
    def likeness(self) -> "Face":
        """What stands for the piece in a picture: for a die or a box, its first panel rather than its net."""
        return self.panels[0]._replace(problems=self.problems) if self.panels else self
