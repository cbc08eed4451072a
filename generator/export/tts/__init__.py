"""A game's pieces in; Tabletop Simulator's pictures, and one saved object that sets them all out, out."""

import json
from functools import partial

from generator.export.input import ExportInput
from generator.export.names import readable
from generator.export.plan import ExportPlan, ExportRequest, PlainFile
from generator.export.tts.assets import Assets
from generator.export.tts.decks import deck
from generator.export.tts.pieces import book, dice, tiles
from generator.export.tts.table import TableObject, set_out
from generator.problems import error


def plan(goods: ExportInput, request: ExportRequest) -> ExportPlan:
    assets = Assets(request)
    rows: list[list[TableObject]] = [[deck(lot, assets) for lot in goods.lots if lot.kind == "deck"]]
    rows[0] += (book(name, goods, assets) for name in goods.documents)
    for lot in goods.lots:
        if lot.kind not in ("deck", "box"):
            rows.append(dice(lot, assets) if lot.kind == "die" else tiles(lot, assets))
    things = [thing for row in rows for thing in row]
    if not things:
        message = "there is nothing here to put on a table, since boxes are left out"
        return ExportPlan([], problems=[error("not-exportable", message, goods.place, hint="use --to png for a box")])
    saved = PlainFile(f"{readable(goods.title)}-tts.json", partial(_saved_object, goods.title, things))
    notes = [f"Copy {saved.name} into Tabletop Simulator's Saves/Saved Objects folder."]
    if request.base_url:
        notes.append(f"Upload the other files, so that they are found at {assets.base}")
    else:
        notes.append("Only you will see its pictures. To play with others, host them and export again with --base-url.")
    if boxes := [lot.name for lot in goods.lots if lot.kind == "box"]:
        notes.insert(0, f"Left out, as a table needs no box: {', '.join(boxes)}")
    return ExportPlan([*assets.files.values(), saved], notes)


def _saved_object(title: str, things: list[TableObject]) -> bytes:
    return json.dumps({"SaveName": title, "ObjectStates": set_out(things)}, indent=1).encode() + b"\n"
