"""Checked decks in, with the names in their reference fields replaced by the cards that they name."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from generator.game.decks.cards import Draft
from generator.game.decks.fields import about
from generator.game.ids import normal, plain_id
from generator.game.model import Field, Origin, Reference, Value
from generator.problems import Problem, error, quote, suggest

_HINT_COMPARISONS = 100_000
"""Finding the nearest name means trying them all. Past this many tries, hints stop guessing."""


@dataclass
class Deck:
    """One component's cards, before they are frozen."""

    name: str
    drafts: list[Draft]
    schema: dict[str, Field | None] | None
    origin: Origin
    whole: bool = True
    columns: tuple[str, ...] = ()

    @cached_property
    def _indexes(self) -> list[dict[str, list[Draft]]]:
        explicit = {draft.id: [draft] for draft in self.drafts if draft.explicit_id}
        # A numbered id shifts with the order of the cards, so it stands for every card that it could have gone to.
        unnamed = [draft for draft in self.drafts if not draft.explicit_id]
        rivals = _group(unnamed, lambda draft: plain_id(draft.name))
        return [
            explicit,
            _group(self.drafts, lambda draft: normal(draft.name.strip())),
            {draft.id: rivals[plain_id(draft.name)] for draft in unnamed},
            _group(self.drafts, lambda draft: normal(draft.name.strip()).casefold()),
        ]

    def named(self, name: str) -> list[Draft]:
        explicit, by_name, by_id, folded = self._indexes
        if name in explicit:
            return explicit[name]
        # "imp" is also the id of a card called "Imp", so an exact name does not settle it.
        if name in by_name and name not in by_id:
            return by_name[name]
        return by_id.get(name) or folded.get(name.casefold(), [])


def _group(drafts: Sequence[Draft], key: Callable[[Draft], str]) -> dict[str, list[Draft]]:
    groups: dict[str, list[Draft]] = {}
    for draft in drafts:
        groups.setdefault(key(draft), []).append(draft)
    return groups


def resolve_references(decks: Mapping[str, Deck], problems: list[Problem]) -> None:
    resolver = _Resolver(decks)
    # Cards are compared as they were written, so nothing is replaced until every name has been followed.
    changes: list[tuple[Draft, str, Value | None]] = []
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
                            about(f"{quote(key)} of {draft.label}", fault, draft.origin.place(key), draft.id)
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
            about(f'"{key}" of the field {quote(name)}', fault, origin.place("fields", name, key)) for fault in faults
        )
        return value

    choices = resolve("choices", field.choices, replace(field, choices=None))
    field = replace(field, choices=choices if isinstance(choices, tuple) else None)
    return replace(field, default=resolve("default", field.default, field))


class _Resolver:
    def __init__(self, decks: Mapping[str, Deck]) -> None:
        self._decks = decks
        self._found: dict[tuple[str, tuple[str, ...]], Reference | Problem | None] = {}
        self._comparisons = 0

    def value(self, written: Value, field: Field, faults: list[Problem]) -> Value | None:
        if isinstance(written, tuple):
            items = [self.value(item, field, faults) for item in written]
            return None if None in items else tuple(item for item in items if item is not None)
        key = (str(written), field.decks)
        if key not in self._found:
            self._found[key] = self._find(normal(key[0]), field.decks)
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

    def _unknown(self, name: str, decks: list[Deck]) -> Problem:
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
