"""Exports a game for Tabletop Simulator: its pictures, and one saved object that lays out every piece.

The simulator documents only decks. The sizes of its cards, tiles and dice, the order of a die's faces and the PDF
object come from other tools; a figurine's height and the way that a hexagonal tile points are assumed.
"""

import json
from functools import partial

from generator.export.input import ExportInput
from generator.export.names import readable_name
from generator.export.plan import ExportPlan, ExportRequest, PlainFile
from generator.export.tts.assets import TtsAssets
from generator.export.tts.decks import deck_object
from generator.export.tts.pieces import die_objects, document_object, standee_objects, tile_objects
from generator.export.tts.table import TableObject, place_on_table
from generator.problems import error


def plan_tts(game: ExportInput, request: ExportRequest) -> ExportPlan:
    assets = TtsAssets(request)
    rows: list[list[TableObject]] = [
        [deck_object(component, assets) for component in game.components if component.kind == "deck"]
    ]
    rows[0] += (document_object(name, game, assets) for name in game.documents)
    for component in game.components:
        if component.kind not in ("deck", "box"):
            objects = {"die": die_objects, "standees": standee_objects}.get(component.kind, tile_objects)
            rows.append(objects(component, assets))
    items = [item for row in rows for item in row]
    if not items:
        message = "there is nothing here to put on a table, since boxes are left out"
        return ExportPlan([], problems=[error("not-exportable", message, game.place, hint="use --to png for a box")])
    saved = PlainFile(f"{readable_name(game.title)}-tts.json", partial(_saved_object, game.title, items))
    notes = [f"Copy {saved.name} into Tabletop Simulator's Saves/Saved Objects folder."]
    if request.base_url:
        notes.append(f"Upload the other files, so that they are found at {assets.base}")
    else:
        notes.append("Only you will see its pictures. To play with others, host them and export again with --base-url.")
    if boxes := [component.name for component in game.components if component.kind == "box"]:
        notes.insert(0, f"Left out, as a table needs no box: {', '.join(boxes)}")
    return ExportPlan([*assets.files.values(), saved], notes)


def _saved_object(title: str, items: list[TableObject]) -> bytes:
    return json.dumps({"SaveName": title, "ObjectStates": place_on_table(items)}, indent=1).encode() + b"\n"
