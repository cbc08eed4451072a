"""The blocks that score sheets are made of. Each holds its own keys, and measures and draws itself with a pen."""

from collections.abc import Mapping

from generator.blocks.block import Block
from generator.blocks.checklist import Checklist
from generator.blocks.fields import Fields
from generator.blocks.formula import Formula
from generator.blocks.grid import Grid
from generator.blocks.table import Table
from generator.blocks.text import Text
from generator.blocks.track import Track
from generator.blocks.tubes import Tubes

BLOCKS: Mapping[str, type[Block]] = {
    "track": Track,
    "table": Table,
    "grid": Grid,
    "tubes": Tubes,
    "checklist": Checklist,
    "fields": Fields,
    "formula": Formula,
    "text": Text,
}

__all__ = ["BLOCKS", "Block"]
