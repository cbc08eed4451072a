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
    """Numbers of pieces: printed by the build, now on the table, still to print, and marked as drafts."""

    record: Path
    printed: int
    on_table: int
    lacking: int
    marked: int


def record_printed(game: Game, out: Path) -> PrintedTotals:
    build = read_record(out / MANIFEST, "build the game first, or name that build's folder with --out")
    check_game(build, game)
    # A board in tiles has several faces on the pages for each copy.
    printed = [
        each._replace(count=min(each.count, build.placed[each.component, each.id, "front"])) for each in build.designs
    ]
    documents = {name: each for name, each in build.documents.items() if f"{name}.pdf" in build.files}
    # Whoever prints only what is added has the base already.
    chose_some, generator = bool(build.only or build.cards), build.generator
    table = list(build.designs) if build.added and not chose_some else printed
    # A full build starts the record afresh, which also replaces one that is damaged or outdated.
    if table is printed and (chose_some or build.reprint) and os.path.lexists(out / TABLE_RECORD):
        before = read_record(out / TABLE_RECORD, "remove whatever has its name")
        check_game(before, game, build.designs)
        documents = {**before.documents, **documents}
        generator = generator if build.reprint and not chose_some else before.generator
        if before.build == build.build:  # it has been recorded already
            table = list(before.designs)
        else:
            table = [*_left_on_table(game, before.designs, printed, build), *printed]
    table = [each for each in table if each.count]
    write_files(
        out,
        {TABLE_RECORD: _record_json(build._replace(designs=tuple(table), documents=documents, generator=generator))},
        game.files.read,
    )
    lacking = sum(pair_off(table, build.designs).lacking)
    return PrintedTotals(
        out / TABLE_RECORD, _total(printed), _total(table), lacking, _total([each for each in table if each.marked])
    )


def _left_on_table(
    game: Game, held: Sequence[DesignRecord], printed: Sequence[DesignRecord], build: PrintRecord
) -> list[DesignRecord]:
    """What stays on the table: all but what the new pieces replace, and what the player was told to take out."""
    rest = [whole._replace(count=whole.count - new.count) for whole, new in zip(build.designs, printed, strict=True)]
    spare, lacking = pair_off(held, rest)
    new = [each for each in printed if each.count]
    wholly_printed = {each.component for each in new} - {each.component for each in rest if each.count}
    same = {(each.component, each.id, each.label) for each in new}
    new_traits = {trait for each in new for trait in _traits(each)}
    still_to_print = {(each.component, each.label) for each, copies in zip(rest, lacking, strict=True) if copies}

    def was_chosen(design: DesignRecord) -> bool:
        component = game.components.get(design.component)
        if not component:
            return not build.only and not build.cards
        return is_chosen(component, design.id, build.only, build.cards)

    def is_taken_out(design: DesignRecord) -> bool:
        if design.component in wholly_printed or (design.component, design.id, design.label) in same:
            return True
        if (design.component, design.label) in still_to_print:  # its own new version has yet to be printed
            return False
        return (build.reprint and was_chosen(design)) or not new_traits.isdisjoint(_traits(design))

    return [
        each._replace(count=each.count - extra * is_taken_out(each)) for each, extra in zip(held, spare, strict=True)
    ]


def _traits(design: DesignRecord) -> list[tuple[str, str, str]]:
    traits = {"id": design.id, "name": design.label, "faces": " ".join(design.fingerprints.values())}
    return [(design.component, kind, value) for kind, value in traits.items()]


def _total(designs: Sequence[DesignRecord]) -> int:
    return sum(each.count for each in designs)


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
