"""What every block has: its common keys, its checks, and the methods that measure and draw it.

Lengths are millimetres at a block's smallest, which is never scaled down. A key's description is also its error's hint.
"""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from pydantic import Field

from generator.blocks.keys import BlockKeys, Label
from generator.blocks.painter import BlockPainter
from generator.problems import Problem, counted, error, quote, suggest

MOST_ENTRIES = 500
"""The longest list, and the most spaces in a line."""


class BlockFault(NamedTuple):
    """A problem, and the keys that lead to it from the block."""

    keys: tuple[str | int, ...]
    problem: Problem


def block_error(keys: tuple[str | int, ...], code: str, message: str, hint: str | None) -> BlockFault:
    return BlockFault(keys, error(code, message, hint=hint))


class Block(BlockKeys):
    stretch: ClassVar[float] = 1.6

    type: str = Field(description='the kind of block, such as type = "track"')
    name: str | None = Field(None, min_length=1, description='what templates call it, such as name = "coins"')
    title: Label = Field("", description='a heading above it, such as title = "Coins"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    beside: bool | None = Field(None, description="true stays in the row of the block before; false starts a row")
    panel: Label | bool = Field(
        False, description='frames it with the next blocks of the same panel, such as panel = "Harbour"'
    )

    def faults(self) -> Iterable[BlockFault]:
        """Keys that are valid alone but conflict with each other."""
        return ()

    def drawing_faults(self, painter: BlockPainter) -> Iterable[BlockFault]:
        """Faults that depend on the fonts or on the rest of the game."""
        return ()

    def result_fields(self, number: int, players: int) -> list[str]:
        """The form fields that hold its results, for other blocks to add up. `number` is its place on the sheet."""
        return []

    def growth(self) -> float:
        """How many times its least height it may grow to."""
        return self.stretch

    def has_stated_size(self) -> bool:
        """Whether it must print at its own size, and not grow with its neighbours."""
        return False

    @abstractmethod
    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        """The least width, and the width beyond which it gets no shorter."""

    @abstractmethod
    def depth(self, painter: BlockPainter, width: float) -> float:
        """The least height at that width."""

    @abstractmethod
    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        """Within (0, 0) to (width, height), which is at least what it asked for."""


def carried_sums(painter: BlockPainter, source: str | None, count: int) -> list[str]:
    """The formulas of `count` boxes that show the results of the block named `source`: one each, or all in one."""
    results = painter.theme.results.get(source or "", [])
    return results if len(results) == count else [" + ".join(results)] * count


def check_sum_of(
    keys: tuple[str | int, ...], source: str, count: int, own_name: str | None, painter: BlockPainter
) -> Iterator[BlockFault]:
    """A fault, unless another block of that name has results that `count` boxes can show."""
    others = {name: fields for name, fields in painter.theme.results.items() if fields and name != own_name}
    if source not in others:
        message = f"the sheet has no other formula, or table with a total, named {quote(source)}"
        hint = suggest(source, others) or 'give that block a "name"'
        yield block_error(keys, "unknown-name", message, hint)
    elif count not in (1, len(others[source])):
        message = f"{quote(source)} has {counted(len(others[source]), 'result')}, but this has {count} boxes for them"
        yield block_error(keys, "bad-value", message, "give both the same number of columns or rows")


def check_space_exists(keys: tuple[str | int, ...], written: object, numbers: range) -> Iterator[BlockFault]:
    """A fault, unless `written` is one of `numbers`."""
    if not re.fullmatch(r"0|-?[1-9][0-9]{0,8}", str(written)) or int(str(written)) not in numbers:
        steps = f" in steps of {abs(numbers.step)}" if abs(numbers.step) > 1 else ""
        hint = f"the spaces run from {numbers[0]} to {numbers[-1]}{steps}"
        yield block_error(keys, "bad-value", f"there is no space {quote(written)}", hint)
