"""Makes the JSON that the page is sent."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import lru_cache

from generator.choices import LAYOUTS, MARKS
from generator.faces.copies import design_of
from generator.game.model import TABLES, Component, Game, Localisation, Reference, Value
from generator.game.stats import deck_stats
from generator.game.wording import language_name
from generator.guide.files import print_run, stock_name
from generator.preflight.safe_area import SafeArea
from generator.problems import Problem
from generator.scene import Path
from generator.templating.sandbox.values import as_text
from generator.translation import languages
from generator.units import PAPERS
from generator.web.offers import OfferedGame
from generator.web.pictures import BLEED, PictureSubject
from generator.web.printing import PrintJob
from generator.web.problem_data import problem_list, shown_problems
from generator.web.showing import ShownGame, reading_errors

Data = dict[str, object]


def state_data(showing: ShownGame, name: str, *, grey: bool) -> Data:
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
        **shown_problems(showing.problems, showing),
    }


def offered_game(offer: OfferedGame) -> Data:
    game, cover = offer.game, offer.cover
    players = game and game.players and game.players.text
    return {
        "name": offer.name,
        "title": game.title if game else offer.name,
        "players": players,
        "cover": cover and cover.url(False),
        "face": cover and face_data(cover, False),
        "own": offer.own,
    }


def print_job(printing: PrintJob, *, grey: bool) -> Data:
    proof, files = printing.proof, []
    english = replace(proof.game, language="en", translation=Localisation())  # as the rest of the page is
    for printout, pages in printing.files:
        run = print_run(english, proof.press, printout)
        stock = ", ".join(filter(None, stock_name(english, proof.press, run.stock)))
        about: Data = {"name": printout.name, "advice": printout.advice, "stock": stock, "sheets": run.sheets}
        if saving := printout.sheets and printout.sheets.saving:
            path = [TABLES[saving.component.kind], saving.component.name, saving.key]
            about["saving"] = {"text": str(saving), "path": path, "value": saving.value, "sheets": saving.sheets}
        files.append({**about, "pages": [_page(page, grey) for page in pages]})
    return {"files": files, "problems": problem_list(proof.problems)}


def statistics(game: Game, hand: int | None) -> Data:
    """A deck with fewer cards than `hand` has no odds."""
    decks = [
        deck_stats(game, part, hand if hand and hand <= sum(card.count for card in part.cards) else None)
        for part in game.components.values()
        if part.kind in ("deck", "tokens")
    ]
    return {"title": game.title, "decks": list(map(asdict, decks))}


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


def _components(game: Game, showing: ShownGame, grey: bool) -> Iterator[Data]:
    names = {
        Reference(part.name, card.id): card.name or card.id for part in game.components.values() for card in part.cards
    }
    for component in game.components.values():
        printed = [design.card for design in showing.designs.values() if design.component is component]
        cut = component.size is not None
        cards = [
            {
                "id": card.id,
                "design": design_of(card).id,
                "name": card.name,
                "count": card.count,
                "fields": {field: _text(value, names) for field, value in card.fields.items()},
                "lists": {
                    field: [_text(item, names) for item in value]
                    for field, value in card.fields.items()
                    if type(value) is tuple
                },
                "faces": {side: face_data(subject, grey, cut) for side, subject in piece.faces.items()},
            }
            for card in printed
            if (piece := showing.pieces.get(Reference(component.name, card.id)))
        ]
        about = {"name": component.name, "title": component.title, "kind": component.kind}
        blocks = (dict(each.block).values() for each in component.blocks if each.block)
        yield about | {
            "per_player": component.per_player,
            "by_players": component.per_player or any("players" in values for values in blocks),
            "cards": cards,
            "unread": None if component.cards else problem_list(_why_unread(game, component)),
        }


def _why_unread(game: Game, component: Component) -> list[Problem]:
    found = reading_errors(game.problems)
    source = str(game.written.get(TABLES[component.kind], {}).get(component.name, {}).get("source"))
    return [problem for problem in found if problem.file and problem.file in source] or found[:1]


def _text(value: Value, names: Mapping[Reference, str]) -> str:
    if isinstance(value, Reference):
        return names.get(value, value.id)
    if isinstance(value, tuple):
        return ", ".join(_text(item, names) for item in value)
    return as_text(value)


def _page(subject: PictureSubject, grey: bool) -> Data:
    width, height = subject.size
    return {"picture": subject.url(grey), "width": width, "height": height, "text": subject.text}


def face_data(subject: PictureSubject, grey: bool, cut: bool = True) -> Data:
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
