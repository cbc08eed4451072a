"""Compares what was printed with the game as it is now, to find what to print and what to take out."""

import os
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple

from generator.game.model import Game
from generator.reprints.documents import DocumentRecord, outdated_documents
from generator.reprints.inventory import DesignRecord
from generator.reprints.notes import ChangeNote
from generator.reprints.records import GENERATOR, MANIFEST, TABLE_RECORD, check_game, read_record

Reason = Literal["changed", "gone", "fewer"]


class Removal(NamedTuple):
    """Copies to take out of the printed game, under the name that they were printed with."""

    component: str
    name: str
    copies: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Changes:
    copies: Mapping[tuple[str, str], int]
    """How many to print, by component and id."""
    remove: tuple[Removal, ...]
    documents: tuple[str, ...] = ()
    """Those to print."""
    remarks: tuple[ChangeNote, ...] = ()
    base: str | None = None
    """For `--added`, the title of the game that these add to."""
    names: Mapping[tuple[str, str], str] = field(default_factory=dict, compare=False)
    """What the designs in `copies` are called."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What else the user should know, such as that the rules are out of date."""
        return tuple(map(str, self.remarks))


class Pairing(NamedTuple):
    """For each design, the held copies that are not wanted, and the wanted copies that are not held."""

    spare: list[int]
    lacking: list[int]


def find_changes(
    game: Game,
    inventory: Sequence[DesignRecord],
    out: Path,
    since: str | os.PathLike[str] | None,
    documents: Mapping[str, DocumentRecord] = MappingProxyType({}),
) -> Changes:
    """`since` is a manifest, or the folder that holds one. Without it, they are changes from what is on the table."""
    if since is not None:
        path = Path(since, MANIFEST) if os.path.isdir(since) else Path(since)  # noqa: PTH112 (it never raises)
        record = read_record(path, "--since takes the manifest.json of an earlier build, or its folder")
    else:
        record = read_record(out / TABLE_RECORD, "build and print the game, then record that with: printplay printed")
    check_game(record, game, inventory)
    changes = compare_designs(record.designs, inventory)
    changed = bool(changes.copies or changes.remove)
    notes = outdated_documents(record.documents, documents, pieces_changed=changed)
    if record.generator != GENERATOR and (changed or notes):
        notes.append(ChangeNote("upgrade"))
    return replace(changes, remarks=tuple(notes))


def compare_designs(held: Sequence[DesignRecord], wanted: Sequence[DesignRecord]) -> Changes:
    spare, lacking = pair_off(held, wanted)
    missing = [(design, copies) for design, copies in zip(wanted, lacking, strict=True) if copies]
    looks = {_look(design) for design in wanted}
    fronts = {_front(design) for design in wanted if design.back_left_out}
    names = {(design.component, design.label) for design, _ in missing}
    ids = {(design.component, design.id) for design, _ in missing}
    removals: Counter[tuple[str, str, Reason]] = Counter()
    for design, copies in zip(held, spare, strict=True):
        if not copies:
            continue
        reason: Reason = "gone"
        if _look(design) in looks or (design.back_left_out and _front(design) in fronts):
            reason = "fewer"
        elif (design.component, design.label) in names or (design.component, design.id) in ids:
            reason = "changed"
        removals[design.component, design.label, reason] += copies
    return Changes(
        {(design.component, design.id): copies for design, copies in missing},
        tuple(Removal(component, name, copies, reason) for (component, name, reason), copies in removals.items()),
        names={(design.component, design.id): design.label for design, _ in missing},
    )


def pair_off(held: Sequence[DesignRecord], wanted: Sequence[DesignRecord]) -> Pairing:
    """Pairs copies that look alike. Ids and names only settle which of several equal designs is left over."""
    spare, lacking = [design.count for design in held], [design.count for design in wanted]

    def pair(key: Callable[[DesignRecord], Hashable], *, sleeved: bool = False) -> None:
        waiting: dict[Hashable, deque[int]] = {}
        for index, design in enumerate(held):
            if spare[index] and (design.back_left_out or not sleeved):
                waiting.setdefault(key(design), deque()).append(index)
        for index, design in enumerate(wanted):
            queue = waiting.get(key(design)) if lacking[index] and (design.back_left_out or not sleeved) else None
            while queue and lacking[index]:
                copies = min(spare[queue[0]], lacking[index])
                spare[queue[0]] -= copies
                lacking[index] -= copies
                if not spare[queue[0]]:
                    queue.popleft()

    pair(lambda design: (_look(design), design.id, design.name))
    pair(lambda design: (_look(design), design.name))
    pair(_look)
    # A back that was never printed cannot go out of date, while the card is still used in a sleeve.
    pair(lambda design: (_front(design), design.name), sleeved=True)
    pair(_front, sleeved=True)
    return Pairing(spare, lacking)


def _front(design: DesignRecord) -> Hashable:
    return design.component, design.fingerprints["front"], design.marked


def _look(design: DesignRecord) -> Hashable:
    return _front(design), design.fingerprints.get("back")
