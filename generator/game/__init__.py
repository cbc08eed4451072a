"""Reads a game's files into a frozen, validated `Game`."""

from generator.game.locate import bundled_games
from generator.game.model import (
    Card,
    Component,
    Document,
    Field,
    FieldType,
    Game,
    Keyword,
    Kind,
    Origin,
    Outline,
    Players,
    PrintDefaults,
    Reference,
    Side,
    Value,
)
from generator.game.reader import read, read_valid

__all__ = [
    "Card",
    "Component",
    "Document",
    "Field",
    "FieldType",
    "Game",
    "Keyword",
    "Kind",
    "Origin",
    "Outline",
    "Players",
    "PrintDefaults",
    "Reference",
    "Side",
    "Value",
    "bundled_games",
    "read",
    "read_valid",
]
