"""Runs the steps that turn a deck's entries into checked cards."""

from collections.abc import Iterator

from generator.game.decks.cards import CardChecker, CardDraft
from generator.game.decks.combinations import expand_combinations
from generator.game.decks.deck import DeckDraft
from generator.game.decks.defaults import fill_defaults
from generator.game.decks.entries import RESERVED, CardEntries
from generator.game.model import Field
from generator.game.spreadsheets.cells import cell_text
from generator.game.spreadsheets.columns import SIDES, fields_called, private_fields, signed_name, snake_case
from generator.game.values import ValueConverter
from generator.problems import Problem, error, nearest, quote, suggest, warning


def check_deck(
    deck: DeckDraft,
    entries: CardEntries,
    types: ValueConverter,
    problems: list[Problem],
    defaults: CardDraft | None = None,
) -> int | None:
    """Gives `deck` its cards. Returns their total, unless an error has put it in doubt."""
    entries = expand_combinations(entries, problems)
    _read_labels(deck, entries, problems)
    checker = CardChecker(deck.name, deck.schema, types, problems, allows_undeclared=deck.allows_undeclared)
    deck.drafts, deck.whole = checker.check(entries), entries.whole
    if defaults:
        fill_defaults(deck, entries, defaults)
        for draft in deck.drafts:
            draft.has_count = draft.has_count or defaults.has_count
    if deck.schema is None or deck.allows_undeclared:
        # A column that is blank all the way down is still a field that templates may use.
        deck.columns = tuple(
            key for table in entries.tables for key in table.columns if key not in (*RESERVED, *SIDES) and key[0] != "_"
        )
    if entries.whole and not entries.cards:
        deck.whole = False
        hint = "a table needs a row of headings and then a row a card; TOML needs a [[...]] line for each"
        problems.append(
            error("no-cards", f"deck {quote(deck.name)} has no cards", deck.origin.place("source"), hint=hint)
        )
    return sum(draft.count for draft in deck.drafts) if deck.whole and checker.counts_known else None


def _read_labels(deck: DeckDraft, entries: CardEntries, problems: list[Problem]) -> None:
    """Gives `deck` its labels and private fields, and reports any name in `columns` or `private` that fits nothing."""
    named = dict.fromkeys((*deck.private, *entries.private))
    keys = {*(deck.schema or ()), *(key for card in entries.cards for key in card.values)} if named else ()
    labels = {key: key for key in sorted(keys) if key[:1] != "_"} | dict(entries.labels)
    deck.tables, deck.labels, deck.stated = entries.tables, entries.labels, entries.stated
    deck.private = tuple(sorted(private_fields(labels, named)))
    if deck.schema is not None:
        deck.schema = deck.schema | {
            key: Field("text") for key in deck.private if key not in deck.schema and key not in RESERVED
        }
    if not (entries.whole and entries.cards):
        return
    for heading in entries.unmatched:
        message = f"deck {quote(deck.name)} has no column headed {quote(heading)}"
        hint = suggest(heading, entries.labels.values())
        problems.append(warning("unknown-column", message, deck.origin.place("columns", heading), hint=hint))
    for name in named:
        # In TOML a field exists only once a card has it, so there only a likely slip is reported.
        others = [label for key, label in labels.items() if key not in (*deck.private, *RESERVED)]
        if not fields_called(name, labels) and (entries.tables or nearest(name, others)):
            message = f"deck {quote(deck.name)} has no field {quote(name)} to keep private"
            problems.append(
                warning("unknown-column", message, deck.origin.place("private"), hint=suggest(name, others))
            )
    problems += _sign_clashes(entries)


def _sign_clashes(entries: CardEntries) -> Iterator[Problem]:
    """Within one table, +Gold and -Gold are two fields. In two tables, each is `gold`."""
    for table in entries.tables[1:]:
        for key, at in table.columns.items():
            here, first = cell_text(table.row.at(at)), entries.labels[key]
            is_signed = all(signed_name(each) != snake_case(each) for each in (here, first))
            if is_signed and signed_name(here) != signed_name(first) and key not in (*entries.stated, *RESERVED):
                message = f"{quote(here)} is read as the same field as {quote(first)} in the deck's other file"
                hint = "spell the two alike, or give each a field of its own with the deck's `columns`"
                yield warning("duplicate-column", message, table.place(key), hint=hint)
