"""Lays out tables. Each line of a row is a strip, so that even a row taller than a page can be printed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from generator.problems import error
from generator.rulebook.blocks import MarkdownTable, TableRow
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.design import DocumentDesign, TextRole
from generator.rulebook.layout.text_setter import TextSetter, side_by_side
from generator.rulebook.strips import (
    ColumnPart,
    Keep,
    Strip,
    StripBackground,
    kept_together,
    total_height,
    with_space_above,
)
from generator.scene import WHITE
from generator.units import POINT

_SMALLEST = 7 * POINT
_COMFORTABLE = 7.5 * POINT
"""A table spans the page rather than have smaller text than this."""
_PADDING = 0.45
"""In ems, on each side of a cell."""


def least_table_width(table: MarkdownTable, setter: TextSetter) -> float:
    return sum(_least_and_full_widths(table, setter)[0]) * min(1, _COMFORTABLE / setter.design.small.style.size)


def table_strips(table: MarkdownTable, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """Columns that do not fit at 7 pt go on in another table underneath, which repeats the first column."""
    least = [
        width * min(1, _SMALLEST / setter.design.small.style.size) for width in _least_and_full_widths(table, setter)[0]
    ]
    groups = [[0]]
    for column in range(1, len(least)):
        fits = sum(least[other] for other in groups[-1]) + least[column] <= measure.width
        if not fits and len(groups[-1]) > 1 and least[0] + least[column] <= measure.width:
            groups.append([0])
        groups[-1].append(column)
    if len(groups) == 1:
        return _whole_table(table, measure, setter)
    parts = (_whole_table(_only_columns(table, group), measure, setter) for group in groups)
    return [strip for part in parts for strip in with_space_above(part, setter.design.em * 0.7)]


def _only_columns(table: MarkdownTable, columns: Sequence[int]) -> MarkdownTable:
    header, *rows = (row._replace(cells=tuple(row.cells[n] for n in columns)) for row in (table.header, *table.rows))
    return MarkdownTable(tuple(table.aligns[n] for n in columns), header, tuple(rows), table.place)


def _header_role(design: DocumentDesign) -> TextRole:
    return design.small.changed(weight=700, fill=WHITE)


def _least_and_full_widths(table: MarkdownTable, setter: TextSetter) -> tuple[list[float], list[float]]:
    """For each column, the least width that breaks no word, and the width that wraps no cell."""
    role, heading = setter.design.small, _header_role(setter.design)
    needs = [[setter.widths(cell, heading) for cell in table.header.cells]]
    needs += [[setter.widths(cell, role) for cell in row.cells] for row in table.rows]
    margins = 2 * _PADDING * role.style.size + 0.01
    least, most = ([max(cell[n] for cell in column) + margins for column in zip(*needs, strict=True)] for n in (0, 1))
    return least, most


def _whole_table(table: MarkdownTable, measure: ColumnPart, setter: TextSetter) -> list[Strip]:
    """Text shrinks, as far as 7 pt, before a word is broken to make the columns fit."""
    design = setter.design
    least, most = _least_and_full_widths(table, setter)
    scale = min(1, max(measure.width / sum(least), _SMALLEST / design.small.style.size))
    role, heading = design.small.changed(scale=scale), _header_role(design).changed(scale=scale)
    padding = _PADDING * role.style.size
    widths = column_widths([width * scale for width in least], [width * scale for width in most], measure.width)
    if any(
        width < min(need * scale, 2 * padding + 2 * _SMALLEST) - 1e-6 for width, need in zip(widths, least, strict=True)
    ):
        message = f"this table's {len(widths)} columns do not fit in {measure.width:.0f} mm"
        setter.problems.append(error("overflow", message, table.place, hint="shorten its longest words, or split it"))
        return []
    lefts = list(accumulate(widths, initial=measure.x))

    def row_strips(row: TableRow, role: TextRole, backgrounds: tuple[StripBackground, ...]) -> list[Strip]:
        cells = [
            (left + padding, setter.lines(cell, role, width - 2 * padding, align))
            for cell, left, width, align in zip(row.cells, lefts, widths, table.aligns, strict=False)
        ]
        pad = Strip(padding * 0.55, row.place, keep=Keep.ALWAYS, backgrounds=backgrounds)
        count = max(len(lines) for _, lines in cells)
        lines = [
            side_by_side(
                [(x, lines[n]) for x, lines in cells if n < len(lines)], row.place, Keep.STRONG if n else Keep.ALWAYS
            )
            for n in range(count)
        ] or [Strip(role.line, row.place, keep=Keep.ALWAYS)]
        inside = [replace(line, backgrounds=backgrounds, reopening=(pad,), closing=(pad,)) for line in lines]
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
    """Column widths that fill `room`. Narrow columns get all that they need, and the others share the rest."""
    if sum(most) <= room:
        return [width * room / sum(most) for width in most]
    if sum(least) > room:
        return _capped([0.0] * len(least), least, room)
    return _capped(least, most, room)


def _capped(least: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    """The wanted widths, cut to one common limit so that they fit, but never below the least."""
    low, high = 0.0, room
    for _ in range(40):
        cap = (low + high) / 2
        fits = sum(max(minimum, min(want, cap)) for minimum, want in zip(least, wanted, strict=True)) <= room
        low, high = (cap, high) if fits else (low, cap)
    return [max(minimum, min(want, low)) for minimum, want in zip(least, wanted, strict=True)]
