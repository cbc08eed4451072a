"""Turns each card's findings into warnings, with one wording for a fault that many cards share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from generator.faces.blame import blame_warning
from generator.game.model import Card, Component
from generator.problems import Place, Problem
from generator.usage import Note

FEW = 3
"""A fault of up to this many cards is told card by card, unless it is a fault of the whole deck."""


class Finding(NamedTuple):
    """`badness` ranks findings of one kind. `cause` separates those at one line that need different cures."""

    problem: Problem
    badness: float
    cause: object = None
    notes: tuple[Note, ...] | None = None
    """What its face read, since only those of the card's fields can be to blame."""


def warnings(found: Iterable[tuple[Component, Card, Finding]]) -> list[Problem]:
    faults: dict[tuple[str, Place | None, object, Component], dict[Card, Finding]] = {}
    for component, card, finding in found:
        cards = faults.setdefault((finding.problem.code, finding.problem.place, finding.cause, component), {})
        if card not in cards or finding.badness > cards[card].badness:
            cards[card] = finding
    problems = []
    for (*_, component), cards in faults.items():
        if len(cards) == 1 or (len(cards) <= FEW and len(cards) < sum(bool(card.count) for card in component.cards)):
            problems += [
                blame_warning(finding.problem, card, component, finding.notes) for card, finding in cards.items()
            ]
            continue
        worst = max(cards.values(), key=lambda finding: finding.badness).problem
        if any(finding.problem.message != worst.message for finding in cards.values()):
            worst = replace(worst, message=f"at worst, {worst.message}")
        problems += [replace(worst, card=card.id) for card in cards]
    return problems
