"""What imposition takes and gives. A plate is one side of one sheet of paper; boxes are in mm from its top left."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from generator.choices import LAYOUTS, MARGIN, Backs, Cutter, Flip, Layout, Marks, MarksOn
from generator.game.model import Kind, Side
from generator.impose.cutters import cutter_area
from generator.impose.offset import Offset
from generator.scene import IDENTITY, Box, Matrix
from generator.units import PAPERS, Size

UNPRINTED = 4.0
"""The rim that home printers leave blank."""


@dataclass(frozen=True, slots=True)
class Press:
    """How pages are to be made. `paper` is already turned if it is landscape."""

    paper: Size = PAPERS["a4"]
    layout: Layout = "sleeve"
    flip: Flip = "long"
    margin: float = MARGIN
    bleed: float = 0
    marks: Marks = "crosses"
    marks_on: MarksOn | None = None
    backs: Backs = "interleaved"
    """Where pages of backs go: each after its fronts, or all at the end for feeding by hand."""
    blanks: bool = False
    offset: Offset | None = None
    """The correction that a printer needs on its second side."""
    cutter: Cutter | None = None
    upright: bool = False
    """Whether pieces stay upright even where turning them would fit more."""
    booklet: bool = False
    """Whether the rules are set at half size and folded."""
    edge_to_edge: bool = False
    """Whether pieces lie in the margins too. See `filling.filling_press`."""

    @property
    def sleeved(self) -> bool:
        return LAYOUTS[self.layout].sleeved

    @property
    def own_page(self) -> bool:
        return LAYOUTS[self.layout].own_page

    @property
    def flips_sideways(self) -> bool:
        """Whether the paper turns over like a book's page, rather than top to bottom."""
        return (self.flip == "long") == (self.paper.height >= self.paper.width)

    @property
    def printable(self) -> Box:
        """What the printer can reach. If the user asks for a narrower margin, it is assumed to reach that far."""
        return Box(0, 0, *self.paper).grown(-min(UNPRINTED, self.margin))

    @property
    def area(self) -> Box:
        """Where trim boxes may lie."""
        if self.cutter:
            return cutter_area(self.cutter, self.paper, self.margin)
        return Box(0, 0, *self.paper).grown(0 if self.edge_to_edge else -self.margin)

    @property
    def two_sided_area(self) -> Box:
        """Where fronts may lie, so that their backs are still printable after the printer's correction."""
        if not self.offset or self.sleeved or self.own_page or self.edge_to_edge:
            return self.area
        (width, height), backs = self.paper, self.offset.staying_within(self.printable, self.paper)
        mirrored = backs._replace(x=width - backs.right), backs._replace(y=height - backs.bottom)
        # A cutter's pieces are centred on the page, so they need the same room on every side.
        limits = mirrored if self.cutter else mirrored[:1] if self.flips_sideways else mirrored[1:]
        area = self.area
        for limit in limits:
            area = area.intersection(limit) or Box(width / 2, height / 2, 0, 0)
        return area

    @property
    def content_margin(self) -> float:
        """How far from the paper's edge a sheet that reaches it must keep what matters, on either side."""
        area, (width, height) = replace(self, cutter=None, edge_to_edge=False).two_sided_area, self.paper
        return round(max(area.x, area.y, width - area.right, height - area.bottom), 2)

    @property
    def paper_name(self) -> str:
        """As `--paper` takes it."""
        short, long = sorted(self.paper)
        return next((name for name, size in PAPERS.items() if size == (short, long)), f"{short:g}x{long:g}mm")


class Piece(NamedTuple):
    """One design and how many copies of it to place. Slots refer to it by `key`."""

    key: int
    size: Size
    copies: int = 1
    two_sided: bool = False
    common_back: bool = False
    """Whether every card of its deck has this same back."""
    cut: Literal["straight", "outline", "none"] = "straight"
    """Along its box, along a shape within its box, or not at all: a sheet that is the page itself."""
    kind: Kind = "deck"
    blank: bool = False
    """Whether it only fills a spare slot, borrowing the size and back of the piece at `key`."""


class Slot(NamedTuple):
    """One face on a plate, turned clockwise by `rotation` degrees so that it fills the trim `box`."""

    piece: Piece
    side: Side
    box: Box
    rotation: int = 0

    @property
    def matrix(self) -> Matrix:
        """From the face's own millimetres to the page's."""
        x, y = self.box.corners()[self.rotation // 90]
        return Matrix.translation(x, y) @ Matrix.rotation(self.rotation) if self.rotation else Matrix.translation(x, y)


class Plate(NamedTuple):
    size: Size
    slots: tuple[Slot, ...]
    reverse: bool = False
    """Whether this is the second side of the plate before it."""
    fold: Box | None = None
    """The line to fold along, as a box with no width or no height."""
    trim: Box | None = None
    """Set when the page is the piece itself, so that it needs no marks."""
    shift: Matrix = IDENTITY
    """Moves all that is on the plate, to make up for the printer."""


class Imposition(NamedTuple):
    plates: tuple[Plate, ...]
    unfolded: Size | None = None
    """A piece that was too big to fold, so that all are printed on both sides instead."""

    @property
    def sheets(self) -> int:
        """Of paper."""
        return sum(not plate.reverse for plate in self.plates)

    @property
    def two_sided(self) -> bool:
        return any(plate.reverse for plate in self.plates)
