"""What was printed before and what the game is now in; what to print and what to take out, out."""

import os
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from generator.game.model import Game
from generator.reprints.inventory import DesignRecord
from generator.reprints.records import MANIFEST, TABLE, check_game, read_record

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


class Pairing(NamedTuple):
    """Copies left without a partner, in step with the two lists that were paired."""

    spare: list[int]
    lacking: list[int]


def find_changes(
    game: Game, inventory: Sequence[DesignRecord], out: Path, since: str | os.PathLike[str] | None
) -> Changes:
    """`since` is a manifest, or the folder that holds one. Without it, they are changes from what is on the table."""
    if since is not None:
        path = Path(since, MANIFEST) if os.path.isdir(since) else Path(since)  # noqa: PTH112 (it never raises)
        record = read_record(path, "--since takes the manifest.json of an earlier build, or its folder")
    else:
        record = read_record(out / TABLE, "build and print the game, then record that with: printplay printed")
    check_game(record, game, inventory)
    return compare(record.stock, inventory)


def compare(held: Sequence[DesignRecord], wanted: Sequence[DesignRecord]) -> Changes:
    spare, lacking = pair_off(held, wanted)
    missing = [(stock, copies) for stock, copies in zip(wanted, lacking, strict=True) if copies]
    looks = {_look(stock) for stock in wanted}
    fronts = {_front(stock) for stock in wanted if stock.back_left_out}
    names = {(stock.component, stock.label) for stock, _ in missing}
    ids = {(stock.component, stock.id) for stock, _ in missing}
    removals: Counter[tuple[str, str, Reason]] = Counter()
    for stock, copies in zip(held, spare, strict=True):
        if not copies:
            continue
        reason: Reason = "gone"
        if _look(stock) in looks or (stock.back_left_out and _front(stock) in fronts):
            reason = "fewer"
        elif (stock.component, stock.label) in names or (stock.component, stock.id) in ids:
            reason = "changed"
        removals[stock.component, stock.label, reason] += copies
    return Changes(
        {(stock.component, stock.id): copies for stock, copies in missing},
        tuple(Removal(component, name, copies, reason) for (component, name, reason), copies in removals.items()),
    )


def pair_off(held: Sequence[DesignRecord], wanted: Sequence[DesignRecord]) -> Pairing:
    """Pairs copies that look alike. Ids and names only settle which of several equal designs is left over."""
    spare, lacking = [stock.count for stock in held], [stock.count for stock in wanted]

    def pair(key: Callable[[DesignRecord], Hashable], *, sleeved: bool = False) -> None:
        waiting: dict[Hashable, deque[int]] = {}
        for index, stock in enumerate(held):
            if spare[index] and (stock.back_left_out or not sleeved):
                waiting.setdefault(key(stock), deque()).append(index)
        for index, stock in enumerate(wanted):
            queue = waiting.get(key(stock)) if lacking[index] and (stock.back_left_out or not sleeved) else None
            while queue and lacking[index]:
                copies = min(spare[queue[0]], lacking[index])
                spare[queue[0]] -= copies
                lacking[index] -= copies
                if not spare[queue[0]]:
                    queue.popleft()

    pair(lambda stock: (_look(stock), stock.id, stock.name))
    pair(lambda stock: (_look(stock), stock.name))
    pair(_look)
    # A back that was never printed cannot go out of date, for as long as a sleeve stands in for it.
    pair(lambda stock: (_front(stock), stock.name), sleeved=True)
    pair(_front, sleeved=True)
    return Pairing(spare, lacking)


def _front(stock: DesignRecord) -> Hashable:
    return stock.component, stock.fingerprints["front"], stock.marked


def _look(stock: DesignRecord) -> Hashable:
    return _front(stock), stock.fingerprints.get("back")
