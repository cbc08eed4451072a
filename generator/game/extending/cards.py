"""Merges an extension's cards into a deck of its base."""

from collections import Counter
from collections.abc import Sequence

from generator.files.names import nfc
from generator.game.decks.cards import entry_text
from generator.game.decks.entries import CardEntry
from generator.game.ids import assign_ids, plain_id
from generator.game.model import ChangedOrigin
from generator.problems import Problem, error, nearest, quote

_MOST_HINTS = 50
"""Finding the nearest id means trying them all."""


def merge_cards(
    deck: str, base: Sequence[CardEntry], own: Sequence[CardEntry], problems: list[Problem]
) -> list[CardEntry]:
    """An entry whose id is a base card's changes that card in its place. Any other is added at the end."""
    merged, finder = list(base), _BaseCards(deck, base, own)
    changed: set[int] = set()
    for entry in own:
        found = finder.find(entry)
        if isinstance(found, Problem):
            problems.append(found)
        elif found is None:
            merged.append(entry)
        elif found in changed:
            card_id, other = finder.ids[found], merged[found].origin.place()
            message, hint = f"card {quote(card_id)} is changed twice", f"the other change is at {other}; join the two"
            problems.append(error("duplicate-id", message, entry.origin.place("id"), hint=hint, card=card_id))
        else:
            changed.add(found)
            merged[found] = _changed(base[found], entry, finder.ids[found])
    return merged


def _changed(base: CardEntry, change: CardEntry, card_id: str) -> CardEntry:
    values = {key: value for key, value in change.values.items() if key != "id"}
    origin = ChangedOrigin(base.origin, change.origin, frozenset(values))
    if "name" in values and plain_id(_name(change)) != card_id:  # a renamed card keeps its id
        values["id"] = card_id
    return base._replace(values={**base.values, **values}, origin=origin)


def _name(entry: CardEntry) -> str:
    return entry_text(entry, "name").strip()


def _given_id(entry: CardEntry) -> str:
    return nfc(entry_text(entry, "id").strip())


class _BaseCards:
    def __init__(self, deck: str, base: Sequence[CardEntry], own: Sequence[CardEntry]) -> None:
        self._deck = deck
        self._stems = [plain_id(_name(entry)) for entry in base]
        self.ids = assign_ids(self._stems, [_given_id(entry) or None for entry in base])
        self._index = {card_id: index for index, card_id in enumerate(self.ids)}
        self._all_named = bool(base) and all(map(_name, base))
        self._base_uses = Counter(self._stems)
        self._own_uses = Counter(plain_id(_name(entry)) for entry in own if not _given_id(entry))
        self._hints = 0

    def find(self, entry: CardEntry) -> int | Problem | None:
        """The position of the card that `entry` changes, or None for a new card."""
        card_id, name = _given_id(entry), _name(entry)
        stem = plain_id(name)
        if card_id in self._index:
            return self._index[card_id]
        if not card_id and name and stem in self._index and self._stems[self._index[stem]] == stem:
            if self._base_uses[stem] == self._own_uses[stem] == 1:
                return self._index[stem]
            message = f"several cards of deck {quote(self._deck)} are called {quote(name)}, one of them the base's"
            hint = f'write id = "{stem}" to change the base\'s, or give this one a new id to add it'
            return error("ambiguous-reference", message, entry.origin.place("name"), hint=hint)
        if card_id and plain_id(card_id) in self._index and (not name or stem == plain_id(card_id)):
            return self._unknown(entry, card_id, "change")  # "Imp" for "imp"
        only_removes = entry_text(entry, "count").strip() == "0" and entry.values.keys() <= {"id", "name", "count"}
        if only_removes or (card_id and not name and self._all_named):
            return self._unknown(entry, card_id or name, "take out" if only_removes else "change")
        return None

    def _unknown(self, entry: CardEntry, written: str, verb: str) -> Problem:
        self._hints += 1
        by_stem = dict(zip(self._stems, self.ids, strict=True)) if self._hints < _MOST_HINTS else {}
        meant = by_stem and (by_stem.get(plain_id(written)) or nearest(written, self.ids))
        hint = "to add a new card, give it a name" if verb == "change" else "name the card by its id"
        message = f"the base's deck {quote(self._deck)} has no card {quote(written)} to {verb}"
        place = entry.origin.place("id" if "id" in entry.values else "name")
        return error("unknown-reference", message, place, hint=f'did you mean id = "{meant}"?' if meant else hint)
