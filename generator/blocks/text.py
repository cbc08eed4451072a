"""A paragraph of rich text."""

from typing import ClassVar, Literal

from pydantic import Field

from generator.blocks.block import Block
from generator.blocks.keys import Label
from generator.blocks.painter import Align, BlockPainter
from generator.scene.geometry import Box
from generator.units import POINT

_ANCHORS: dict[str, Align] = {"left": "start", "centre": "middle", "right": "end"}


class Text(Block):
    """A paragraph, such as a reminder of the rules."""

    stretch: ClassVar[float] = 1

    text: Label = Field(description='the words, such as text = "Roll **two** dice"')
    size: float = Field(8, ge=6, le=200, description="the least size of type in points, such as size = 9")
    align: Literal["left", "centre", "right"] = Field("left", description='"left", "centre" or "right"')

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        least, most = painter.widths([self.text], self.size * POINT)
        return max(least, 1), max(least, min(most, 90), 1)

    def depth(self, painter: BlockPainter, width: float) -> float:
        return painter.depth(self.text, width, self.size * POINT)

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        colour = painter.dark() if self.colour else None
        painter.text(self.text, Box(0, 0, width, height), self.size * POINT, align=_ANCHORS[self.align], colour=colour)
