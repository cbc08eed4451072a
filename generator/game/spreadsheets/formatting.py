"""Applies the formatting of a workbook's cells: struck text is left out, and raised figures stay raised."""

import re
from collections.abc import Collection, Sequence

from generator.game.spreadsheets.cells import Cell, CellRun, FailedFormula, Row
from generator.problems import Place, Problem, quote, warning

_SMALL_FIGURES = {
    "raised": dict(zip("0123456789+-−=() ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ ", strict=True)),
    "lowered": dict(zip("0123456789+-−=() ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", strict=True)),
}
_CELLS_NAMED = 5


def other_cells(places: Sequence[Place]) -> str:
    """The end of a message about the first of `places`, which names the rest."""
    rest = [place.cell for place in places[1:]]
    more = f" and {len(rest) - _CELLS_NAMED:,} more" if len(rest) > _CELLS_NAMED else ""
    return f"; so too in {', '.join(rest[:_CELLS_NAMED])}{more}" if rest else ""


def without_struck_columns(header: Row, rows: list[Row], problems: list[Problem]) -> list[Row]:
    """The headings and then the rows, with each column whose heading is struck out left blank."""
    struck = [at for at in header.runs if _is_struck(header, at)]
    if not struck or len(struck) == len(header.filled()):
        return [header, *rows]
    places = [header.place(at) for at in struck]
    message = f"the heading {quote(header.at(struck[0]))} is struck out, so its column is left out{other_cells(places)}"
    problems.append(warning("struck-text", message, places[0], hint="delete the column, or take the line off"))
    blanked = (
        row._replace(cells=["" if at in struck else it for at, it in enumerate(row.cells)]) for row in (header, *rows)
    )
    return [row for row in blanked if row.filled()]


def apply_formatting(
    rows: Sequence[Row], name_column: int | None, private: Collection[int], problems: list[Problem]
) -> list[Row]:
    """Leaves out struck rows and text, and writes raised and lowered figures as such. Other formats stay in `runs`."""
    kept, struck_rows, struck_cells = [], [], []
    for row in rows:
        if not row.runs:
            kept.append(row)
            continue
        filled = [at for at, cell in enumerate(row.cells) if cell != ""]
        if all(_is_struck(row, at) for at in filled if at not in private) and any(_is_struck(row, at) for at in filled):
            struck_rows.append(row)
            continue
        if name_column is not None and _is_struck(row, name_column):
            struck_rows.append(row)
            continue
        cells, runs = list(row.cells), {}
        for at in row.runs.keys() & filled:
            if struck := "".join(run.text for run in row.runs[at] if "struck" in run.formats).strip():
                struck_cells += [(row.place(at), struck)] * (at not in private)
            runs[at] = _with_small_figures(_unstruck(row.runs[at]))
            if struck or runs[at] != list(row.runs[at]):
                cells[at] = _changed_cell(cells[at], runs[at])
        kept.append(row._replace(cells=cells, runs=runs))
    if struck_rows:
        first, places = struck_rows[0], [row.place() for row in struck_rows]
        message = f"row {first.line}, {quote(first.filled()[0])}, is struck out, so it is left out{other_cells(places)}"
        problems.append(warning("struck-text", message, places[0], hint="delete the row, or take the line off"))
    if struck_cells:
        places = [place for place, _ in sorted(struck_cells)]
        message = f"{quote(min(struck_cells)[1])} is struck out, so it is left out{other_cells(places)}"
        problems.append(warning("struck-text", message, places[0], hint="delete it, or take the line off"))
    return [row for row in kept if row.filled()]


def _is_struck(row: Row, at: int) -> bool:
    visible = [run for run in row.runs.get(at, ()) if run.text.strip()]
    return bool(visible) and all("struck" in run.formats for run in visible)


def _changed_cell(cell: Cell, runs: Sequence[CellRun]) -> Cell:
    text = "".join(run.text for run in runs).strip()
    return cell if text and isinstance(cell, FailedFormula) else text


def _unstruck(runs: Sequence[CellRun]) -> list[CellRun]:
    """Without the struck runs, and without the doubled space or the empty line that they would leave."""
    kept: list[CellRun] = []
    follows_cut = False
    for run in runs:
        if "struck" in run.formats:
            follows_cut = follows_cut or bool(run.text.strip())
            before = kept[-1].text[-1:] if kept else ""
            gap = "\n" if "\n" in run.text else " " if run.text[:1] == run.text[-1:] == " " else ""
            if gap and before.strip():  # the words on either side stay apart
                kept.append(CellRun(gap))
        elif run.text:
            text = run.text
            if follows_cut and kept and kept[-1].text[-1:] in (" ", "\n"):
                text = text.lstrip(" ").removeprefix("\n" if kept[-1].text[-1] == "\n" else "")
                if re.match(r"[,.\n]", text):
                    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip(" "))
            if text:
                kept.append(run._replace(text=text))
                follows_cut = False
    return kept


def _with_small_figures(runs: Sequence[CellRun]) -> list[CellRun]:
    changed = list(runs)
    for at, run in enumerate(runs):
        for height, figures in _SMALL_FIGURES.items():
            if height in run.formats and set(run.text) <= figures.keys():
                changed[at] = run._replace(
                    text="".join(map(figures.__getitem__, run.text)), formats=run.formats - {height}
                )
    return changed
