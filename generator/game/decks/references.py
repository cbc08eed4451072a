"""Replaces the names in reference fields by the cards that they name."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from generator.files.names import nfc
from generator.game.decks.cards import CardDraft
from generator.game.decks.deck import DeckDraft
from generator.game.model import Field, Origin, Reference, Value
from generator.game.values import with_subject
from generator.problems import Problem, error, quote, suggest

_HINT_COMPARISONS = 100_000
"""Finding the nearest name means trying them all. Past this many tries, hints stop guessing."""


def resolve_references(decks: Mapping[str, DeckDraft], problems: list[Problem]) -> None:
    resolver = _Resolver(decks)
    # Cards are compared as they were written, so nothing is replaced until every name has been followed.
    changes: list[tuple[CardDraft, str, Value | None]] = []
    for deck in decks.values():
        for key, field in (deck.schema or {}).items():
            if deck.schema and field and field.type == "reference":
                resolved = deck.schema[key] = _resolve_field(key, field, deck.origin, resolver, problems)
                for draft in deck.drafts:
                    faults: list[Problem] = []
                    written = draft.fields.get(key)
                    # A default's own fault has been reported once already.
                    broken_default = written == field.default and resolved.default is None
                    value = None if written is None or broken_default else resolver.value(written, resolved, faults)
                    changes.append((draft, key, value))
                    for fault in faults:
                        problems.append(
                            with_subject(f"{quote(key)} of {draft.label}", fault, draft.origin.place(key), draft.id)
                        )
    for draft, key, value in changes:
        if value is None:
            draft.fields.pop(key, None)
        else:
            draft.fields[key] = value


def _resolve_field(name: str, field: Field, origin: Origin, resolver: _Resolver, problems: list[Problem]) -> Field:
    def resolve(key: str, written: Value | None, field: Field) -> Value | None:
        faults: list[Problem] = []
        value = None if written is None else resolver.value(written, field, faults)
        problems.extend(
            with_subject(f'"{key}" of the field {quote(name)}', fault, origin.place("fields", name, key))
            for fault in faults
        )
        return value

    choices = resolve("choices", field.choices, replace(field, choices=None))
    field = replace(field, choices=choices if isinstance(choices, tuple) else None)
    return replace(field, default=resolve("default", field.default, field))


class _Resolver:
    def __init__(self, decks: Mapping[str, DeckDraft]) -> None:
        self._decks = decks
        self._found: dict[tuple[str, tuple[str, ...]], Reference | Problem | None] = {}
        self._comparisons = 0

    def value(self, written: Value, field: Field, faults: list[Problem]) -> Value | None:
        if isinstance(written, tuple):
            items = [self.value(item, field, faults) for item in written]
            return None if None in items else tuple(item for item in items if item is not None)
        key = (str(written), field.decks)
        if key not in self._found:
            self._found[key] = self._find(nfc(key[0]), field.decks)
        found = self._found[key]
        if isinstance(found, Reference) and field.choices and found not in field.choices:
            hint = suggest(found.id, [choice.id for choice in field.choices if isinstance(choice, Reference)])
            found = error("bad-choice", f"cannot be {quote(written)}", hint=hint)
        if isinstance(found, Problem):
            faults.append(found)
            return None
        return found

    def _find(self, name: str, within: tuple[str, ...]) -> Reference | Problem | None:
        """None if the card may well be in a deck that could not be read."""
        decks = [self._decks[deck] for deck in within if deck in self._decks]
        matches = [(deck, drafts) for deck in decks if (drafts := deck.named(name))]
        if not matches:
            readable = len(decks) == len(within) and all(deck.whole for deck in decks)
            return self._unknown(name, decks) if decks and readable else None
        deck, (first, *others) = matches[0]
        if len(matches) > 1:
            message = f"names {quote(name)}, which is in both deck {quote(deck.name)} and {quote(matches[1][0].name)}"
        elif any(
            (other.name, other.templates, other.fields) != (first.name, first.templates, first.fields)
            for other in others
        ):
            message = f"names {quote(name)}, which fits {len(others) + 1} different cards in deck {quote(deck.name)}"
        else:
            return Reference(deck.name, next((other.id for other in others if other.id == name), first.id))
        return error("ambiguous-reference", message, hint="give each of those cards an `id` of its own, and use that")

    def _unknown(self, name: str, decks: list[DeckDraft]) -> Problem:
        hint = None
        if self._comparisons < _HINT_COMPARISONS:
            names = [
                draft.id if draft.explicit_id else draft.name or draft.id for deck in decks for draft in deck.drafts
            ]
            names += [draft.name for deck in decks for draft in deck.drafts if draft.explicit_id and draft.name]
            self._comparisons += len(names)
            hint = suggest(name, names)
        message = f"names {quote(name)}, which is not in deck {' or '.join(quote(deck.name) for deck in decks)}"
        return error("unknown-reference", message, hint=hint or "use a card's id or its name")
