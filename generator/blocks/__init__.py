"""The blocks that score sheets are made of. Each declares its keys, and measures and draws itself."""

from collections.abc import Mapping

from generator.blocks.block import Block
from generator.blocks.checklist import Checklist
from generator.blocks.fields import Fields
from generator.blocks.formula import Formula
from generator.blocks.grid import Grid
from generator.blocks.network import Network
from generator.blocks.slots import Slots
from generator.blocks.table import Table
from generator.blocks.text import Text
from generator.blocks.track import Track
from generator.blocks.tubes import Tubes

BLOCKS: Mapping[str, type[Block]] = {
    block.__name__.lower(): block
    for block in (Track, Table, Grid, Tubes, Checklist, Fields, Formula, Text, Network, Slots)
}

__all__ = ["BLOCKS", "Block"]
