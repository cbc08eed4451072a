"""Updates `printed.json`, the record of what is on the table, from the last build's manifest."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from generator.game.model import Game
from generator.output import write_files
from generator.proofing.choosing import is_chosen
from generator.reprints.changes import pair_off
from generator.reprints.inventory import DesignRecord
from generator.reprints.records import FORMAT, MANIFEST, TABLE_RECORD, PrintRecord, as_row, check_game, read_record
from generator.scene.fingerprint import METHOD


class PrintedTotals(NamedTuple):
    """Numbers of pieces: those that the build printed, and the table as it now is beside that build's game."""

    record: Path
    printed: int
    on_table: int
    lacking: int
    marked: int


def record_printed(game: Game, out: Path) -> PrintedTotals:
    build = read_record(out / MANIFEST, "build the game first, or name that build's folder with --out")
    check_game(build, game)
    # A board in tiles has several faces on the pages for each copy.
    fresh = [
        each._replace(count=min(each.count, build.placed[each.component, each.id, "front"])) for each in build.designs
    ]
    documents = {name: each for name, each in build.documents.items() if f"{name}.pdf" in build.files}
    # Whoever prints only what is added has the base already.
    table, generator = (
        list(build.designs) if build.added and not build.only and not build.cards else fresh,
        build.generator,
    )
    # A full build starts the record afresh, which is also the way out from one that is damaged or outdated.
    if table is fresh and (build.only or build.cards or build.reprint) and os.path.lexists(out / TABLE_RECORD):
        before = read_record(out / TABLE_RECORD, "remove whatever has its name")
        check_game(before, game, build.designs)
        documents = {**before.documents, **documents}
        generator = generator if build.reprint and not build.only and not build.cards else before.generator
        again = before.build == build.build
        table = list(before.designs) if again else [*_left_on_table(game, before.designs, fresh, build), *fresh]
    table = [each for each in table if each.count]
    write_files(
        out,
        {TABLE_RECORD: _record_json(build._replace(designs=tuple(table), documents=documents, generator=generator))},
        game.files.read,
    )
    lacking = sum(pair_off(table, build.designs).lacking)
    return PrintedTotals(
        out / TABLE_RECORD, _total(fresh), _total(table), lacking, _total([each for each in table if each.marked])
    )


def _left_on_table(
    game: Game, held: Sequence[DesignRecord], fresh: Sequence[DesignRecord], build: PrintRecord
) -> list[DesignRecord]:
    """What stays on the table: all but what the new pieces replace, and what the player was told to take out."""
    rest = [whole._replace(count=whole.count - new.count) for whole, new in zip(build.designs, fresh, strict=True)]
    spare, lacking = pair_off(held, rest)
    new = [each for each in fresh if each.count]
    renewed = {each.component for each in new} - {each.component for each in rest if each.count}
    same = {(each.component, each.id, each.label) for each in new}
    akin = {trait for each in new for trait in _traits(each)}
    awaited = {(each.component, each.label) for each, copies in zip(rest, lacking, strict=True) if copies}

    def listed(design: DesignRecord) -> bool:
        component = game.components.get(design.component)
        if not component:
            return not build.only and not build.cards
        return is_chosen(component, design.id, build.only, build.cards)

    def leaves(design: DesignRecord) -> bool:
        if design.component in renewed or (design.component, design.id, design.label) in same:
            return True
        if (design.component, design.label) in awaited:  # its own new version may be the one that is still to come
            return False
        return (build.reprint and listed(design)) or not akin.isdisjoint(_traits(design))

    return [each._replace(count=each.count - extra * leaves(each)) for each, extra in zip(held, spare, strict=True)]


def _traits(design: DesignRecord) -> list[tuple[str, str, str]]:
    traits = {"id": design.id, "name": design.label, "faces": " ".join(design.fingerprints.values())}
    return [(design.component, kind, value) for kind, value in traits.items()]


def _total(design: Sequence[DesignRecord]) -> int:
    return sum(each.count for each in design)


def _record_json(build: PrintRecord) -> bytes:
    record = {
        "format": FORMAT,
        "game": {"name": build.name, "title": build.title},
        "generator": build.generator,
        "build": build.build,
        "fingerprint_version": METHOD,
        "inventory": [as_row(each) for each in build.designs],
        "documents": {name: each._asdict() for name, each in build.documents.items()},
    }
    return (json.dumps(record, ensure_ascii=False) + "\n").encode("utf-8", "replace")
