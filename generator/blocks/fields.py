"""Labelled lines or boxes to write in."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from generator.blocks.block import MOST_ENTRIES, Block
from generator.blocks.geometry import polyline
from generator.blocks.keys import BlockKeys, Line, expand_bare_label
from generator.blocks.painter import BODY, SMALL, WHITE, BlockPainter
from generator.scene.geometry import Box

_LINE = 7.0
_GUTTER = 3.0
_GAP = 1.0


class WriteInField(BlockKeys):
    label: Line = Field("", description='what is written there, such as label = "Name"')
    lines: int = Field(1, ge=1, le=50, description="how many lines, such as lines = 3")


class Fields(Block):
    """Places to write in."""

    stretch: ClassVar[float] = 1.25

    fields: list[
        Annotated[WriteInField, BeforeValidator(expand_bare_label, json_schema_input_type=str | WriteInField)]
    ] = Field(min_length=1, max_length=MOST_ENTRIES, description='the labels, such as fields = ["Name", "Date"]')
    columns: int = Field(1, ge=1, le=20, description="how many columns, such as columns = 2")
    boxed: bool = Field(False, description="true gives boxes with their labels underneath")

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        least, most = painter.widths((blank.label for blank in self.fields), SMALL if self.boxed else BODY, "bold")
        least, most = (max(least, 10), max(most, 16)) if self.boxed else (most + 17, most + 45)
        return (least + _GUTTER) * self.columns - _GUTTER, (most + _GUTTER) * self.columns - _GUTTER

    def depth(self, painter: BlockPainter, width: float) -> float:
        return sum(self._lines(row) * _LINE + self._caption(painter, row, width) + _GAP for row in self._rows()) - _GAP

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        line = _LINE + (height - self.depth(painter, width)) / sum(map(self._lines, self._rows()))
        top = 0.0
        for row in self._rows():
            column, caption = (width + _GUTTER) / len(row) - _GUTTER, self._caption(painter, row, width)
            for index, blank in enumerate(row):
                area = Box(index * (column + _GUTTER), top, column, line * blank.lines)
                if self.boxed:
                    painter.box(area.inset(0.2), WHITE, painter.dark(), 0.4, 1.2)
                    painter.field(area.inset(0.6), "text")
                    painter.text(blank.label, Box(area.x, top + area.height, column, caption), SMALL, "bold")
                else:
                    _draw_lines(painter, blank, area._replace(height=line))
            top += line * self._lines(row) + caption + _GAP

    def _rows(self) -> list[list[WriteInField]]:
        return [self.fields[start : start + self.columns] for start in range(0, len(self.fields), self.columns)]

    def _lines(self, row: list[WriteInField]) -> int:
        return max(blank.lines for blank in row)

    def _caption(self, painter: BlockPainter, row: list[WriteInField], width: float) -> float:
        column = (width + _GUTTER) / len(row) - _GUTTER
        return max(painter.depth(blank.label, column, SMALL, "bold") for blank in row) + 0.4 if self.boxed else 0


def _draw_lines(painter: BlockPainter, blank: WriteInField, first: Box) -> None:
    indent = painter.width(blank.label, BODY, "bold")
    depth = min(first.height, painter.depth(blank.label, indent, BODY, "bold"))
    top = first.y + (first.height - depth) / (2 if painter.bold else 1)
    painter.text(blank.label, Box(first.x, top, indent, depth), BODY, "bold", colour=painter.dark())
    for index in range(blank.lines):
        start = indent + 1.5 if indent and not index else 0
        area = Box(first.x + start, first.y + index * first.height + 0.4, first.width - start, first.height - 0.8)
        if painter.bold:
            painter.box(area.inset(0.2, 0), WHITE, painter.dark(), 0.3, 1.4)
        else:
            painter.box(area, WHITE)
            painter.path(polyline(area.points((0, 1), (1, 1))), line=painter.dark(), weight=0.25)
        painter.field(area, "text")
