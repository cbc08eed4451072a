"""A table's rows, and how its totals and bonuses follow from the rows above them."""

from collections.abc import Sequence

from pydantic import Field

from generator.blocks.keys import BlockKeys, Label, Number


class TableBonus(BlockKeys):
    least: Number = Field(alias="from", description="the subtotal that earns it, such as from = 60")
    points: Number = Field(description="what it is worth, such as points = 30")


class ScoreRow(BlockKeys):
    label: Label = Field("", description='the category, such as label = "Ships"')
    note: Label = Field("", description='how it scores, such as note = "2 each"')
    icon: str | None = Field(None, description='an icon before the label, such as icon = "anchor"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    total: bool = Field(False, description="true makes it a subtotal of the rows above")
    bonus: TableBonus | None = Field(None, description="for a subtotal that is high enough: { from = 60, points = 30 }")
    times: Number = Field(1, description="how many times it counts in totals, such as times = -1 for a penalty")
    sum_of: str | None = Field(None, description='a table or formula whose result it shows, such as sum_of = "upper"')


def row_formula(rows: Sequence[ScoreRow], index: int, names: Sequence[str]) -> str:
    """How a form works out a row, given the names of its column's fields. Empty for a row that players fill in."""
    row = rows[index]
    if row.total:
        return _sum(rows, 0 if index == len(rows) - 1 else _section_start(rows, index), index, names)
    if not row.bonus:
        return ""
    above = max((each for each in range(index) if not rows[each].bonus), default=0)
    earned = names[above] if rows[above].total else _sum(rows, _last_total(rows, index) + 1, above + 1, names)
    return f"({earned} >= {row.bonus.least}) * {row.bonus.points}"


def _last_total(rows: Sequence[ScoreRow], index: int) -> int:
    return max((above for above in range(index) if rows[above].total), default=-1)


def _section_start(rows: Sequence[ScoreRow], index: int) -> int:
    """The first row that a subtotal counts."""
    previous = _last_total(rows, index)
    if previous in (-1, index - 1):
        return 0
    # A bonus belongs to the subtotal above it, and a subtotal of one row only makes sense as that plus the bonus.
    first = next((each for each in range(previous + 1, index) if not rows[each].bonus), None)
    return _section_start(rows, previous) if first is None or index - previous == 2 else first


def _sum(rows: Sequence[ScoreRow], start: int, end: int, names: Sequence[str]) -> str:
    counted = ((rows[each].times, names[each]) for each in range(start, end) if not rows[each].total)
    return " + ".join(name if times == 1 else f"{times} * {name}" for times, name in counted)
