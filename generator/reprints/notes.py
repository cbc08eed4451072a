"""What else someone who prints only part of a game should know."""

from typing import Literal, NamedTuple

from generator.version import VERSION

NoteKind = Literal["outdated", "maybe-outdated", "base-outdated", "old-box", "upgrade"]

_LEFT_OUT = "and is not in this reprint. To print it again, use --only {name}."
_FOR_THE_TERMINAL: dict[NoteKind, str] = {
    "outdated": "{name}.pdf is out of date, " + _LEFT_OUT,
    "maybe-outdated": "{name}.pdf may be out of date, " + _LEFT_OUT,
    "base-outdated": "The base's {name} may be out of date where cards are shown. For new pages, use --only {name}.",
    "old-box": "The cards may no longer fit the old box. For a new one, use --only {name}.",
    "upgrade": f"The record is from another version of printplay than {VERSION}, so some changes may be the upgrade's.",
}


class ChangeNote(NamedTuple):
    """`name` is the document or box that it concerns. The print guide words it too, in the game's language."""

    kind: NoteKind
    name: str = ""

    def __str__(self) -> str:
        return _FOR_THE_TERMINAL[self.kind].format(name=self.name)
