"""Boxes with signs between them, for working out a score."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from generator.blocks.block import Block, Fault
from generator.blocks.keys import Keys, Label, Line, Reword, labelled
from generator.blocks.painter import BODY, SMALL, WHITE, Area, BlockPainter, lone_icon
from generator.problems import error, quote

_MINUS, _TIMES, _OVER = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}", "\N{DIVISION SIGN}"
_SIGNS = {"-": _MINUS, "x": _TIMES, "*": _TIMES, "/": _OVER} | {sign: sign for sign in f"+={_MINUS}{_TIMES}{_OVER}"}
_SIGN = 4.4
_ICON = 4.0
_BOX = 9.0
_ROW = 8.2


class FormulaRow(Keys):
    label: Line = Field("", description='what this row works out, such as label = "North"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')


class Formula(Block):
    """A sum to fill in."""

    terms: list[Label] = Field(
        min_length=1, max_length=41, description='labels and signs in turn, such as ["Ships", "x", "Ports", "=", "VP"]'
    )
    rows: list[Annotated[FormulaRow, BeforeValidator(labelled, json_schema_input_type=str | FormulaRow)]] = Field(
        [], max_length=100, description='a label for each repeat of the formula, such as rows = ["North", "South"]'
    )

    def reworded(self, reword: Reword) -> Self:
        signs = {("terms", str(n)) for n in range(2, len(self.terms), 2)}
        return super().reworded(lambda keys, label: label if keys in signs else reword(keys, label))

    def faults(self) -> Iterator[Fault]:
        hint = "put one of + - x / = between each two labels"
        for index in range(1, len(self.terms), 2):
            if self.terms[index] not in _SIGNS:
                yield Fault(("terms", index), error("bad-value", f"{quote(self.terms[index])} is no sign", hint=hint))
                return
        if len(self.terms) % 2 == 0:
            yield Fault(("terms",), error("bad-value", "the formula ends with a sign", hint='add a label, or ""'))

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        least, most = painter.widths(self.terms[::2], SMALL, "bold")
        words = max(painter.theme.widths(label, "bold")[0] for label in self.terms[::2]) * SMALL + 0.1
        count, fixed = len(self.terms[::2]), self._side(painter) + len(self.terms[1::2]) * _SIGN
        return fixed + count * max(_BOX, words), fixed + count * max(14, min(most, 2 * least))

    def depth(self, painter: BlockPainter, width: float) -> float:
        return self._head(painter, width) + _ROW * max(len(self.rows), 1)

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        side, box, head, rows = (
            self._side(painter),
            self._box(painter, width),
            self._head(painter, width),
            self.rows or [FormulaRow(label="", colour=None)],
        )
        pitch = (height - head) / len(rows)
        for index, label in enumerate(self.terms[::2]):
            painter.sign(label, Area(side + index * (box + _SIGN), 0, box, head), SMALL)
        for down, row in enumerate(rows):
            strip, dark = Area(0, head + down * pitch, width, pitch).inset(0, 0.5), painter.dark(row.colour)
            painter.box(strip.inset(0.3, 0.7), painter.tint(row.colour), radius=1.2)
            if row.label:
                painter.sign(row.label, strip._replace(width=side).inset(1.2, 1), colour=dark)
            for index, term in enumerate(self.terms):
                area = strip._replace(x=side + index // 2 * (box + _SIGN), width=box)
                if index % 2:
                    painter.text(_SIGNS[term], area._replace(x=area.x + box, width=_SIGN), 4.4, "bold", colour=dark)
                else:
                    result = index > 0 and self.terms[index - 1] == "="
                    painter.box(area.inset(0.2, 0), WHITE, dark, 0.7 if result else 0.3, 1.2)
                    painter.field(area.inset(0.6), "text")

    def _side(self, painter: BlockPainter) -> float:
        widths = (
            5 if lone_icon(row.label) else painter.width(row.label, BODY, "bold") for row in self.rows if row.label
        )
        return max((width + 2.4 for width in widths), default=0)

    def _box(self, painter: BlockPainter, width: float) -> float:
        return (width - self._side(painter) + _SIGN) / len(self.terms[::2]) - _SIGN

    def _head(self, painter: BlockPainter, width: float) -> float:
        box = self._box(painter, width)
        return max(_ICON if lone_icon(label) else painter.depth(label, box, SMALL, "bold") for label in self.terms[::2])
