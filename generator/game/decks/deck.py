"""A component's cards while they are being checked, and the frozen component that they become."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from generator.files.names import nfc
from generator.game.decks.cards import CardDraft
from generator.game.decks.entries import RESERVED, RowOrigin
from generator.game.ids import plain_id
from generator.game.model import Card, Component, Field, Kind, Origin, written_at
from generator.units import PIECE_SIZES, Size

USUAL_CARD = PIECE_SIZES["poker"], "card.svg"
"""The size and the front of cards whose deck names neither."""


@dataclass
class DeckDraft:
    """One component's cards, before they are frozen."""

    name: str
    drafts: list[CardDraft]
    schema: dict[str, Field | None] | None
    origin: Origin
    whole: bool = True
    columns: tuple[str, ...] = ()
    allows_undeclared: bool = False
    """Whether cards may have fields outside `schema`, as when an extension declares some for a base that has none."""
    tables: tuple[RowOrigin, ...] = ()
    private: tuple[str, ...] = ()
    """The deck's `private` as it was written, until `check_deck` replaces it with the fields that it means."""
    labels: Mapping[str, str] = field(default_factory=dict)
    stated: frozenset[str] = frozenset()
    """The fields that `columns` gave a heading."""

    @cached_property
    def _indexes(self) -> list[dict[str, list[CardDraft]]]:
        explicit = {draft.id: [draft] for draft in self.drafts if draft.explicit_id}
        # A numbered id shifts with the order of the cards, so it stands for every card that it could have gone to.
        unnamed = [draft for draft in self.drafts if not draft.explicit_id]
        rivals = _group(unnamed, lambda draft: plain_id(draft.name))
        return [
            explicit,
            _group(self.drafts, lambda draft: nfc(draft.name.strip())),
            {draft.id: rivals[plain_id(draft.name)] for draft in unnamed},
            _group(self.drafts, lambda draft: nfc(draft.name.strip()).casefold()),
            {nfc(name.strip()).casefold(): [draft] for draft in self.drafts for name in draft.former_names},
        ]

    def named(self, name: str) -> list[CardDraft]:
        explicit, by_name, by_id, folded, renamed = self._indexes
        if name in explicit:
            return explicit[name]
        # "imp" is also the id of a card called "Imp", so an exact name does not settle it.
        if name in by_name and name not in by_id:
            return by_name[name]
        return by_id.get(name) or folded.get(name.casefold()) or renamed.get(name.casefold(), [])


def _group(drafts: Collection[CardDraft], key: Callable[[CardDraft], str]) -> dict[str, list[CardDraft]]:
    groups: dict[str, list[CardDraft]] = {}
    for draft in drafts:
        groups.setdefault(key(draft), []).append(draft)
    return groups


def freeze_deck(
    deck: DeckDraft, kind: Kind, size: Size | None, front: str | None, back: str | None = None
) -> Component:
    """`front` and `back` are the templates of the cards that choose none."""
    cards = tuple(
        Card(
            draft.id,
            draft.name,
            draft.count,
            draft.templates.get("front", front),
            draft.templates.get("back", back),
            MappingProxyType(draft.fields),
            draft.origin,
            printed_id=_printed_id(deck, draft),
            written=draft.written or {},
        )
        for draft in deck.drafts
    )
    declared = {key: it for key, it in (deck.schema or {}).items() if key not in RESERVED}
    names = dict.fromkeys([*declared, *deck.columns, *(key for draft in deck.drafts for key in draft.fields)])
    schema = None if deck.schema is None else MappingProxyType({key: it for key, it in declared.items() if it})
    title = re.sub(r"[-_]+", " ", deck.name)
    return Component(
        kind,
        deck.name,
        title[:1].upper() + title[1:],
        size,
        "rectangle",
        cards,
        tuple(names),
        schema,
        deck.origin,
        private=frozenset(deck.private),
        labels=dict(deck.labels),
    )


def _printed_id(deck: DeckDraft, draft: CardDraft) -> str:
    """Ids in TOML are for references, unless `columns` gives them a heading."""
    has_column = isinstance(written_at(draft.origin, "id"), RowOrigin) or "id" in deck.stated
    return draft.id if draft.explicit_id and has_column and "id" not in deck.private else ""
