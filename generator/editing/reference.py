"""What the editor's forms need that is the same for every game: the schema, sizes, and things to start from."""

from functools import cache
from typing import Any

from generator.blocks import BLOCKS
from generator.game.schema import game_schema
from generator.importing.sheet_starters import sheet_starters
from generator.units import PIECE_SIZES

BLOCK_EXAMPLES: dict[str, dict[str, Any]] = {
    "track": {"title": "Track", "to": 10},
    "table": {"rows": ["Round 1", "Round 2", "Round 3"]},
    "grid": {"title": "Grid", "rows": 3, "columns": 5},
    "tubes": {"tubes": [{"name": "Gold", "values": [1, 2, 4]}, {"name": "Silver", "values": [1, 2, 3]}]},
    "checklist": {"title": "Goals", "items": ["First goal", "Second goal"]},
    "fields": {"fields": ["Name", "Date"]},
    "formula": {"terms": ["Points", "+", "Bonus", "=", "Score"]},
    "text": {"text": "A reminder of the rules."},
    "network": {"map": "Mill Ford Keep", "links": ["Mill - Ford - Keep"]},
    "slots": {"size": "20x20mm", "slots": 3},
}
"""For each type of block, the least that draws something worth changing."""


@cache
def editor_reference() -> dict[str, Any]:
    return {
        "schema": game_schema(),
        "sizes": [(name, str(size)) for name, size in PIECE_SIZES.items()],
        "sheets": [
            {"name": name, "title": starter.title, "description": starter.description}
            for name, starter in sheet_starters().items()
        ],
        "blocks": [
            {"type": name, "description": block.__doc__, "example": {"type": name, **BLOCK_EXAMPLES.get(name, {})}}
            for name, block in BLOCKS.items()
        ],
    }
