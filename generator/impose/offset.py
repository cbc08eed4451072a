"""The correction that moves a printer's backs into line."""

from typing import NamedTuple

from generator.scene import Box, Matrix
from generator.units import Size


class Offset(NamedTuple):
    """As the back page is seen in the PDF: turned clockwise by degrees about its centre, then mm right and down."""

    x: float = 0
    y: float = 0
    rotation: float = 0

    def matrix(self, paper: Size) -> Matrix:
        return Matrix.translation(self.x, self.y) @ Matrix.rotation(self.rotation, paper.width / 2, paper.height / 2)

    def staying_within(self, bounds: Box, paper: Size) -> Box:
        """The box whose contents are still within `bounds` once they have been moved."""
        undo = self.matrix(paper).inverse()
        corners = [undo.apply(x, y) for x, y in bounds.corners()]
        (_, left, right, _), (_, top, bottom, _) = map(sorted, zip(*corners, strict=True))
        return Box(left, top, right - left, bottom - top)

    def after(self, first: "Offset") -> "Offset":
        """The one offset that does `first` and then this."""
        x, y = Matrix.rotation(self.rotation).apply(first.x, first.y)
        return Offset(self.x + x, self.y + y, self.rotation + first.rotation)
