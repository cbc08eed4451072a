"""A game's TOML, CSV and workbook files in, a frozen and validated `Game` out."""

from generator.game.locate import bundled_games
from generator.game.model import (
    Card,
    Component,
    Document,
    Field,
    FieldType,
    Game,
    Kind,
    Origin,
    Outline,
    Players,
    PrintDefaults,
    Reference,
    Side,
    Value,
)
from generator.game.reader import read

__all__ = [
    "Card",
    "Component",
    "Document",
    "Field",
    "FieldType",
    "Game",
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
]
