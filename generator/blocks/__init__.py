"""The blocks that score sheets are made of. Each declares its keys, and measures and draws itself."""

from collections.abc import Mapping
from importlib import import_module

from generator.blocks.block import Block

_TYPES = ("track", "table", "grid", "tubes", "checklist", "fields", "formula", "text", "network", "slots")
"""Each is a module in this folder, with a class of the same name."""

BLOCKS: Mapping[str, type[Block]] = {
    name: getattr(import_module(f"generator.blocks.{name}"), name.capitalize()) for name in _TYPES
}

__all__ = ["BLOCKS", "Block"]
