"""A table in, strips out. Each line of a row is a strip, so that even a row taller than a page can be printed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from generator.problems import error
from generator.rulebook.blocks import DocumentTableBlock, TableRow
from generator.rulebook.setting import ornaments
from generator.rulebook.setting.look import TextRole
from generator.rulebook.setting.setter import Setter, abreast
from generator.rulebook.strips import Bond, Measure, Strip, StripBackground, bonded, depth, led
from generator.scene import WHITE
from generator.units import POINT

_SMALLEST = 7 * POINT


def table_strips(table: DocumentTableBlock, measure: Measure, setter: Setter) -> list[Strip]:
    """Text shrinks, as far as 7 pt, before a word is broken to make the columns fit."""
    look = setter.look
    voice, heading = look.small, look.small.but(weight=700, fill=WHITE)
    needs = [[setter.widths(cell, heading) for cell in table.header.cells]]
    needs += [[setter.widths(cell, voice) for cell in row.cells] for row in table.rows]
    padding = voice.style.size * 0.45
    least, most = (
        [max(cell[side] for cell in column) + 2 * padding + 0.01 for column in zip(*needs, strict=True)]
        for side in (0, 1)
    )
    scale = min(1, max(measure.width / sum(least), _SMALLEST / voice.style.size))
    voice, heading, padding = voice.but(scale=scale), heading.but(scale=scale), padding * scale
    widths = share([width * scale for width in least], [width * scale for width in most], measure.width)
    if any(
        width < min(need * scale, 2 * padding + 2 * _SMALLEST) - 1e-6 for width, need in zip(widths, least, strict=True)
    ):
        message = f"this table's {len(widths)} columns do not fit in {measure.width:.0f} mm"
        hint = "put it between {% call wide() %} and {% endcall %}, or split it"
        setter.problems.append(error("overflow", message, table.place, hint=hint))
        return []
    lefts = list(accumulate(widths, initial=measure.x))

    def row_strips(row: TableRow, voice: TextRole, panels: tuple[StripBackground, ...]) -> list[Strip]:
        cells = [
            (left + padding, setter.lines(cell, voice, width - 2 * padding, align))
            for cell, left, width, align in zip(row.cells, lefts, widths, table.aligns, strict=False)
        ]
        pad = Strip(padding * 0.55, row.place, bond=Bond.FAST, panels=panels)
        count = max(len(lines) for _, lines in cells)
        lines = [
            abreast([(x, lines[n]) for x, lines in cells if n < len(lines)], row.place, Bond.FIRM if n else Bond.FAST)
            for n in range(count)
        ] or [Strip(voice.line, row.place, bond=Bond.FAST)]
        inside = [replace(line, panels=panels, reopening=(pad,), closing=(pad,)) for line in lines]
        return [replace(pad, bond=Bond.FREE), *inside, pad]

    header: list[Strip] = []
    if any(table.header.cells):
        header = row_strips(table.header, heading, (StripBackground(*measure, look.accent),))
    repeated = tuple(header) if depth(header) < look.area.height / 4 else ()
    strips = [replace(strip, bond=Bond.FAST) for strip in header]
    for number, row in enumerate(table.rows):
        own = row_strips(row, voice, (StripBackground(*measure, look.tint(0.08)),) if number % 2 else ())
        bond = Bond.FAST if not number else Bond.FIRM if number in (1, len(table.rows) - 1) else Bond.FREE
        strips += [replace(strip, reopening=repeated + strip.reopening) for strip in led(own, 0, bond)]
    foot = ornaments.rule(measure.x, 0.15, measure.width, look.accent, 0.3)
    strips.append(Strip(0.3, table.place, (foot,), bond=Bond.FAST))
    if depth(strips) < look.area.height / 5:
        strips = bonded(strips, Bond.FIRM)
    strips[0] = replace(strips[0], bond=Bond.FREE, reopening=())
    return strips


def share(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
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
