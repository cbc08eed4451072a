"""Finds a table's row of headings."""

import re
from collections.abc import Sequence

from generator.game.spreadsheets.cells import Cell, Row
from generator.game.spreadsheets.columns import KnownHeadings
from generator.problems import Place, Problem, Refusal, error, quote, warning

TITLE_ROWS = 20
"""How far down a table its headings are looked for."""

_FIGURE = re.compile(r"[+-]?[\d.,]*\d%?")


def is_figure(cell: Cell) -> bool:
    return bool(_FIGURE.fullmatch(str(cell)))


def find_headings(rows: Sequence[Row], expected: KnownHeadings, given: int | None, problems: list[Problem]) -> int:
    """The index of the row of headings. Rows above it are passed over in silence only when they cannot be cards."""
    if given is not None:
        return _given_row(rows, given)
    top = [row.filled() for row in rows[:TITLE_ROWS]]
    known = [len({expected.key(cell) for cell in cells if expected.knows(cell)}) for cells in top]
    best = known.index(max(known))
    if best and len(top[best]) > 1 and all(len(cells) < len(top[best]) for cells in top[:best]):
        return best
    if best and len(top[best]) == 1 and all(len(cells) == 1 for cells in top) and _follows_gap(rows, best):
        return best
    if best and known[best] > 1:
        if not _follows_gap(rows, best):
            problems.append(_guess_warning(rows[best]))
        return best
    if known[0]:
        return 0
    first = _first_wide_row(top)
    is_title = first and (_follows_gap(rows, first) or rows[0].sheet is not None or len(rows[0].cells) > 1)
    if (first and not is_title) or (best > first and len(top[best]) == len(top[first]) == 1):
        problems.append(_guess_warning(rows[first]))
    elif figure := next((str(cell) for cell in top[first] if is_figure(cell)), None):
        message = f"row {rows[first].line} is read as the headings, but with {quote(figure)} it looks like a card"
        hint = "add a row of headings above it, such as name, count, text; or set the deck's `header_row`"
        problems.append(warning("guessed-headings", message, rows[first].place(), hint=hint))
    return first


def _given_row(rows: Sequence[Row], line: int) -> int:
    index = next((at for at, row in enumerate(rows) if row.line >= line), len(rows) - 1)
    if rows[index].line != line:
        hint = f"correct the deck's `header_row`; the nearest row with anything in it is {rows[index].line}"
        place = Place(rows[index].file, line, 1, rows[index].sheet)
        raise Refusal(error("bad-table", f"row {line} has no headings", place, hint=hint))
    return index


def _follows_gap(rows: Sequence[Row], index: int) -> bool:
    """Whether a blank row sets this one off. Some programs put one after every row, which then means nothing."""
    steps = [rows[at].line - rows[at - 1].line for at in range(1, min(len(rows), index + 2))]
    return steps[index - 1] > 1 and steps[-1] == 1


def _first_wide_row(top: Sequence[Sequence[Cell]]) -> int:
    """With no familiar heading to go by: the row after any lone cells, if it is words and has a table under it."""
    wide = next((at for at, cells in enumerate(top) if len(cells) > 1), 0)
    below = top[wide + 1 :]
    if any(map(is_figure, top[wide])) or 2 * sum(len(cells) > 1 for cells in below) <= len(below):
        return 0
    return wide


def _guess_warning(row: Row) -> Problem:
    message = f"row {row.line}, which starts with {quote(row.filled()[0])}, is taken for the headings"
    hint = f"say where they are with the deck's `header_row`, such as header_row = {row.line}"
    return warning("guessed-headings", message, row.place(), hint=hint)
