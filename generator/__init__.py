"""printplay turns a game's folder into pages that are ready to print. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from generator.problems import GameError, Problem, UsageError
from generator.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from generator.api import build, check, load
    from generator.building.build import Build, BuiltFile
    from generator.game.model import Card, Component, Game, Reference
    from generator.proofing.options import Options
    from generator.units import Size

__all__ = [
    "Build",
    "BuiltFile",
    "Card",
    "Component",
    "Game",
    "GameError",
    "Options",
    "Problem",
    "Reference",
    "Size",
    "UsageError",
    "build",
    "check",
    "load",
]


def __getattr__(name: str) -> object:
    """Imported on first use, so that `printplay --help` does not wait for the engine."""
    if name in __all__:
        for home in ("units", "game.model", "proofing.options", "building.build", "api"):
            if hasattr(module := import_module(f"generator.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'generator' has no attribute {name!r}")
