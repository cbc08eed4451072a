"""Boxes with signs between them, for working out a score."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from generator.blocks.block import Block, BlockFault, block_error, carried_sums, check_sum_of
from generator.blocks.keys import ColouredLabel, Label, Line, ReplaceLabel, expand_bare_label
from generator.blocks.painter import BODY, SMALL, WHITE, BlockPainter, field_name, lone_icon
from generator.problems import quote
from generator.scene.geometry import Box

_MINUS, _TIMES, _OVER = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}", "\N{DIVISION SIGN}"
_SIGNS = {"-": _MINUS, "x": _TIMES, "*": _TIMES, "/": _OVER} | {sign: sign for sign in f"+={_MINUS}{_TIMES}{_OVER}"}
_OPERATORS = {"+": "+", _MINUS: "-", _TIMES: "*", _OVER: "/"}
_SIGN = 4.4
_ICON = 4.0
_BOX = 9.0
_ROW = 8.2


class FormulaTerm(ColouredLabel):
    sum_of: str | None = Field(None, description='a table or formula whose result it shows, such as sum_of = "upper"')


class FormulaRow(ColouredLabel):
    label: Line = Field("", description='what this row works out, such as label = "North"')


class Formula(Block):
    """A sum to fill in."""

    terms: list[Label | FormulaTerm] = Field(
        min_length=1, max_length=41, description='labels and signs in turn, such as ["Ships", "x", "Ports", "=", "VP"]'
    )
    rows: list[Annotated[FormulaRow, BeforeValidator(expand_bare_label, json_schema_input_type=str | FormulaRow)]] = (
        Field(
            [], max_length=100, description='a label for each repeat of the formula, such as rows = ["North", "South"]'
        )
    )

    def with_labels_replaced(self, reword: ReplaceLabel) -> Self:
        signs = {("terms", str(n)) for n in range(2, len(self.terms), 2)}
        return super().with_labels_replaced(lambda keys, label: label if keys in signs else reword(keys, label))

    def faults(self) -> Iterator[BlockFault]:
        hint = "put one of + - x / = between each two labels"
        for index in range(1, len(self.terms), 2):
            if not isinstance(sign := self.terms[index], str) or sign not in _SIGNS:
                yield block_error(
                    ("terms", index), "bad-value", f"{quote(getattr(sign, 'label', sign))} is no sign", hint
                )
                return
        if len(self.terms) % 2 == 0:
            yield block_error(("terms",), "bad-value", "the formula ends with a sign", 'add a label, or ""')

    def drawing_faults(self, painter: BlockPainter) -> Iterator[BlockFault]:
        for index, term in enumerate(self._boxes()):
            if term.sum_of is not None:
                keys = "terms", 2 * index, "sum_of"
                yield from check_sum_of(keys, term.sum_of, len(self.rows) or 1, self.name, painter)

    def result_fields(self, number: int, players: int) -> list[str]:
        """The last box of each row, or the first if the formula is written as "Score = ..."."""
        column = 0 if self.terms[1:2] == ["="] and self.terms[-2] != "=" else len(self.terms) // 2
        return [field_name(number, row, column) for row in range(len(self.rows) or 1)]

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        labels = [box.label for box in self._boxes()]
        least, most = painter.widths(labels, SMALL, "bold")
        count, fixed = len(labels), self._side(painter) + len(self.terms[1::2]) * _SIGN
        words = painter.word_width(labels, SMALL, "bold")
        return fixed + count * max(_BOX, words), fixed + count * max(14, min(most, 2 * least))

    def depth(self, painter: BlockPainter, width: float) -> float:
        return self._head(painter, width) + _ROW * max(len(self.rows), 1)

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        side, box, head = self._side(painter), self._box(painter, width), self._head(painter, width)
        rows, signs = self.rows or [FormulaRow.of()], [_SIGNS[str(sign)] for sign in self.terms[1::2]]
        pitch = (height - head) / len(rows)
        for index, term in enumerate(self._boxes()):
            ink = painter.dark(term.colour) if term.colour else None
            painter.sign(term.label, Box(side + index * (box + _SIGN), 0, box, head), SMALL, ink)
        for down, row in enumerate(rows):
            strip, dark = Box(0, head + down * pitch, width, pitch).inset(0, 0.5), painter.dark(row.colour)
            painter.box(strip.inset(0.3, 0.7), painter.tint(row.colour, 0.7 if painter.bold else 0.85), radius=1.2)
            if row.label:
                painter.sign(row.label, strip._replace(width=side).inset(1.2, 1), colour=dark)
            names = [field_name(painter.number, down, index) for index in range(len(signs) + 1)]
            formulas = _results(names, signs)
            for index, (term, name) in enumerate(zip(self._boxes(), names, strict=True)):
                area = strip._replace(x=side + index * (box + _SIGN), width=box)
                result = index > 0 and signs[index - 1] == "="
                line = painter.dark(term.colour) if term.colour else dark
                if term.colour and painter.bold:
                    line = term.colour
                weight = 0.7 if result or (term.colour and not painter.mono) else 0.3
                painter.box(area.inset(0.2, 0), WHITE, line, weight, 1.2)
                carried = carried_sums(painter, term.sum_of, len(rows))[down]
                painter.field(area.inset(0.6), "text", name, carried or formulas.get(name, ""))
                if index < len(signs):
                    painter.text(signs[index], area._replace(x=area.right, width=_SIGN), 4.4, "bold", colour=dark)

    def _boxes(self) -> list[FormulaTerm]:
        return [FormulaTerm.of(label=term) if isinstance(term, str) else term for term in self.terms[::2]]

    def _side(self, painter: BlockPainter) -> float:
        widths = (
            5 if lone_icon(row.label) else painter.width(row.label, BODY, "bold") for row in self.rows if row.label
        )
        return max((width + 2.4 for width in widths), default=0)

    def _box(self, painter: BlockPainter, width: float) -> float:
        return (width - self._side(painter) + _SIGN) / len(self.terms[::2]) - _SIGN

    def _head(self, painter: BlockPainter, width: float) -> float:
        box, labels = self._box(painter, width), (term.label for term in self._boxes())
        return max(_ICON if lone_icon(label) else painter.depth(label, box, SMALL, "bold") for label in labels)


def _results(names: list[str], signs: list[str]) -> dict[str, str]:
    """The formula of each box that holds a result, by the name of its field."""
    sides = [[names[0]]]
    for sign, name in zip(signs, names[1:], strict=True):
        if sign == "=":
            sides.append([name])
        else:
            sides[-1] += [_OPERATORS[sign], name]
    if len(sides) == 2 and len(sides[0]) == 1 < len(sides[1]):
        sides.reverse()
    # In "a x b = c x d" neither side is a result, but in "a x b = c + d = e" the working goes on from c.
    last = len(sides) - 1
    pairs = enumerate(pairwise(sides), 1)
    return {right[0]: " ".join(left) for index, (left, right) in pairs if index < last or len(right) == 1}
