"""`printplay stats`: shows a game's counts, distributions and drawing odds."""

from dataclasses import asdict, replace
from json import dumps
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli import arguments
from generator.cli.table import show_table
from generator.problems import UsageError, counted, quote, shortened, suggest

if TYPE_CHECKING:
    from generator.game import Component, Game
    from generator.game.stats import DeckStats, Distribution

EXAMPLES = """Examples:

printplay stats my-game

printplay stats cards.csv --field suit --hand 5

printplay stats my-game --where rarity=rare"""

_BAR = 16
_ROWS = 15
_ODDS = 4


def command(
    game: arguments.GameArgument = None,
    deck: Annotated[str | None, typer.Option(metavar="NAME", help="Only this deck or set of tokens.")] = None,
    field: Annotated[str | None, typer.Option(metavar="NAME", help="Only this field, with all its values.")] = None,
    hand: Annotated[int | None, typer.Option(metavar="N", help="Add the odds for a hand of N cards.")] = None,
    where: arguments.Where = None,
    json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
) -> None:
    """Show counts, each field's values, and the odds of drawing them."""
    from generator.game import read_valid
    from generator.game.stats import deck_stats
    from generator.game.where import CardFilter

    loaded = read_valid(game)
    decks = [part for part in loaded.components.values() if part.kind in ("deck", "tokens", "standees")]
    decks = decks if deck is None else [arguments.named_deck(loaded, deck)]
    if where:
        chosen = CardFilter.parse(loaded, where)
        decks = [replace(part, cards=cards) for part in decks if (cards := chosen.cards(part))]
        if not decks:
            raise UsageError(f"--where: no card {f'of {quote(deck)}' if deck else 'or token'} meets these conditions")
    fields = _field_in_each_deck(loaded, field, decks)
    decks = list(fields)
    _check_hand(hand, decks)
    figures = [deck_stats(loaded, part, hand if hand and hand <= _size(part) else None, fields[part]) for part in decks]
    if json:
        typer.echo(dumps({"title": loaded.title, "decks": [asdict(stats) for stats in figures]}, indent=2))
        return
    if not figures:
        typer.echo("This game has no decks or tokens to count.")
    for part, stats in zip(decks, figures, strict=True):
        _show(stats, "card" if part.kind == "deck" else "piece", hand, whole=bool(field))


def _size(deck: "Component") -> int:
    return sum(card.count for card in deck.cards)


def _field_in_each_deck(game: "Game", field: str | None, decks: list["Component"]) -> dict["Component", str | None]:
    """The decks that have the field, each with its own name for it."""
    from generator.game.stats import KEYWORDS, has_keywords
    from generator.game.where import field_named

    if field is None:
        return dict.fromkeys(decks)
    names = {
        deck: KEYWORDS if field == KEYWORDS and has_keywords(game, deck) else field_named(deck, field) for deck in decks
    }
    if having := [deck for deck in decks if names[deck] not in (None, "id", "count")]:
        return {deck: names[deck] for deck in having}
    known = ["name", *(name for deck in decks for name in deck.field_names)]
    raise UsageError(f"there is no field {quote(field)}; {suggest(field, known)}")


def _check_hand(hand: int | None, decks: list["Component"]) -> None:
    from generator.game.stats import MOST_IN_HAND

    largest = max(map(_size, decks), default=0)
    if hand is not None and not 1 <= hand <= MOST_IN_HAND:
        raise UsageError(f"--hand must be from 1 to {MOST_IN_HAND}, not {hand}")
    if hand and hand > largest:
        raise UsageError(f"a hand of {hand} cannot be dealt from {counted(largest, 'card')}")


def _show(stats: "DeckStats", noun: str, hand: int | None, *, whole: bool) -> None:
    heading = f"{_short(stats.name)}: {counted(stats.cards, noun)}, {counted(stats.designs, 'design')}"
    if hand:
        heading += f"; odds in a hand of {hand}" if stats.hand else f"; too few for a hand of {hand}"
    typer.secho(heading + "\n", bold=True, underline=True)
    for distribution in stats.fields:
        mean = "" if distribution.mean is None else f" (mean {round(distribution.mean, 2):g})"
        show_table(_short(distribution.field) + mean, _rows(distribution, stats, noun, None if whole else _ROWS))
        if not whole and len(distribution.shares) > _ROWS:
            typer.echo(f"  and {len(distribution.shares) - _ROWS} more: see --field {_short(distribution.field)}")
        typer.echo()
    if stats.skipped:
        typer.echo(f"Not counted, unless you ask with --field: {', '.join(map(_short, stats.skipped))}\n")


def _rows(distribution: "Distribution", stats: "DeckStats", noun: str, most: int | None) -> list[list[str]]:
    from generator.game.stats import ValueShare

    shares = [
        *distribution.shares[:most],
        *[ValueShare("(blank)", distribution.blank, distribution.blank)] * bool(distribution.blank),
    ]
    repeats = any(share.times > share.cards for share in shares)
    odds = range(min(_ODDS, max((len(share.at_least) for share in shares), default=0)))
    tallest = max((share.cards for share in shares), default=1)
    header = [f"{noun}s", "share", *["in all"] * repeats, *(f"{index + 1}+".rjust(6) for index in odds)]
    rows = [["", *header, ""]]
    for share in shares:
        chances = [_percent(chance) for chance in share.at_least[:_ODDS]] + [""] * _ODDS
        total = [str(share.times) if share in distribution.shares[:most] else ""] if repeats else []
        cells = [str(share.cards), f"{share.cards / stats.cards:.0%}", *total, *chances[: len(odds)]]
        aligned = [cell.rjust(len(title)) for cell, title in zip(cells, header, strict=True)]
        rows.append([_short(share.label), *aligned, "#" * max(1, round(_BAR * share.cards / tallest))])
    return rows


def _percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible."""
    return "100%" if chance == 1 else ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else f"{chance:.1%}"


def _short(text: str) -> str:
    return shortened(text, 40)
