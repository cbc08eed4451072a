"""A text element whose box a stack decides: it is shaped once, then measured and drawn at any width and scale."""

from generator.problems import Problem
from generator.scene import Box, Node
from generator.svg.reading.tree import Element
from generator.svg.scope import Scope
from generator.svg.styling.style import OwnStyle
from generator.svg.text import vertical
from generator.svg.text.element import finish_text, read_frame
from generator.svg.text.pieces import boxed_alignment, plain_text, with_direction_marks
from generator.svg.text.runs import RunCollector
from generator.svg.walk import Walk
from generator.text.measuring import TextBlock
from generator.text.style import Frame


class MeasuredText:
    def __init__(self, element: Element, scope: Scope, runs: RunCollector, block: TextBlock, frame: Frame) -> None:
        self._element, self._style, self._block, self._frame = element, scope.style, block, frame
        self._paints = runs.deferred_paints
        self.words = plain_text(runs.pieces)
        self.min_scale = block.min_scale(frame.min_size)
        """The scale at which it reaches its `data-min-size`."""

    def widths(self) -> tuple[float, float]:
        """At scale 1: the widest piece that cannot be broken, and the width with no wrapping."""
        return self._block.widths()

    def height(self, width: float, scale: float = 1) -> float:
        return self._block.height(width, scale)

    def draw(self, walk: Walk, box: Box, scale: float = 1) -> Node:
        """At exactly that scale. Whether it fits is for the caller to report."""
        node = self._block.draw(self._frame._replace(box=box), scale)
        return finish_text(walk, self._element, node, self._paints)


def measure_text(walk: Walk, element: Element, scope: Scope, own: OwnStyle) -> MeasuredText | None:
    """None for a text that draws nothing."""
    if vertical.in_columns(scope.style):
        walk.unsupported(element, "vertical text in a stack cannot be measured", "give it a data-box")
        return None
    vertical.report_unsupported_modes(walk, element, scope.style)
    runs = RunCollector(walk, element, scope, own, flowed=True, stacked=True)
    frame = read_frame(walk, element, scope, runs, Box(0, 0, 0, 0), boxed_alignment(scope.style))
    if not frame:
        return None
    problems: list[Problem] = []
    paragraphs = walk.library.typesetter.printed_paragraphs(
        with_direction_marks(runs.pieces), frame.line_height, problems
    )
    walk.report(problems, element)
    return MeasuredText(element, scope, runs, TextBlock(paragraphs), frame) if paragraphs else None
