"""A game that has just been saved in; its likeliest changes out, drawn at once with what is already loaded.

This is a guess, since any face may depend on any card. The proof that follows borrows nothing, and has the last word.
"""

import time
from collections.abc import Collection, Iterable, Iterator, Set
from pathlib import Path

from generator.building.drawing import faces_of, pages_of
from generator.faces import FaceRenderer
from generator.game.locate import CARD_SUFFIXES
from generator.game.model import Card, Component, Game, Reference, Value
from generator.impose import Press
from generator.problems import Problem
from generator.scene.fingerprint import Fingerprints
from generator.web.showing import Showing, printed_cards

_SECONDS = 0.1
_WORDS = (*CARD_SUFFIXES, ".md")


def warm(renderer: FaceRenderer, earlier: FaceRenderer, saved: Collection[Path]) -> None:
    root = renderer.game.files.root
    if not any(path.is_relative_to(root / "fonts") for path in saved):
        renderer.borrow(earlier, art=not _touches_art(saved))


def sketch(
    renderer: FaceRenderer, press: Press, before: Showing, saved: Collection[Path], looked_at: Set[str]
) -> Showing:
    """As many cards as time allows, first those whose pictures have been `looked_at`; and any document just saved."""
    game, drawn, fingerprints = renderer.game, {}, Fingerprints()
    in_sight = {name for name, piece in before.pieces.items() if piece.faces["front"].key in looked_at}
    cards = {name: (component, card) for name, component, card in printed_cards(game)}
    suspects = _suspects(game, before.game, saved, cards)
    start = time.monotonic()
    for name in sorted(suspects, key=lambda name: (suspects[name], name not in in_sight)):
        if "front" in (faces := faces_of(renderer, *cards[name])):
            drawn[name] = before.piece(name, faces, fingerprints)
        if time.monotonic() - start > _SECONDS:
            break
    problems: list[Problem] = []
    edited = {name: document for name, document in game.documents.items() if document.source.path in saved}
    documents = {name: pages_of(renderer, document, press, problems) for name, document in edited.items()}
    return before.advanced(game, press, drawn).with_documents(documents, problems, fingerprints, low=renderer.low_ink)


def _suspects(
    game: Game, earlier: Game | None, saved: Collection[Path], printed: Collection[Reference]
) -> dict[Reference, int]:
    """Each printed card that may look different, and how far it is from a change, as by references."""
    if not earlier or _touches_art(saved) or _shared_look(game) != _shared_look(earlier):
        stems = {path.stem for path in saved}
        return {name: int(not _names_any(card, stems)) for name, _, card in printed_cards(game)}
    old = {name: _look(component, card) for name, component, card in _all_cards(earlier)}
    steps = {name: 0 for name, component, card in _all_cards(game) if old.get(name) != _look(component, card)}
    referrers: dict[Reference, list[Reference]] = {}
    for name, _, card in _all_cards(game):
        for other in _references(card.fields.values()):
            referrers.setdefault(other, []).append(name)
    reached = list(steps)
    for name in reached:
        further = [other for other in referrers.get(name, ()) if other not in steps]
        steps |= dict.fromkeys(further, steps[name] + 1)
        reached += dict.fromkeys(further)
    suspects = {name: steps[name] for name in printed if name in steps}
    # A card that is neither printed nor referred to is there for templates to look up.
    return suspects if suspects or not steps else dict.fromkeys(printed, 0)


def _names_any(card: Card, stems: Set[str]) -> bool:
    words = (card.id, card.front, card.back, *card.fields.values())
    return any(isinstance(word, str) and word.rpartition("/")[2].partition(".")[0] in stems for word in words)


def _all_cards(game: Game) -> Iterator[tuple[Reference, Component, Card]]:
    return ((Reference(part.name, card.id), part, card) for part in game.components.values() for card in part.cards)


def _references(values: Iterable[Value]) -> Iterator[Reference]:
    for value in values:
        if isinstance(value, Reference):
            yield value
        elif isinstance(value, tuple):
            yield from _references(value)


def _touches_art(saved: Collection[Path]) -> bool:
    return any(path.suffix.lower() not in _WORDS for path in saved)


def _shared_look(game: Game) -> object:
    return game.theme, game.title, game.version, game.translation.labels


def _look(component: Component, card: Card) -> object:
    blocks = [each.block for each in component.blocks]
    shape = component.title, component.size, component.outline, component.solid, blocks
    return shape, card.name, card.count, card.front, card.back, card.fields
