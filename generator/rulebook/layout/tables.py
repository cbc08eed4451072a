"""Lays out tables. Each line of a row is a strip, so that even a row taller than a page can be printed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from generator.problems import error
from generator.rulebook.blocks import DocumentTableBlock, TableRow
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.design import TextRole
from generator.rulebook.layout.text_setter import TextSetter, side_by_side
from generator.rulebook.strips import (
    Keep,
    Measure,
    Strip,
    StripBackground,
    kept_together,
    total_height,
    with_space_above,
)
from generator.scene import WHITE
from generator.units import POINT

_SMALLEST = 7 * POINT


def table_strips(table: DocumentTableBlock, measure: Measure, setter: TextSetter) -> list[Strip]:
    """Text shrinks, as far as 7 pt, before a word is broken to make the columns fit."""
    design = setter.design
    role, heading = design.small, design.small.changed(weight=700, fill=WHITE)
    needs = [[setter.widths(cell, heading) for cell in table.header.cells]]
    needs += [[setter.widths(cell, role) for cell in row.cells] for row in table.rows]
    padding = role.style.size * 0.45
    least, most = (
        [max(cell[side] for cell in column) + 2 * padding + 0.01 for column in zip(*needs, strict=True)]
        for side in (0, 1)
    )
    scale = min(1, max(measure.width / sum(least), _SMALLEST / role.style.size))
    role, heading, padding = role.changed(scale=scale), heading.changed(scale=scale), padding * scale
    widths = column_widths([width * scale for width in least], [width * scale for width in most], measure.width)
    if any(
        width < min(need * scale, 2 * padding + 2 * _SMALLEST) - 1e-6 for width, need in zip(widths, least, strict=True)
    ):
        message = f"this table's {len(widths)} columns do not fit in {measure.width:.0f} mm"
        hint = "put it between {% call wide() %} and {% endcall %}, or split it"
        setter.problems.append(error("overflow", message, table.place, hint=hint))
        return []
    lefts = list(accumulate(widths, initial=measure.x))

    def row_strips(row: TableRow, role: TextRole, panels: tuple[StripBackground, ...]) -> list[Strip]:
        cells = [
            (left + padding, setter.lines(cell, role, width - 2 * padding, align))
            for cell, left, width, align in zip(row.cells, lefts, widths, table.aligns, strict=False)
        ]
        pad = Strip(padding * 0.55, row.place, keep=Keep.ALWAYS, panels=panels)
        count = max(len(lines) for _, lines in cells)
        lines = [
            side_by_side(
                [(x, lines[n]) for x, lines in cells if n < len(lines)], row.place, Keep.STRONG if n else Keep.ALWAYS
            )
            for n in range(count)
        ] or [Strip(role.line, row.place, keep=Keep.ALWAYS)]
        inside = [replace(line, panels=panels, reopening=(pad,), closing=(pad,)) for line in lines]
        return [replace(pad, keep=Keep.NONE), *inside, pad]

    header: list[Strip] = []
    if any(table.header.cells):
        header = row_strips(table.header, heading, (StripBackground(*measure, design.accent),))
    repeated = tuple(header) if total_height(header) < design.area.height / 4 else ()
    strips = [replace(strip, keep=Keep.ALWAYS) for strip in header]
    for number, row in enumerate(table.rows):
        own = row_strips(row, role, (StripBackground(*measure, design.tint(0.08)),) if number % 2 else ())
        keep = Keep.ALWAYS if not number else Keep.STRONG if number in (1, len(table.rows) - 1) else Keep.NONE
        strips += [replace(strip, reopening=repeated + strip.reopening) for strip in with_space_above(own, 0, keep)]
    foot = ornaments.rule(measure.x, 0.15, measure.width, design.accent, 0.3)
    strips.append(Strip(0.3, table.place, (foot,), keep=Keep.ALWAYS))
    if total_height(strips) < design.area.height / 5:
        strips = kept_together(strips, Keep.STRONG)
    strips[0] = replace(strips[0], keep=Keep.NONE, reopening=())
    return strips


def column_widths(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Column widths that fill `room`. Columns that need little are served in full; the others split the rest."""
    if sum(most) <= room:
        return [width * room / sum(most) for width in most]
    if sum(least) > room:
        return _capped([0.0] * len(least), least, room)
    return _capped(least, most, room)


def _capped(floors: Sequence[float], wishes: Sequence[float], room: float) -> list[float]:
    """Each wish cut to one common cap, though not below its floor."""
    low, high = 0.0, room
    for _ in range(40):
        cap = (low + high) / 2
        fits = sum(max(floor, min(wish, cap)) for floor, wish in zip(floors, wishes, strict=True)) <= room
        low, high = (cap, high) if fits else (low, cap)
    return [max(floor, min(wish, low)) for floor, wish in zip(floors, wishes, strict=True)]
