"""Categories down the side, players or rounds along the top, and rows that add them up."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from generator.blocks.block import Block, BlockFault, block_error, carried_sums, check_sum_of
from generator.blocks.geometry import SLACK, polyline
from generator.blocks.keys import ColouredLabel, Label, Translatable
from generator.blocks.painter import BODY, SMALL, WHITE, BlockPainter, field_name
from generator.blocks.table.rows import ScoreRow, row_formula
from generator.scene.geometry import Box

_CELL = 10.0
_NARROW_CELL = 8.0
_ROW = 6.5
_PAD = 1.5
_ICON = 6.0
_MOST_PLAYERS = 100


_Count = Annotated[int, Field(ge=1, le=100)]
_Rows = Annotated[list[Label | ScoreRow], Field(min_length=1, max_length=100)]
_Columns = Annotated[list[Label | ColouredLabel], Field(min_length=1, max_length=100)]


class _Plan(NamedTuple):
    """The widths of the labels, the notes and a cell, and the least heights of the headings and of a row."""

    side: float
    notes: float
    cell: float
    head: float
    row: float
    turned: bool


class Table(Block):
    """Scores by category."""

    stretch: ClassVar[float] = 2.4

    rows: _Rows | _Count = Field(description='the categories, such as rows = ["Ships", "Coins"], or a number')
    columns: _Columns | _Count | Literal["players"] = Field(
        "players", description='"players", a number, or headings such as ["Round 1", "Round 2"]'
    )
    total: bool | Annotated[str, Translatable.ANY_LINES] = Field(
        True, description="the last row's label, or false for no such row"
    )
    notes: Label | None = Field(None, description='gives notes a column with this heading, such as "How to score"')
    turned: bool | None = Field(None, description="true turns the headings on their side; false never does")

    def faults(self) -> Iterator[BlockFault]:
        if isinstance(self.rows, int) and isinstance(self.columns, int) and self.rows * self.columns > 2500:
            yield block_error(("rows",), "bad-value", "a table has at most 2500 cells", "split it in two")
        for index, row in enumerate(self._own_rows()):
            if row.total and (row.bonus or row.times != 1):
                message = f'a total cannot also have "{"bonus" if row.bonus else "times"}"'
                yield block_error(("rows", index), "conflicting-keys", message, "give that a row of its own")
            elif row.sum_of is not None and (row.total or row.bonus):
                message = 'a row with "sum_of" cannot also be a total or a bonus'
                yield block_error(("rows", index), "conflicting-keys", message, "give that a row of its own")
            elif row.bonus and not index:
                message, hint = "this bonus has no rows above it", "put it after the rows that earn it"
                yield block_error(("rows", index), "bad-value", message, hint)

    def drawing_faults(self, painter: BlockPainter) -> Iterator[BlockFault]:
        count = len(self._columns(painter.theme.players))
        for index, row in enumerate(self._own_rows()):
            if row.sum_of is not None:
                yield from check_sum_of(("rows", index, "sum_of"), row.sum_of, count, self.name, painter)

    def result_fields(self, number: int, players: int) -> list[str]:
        totals = [row.total for row in self._own_rows()] + [True] * (self.total is not False)
        return [field_name(number, len(totals) - 1, n) for n in range(len(self._columns(players))) if totals[-1]]

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        count, side, notes = (
            len(self._columns(painter.theme.players)),
            self._side_widths(painter),
            self._note_widths(painter),
        )
        level = self._cell_width(painter, turned=bool(self.turned))
        least = self._cell_width(painter, turned=painter.narrow if self.turned is None else self.turned)
        return side[0] + notes[0] + count * min(least, level), side[1] + notes[1] + count * max(level, 14)

    def depth(self, painter: BlockPainter, width: float) -> float:
        plan = self._plan(painter, width)
        return plan.head + plan.row * len(self._rows(painter))

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        plan, rows, count = self._plan(painter, width), self._rows(painter), len(self._columns(painter.theme.players))
        head = plan.head * min(height / self.depth(painter, width), 1.1 if plan.turned else 1.4)
        pitch, left, body = (height - head) / len(rows), plan.side + plan.notes, Box(0, head, width, height - head)
        if not painter.bold:
            painter.box(body, WHITE, radius=1.5)
        if head:
            self._draw_headings(painter, plan, head)
        for index, row in enumerate(rows):
            strip = Box(0, head + index * pitch, width, pitch)
            cells = [Box(left + column * plan.cell, strip.y, plan.cell, pitch) for column in range(count)]
            if painter.bold:
                self._draw_bold_row(painter, plan, row, strip, cells)
            else:
                self._draw_ruled_row(painter, plan, rows, index, strip)
            carried = carried_sums(painter, row.sum_of, count)
            for column, cell in enumerate(cells):
                formula = row_formula(rows, index, [field_name(painter.number, each, column) for each in range(index)])
                painter.field(
                    cell.inset(0.4), "text", field_name(painter.number, index, column), carried[column] or formula
                )
        if not painter.bold:
            for x in (left + column * plan.cell for column in range(count)):
                painter.path(polyline([(x, head), (x, height)]), line=painter.dark(), weight=0.2)
            painter.box(body, line=painter.dark(), weight=0.5, radius=0.4)

    def _draw_headings(self, painter: BlockPainter, plan: _Plan, head: float) -> None:
        if self.notes:
            area = Box(plan.side, 0, plan.notes, head).inset(_PAD, 0.4)
            painter.text(self.notes, area, SMALL, "bold", "start", painter.dark())
        for index, column in enumerate(self._columns(painter.theme.players)):
            tab = Box(plan.side + plan.notes + index * plan.cell, 0, plan.cell, head)
            fill, ink = painter.solid(column.colour)
            painter.box(tab._replace(height=head + (-0.3 if painter.bold else 1.5)).inset(0.25, 0), fill, radius=1.5)
            if self.columns == "players":
                blank = tab._replace(height=head - 0.3 * painter.bold).inset(0.8, 0.6)
                painter.box(blank, WHITE, radius=1)
                corner = Box(tab.x + 1.5, 0.8, plan.cell - 3, 2.6)
                painter.text(str(index + 1), corner, 2.2, "bold", "start", painter.dark())
                painter.field(blank, "text")
            if plan.turned:
                painter.turned_text(column.label, tab.inset(0.4, 1.2), BODY, ink)
            else:
                painter.text(column.label, tab.inset(1, 0.4), role="bold", colour=ink)

    def _draw_ruled_row(self, painter: BlockPainter, plan: _Plan, rows: list[ScoreRow], index: int, strip: Box) -> None:
        row, odd, last = rows[index], index % 2, index == len(rows) - 1
        filled = row.total and (last or not painter.mono)
        painter.box(strip, painter.tint(row.colour, 0.95) if row.colour or (odd and not row.total) else WHITE)
        label = painter.tint(row.colour, 0.7 if row.colour else 0.78 if odd else 0.86)
        painter.box(strip._replace(width=plan.side), painter.dark(row.colour) if filled else label)
        self._draw_label(painter, plan, row, strip, WHITE if filled else None)
        self._draw_note(painter, plan, row, strip, None)
        heavy = row.total or (index > 0 and rows[index - 1].total)
        painter.path(
            polyline([(0, strip.y), (strip.width, strip.y)]), line=painter.dark(), weight=0.6 if heavy else 0.15
        )

    def _draw_bold_row(self, painter: BlockPainter, plan: _Plan, row: ScoreRow, strip: Box, cells: list[Box]) -> None:
        colour = painter.theme.mix(painter.dark(row.colour), painter.theme.ink, 0.55) if row.total else row.colour
        fill, ink = painter.solid(colour)
        painter.box(strip.inset(0, 0.25), fill, radius=1.6)
        if plan.notes and not row.total:
            behind = strip._replace(x=plan.side, width=plan.notes).inset(0.3, 0.75)
            painter.box(behind, painter.tint(colour, 0.8), radius=1)
        self._draw_note(painter, plan, row, strip, ink if row.total else None)
        for cell in cells:
            painter.box(cell._replace(x=cell.x - 0.2).inset(0.3, 0.75), WHITE, radius=1.1)
        self._draw_label(painter, plan, row, strip, ink)

    def _draw_label(self, painter: BlockPainter, plan: _Plan, row: ScoreRow, strip: Box, ink: str | None) -> None:
        indent = self._indent()
        if row.icon:
            side = min(strip.height - 1.8, _ICON - 0.6)
            painter.icon(
                row.icon, Box.centred(_PAD + (indent - 1.2) / 2, strip.centre[1], side), ink or painter.dark(row.colour)
            )
        area = Box(indent, strip.y, plan.side - indent, strip.height).inset(_PAD, 0.4)
        painter.text_with_note(row.label, self._note_under(row), area, "start", ink)

    def _draw_note(self, painter: BlockPainter, plan: _Plan, row: ScoreRow, strip: Box, ink: str | None) -> None:
        if plan.notes:
            area = strip._replace(x=plan.side, width=plan.notes).inset(_PAD, 0.4)
            painter.text(row.note, area, SMALL, align="start", colour=ink)

    def _own_rows(self) -> list[ScoreRow]:
        rows = range(1, self.rows + 1) if isinstance(self.rows, int) else self.rows
        return [row if isinstance(row, ScoreRow) else ScoreRow.of(label=str(row)) for row in rows]

    def _rows(self, painter: BlockPainter) -> list[ScoreRow]:
        if self.total is False:
            return self._own_rows()
        return [
            *self._own_rows(),
            ScoreRow.of(label=painter.theme.total if self.total is True else self.total, total=True),
        ]

    def _columns(self, players: int) -> list[ColouredLabel]:
        if self.columns == "players":
            return [ColouredLabel.of()] * min(players, _MOST_PLAYERS)
        columns = range(1, self.columns + 1) if isinstance(self.columns, int) else self.columns
        return [each if isinstance(each, ColouredLabel) else ColouredLabel.of(label=str(each)) for each in columns]

    def _note_under(self, row: ScoreRow) -> str:
        return row.note if self.notes is None else ""

    def _indent(self) -> float:
        return _ICON if isinstance(self.rows, list) and any(getattr(row, "icon", None) for row in self.rows) else 0

    def _side_widths(self, painter: BlockPainter) -> tuple[float, float]:
        rows, fixed = self._rows(painter), 2 * _PAD + self._indent()
        labels = painter.widths((row.label for row in rows), role="bold")
        notes = painter.widths(map(self._note_under, rows), SMALL)
        return max(labels[0], notes[0]) + fixed, max(labels[1], notes[1]) + fixed

    def _note_widths(self, painter: BlockPainter) -> tuple[float, float]:
        if self.notes is None:
            return 0, 0
        notes = painter.widths((row.note for row in self._own_rows()), SMALL)
        heading = painter.widths([self.notes], SMALL, "bold")
        return max(notes[0], heading[0]) + 2 * _PAD, max(notes[1], heading[1]) + 2 * _PAD

    def _cell_width(self, painter: BlockPainter, *, turned: bool) -> float:
        least = _NARROW_CELL if painter.narrow else _CELL
        return (
            least
            if turned
            else max(
                least, painter.widths((each.label for each in self._columns(painter.theme.players)), role="bold")[0] + 2
            )
        )

    def _plan(self, painter: BlockPainter, width: float) -> _Plan:
        rows, headings = self._rows(painter), [column.label for column in self._columns(painter.theme.players)]
        count, sides, notes = len(headings), self._side_widths(painter), self._note_widths(painter)
        turned = self.turned and any(headings)
        if turned is None:
            turned = sides[0] + notes[0] + count * self._cell_width(painter, turned=False) > width + SLACK
        room = width - count * self._cell_width(painter, turned=turned)
        left = min(max(sides[1] + notes[1] + 1, width / (count + 3)), room)
        # Labels have their full width before notes do, since a note wraps more readily.
        side = max(min(sides[1] + 0.5, left - notes[0]), sides[0]) if notes[0] else left
        cell, words = (width - left) / count, side - 2 * _PAD - self._indent()
        row = max(
            painter.depth(each.label, words, role="bold") + painter.depth(self._note_under(each), words, SMALL)
            for each in rows
        )
        head = (
            _turned_height(painter, headings, cell)
            if turned
            else max(painter.depth(each, cell - 2, role="bold") for each in headings)
        )
        if self.notes is not None:
            row = max(row, *(painter.depth(each.note, left - side - 2 * _PAD, SMALL) + 0.6 for each in rows))
            head = max(head, painter.depth(self.notes, left - side - 2 * _PAD, SMALL, "bold"))
        head = max(head and head + 1.6, _ROW * (self.columns == "players"))
        return _Plan(side, left - side, cell, head, max(_ROW, row + 1), turned)


def _turned_height(painter: BlockPainter, headings: list[str], cell: float) -> float:
    """The shortest lines in which every heading fits across its column."""
    length, longest = painter.word_width(headings, role="bold"), painter.widths(headings, role="bold")[1]
    while length < longest and any(painter.depth(heading, length, role="bold") > cell - 0.8 for heading in headings):
        length = length * 1.1 + 1
    return min(length, longest) + 0.9
