"""Runs the steps that turn a deck's entries into checked cards."""

from generator.game.decks.cards import CardChecker, Draft
from generator.game.decks.combinations import expand_combinations
from generator.game.decks.deck import Deck
from generator.game.decks.defaults import fill_defaults
from generator.game.decks.entries import RESERVED, CardEntries
from generator.game.values import Types
from generator.problems import Problem, error, quote


def check_deck(
    deck: Deck, entries: CardEntries, types: Types, problems: list[Problem], defaults: Draft | None = None
) -> int | None:
    """Gives `deck` its cards. Returns their total, unless an error has put it in doubt."""
    entries = expand_combinations(entries, problems)
    checker = CardChecker(deck.name, deck.schema, types, problems)
    deck.drafts, deck.whole = checker.check(entries), entries.whole
    if defaults:
        fill_defaults(deck, entries, defaults)
    if entries.headings and deck.schema is None:
        # A column that is blank all the way down is still a field that templates may use.
        deck.columns = tuple(
            key for key in entries.headings.columns if key not in (*RESERVED, "front", "back") and key[0] != "_"
        )
    if entries.whole and not entries.cards:
        deck.whole = False
        hint = "a table needs a row of headings and then a row a card; TOML needs a [[...]] line for each"
        problems.append(
            error("no-cards", f"deck {quote(deck.name)} has no cards", deck.origin.place("source"), hint=hint)
        )
    return sum(draft.count for draft in deck.drafts) if deck.whole and checker.counts_known else None
