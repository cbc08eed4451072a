"""Reads the faces and stickers of a `[dice.NAME]` table."""

from generator.game.definition.tables import DieTable
from generator.game.model import Die, Origin
from generator.game.toml.file import freeze
from generator.problems import Problem, Refusal, error
from generator.units import Size, parse_length

_STICKER = 13.0
"""Leaves a rim on the usual 16 mm blank die."""
_SMALLEST = 8.0


def read_die(table: DieTable, size: Size, origin: Origin, problems: list[Problem]) -> Die:
    faces = tuple(map(freeze, range(1, 7) if table.faces is None else table.faces))
    if len(faces) != 6:
        message = f"a die has 6 faces, not {len(faces)}"
        problems.append(error("bad-value", message, origin.place("faces"), hint='write "" for a blank face'))
    if size.width != size.height or size.width < _SMALLEST:
        message = f"a die of {size} cannot be folded"
        hint = f'give one edge of at least {_SMALLEST:g} mm, such as size = "20mm"'
        problems.append(error("bad-size", message, origin.place("size"), hint=hint))
    if table.back:
        problems.append(error("unknown-key", "a die has no back", origin.place("back"), hint="`front` draws each face"))
    sticker = min(_STICKER, size.width) if table.stickers else None
    try:
        sticker = sticker if isinstance(table.stickers, bool) else parse_length(table.stickers) or None
    except Refusal as refusal:
        problems.append(refusal.problem.at(origin.place("stickers")))
    return Die((*faces, *[""] * 6)[:6], sticker)
