"""Labels, each with one or more boxes to tick."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from generator.blocks.block import MOST_ENTRIES, Block, BlockFault, block_error
from generator.blocks.geometry import polyline
from generator.blocks.keys import BlockKeys, Label, expand_bare_label
from generator.blocks.painter import BODY, SMALL, TICK, BlockPainter, TextRole
from generator.scene.geometry import Box

_PITCH = TICK + 0.8
_GUTTER = 3.0


class ChecklistItem(BlockKeys):
    label: Label = Field("", description='what the boxes stand for, such as label = "Favours"')
    note: Label = Field("", description="smaller words under the label")
    colour: str | None = Field(None, description='a CSS colour for its boxes, such as colour = "teal"')
    boxes: int = Field(1, ge=1, le=50, description="how many boxes, such as boxes = 3")
    marked: int = Field(0, ge=0, description="how many boxes start crossed, such as marked = 1")

    @property
    def role(self) -> TextRole:
        return "bold" if self.note else "plain"


class Checklist(Block):
    """Things to tick off."""

    stretch: ClassVar[float] = 1.4

    items: list[
        Annotated[ChecklistItem, BeforeValidator(expand_bare_label, json_schema_input_type=str | ChecklistItem)]
    ] = Field(
        min_length=1, max_length=MOST_ENTRIES, description='the things to tick, such as items = ["Sail", "Trade"]'
    )
    columns: int = Field(1, ge=1, le=20, description="how many columns, such as columns = 2")
    shape: Literal["square", "circle"] = Field("square", description='"square" or "circle"')

    def faults(self) -> Iterator[BlockFault]:
        for index, item in enumerate(self.items):
            if item.marked > item.boxes:
                message = f"{item.marked} boxes cannot be marked, out of {item.boxes}"
                yield block_error(("items", index, "marked"), "bad-value", message, 'raise "boxes"')

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        labels = [
            max(each)
            for each in zip(*(painter.widths([item.label], role=item.role) for item in self.items), strict=True)
        ]
        notes = painter.widths((item.note for item in self.items), SMALL)
        least, most = (
            (self._boxes + max(pair)) * self.columns + _GUTTER * (self.columns - 1)
            for pair in zip(labels, notes, strict=True)
        )
        return least, most

    def depth(self, painter: BlockPainter, width: float) -> float:
        return sum(self._rows(painter, width))

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        rows, column = self._rows(painter, width), self._column(width)
        rows = [row * height / sum(rows) for row in rows]
        for index, item in enumerate(self.items):
            across, down = divmod(index, len(rows))
            x, top, row = across * (column + _GUTTER), sum(rows[:down]), rows[down]
            if down:
                painter.path(polyline([(x, top), (x + column, top)]), line=painter.tint(share=0.65), weight=0.15)
            for box in range(item.boxes):
                area = Box(x + self._boxes - 0.8 - (item.boxes - box) * _PITCH, top + (row - TICK) / 2, TICK, TICK)
                painter.space(area, self.shape, item.colour, box < item.marked)
            label, note = self._depths(painter, item, width)
            words = Box(x + self._boxes, top + (row - label - note) / 2, column - self._boxes, label)
            painter.text(item.label, words, BODY, item.role, "start")
            painter.text(item.note, words._replace(y=words.y + label, height=note), SMALL, align="start")

    @property
    def _boxes(self) -> float:
        return max(item.boxes for item in self.items) * _PITCH + 1

    def _column(self, width: float) -> float:
        return (width + _GUTTER) / self.columns - _GUTTER

    def _depths(self, painter: BlockPainter, item: ChecklistItem, width: float) -> tuple[float, float]:
        room = self._column(width) - self._boxes
        return painter.depth(item.label, room, BODY, item.role), painter.depth(item.note, room, SMALL)

    def _rows(self, painter: BlockPainter, width: float) -> list[float]:
        count = math.ceil(len(self.items) / self.columns)
        depths = [max(TICK, sum(self._depths(painter, item, width))) + 1.2 for item in self.items]
        return [max(depths[row::count]) for row in range(count)]
