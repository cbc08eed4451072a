"""Places on a player mat, each the size of a card or a token."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from generator.blocks.block import Block, BlockFault, block_error
from generator.blocks.geometry import SLACK, polyline
from generator.blocks.keys import BlockKeys, Label
from generator.blocks.painter import BODY, SMALL, WHITE, BlockPainter
from generator.problems import Refusal, quote, suggest
from generator.scene.geometry import Box
from generator.units import Size, parse_size

_GAP = 3.0
_LARGE = 35.0
"""A slot that is this wide and tall has room for its words inside it."""


class MatSlot(BlockKeys):
    label: Label = Field("", description='what lies there, such as label = "Discards"')
    note: Label = Field("", description="smaller words under the label")
    icon: str | None = Field(None, description='an icon in the middle, such as icon = "anchor"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')


class Slots(Block):
    """Places to lay cards or tokens on, at their real size."""

    stretch: ClassVar[float] = 1

    deck: str | None = Field(None, description='the deck or tokens that lie there, such as deck = "spells"')
    size: str | None = Field(None, description='instead of a deck, such as size = "poker" or "40x40mm"')
    slots: (
        Annotated[list[Label | MatSlot], Field(min_length=1, max_length=100)] | Annotated[int, Field(ge=1, le=100)]
    ) = Field(1, description='how many, or their labels, such as slots = ["Draw", "Discard"]')
    icon: str | None = Field(None, description='an icon for each slot that has none of its own, such as icon = "coin"')
    columns: int | None = Field(None, ge=1, le=100, description="slots in a row; by default, as many as fit")
    turned: bool = Field(False, description="true lays the cards on their side")

    def faults(self) -> Iterator[BlockFault]:
        if self.deck is None and self.size is None:
            hint = 'name the deck or tokens that lie there, such as deck = "spells", or give a "size"'
            yield block_error((), "missing-key", 'the slots have no "deck"', hint)
        elif self.size is not None and self.deck is not None:
            yield block_error(("size",), "conflicting-keys", "the slots have both a deck and a size", "keep one")
        elif self.size is not None:
            try:
                parse_size(self.size)
            except Refusal as refusal:
                yield BlockFault(("size",), refusal.problem)

    def drawing_faults(self, painter: BlockPainter) -> Iterator[BlockFault]:
        if self.deck is not None and self.deck not in (known := painter.theme.piece_shapes()):
            hint = suggest(self.deck, known) or 'give a size instead, such as size = "poker"'
            yield block_error(("deck",), "unknown-name", f"there is no deck or set of tokens {quote(self.deck)}", hint)

    def has_stated_size(self) -> bool:
        return True

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        pitch, count = self._column(painter) + _GAP, len(self._slots())
        return pitch * min(self.columns or 1, count) - _GAP, pitch * min(self.columns or count, count) - _GAP

    def depth(self, painter: BlockPainter, width: float) -> float:
        rows = math.ceil(len(self._slots()) / self._per_row(painter, width))
        return rows * (self._piece(painter)[0].height + self._caption(painter) + _GAP) - _GAP

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        (size, outline), per_row, caption = self._piece(painter), self._per_row(painter, width), self._caption(painter)
        column = self._column(painter)
        gap = max((width - per_row * column) / (per_row + 1), _GAP)
        left = (width - per_row * (column + gap) + gap) / 2
        for index, slot in enumerate(self._slots()):
            down, across = divmod(index, per_row)
            cell = Box(left + across * (column + gap), down * (size.height + caption + _GAP), column, size.height)
            area = Box.centred(*cell.centre, *size)
            _draw_outline(painter, area, outline, slot.colour)
            icon, dark = slot.icon or self.icon, painter.dark(slot.colour)
            if _is_large(size):
                self._draw_inside(painter, slot, area)
                continue
            if icon:
                painter.icon(icon, Box.centred(*area.centre, min(size) * 0.55), dark, 0.6)
            words = Box(cell.x, cell.bottom + 0.6, column, self._words(painter, slot, column, BODY))
            painter.text_with_note(slot.label, slot.note, words, "middle", dark)

    def _draw_inside(self, painter: BlockPainter, slot: MatSlot, area: Box) -> None:
        short, icon, dark = min(area[2:]), slot.icon or self.icon, painter.dark(slot.colour)
        side, inside = short * 0.42 * bool(icon), area.inset(area.width * 0.12, area.height * 0.12)
        size = min(short * 0.11, 6.5)
        words = min(self._words(painter, slot, inside.width, size, size * 0.72), inside.height - side)
        top = area.centre[1] - (side + words) / 2
        if icon:
            painter.icon(icon, Box.centred(area.centre[0], top + side * 0.43, side * 0.86), dark, 0.6)
        share = words / max(self._words(painter, slot, inside.width, size, size * 0.72), SLACK)
        upper = painter.depth(slot.label, inside.width, size, "title") * share
        painter.text(slot.label, inside._replace(y=top + side, height=upper), size, "title", colour=dark)
        painter.text(slot.note, inside._replace(y=top + side + upper, height=words - upper), max(size * 0.72, SMALL))

    def _words(self, painter: BlockPainter, slot: MatSlot, width: float, size: float, note: float = SMALL) -> float:
        label = painter.depth(slot.label, width, size, "bold" if size == BODY else "title")
        return label + painter.depth(slot.note, width, max(note, SMALL))

    def _slots(self) -> list[MatSlot]:
        slots = [""] * self.slots if isinstance(self.slots, int) else self.slots
        return [slot if isinstance(slot, MatSlot) else MatSlot.of(label=slot) for slot in slots]

    def _piece(self, painter: BlockPainter) -> tuple[Size, str]:
        size, outline = (
            (parse_size(self.size), "rectangle") if self.size else painter.theme.piece_shapes()[self.deck or ""]
        )
        return size.turned() if self.turned else size, outline

    def _column(self, painter: BlockPainter) -> float:
        size, slots = self._piece(painter)[0], self._slots()
        if _is_large(size):
            return size.width
        labels = painter.widths((slot.label for slot in slots), BODY, "bold")[0]
        return max(size.width, labels, painter.widths((slot.note for slot in slots), SMALL)[0])

    def _caption(self, painter: BlockPainter) -> float:
        if _is_large(self._piece(painter)[0]):
            return 0
        column = self._column(painter)
        depth = max(self._words(painter, slot, column, BODY) for slot in self._slots())
        return depth and depth + 0.6

    def _per_row(self, painter: BlockPainter, width: float) -> int:
        count = len(self._slots())
        if self.columns:
            return min(self.columns, count)
        most = max(int((width + _GAP + SLACK) / (self._column(painter) + _GAP)), 1)
        return math.ceil(count / math.ceil(count / most))


def _is_large(size: Size) -> bool:
    return min(size) >= _LARGE


def _draw_outline(painter: BlockPainter, area: Box, outline: str, colour: str | None) -> None:
    """The piece's own edge, and a dashed line just inside it."""
    fill, rim = WHITE if painter.bold else painter.tint(colour, 0.9), min(min(area[2:]) * 0.07, 2.2)
    for box, paint, line, weight in (
        (area, fill, painter.dark(colour), 0.5),
        (area.inset(rim), "none", painter.tint(colour, 0.4), 0.3),
    ):
        if outline == "hex":
            across = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
            corners = across if area.width >= area.height else [(y, x) for x, y in across]
            painter.path(polyline(box.points(*corners)) + "Z", paint, line, weight)
        else:
            painter.box(box, paint, line, weight, box.width if outline == "circle" else min(3, box.width / 15))
    painter.dash(1.2, 1)
