"""Text that is shaped once, and can then be measured and drawn at any width and scale."""

from generator.scene import Group
from generator.text.fitting import FittedText, draw_fit, smallest_scale
from generator.text.paragraph import LineRange, ShapedParagraph
from generator.text.style import Frame

_SMALLEST = 1e-9


class TextBlock:
    def __init__(self, paragraphs: list[ShapedParagraph]) -> None:
        self._paragraphs = paragraphs
        self._latest: tuple[float, list[LineRange]] | None = None

    def min_scale(self, min_size: float) -> float:
        return smallest_scale(self._paragraphs, min_size)

    def widths(self) -> tuple[float, float]:
        """The widest piece that cannot be broken, and the width with no wrapping."""
        narrowest = max([0, *(width for paragraph in self._paragraphs for width in paragraph.unit_widths())])
        return narrowest, max([0, *(paragraph.width + paragraph.indent for paragraph in self._paragraphs)])

    def height(self, width: float, scale: float) -> float:
        return scale * sum([row.above + row.below for row in self._rows(width, scale)])

    def draw(self, frame: Frame, scale: float) -> Group:
        """At exactly that scale, whether it fits or not. A word that is wider than the frame is broken."""
        return draw_fit(FittedText(self._rows(frame.box.width, scale), scale), frame)

    def _rows(self, width: float, scale: float) -> list[LineRange]:
        width = max(width, 0) / max(scale, _SMALLEST)
        if not self._latest or self._latest[0] != width:
            self._latest = width, [row for paragraph in self._paragraphs for row in paragraph.broken(width).rows(width)]
        return self._latest[1]
