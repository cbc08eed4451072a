"""Gives each problem the component, side and field that it is about, and tells of one cause once."""

from collections.abc import Iterable
from dataclasses import replace

from generator.game.model import Card, Component, Reference
from generator.problems import Problem
from generator.web.showing import Showing

_Data = dict[str, object]


def problem_list(problems: Iterable[Problem]) -> list[_Data]:
    return shown_problems(problems, Showing())["problems"]


def shown_problems(problems: Iterable[Problem], showing: Showing) -> dict[str, list[_Data]]:
    """Problems that differ only in their card are one, whose details have the keys of all those `cards`."""
    drawn_on = {problem: name for name, piece in showing.pieces.items() for problem in piece.problems}
    by_id: dict[str | None, list[tuple[Component, Card]]] = {}
    for component in showing.game.components.values() if showing.game else ():
        for card in component.cards:
            by_id.setdefault(card.id, []).append((component, card))
    stopping, alike = showing.stopping_errors(), dict[Problem, list[Problem]]()
    for problem in problems:
        alike.setdefault(replace(problem, card=None), []).append(problem)

    def owner(problem: Problem) -> tuple[Component, Card] | None:
        cards, name = by_id.get(problem.card, []), drawn_on.get(problem)
        return _nearest(problem, [each for each in cards if not name or each[0].name == name.component])

    listed, details = list[_Data](), list[_Data]()
    for first, *others in alike.values():
        found = owner(first)
        listed.append(first.as_data() | {"component": found and found[0].name})
        data = {"stopping": first in stopping, **(_side_and_field(first, *found, showing) if found else {})}
        if others:
            data["cards"] = [f"{it[0].name}/{it[1].id}" for each in (first, *others) if (it := owner(each))] or None
        details.append(data)
    return {"problems": listed, "problem_details": details}


def _side_and_field(problem: Problem, component: Component, card: Card, showing: Showing) -> dict[str, object]:
    piece, side = showing.pieces.get(Reference(component.name, card.id)), None
    if piece and "back" in piece.faces and problem in piece.problems:
        side = "back" if problem in piece.on_back else "front"
    return {"side": side, "field": next((key for key in card.written if card.origin.place(key) == problem.place), None)}


def _nearest(problem: Problem, cards: list[tuple[Component, Card]]) -> tuple[Component, Card] | None:
    """Ids are unique only within a component, so take the card written just above the problem, or drawn by its file."""

    def nearness(card: Card) -> tuple[int, bool]:
        place = card.origin.place()
        above = (place.file, place.sheet) == (problem.file, problem.sheet) and (place.line or 0) <= (problem.line or 0)
        drawn_by = any((problem.file or "").endswith(f"/{template}") for template in (card.front, card.back))
        return (place.line or 0) if above else -1, drawn_by

    return max(cards, key=lambda each: nearness(each[1])) if len(cards) > 1 else next(iter(cards), None)
