"""Exports each component as gapless grids of fronts and of backs, with a CSV that says what is in each cell."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from generator.export.csv_files import csv_bytes
from generator.export.framing import Framer, blank_face
from generator.export.input import ExportComponent, ExportInput, ExportPiece
from generator.export.names import face_stem
from generator.export.plan import Bitmap, ExportPlan, ExportRequest, Pixels, PlainFile, pixels
from generator.problems import error
from generator.units import INCH

_LONGEST = 4096
"""Pixels a side, which is what every browser's graphics can hold."""
_MOST_ACROSS = 10
_HEADINGS = ("front", "back", "columns", "rows", "cell", "column", "row", "id", "name", "count")


def plan_grid(game: ExportInput, request: ExportRequest) -> ExportPlan:
    components = [component for component in game.components if component.kind != "box"]
    if not components:
        message = "there is nothing here to make a grid of, since boxes and rules are left out"
        return ExportPlan([], problems=[error("not-exportable", message, game.place, hint="use --to png for those")])
    files = [file for component in components for file in _files(component, request.dpi)]
    fronts = (file for file in files if isinstance(file, Bitmap) and "_fronts-" in file.name)
    notes = [f"{file.name}: {file.grid[0]} across and {file.grid[1]} down, {len(file.pages)} used" for file in fronts]
    notes += game.left_out("they are not played with", components)
    return ExportPlan(files, [*notes, "Each back is in the same cell as its front. The CSV files give the counts."])


def _files(component: ExportComponent, dpi: float) -> Iterator[Bitmap | PlainFile]:
    pieces = [side for piece in component.pieces for side in _playing_faces(piece)]
    size, framer = pieces[0].front.size, Framer()
    dpi = min(dpi, _LONGEST / max(size) * INCH)
    cell = pixels(size, dpi)
    most = min(_LONGEST // cell[0], _MOST_ACROSS), min(_LONGEST // cell[1], _MOST_ACROSS)
    fields = list(dict.fromkeys(name for piece in pieces for name, _ in piece.fields))
    rows: list[Sequence[str | int]] = [
        [*_HEADINGS, *(f"card.{name}" if name in _HEADINGS else name for name in fields)]
    ]
    white, holds = blank_face(component.name, size), most[0] * most[1]
    for number, start in enumerate(range(0, len(pieces), holds), 1):
        part = pieces[start : start + holds]
        grid = _smallest_grid(len(part), most)
        front, back = (f"{face_stem(component.name, role=f'{side}-{number}')}-grid.png" for side in ("fronts", "backs"))
        yield Bitmap(front, [framer.page(piece.front) for piece in part], cell, dpi, grid)
        if has_backs := any(piece.back for piece in part):
            yield Bitmap(back, [framer.page(piece.back or white) for piece in part], cell, dpi, grid)
        for index, piece in enumerate(part):
            (row, column), values = divmod(index, grid[0]), dict(piece.fields)
            place: list[str | int] = [front, back * has_backs, *grid, index + 1, column + 1, row + 1]
            rows.append([*place, piece.id, piece.name, piece.copies, *(values.get(name, "") for name in fields)])
    yield PlainFile(f"{face_stem(component.name, role='cells')}-grid.csv", partial(csv_bytes, rows))


def _playing_faces(piece: ExportPiece) -> list[ExportPiece]:
    """A die takes a cell for each of its sides, rather than one for its net."""
    return [piece._replace(front=panel, back=None) for panel in piece.panels] or [piece]


def _smallest_grid(count: int, most: Pixels) -> Pixels:
    """The squarest of those that leave less than a row empty."""
    grids = ((columns, ceil(count / columns)) for columns in range(1, most[0] + 1))
    return min((grid for grid in grids if grid[1] <= most[1]), key=lambda grid: (max(grid), grid[0] * grid[1], grid[1]))
