"""Categories down the side, players or rounds along the top, and a row of totals."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from generator.blocks.block import Block, Fault
from generator.blocks.keys import Label, Translatable
from generator.blocks.painter import BODY, WHITE, Area, BlockPainter, polyline
from generator.problems import error

_Count = Annotated[int, Field(ge=1, le=100)]
_Labels = Annotated[list[Label], Field(min_length=1, max_length=100)]
_CELL = 10.0
_ROW = 6.5
_PAD = 1.5
_MOST_PLAYERS = 100


class Table(Block):
    """Scores by category."""

    stretch: ClassVar[float] = 2.4

    rows: _Labels | _Count = Field(description='the categories, such as rows = ["Ships", "Coins"], or a number')
    columns: _Labels | _Count | Literal["players"] = Field(
        "players", description='"players", a number, or headings such as ["Round 1", "Round 2"]'
    )
    total: bool | Annotated[str, Translatable.ANY_LINES] = Field(
        True, description="the last row's label, or false for no such row"
    )

    def faults(self) -> Iterator[Fault]:
        if isinstance(self.rows, int) and isinstance(self.columns, int) and self.rows * self.columns > 2500:
            yield Fault(("rows",), error("bad-value", "a table has at most 2500 cells", hint="split it in two"))

    def widths(self, pen: BlockPainter) -> tuple[float, float]:
        least, most = pen.widths(self._rows(pen), voice="bold")
        count = len(self._headings(pen))
        return least + 2 * _PAD + count * self._cell(pen), most + 2 * _PAD + count * max(self._cell(pen), 14)

    def depth(self, pen: BlockPainter, width: float) -> float:
        _, _, head, row = self._plan(pen, width)
        return head + row * len(self._rows(pen))

    def draw(self, pen: BlockPainter, width: float, height: float) -> None:
        side, cell, head, _ = self._plan(pen, width)
        rows, headings, deep = self._rows(pen), self._headings(pen), pen.deep()
        head *= min(height / self.depth(pen, width), 1.4)
        row = (height - head) / len(rows)
        pen.box(Area(0, head, width, height - head), WHITE, radius=1.5)
        for column, heading in enumerate(headings if head else ()):
            tab = Area(side + column * cell, 0, cell, head)
            pen.box(tab._replace(height=head + 1.5).inset(0.25, 0), deep, radius=1.5)
            if self.columns == "players":
                pen.box(tab.inset(0.8, 0.6), WHITE, radius=1)
                corner = Area(tab.x + 1.5, 0.8, cell - 3, 2.6)
                pen.text(str(column + 1), corner, 2.2, "bold", "start", deep)
                pen.field(tab.inset(0.8, 0.6), "text")
            pen.text(heading, tab.inset(1, 0.4), voice="bold", colour=WHITE)
        for index, label in enumerate(rows):
            top, last = head + index * row, self.total is not False and index == len(rows) - 1
            pen.box(Area(0, top, width, row), pen.tint(share=0.95) if index % 2 and not last else WHITE)
            pen.box(Area(0, top, side, row), deep if last else pen.tint(share=0.78 if index % 2 else 0.86))
            pen.text(label, Area(0, top, side, row).inset(_PAD, 0.4), BODY, "bold", "start", WHITE if last else None)
            pen.path(polyline([(0, top), (width, top)]), line=deep, weight=0.6 if last else 0.15)
            for column in range(len(headings)):
                pen.field(Area(side + column * cell, top, cell, row).inset(0.4), "text")
        for column in range(len(headings)):
            pen.path(polyline([(side + column * cell, head), (side + column * cell, height)]), line=deep, weight=0.2)
        pen.box(Area(0, head, width, height - head), line=deep, weight=0.5, radius=0.4)

    def _rows(self, pen: BlockPainter) -> list[str]:
        rows = _numbered(self.rows)
        return rows if self.total is False else [*rows, pen.well.total if self.total is True else self.total]

    def _headings(self, pen: BlockPainter) -> list[str]:
        return [""] * min(pen.well.players, _MOST_PLAYERS) if self.columns == "players" else _numbered(self.columns)

    def _cell(self, pen: BlockPainter) -> float:
        return max(_CELL, pen.widths(self._headings(pen), voice="bold")[0] + 2)

    def _plan(self, pen: BlockPainter, width: float) -> tuple[float, float, float, float]:
        """The widths of the labels and of a cell, and the heights of the headings and of a row."""
        headings = self._headings(pen)
        most = pen.widths(self._rows(pen), voice="bold")[1] + 2 * _PAD
        side = min(max(most + 1, width / (len(headings) + 3)), width - len(headings) * self._cell(pen))
        cell = (width - side) / len(headings)
        head = max(pen.depth(heading, cell - 2, voice="bold") for heading in headings)
        row = max(pen.depth(label, side - 2 * _PAD, voice="bold") for label in self._rows(pen))
        return side, cell, _ROW if self.columns == "players" else head and head + 1.6, max(_ROW, row + 1)


def _numbered(labels: list[str] | int) -> list[str]:
    return [str(number + 1) for number in range(labels)] if isinstance(labels, int) else labels
