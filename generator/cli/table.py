"""Prints aligned columns that read the same in a terminal, a pipe and a log."""

from collections.abc import Sequence

import typer

from generator.problems import printable


def show_table(heading: str, rows: Sequence[Sequence[str]]) -> None:
    rows = [[printable(cell) for cell in row] for row in rows]
    typer.secho(printable(heading), bold=True)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo(("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))).rstrip())
