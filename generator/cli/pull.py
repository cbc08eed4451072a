"""`printplay pull` refreshes the decks that are linked to Google Sheets, and says what changed."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli import arguments
from generator.cli.report import show_problems
from generator.problems import errors, printable, quote, shortened

if TYPE_CHECKING:
    from generator.importing.card_changes import FieldChange
    from generator.importing.pulling import PulledDeck

EXAMPLES = """Examples:

printplay pull my-game

printplay pull my-game --force"""

_MOST_LISTED = 50
_CONTEXT = 20


def command(
    game: arguments.GameArgument = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite card files that were edited by hand.")] = False,
) -> None:
    """Download the cards of each deck that has a Google Sheets `url`, and say what changed."""
    from generator.game import read
    from generator.importing.pulling import pull_decks

    pulled, problems = pull_decks(game, force=force)
    for deck in pulled:
        _show_deck(deck)
    if problems:
        show_problems(problems)
        typer.echo(f"The {'other decks' if pulled else 'card files'} were left as they were.", err=True)
        raise typer.Exit(1)
    if faults := errors(read(game).problems):
        show_problems(faults)
        typer.echo("The cards were pulled, but the game will not build until these are put right.", err=True)


def _show_deck(deck: "PulledDeck") -> None:
    counts = Counter(change.kind for change in deck.changes)
    summary = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("added", "changed", "removed") if counts[kind])
    typer.echo(f"{printable(deck.name)} ({printable(deck.file)}): {summary or 'no changes'}")
    for change in deck.changes[:_MOST_LISTED]:
        typer.echo(f"  {change.kind:8} {shortened(change.card)}")
        for field in change.fields:
            typer.echo(f"             {printable(field.field)}: {_difference(field)}")
    if len(deck.changes) > _MOST_LISTED:
        typer.echo(f"  and {len(deck.changes) - _MOST_LISTED:,} more")


def _difference(field: "FieldChange") -> str:
    """Long texts are shown from just before where they differ."""
    pairs = enumerate(zip(field.old, field.new, strict=False))
    same = next((at for at, (old, new) in pairs if old != new), min(len(field.old), len(field.new)))
    start = same - _CONTEXT if same > 2 * _CONTEXT else 0
    return " -> ".join(quote("…" * bool(start) + text[start:]) if text else "blank" for text in (field.old, field.new))
