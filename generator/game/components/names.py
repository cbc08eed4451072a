"""Lists the component tables of game.toml, and checks that each name can be a file's name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.files.names import nfc
from generator.game.definition.keys import Definition
from generator.game.definition.tables import ComponentTable
from generator.game.model import TABLES, Kind
from generator.game.toml.places import TomlOrigin
from generator.problems import Problem, error, quote

OUTPUT_NAMES = ("cards", "tokens", "rules", "reference", "print-guide", "manifest")
_UNPORTABLE = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE
)


class NamedTable(NamedTuple):
    kind: Kind
    name: str
    table: ComponentTable
    origin: TomlOrigin


def named_tables(definition: Definition, order: list[str], problems: list[Problem]) -> Iterator[NamedTable]:
    """`order` is the top-level keys as they were written, which components keep."""
    kinds = {group: kind for kind, group in TABLES.items()}
    taken: dict[str, tuple[str, str]] = {}
    for group in (key for key in order if key in kinds):
        for name, table in getattr(definition.table, group).items():
            origin = definition.origin.within(group, name)
            folded = nfc(name).casefold()
            if folded in taken:
                message = f"the name {quote(name)} is already taken by {quote('.'.join(taken[folded]))}"
                hint = "rename one; capitals do not tell names apart"
                problems.append(error("duplicate-name", message, origin.place(), hint=hint))
                if taken[folded][1] == name:
                    continue
            elif re.sub(r"\.(pdf|json)$", "", folded) in OUTPUT_NAMES:
                message = f"the name {quote(name)} belongs to a file that every build may write"
                problems.append(
                    error("reserved-name", message, origin.place(), hint=f"use any name but {', '.join(OUTPUT_NAMES)}")
                )
            elif _UNPORTABLE.search(name) or len(name.encode()) > 200:
                message = f"{quote(name)} cannot be a file's name on every system"
                hint = 'use a short name of letters, digits and hyphens, such as "score-pad"'
                problems.append(error("bad-name", message, origin.place(), hint=hint))
            taken[folded] = (group, name)
            yield NamedTable(kinds[group], name, table, origin)
