"""Picks the rows that are cards from those under the headings, and reports any that are doubtful."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from generator.game.spreadsheets.cells import PICTURE_FORMULA, FailedFormula, Row
from generator.game.spreadsheets.columns import snake_case
from generator.game.spreadsheets.formatting import apply_formatting
from generator.game.spreadsheets.headings import is_figure
from generator.game.spreadsheets.unread import PICTURE_HINT
from generator.problems import Problem, error, quote, warning

_RULE = re.compile(r":?[-=]{3,}:?")
_UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-–#%$€£]|units?|pcs|pieces|copies|cards|pts?|points|mm|cm|kg|g|text|str(ing)?|int(eger)?|number",
    re.IGNORECASE,
)
_TOTALS = ("total", "totals", "sum", "subtotal", "grand_total", "summe", "gesamt", "totale", "totaal", "suma", "итого")
# A spreadsheet writes its errors to CSV in its own language.
_ERRORS = frozenset(
    {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"}
    | {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#N/D", "#¡VALOR!", "#¡REF!", "#¡DIV/0!", "#¿NOMBRE?"}
    | {"#VALOR!", "#VALORE!", "#NOME?", "#RIF!", "#WAARDE!", "#VERW!", "#N/B", "#ЗНАЧ!", "#ССЫЛКА!", "#Н/Д", "#ДЕЛ/0!"}
    | {f"Err:{number}" for number in range(501, 540)}
)
_MADE_A_DATE = re.compile(r"\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


def card_rows(
    header: Row, rows: list[Row], columns: Mapping[str, int], private: Collection[int], problems: list[Problem]
) -> list[Row]:
    """`private` has the indexes of the columns that are not for printing."""
    if rows and len(columns) > 1:
        if len(rows[0].filled()) == len(header.filled()) and all(_RULE.fullmatch(str(c)) for c in rows[0].filled()):
            rows = rows[1:]
        # Tables that were joined, or laid out for printing, repeat their headings.
        headings = header.filled()
        first = header.cells.index(headings[0])
        rows = [row for row in rows if row.at(first) != headings[0] or row.filled() != headings]
    if len(rows) > 1 and (note := _second_heading(header, rows, columns)):
        problems.append(note)
        rows = rows[1:]
    rows = apply_formatting(rows, columns.get("name"), private, problems)
    if 0 < len(private) < len(columns):
        rows = [row for row in rows if any(cell != "" and at not in private for at, cell in enumerate(row.cells))]
    problems += _stray_cells(header, rows)
    problems += _failed_and_date_cells([header, *rows])
    problems += _hidden_and_merged(rows)
    if len(rows) > 1:
        problems += _totals_and_notes(rows, columns)
    return rows


def _second_heading(header: Row, rows: Sequence[Row], columns: Mapping[str, int]) -> Problem | None:
    """A row of units or explanations. It has words above a column of numbers, and no name of its own."""
    row, filled = rows[0], rows[0].filled()
    if any(is_figure(cell) or isinstance(cell, FailedFormula) for cell in filled):
        return None
    above_numbers = [
        key
        for key, at in columns.items()
        if row.at(at) != ""
        and (below := [other.at(at) for other in rows[1:50] if other.at(at) != ""])
        and all(map(is_figure, below))
    ]
    if not above_numbers:
        return None
    shown = quote(row.at(columns[above_numbers[0]]))
    if all(_UNIT.fullmatch(str(cell)) for cell in filled) and set(filled) - {"-", "–"}:
        message = f"row {row.line} holds units such as {shown}, so it is not read as a card"
        return warning("units-row", message, row.place(), hint="delete the row; if it is a card, give it a name")
    named = columns.get("name")
    if named is not None and (row.at(named) == header.at(named) or (row.at(named) == "" and "count" in above_numbers)):
        message = f"row {row.line} looks like units or more headings, not a card: it has {shown} above numbers"
        return error("units-row", message, row.place(), hint="keep to one row of headings, and delete the other")
    return None


def _stray_cells(header: Row, rows: Sequence[Row]) -> Iterator[Problem]:
    width = len(header.cells)
    unheaded = {index for index, heading in enumerate(header.cells) if heading == ""}
    if 0 in unheaded and rows and _numbers_the_rows(rows):
        unheaded.remove(0)
    hint = "give the column a heading, or clear the cell; if the headings are in another row, set `header_row`"
    if header.sheet is None:
        hint = (
            "put a cell that has commas in quotes, or give the column a heading; else set `separator` or `header_row`"
        )
    for row in rows:
        if not unheaded and len(row.cells) <= width:
            continue
        strays = (at for at, cell in enumerate(row.cells) if cell != "" and (at >= width or at in unheaded))
        if (stray := next(strays, None)) is not None:
            message = f"the cell {quote(row.cells[stray])} is in a column with no heading"
            yield error("stray-cell", message, row.place(stray), hint=hint)
            unheaded.discard(stray)  # once is enough for a whole column


def _numbers_the_rows(rows: Sequence[Row]) -> bool:
    """As pandas and R do, in a first column with no heading."""
    numbers = [str(row.at(0)) for row in rows]
    return any(numbers == [str(start + step) for step in range(len(rows))] for start in (0, 1))


def _failed_and_date_cells(rows: Sequence[Row]) -> Iterator[Problem]:
    dated = set()
    for row in rows:
        for at, cell in enumerate(row.cells):
            if not isinstance(cell, str):
                continue
            if isinstance(cell, FailedFormula):
                yield _formula_error(row, at)
            elif cell in _ERRORS:
                message = f"{quote(cell)} looks like a formula that failed, and is printed as it is"
                yield warning("failed-formula", message, row.place(at), hint="mend it in the spreadsheet")
            elif cell[:1] == "=" and PICTURE_FORMULA.match(cell):
                message = f"{quote(cell)} is a spreadsheet's formula for a picture, and is printed as it is"
                yield warning("unread-picture", message, row.place(at), hint=PICTURE_HINT)
            elif cell[-4:-3] == "-" and at not in dated and _MADE_A_DATE.fullmatch(cell):
                dated.add(at)
                message = f"{quote(cell)} may be something like 1/2 or 2-4 that a spreadsheet turned into a date"
                yield warning("date-cell", message, row.place(at), hint="format the column as text, and type it again")


def _formula_error(row: Row, at: int) -> Problem:
    cell = str(row.cells[at])
    if cell.startswith("="):
        hint = "open the workbook in a spreadsheet program and save it, so that its results are stored"
        return error("failed-formula", f"the formula {quote(cell)} has no stored value", row.place(at), hint=hint)
    hint = "mend the formula, or type a value in its place"
    return error("failed-formula", f"a formula failed with {quote(cell)}", row.place(at), hint=hint)


def _hidden_and_merged(rows: Sequence[Row]) -> Iterator[Problem]:
    if hidden := [row for row in rows if row.hidden]:
        others = f", as are {len(hidden) - 1:,} more" if len(hidden) > 1 else ""
        message = f"row {hidden[0].line} is hidden but is read as a card{others}"
        hint = "show all rows or clear the filter; a count of 0 keeps a card out of the print"
        yield warning("hidden-row", message, hidden[0].place(), hint=hint)
    for row in rows:
        if (at := row.merged_across) is not None:
            message = f"{quote(row.at(at))} is merged across columns, and is read as a card's value for the first alone"
            hint = "unmerge it; if it is a title between cards, delete its row"
            yield warning("merged-cell", message, row.place(at), hint=hint)


def _totals_and_notes(rows: Sequence[Row], columns: Mapping[str, int]) -> Iterator[Problem]:
    """A card may really be called Total, so such rows are kept, with a warning."""
    hint = "delete it, or move it up if it is a card"
    notes = 0
    while notes < min(5, len(rows) - 1) and len(rows[-1 - notes].filled()) == 1:
        notes += 1
    if notes and len(rows) - notes > 1 and all(len(row.filled()) > 1 for row in rows[:-notes]):
        note, label = rows[-notes], str(rows[-notes].filled()[0])
        set_off = note.line - rows[-notes - 1].line > 1 == rows[1].line - rows[0].line
        if (set_off or len(label) > 40 or label.startswith("#") or ": " in label) and not is_figure(label):
            message = f"{quote(label)} looks like a note under the table but is read as a card"
            yield warning("total-row", message, note.place(), hint=hint)
            rows = rows[:-notes]
    last = rows[-1]
    label = str(last.filled()[0])
    is_total = snake_case(label) in _TOTALS and any(map(is_figure, last.filled()))
    if "count" in columns and all(map(is_figure, last.filled())) and len(rows) > 2:
        counts = [str(row.at(columns["count"])) or "1" for row in rows]
        plain = all(count.isdecimal() and len(count) < 9 for count in counts)
        is_total = plain and len(last.filled()) < len(rows[0].filled()) and sum(map(int, counts)) == 2 * int(counts[-1])
    if is_total:
        message = f"the last row, {quote(label)}, looks like a sum but is read as a card"
        yield warning("total-row", message, last.place(), hint=hint)
