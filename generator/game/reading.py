"""How to read a card file, where the file alone leaves a doubt. None means to work it out."""

from typing import NamedTuple


class Reading(NamedTuple):
    encoding: str | None = None
    worksheet: str | int | None = None
    """A name, or a number counted from 1."""
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
