"""A game that has just been saved in; its likeliest changes out, drawn at once with what is already loaded.

This is a guess, since any face may depend on any card. The proof that follows borrows nothing, and has the last word.
"""

import time
from collections.abc import Collection, Sequence
from pathlib import Path

from generator.faces import Studio
from generator.game.locate import CARD_SUFFIXES
from generator.game.model import Card, Component, Game, Reference
from generator.pipeline.proof import faces_of
from generator.preview.showing import Piece, Showing, printed_cards
from generator.scene.fingerprint import Fingerprints

_SECONDS = 0.1
_WORDS = (*CARD_SUFFIXES, ".md")


def warm(studio: Studio, earlier: Studio, saved: Collection[Path]) -> None:
    root = studio.game.files.root
    if not any(path.is_relative_to(root / "fonts") for path in saved):
        studio.borrow(earlier, art=not _touches_art(saved))


def sketch(
    studio: Studio, before: Showing, saved: Collection[Path], looked_at: Sequence[str]
) -> dict[Reference, Piece]:
    """As many cards as time allows, starting with those whose pictures are among the keys `looked_at`."""
    game, recent = studio.game, set(looked_at)
    old = {name: _look(component, card) for name, component, card in printed_cards(before.game)} if before.game else {}
    cards = list(printed_cards(game))
    if before.game and not _touches_art(saved) and _shared_look(game) == _shared_look(before.game):
        cards = [(name, component, card) for name, component, card in cards if old.get(name) != _look(component, card)]
    in_sight = {name for name, piece in before.pieces.items() if piece.faces["front"].key in recent}
    cards.sort(key=lambda each: each[0] not in in_sight)
    drawn, fingerprints, start = {}, Fingerprints(), time.monotonic()
    for name, component, card in cards:
        if "front" in (faces := faces_of(studio, component, card)):
            drawn[name] = before.piece(name, faces, fingerprints)
        if time.monotonic() - start > _SECONDS:
            break
    return drawn


def _touches_art(saved: Collection[Path]) -> bool:
    return any(path.suffix.lower() not in _WORDS for path in saved)


def _shared_look(game: Game) -> object:
    return game.theme, game.title, game.version, game.labels


def _look(component: Component, card: Card) -> object:
    blocks = [each.block for each in component.blocks]
    shape = component.title, component.size, component.outline, component.solid, blocks
    return shape, card.name, card.count, card.front, card.back, card.fields
