"""Tells the user what a reprint holds, and what to take out of the deck."""

from collections import Counter
from typing import TYPE_CHECKING

import typer

from generator.cli.table import show_table
from generator.problems import counted, printable

if TYPE_CHECKING:
    from generator.reprints.changes import Changes

_REASONS = {"changed": "the old version", "gone": "no longer in the game", "fewer": "fewer are needed"}
_MOST_LISTED = 30


def show_changes(changes: "Changes") -> None:
    if changes.copies or changes.remove:
        _show_pieces(changes)
    elif changes.documents or changes.notes:
        typer.echo("No piece has changed.")
    else:
        typer.echo("Nothing has changed, so there is nothing to print.")
    for note in changes.notes:
        typer.echo(printable(note))


def _show_pieces(changes: "Changes") -> None:
    rows = [
        (component, f"{copies} x", changes.names[component, card], f"id {card}")
        for (component, card), copies in changes.copies.items()
    ]
    if len(rows) > _MOST_LISTED:
        totals: Counter[str] = Counter()
        for (component, _), copies in changes.copies.items():
            totals[component] += copies
        rows = [(component, counted(copies, "piece"), "", "") for component, copies in totals.items()]
    if rows:
        show_table(f"Print {counted(sum(changes.copies.values()), 'piece')}", rows)
    else:
        typer.echo("There is nothing to print.")
    if changes.remove:
        removals = [(each.component, f"{each.copies} x", each.name, _REASONS[each.reason]) for each in changes.remove]
        show_table(f"Take out {counted(sum(each.copies for each in changes.remove), 'piece')}", removals)
