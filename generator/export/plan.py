"""What an export is asked for, and its answer: files that are described, but not made until their turn comes."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.problems import Problem
from generator.scene import Page
from generator.units import INCH, Size

Pixels = tuple[int, int]


class ExportRequest(NamedTuple):
    out: Path
    dpi: int
    bleed: float = 0
    round_corners: bool = False
    base_url: str | None = None


class Bitmap(NamedTuple):
    """A PNG of `grid` columns and rows of `cell` pixels, filled with `pages` from cell number `first` on.

    It is opaque, unless it has a `stencil`: a page that is white where it shows, and black elsewhere.
    """

    name: str
    pages: Sequence[Page]
    cell: Pixels
    dpi: float
    grid: Pixels = (1, 1)
    first: int = 0
    stencil: Page | None = None

    @property
    def area(self) -> int:
        return self.cell[0] * self.cell[1] * self.grid[0] * self.grid[1]


class PlainFile(NamedTuple):
    """Any other file."""

    name: str
    make: Callable[[], bytes]


class ExportPlan(NamedTuple):
    """`notes` tell the user what was left out or made up, and what to do next. An error in `problems` stops it all."""

    files: Sequence[Bitmap | PlainFile]
    notes: Sequence[str] = ()
    problems: Sequence[Problem] = ()


def pixels(size: Size, dpi: float) -> Pixels:
    """Halves go up, whatever the last bits of the division say."""
    width, height = (max(int(side / INCH * dpi + 0.5 + 1e-6), 1) for side in size)
    return width, height
