"""What is on show in, the JSON data that the page is sent out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache

from generator.choices import LAYOUTS, MARKS
from generator.game.model import Card, Component, Game, Reference, Value
from generator.game.stats import deck_stats
from generator.game.wording import language_name
from generator.preflight.safe_area import SafeArea
from generator.problems import Problem
from generator.scene import Path
from generator.templating.sandbox.values import as_text
from generator.translation import languages
from generator.units import PAPERS
from generator.web.printing import PrintJob
from generator.web.showing import Showing, printed_cards
from generator.web.thumbnails import BLEED, Subject

Data = dict[str, object]


def state(showing: Showing, name: str, *, grey: bool) -> Data:
    """`name` stands in for a game that has never been readable."""
    game, press = showing.game, showing.press
    return {
        "settled": showing.settled,
        "stale": showing.stale,
        "game": _game(game) if game else _unread(name),
        "print": {
            "paper": press.paper_name,
            "landscape": press.paper.width > press.paper.height,
            "layout": press.layout,
            "flip": press.flip,
            "bleed": press.bleed,
            "marks": press.marks,
            "papers": list(PAPERS),
            "layouts": [{"name": name, "about": traits.about} for name, traits in LAYOUTS.items()],
            "markings": [{"name": name, "about": about} for name, about in MARKS.items()],
        },
        "components": list(_components(game, showing, grey)) if game else [],
        "documents": [
            {"name": name, "title": name.capitalize(), "pages": [_page(page, grey) for page in pages]}
            for name, pages in showing.documents.items()
        ],
        "problems": problem_list(showing.problems, showing),
    }


def shelved(game: Game, cover: Subject) -> Data:
    players = game.players and game.players.text
    return {
        "name": game.name,
        "title": game.title,
        "players": players,
        "cover": cover.url(False),
        "face": _face(cover, False),
    }


def job(printing: PrintJob, *, grey: bool) -> Data:
    files = [
        {"name": printout.name, "advice": printout.advice, "pages": [_page(page, grey) for page in pages]}
        for printout, pages in printing.files
    ]
    return {"files": files, "problems": problem_list(printing.problems, Showing())}


def statistics(game: Game, hand: int | None) -> Data:
    """A deck with fewer cards than `hand` has no odds."""
    decks = [
        deck_stats(game, part, hand if hand and hand <= sum(card.count for card in part.cards) else None)
        for part in game.components.values()
        if part.kind in ("deck", "tokens")
    ]
    return {"title": game.title, "decks": list(map(asdict, decks))}


def problem_list(problems: Iterable[Problem], showing: Showing) -> list[Data]:
    drawn_on = {problem: name.component for name, piece in showing.pieces.items() for problem in piece.problems}
    namesakes: dict[str | None, list[tuple[Component, Card]]] = {}
    for _, component, card in printed_cards(showing.game) if showing.game else ():
        namesakes.setdefault(card.id, []).append((component, card))
    return [
        problem.as_data() | {"component": drawn_on.get(problem) or _owner(problem, namesakes.get(problem.card, []))}
        for problem in problems
    ]


def _owner(problem: Problem, cards: list[tuple[Component, Card]]) -> str | None:
    """Ids are unique only within a component, so take the card written just above the problem, or drawn by its file."""

    def nearness(card: Card) -> tuple[int, bool]:
        place = card.origin.place()
        above = (place.file, place.sheet) == (problem.file, problem.sheet) and (place.line or 0) <= (problem.line or 0)
        drawn_by = any((problem.file or "").endswith(f"/{template}") for template in (card.front, card.back))
        return (place.line or 0) if above else -1, drawn_by

    if len(cards) > 1:
        return max(cards, key=lambda each: nearness(each[1]))[0].name
    return cards[0][0].name if cards else None


def _game(game: Game) -> Data:
    players = game.players
    return {
        "name": game.name,
        "title": game.title,
        "version": game.version,
        "players": players and {"least": players.least, "most": players.most},
        "language": game.language,
        "languages": [{"code": code, "name": language_name(code)} for code in languages(game)],
    }


def _unread(name: str) -> Data:
    return {"name": name, "title": name, "version": None, "players": None, "language": "en", "languages": []}


def _components(game: Game, showing: Showing, grey: bool) -> Iterator[Data]:
    names = {
        Reference(part.name, card.id): card.name or card.id for part in game.components.values() for card in part.cards
    }
    for component in game.components.values():
        cut = component.size is not None
        cards = [
            {
                "id": card.id,
                "name": card.name,
                "count": card.count,
                "fields": {field: _text(value, names) for field, value in card.fields.items()},
                "faces": {side: _face(subject, grey, cut) for side, subject in piece.faces.items()},
            }
            for card in component.cards
            if (piece := showing.pieces.get(Reference(component.name, card.id)))
        ]
        about = {"name": component.name, "title": component.title, "kind": component.kind}
        yield {**about, "per_player": component.per_player, "cards": cards}


def _text(value: Value, names: Mapping[Reference, str]) -> str:
    if isinstance(value, Reference):
        return names.get(value, value.id)
    if isinstance(value, tuple):
        return ", ".join(_text(item, names) for item in value)
    return as_text(value)


def _page(subject: Subject, grey: bool) -> Data:
    return {"picture": subject.url(grey), "width": subject.size.width, "height": subject.size.height}


def _face(subject: Subject, grey: bool, cut: bool = True) -> Data:
    assert subject.face
    # A net has a safe area on each panel, which one figure cannot give.
    outline, safe = _edge(subject.face.outline, cut and not subject.face.net)
    return _page(subject, grey) | {"bleed": BLEED, "safe": safe, "outline": outline}


@lru_cache(maxsize=256)
def _edge(outline: Path, cut: bool) -> tuple[str, float]:
    numbers = (f"{round(number, 3):g}" for number in outline.numbers)
    counts = {"M": 2, "L": 2, "C": 6, "Z": 0}
    data = "".join(verb + " ".join(next(numbers) for _ in range(counts[verb])) for verb in outline.verbs)
    return data, SafeArea(outline).margin if cut else 0
