"""A game that has just been saved in; its likeliest changes out, drawn at once with what is already loaded.

This is a guess, since any face may depend on any card. The proof that follows borrows nothing, and has the last word.
"""

import time
from collections.abc import Collection, Set
from pathlib import Path

from generator.faces import Studio
from generator.game.locate import CARD_SUFFIXES
from generator.game.model import Card, Component, Game, Reference
from generator.impose import Press
from generator.pipeline.proof import faces_of, pages_of
from generator.preview.showing import Showing, printed_cards
from generator.problems import Problem
from generator.scene.fingerprint import Fingerprints

_SECONDS = 0.1
_WORDS = (*CARD_SUFFIXES, ".md")


def warm(studio: Studio, earlier: Studio, saved: Collection[Path]) -> None:
    root = studio.game.files.root
    if not any(path.is_relative_to(root / "fonts") for path in saved):
        studio.borrow(earlier, art=not _touches_art(saved))


def sketch(studio: Studio, press: Press, before: Showing, saved: Collection[Path], looked_at: Set[str]) -> Showing:
    """As many cards as time allows, first those whose pictures have been `looked_at`; and any document just saved."""
    game, drawn, fingerprints = studio.game, {}, Fingerprints()
    in_sight = {name for name, piece in before.pieces.items() if piece.faces["front"].key in looked_at}
    start = time.monotonic()
    for name, component, card in sorted(_suspects(game, before.game, saved), key=lambda each: each[0] not in in_sight):
        if "front" in (faces := faces_of(studio, component, card)):
            drawn[name] = before.piece(name, faces, fingerprints)
        if time.monotonic() - start > _SECONDS:
            break
    problems: list[Problem] = []
    edited = {name: document for name, document in game.documents.items() if document.source.path in saved}
    documents = {name: pages_of(studio, document, press, problems) for name, document in edited.items()}
    return before.advanced(game, press, drawn).with_documents(documents, problems, fingerprints, low=studio.low_ink)


def _suspects(game: Game, earlier: Game | None, saved: Collection[Path]) -> list[tuple[Reference, Component, Card]]:
    cards = list(printed_cards(game))
    if not earlier or _touches_art(saved) or _shared_look(game) != _shared_look(earlier):
        return cards
    old = {name: _look(component, card) for name, component, card in printed_cards(earlier)}
    return [(name, component, card) for name, component, card in cards if old.get(name) != _look(component, card)]


def _touches_art(saved: Collection[Path]) -> bool:
    return any(path.suffix.lower() not in _WORDS for path in saved)


def _shared_look(game: Game) -> object:
    return game.theme, game.title, game.version, game.labels


def _look(component: Component, card: Card) -> object:
    blocks = [each.block for each in component.blocks]
    shape = component.title, component.size, component.outline, component.solid, blocks
    return shape, card.name, card.count, card.front, card.back, card.fields
