"""Exports a game as one `.pcio` file, which PlayingCards.io and VirtualTabletop open with nothing to host."""

from functools import partial

from generator.export.input import ExportInput
from generator.export.names import readable_name
from generator.export.pcio.archive import PcioAssets, write_archive
from generator.export.pcio.table import lay_table
from generator.export.plan import ExportPlan, ExportRequest, PlainFile
from generator.problems import error


def plan_pcio(game: ExportInput, request: ExportRequest) -> ExportPlan:
    components = [component for component in game.components if component.kind != "box"]
    if not components:
        message = "there is nothing here to put on a table, since boxes and rules are left out"
        return ExportPlan([], problems=[error("not-exportable", message, game.place, hint="use --to png for those")])
    assets = PcioAssets(request.dpi)
    widgets = lay_table(components, assets, seed=game.title)
    room = PlainFile(f"{readable_name(game.title)}.pcio", partial(write_archive, widgets, assets))
    notes = [f"Import {room.name} into a new room on PlayingCards.io, or add it as a game on VirtualTabletop."]
    return ExportPlan([room], game.left_out("the table has no place for them", components) + notes)
