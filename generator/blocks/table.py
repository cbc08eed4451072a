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

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        least, most = painter.widths(self._rows(painter), role="bold")
        count = len(self._headings(painter))
        return least + 2 * _PAD + count * self._cell(painter), most + 2 * _PAD + count * max(self._cell(painter), 14)

    def depth(self, painter: BlockPainter, width: float) -> float:
        _, _, head, row = self._plan(painter, width)
        return head + row * len(self._rows(painter))

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        side, cell, head, _ = self._plan(painter, width)
        rows, headings, dark = self._rows(painter), self._headings(painter), painter.dark()
        head *= min(height / self.depth(painter, width), 1.4)
        row = (height - head) / len(rows)
        painter.box(Area(0, head, width, height - head), WHITE, radius=1.5)
        for column, heading in enumerate(headings if head else ()):
            tab = Area(side + column * cell, 0, cell, head)
            painter.box(tab._replace(height=head + 1.5).inset(0.25, 0), dark, radius=1.5)
            if self.columns == "players":
                painter.box(tab.inset(0.8, 0.6), WHITE, radius=1)
                corner = Area(tab.x + 1.5, 0.8, cell - 3, 2.6)
                painter.text(str(column + 1), corner, 2.2, "bold", "start", dark)
                painter.field(tab.inset(0.8, 0.6), "text")
            painter.text(heading, tab.inset(1, 0.4), role="bold", colour=WHITE)
        for index, label in enumerate(rows):
            top, last = head + index * row, self.total is not False and index == len(rows) - 1
            painter.box(Area(0, top, width, row), painter.tint(share=0.95) if index % 2 and not last else WHITE)
            painter.box(Area(0, top, side, row), dark if last else painter.tint(share=0.78 if index % 2 else 0.86))
            painter.text(
                label, Area(0, top, side, row).inset(_PAD, 0.4), BODY, "bold", "start", WHITE if last else None
            )
            painter.path(polyline([(0, top), (width, top)]), line=dark, weight=0.6 if last else 0.15)
            for column in range(len(headings)):
                painter.field(Area(side + column * cell, top, cell, row).inset(0.4), "text")
        for column in range(len(headings)):
            painter.path(
                polyline([(side + column * cell, head), (side + column * cell, height)]), line=dark, weight=0.2
            )
        painter.box(Area(0, head, width, height - head), line=dark, weight=0.5, radius=0.4)

    def _rows(self, painter: BlockPainter) -> list[str]:
        rows = _numbered(self.rows)
        return rows if self.total is False else [*rows, painter.theme.total if self.total is True else self.total]

    def _headings(self, painter: BlockPainter) -> list[str]:
        return (
            [""] * min(painter.theme.players, _MOST_PLAYERS) if self.columns == "players" else _numbered(self.columns)
        )

    def _cell(self, painter: BlockPainter) -> float:
        return max(_CELL, painter.widths(self._headings(painter), role="bold")[0] + 2)

    def _plan(self, painter: BlockPainter, width: float) -> tuple[float, float, float, float]:
        """The widths of the labels and of a cell, and the heights of the headings and of a row."""
        headings = self._headings(painter)
        most = painter.widths(self._rows(painter), role="bold")[1] + 2 * _PAD
        side = min(max(most + 1, width / (len(headings) + 3)), width - len(headings) * self._cell(painter))
        cell = (width - side) / len(headings)
        head = max(painter.depth(heading, cell - 2, role="bold") for heading in headings)
        row = max(painter.depth(label, side - 2 * _PAD, role="bold") for label in self._rows(painter))
        return side, cell, _ROW if self.columns == "players" else head and head + 1.6, max(_ROW, row + 1)


def _numbered(labels: list[str] | int) -> list[str]:
    return [str(number + 1) for number in range(labels)] if isinstance(labels, int) else labels
