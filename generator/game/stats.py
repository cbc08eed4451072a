"""Counts how the values of a deck's fields are spread, and the exact odds of drawing them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from generator.game.keywords import find_keywords
from generator.game.model import Component, Game, Reference, Value
from generator.game.wording import BLANK

MOST_IN_HAND = 100
KEYWORDS = "keywords"
_PROSE_LENGTH = 40
"""Text that is longer than this on average is for reading, not for counting."""

_Scalar = str | int | float | bool | Reference


@dataclass(frozen=True, slots=True)
class ValueShare:
    """One value of a field. `cards` have it, and it occurs `times`, which is more if a list repeats it."""

    label: str
    cards: int
    times: int
    at_least: tuple[float, ...] = ()
    """The chances that a hand holds at least one such card, at least two, and so on for as many as it can."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """Numbers are in rising order, and anything else commonest first. `blank` cards have no value."""

    field: str
    shares: tuple[ValueShare, ...]
    blank: int
    mean: float | None


@dataclass(frozen=True, slots=True)
class DeckStats:
    """Every copy of a card counts, and a card with a count of 0 does not."""

    name: str
    title: str
    cards: int
    designs: int
    hand: int | None
    fields: tuple[Distribution, ...]
    skipped: tuple[str, ...]
    """Fields that hold prose or pictures, or text that differs on every card."""


def deck_stats(game: Game, deck: Component, hand: int | None = None, field: str | None = None) -> DeckStats:
    """`field` is counted whatever it holds. `hand` must be no more than the deck's cards."""
    copies = [card.count for card in deck.cards if card.count]
    shown, skipped = [], []
    names = [field] if field else ["name", *(name for name in deck.field_names if name not in ("name", "count"))]
    for name in (name for name in names if name != KEYWORDS or name in deck.field_names):
        values = [_scalars(card.name if name == "name" else card.fields.get(name)) for card in deck.cards if card.count]
        declared = (deck.schema or {}).get(name)
        if field or name == "name" or _worth_counting(values, pictures=bool(declared and declared.type == "image")):
            shown.append(_distribution(game, name, values, copies, hand))
        elif any(values):
            skipped.append(name)
    if field in (None, KEYWORDS) and has_keywords(game, deck):
        shown += _keyword_distributions(game, deck, copies, hand)
    # Names say something only where some are commoner than others, or where a deck has nothing else.
    if not field and len({share.cards for share in shown[0].shares}) < (2 if shown[1:] else 1):
        del shown[0]
    return DeckStats(deck.name, deck.title, sum(copies), len(copies), hand, tuple(shown), tuple(skipped))


def has_keywords(game: Game, deck: Component) -> bool:
    """Whether the uses of keywords are counted as a field. A field of the deck's own with that name comes first."""
    return bool(game.keywords) and KEYWORDS not in deck.field_names


def _keyword_distributions(game: Game, deck: Component, copies: list[int], hand: int | None) -> list[Distribution]:
    """One, or none if no card uses a keyword. "Armour 1" and "Armour 2" both count as "Armour N"."""
    values: list[list[_Scalar]] = [
        [
            BLANK.sub(lambda blank: blank[1].upper(), use.keyword.phrase)
            for field, value in card.fields.items()
            if field not in deck.private
            for text in _scalars(value)
            if isinstance(text, str)
            for use in find_keywords(text, game.keywords)
        ]
        for card in deck.cards
        if card.count
    ]
    return [_distribution(game, KEYWORDS, values, copies, hand)] if any(values) else []


def chances_of_at_least(deck: int, kind: int, hand: int) -> tuple[Fraction, ...]:
    """The chances of 1 or more, 2 or more… of `kind` cards, in `hand` cards dealt from `deck`."""
    hands = left = comb(deck, hand)
    chances = []
    for drawn in range(min(kind, hand)):
        left -= comb(kind, drawn) * comb(deck - kind, hand - drawn)
        chances.append(Fraction(left, hands))
    return tuple(chances)


def _scalars(value: "Value | None") -> list[_Scalar]:
    return [kind for kind in _flatten(value) if kind != ""] if value is not None else []


def _flatten(value: Value) -> Iterator[_Scalar]:
    if isinstance(value, Mapping):
        yield from (f"{key}: {item}" for key, inner in value.items() for item in _flatten(inner))
    elif isinstance(value, tuple) and not isinstance(value, Reference):
        yield from (item for inner in value for item in _flatten(inner))
    else:
        yield value.strip() if isinstance(value, str) else value


def _worth_counting(values: list[list[_Scalar]], *, pictures: bool) -> bool:
    kinds = [kind for own in values for kind in own]
    texts = [kind for kind in kinds if isinstance(kind, str) and _number(kind) is None]
    if not kinds or pictures or (texts and sum(map(len, texts)) / len(texts) > _PROSE_LENGTH):
        return False
    # Text that differs on every card only repeats the list of names, unless it is a few single words.
    return len(set(texts)) < len(kinds) or (len(texts) <= 5 and all(text.isalpha() for text in texts))


def _distribution(
    game: Game, name: str, values: list[list[_Scalar]], copies: list[int], hand: int | None
) -> Distribution:
    cards: Counter[str] = Counter()
    times: Counter[str] = Counter()
    labels = _card_labels(game, {kind for own in values for kind in own if isinstance(kind, Reference)})
    for own, count in zip(values, copies, strict=True):
        for label, repeats in Counter(labels[it] if isinstance(it, Reference) else _label(it) for it in own).items():
            cards[label] += count
            times[label] += count * repeats
    numbers = {label: number for label in cards if (number := _number(label)) is not None}
    mean = None
    if numbers and len(numbers) == len(cards) and not labels:
        mean = sum(numbers[label] * count for label, count in times.items()) / times.total()
    # A few words among numbers, such as a cost of "X" or a king among ranks, follow them.
    ordered = numbers if len(numbers) * 2 > len(cards) else {}
    order = sorted(cards, key=lambda label: (0, ordered[label]) if label in ordered else (1, -cards[label]))
    odds = {kind: tuple(map(float, chances_of_at_least(sum(copies), kind, hand or 0))) for kind in set(cards.values())}
    shares = tuple(ValueShare(label, cards[label], times[label], odds[cards[label]]) for label in order)
    return Distribution(name, shares, sum(count for own, count in zip(values, copies, strict=True) if not own), mean)


def _card_labels(game: Game, references: set[Reference]) -> dict[Reference, str]:
    """A card's name, with its deck and id if another has the same."""
    names = {
        Reference(deck, card.id): card.name or card.id
        for deck in {reference.component for reference in references}
        for card in game.components[deck].cards
    }
    uses = Counter(names[reference] for reference in references)
    return {it: names[it] + f" ({it.component}/{it.id})" * (uses[names[it]] > 1) for it in references}


def _label(kind: str | float) -> str:
    if isinstance(kind, bool):
        return str(kind).lower()
    return f"{kind:.15g}" if isinstance(kind, float) else str(kind)


def _number(label: str) -> float | None:
    """A table's column stays text if it has one "+1" or "1.5", but is still a column of numbers."""
    try:
        number = float(label)
    except ValueError:
        return None
    return number if abs(number) < 1e100 else None
