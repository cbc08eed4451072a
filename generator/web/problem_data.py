"""Gives each problem the component, side and field that it is about, and tells of one cause once."""

from collections.abc import Iterable
from dataclasses import replace

from generator.game.model import Card, Component, Reference
from generator.problems import Problem
from generator.web.showing import ShownGame

_Data = dict[str, object]


def problem_list(problems: Iterable[Problem]) -> list[_Data]:
    return shown_problems(problems, ShownGame())["problems"]


def shown_problems(problems: Iterable[Problem], showing: ShownGame) -> dict[str, list[_Data]]:
    """Of problems that differ only in their card, the first lists all those `cards`, and each other is a `repeat`.

    They are as `check` gives them, except that a missing file is not repeated.
    """
    drawn_on = {problem: name for name, piece in showing.pieces.items() for problem in piece.problems}
    by_id: dict[str | None, list[tuple[Component, Card]]] = {}
    for component in showing.game.components.values() if showing.game else ():
        for card in component.cards:
            by_id.setdefault(card.id, []).append((component, card))
    problems, stopping = list(problems), showing.stopping_errors()
    alike: dict[Problem, list[Problem]] = {}
    for problem in problems:
        alike.setdefault(replace(problem, card=None), []).append(problem)

    def owner(problem: Problem) -> tuple[Component, Card] | None:
        cards, name = by_id.get(problem.card, []), drawn_on.get(problem)
        return _nearest(problem, [each for each in cards if not name or each[0].name == name.component])

    listed, details = list[_Data](), list[_Data]()
    for problem in problems:
        group, found = alike[replace(problem, card=None)], owner(problem)
        if problem is not group[0] and problem.code == "missing-file":
            continue
        data: _Data = {"stopping": problem in stopping, "repeat": problem is not group[0]}
        if found and problem is group[0]:
            data |= _side_and_field(problem, *found, showing)
            if len(group) > 1:
                data["cards"] = [f"{it[0].name}/{it[1].id}" for each in group if (it := owner(each))]
        listed.append(problem.as_data() | {"component": found and found[0].name})
        details.append(data)
    return {"problems": listed, "problem_details": details}


def _side_and_field(problem: Problem, component: Component, card: Card, showing: ShownGame) -> dict[str, object]:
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
