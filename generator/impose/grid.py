"""Arranges faces in one centred grid for each size, filled in reading order."""

import math
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.game.model import Kind, Side
from generator.impose.filling import divides
from generator.impose.plates import Piece, Plate, Press, Slot
from generator.impose.shelves import fill_shelves
from generator.impose.tiles import tiles
from generator.problems import Problem, error, warning
from generator.scene import Box
from generator.units import Size


class SlotGrid(NamedTuple):
    cell: Size
    columns: int
    rows: int
    rotation: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


def choose_grid(size: Size, area: Box, gap: float, wanted: int = 1) -> SlotGrid:
    """Pieces are turned when that fits more, unless all `wanted` already fit upright."""
    upright, turned = (
        SlotGrid(
            cell, _how_many_fit(cell.width, area.width, gap), _how_many_fit(cell.height, area.height, gap), rotation
        )
        for cell, rotation in ((size, 0), (size.turned(), 90))
    )
    return turned if turned.capacity > upright.capacity and wanted > upright.capacity else upright


def _how_many_fit(length: float, room: float, gap: float) -> int:
    return max(0, math.floor((room + gap + 1e-6) / (length + gap)))


def fill_grids(faces: Iterable[tuple[Piece, Side]], area: Box, press: Press) -> list[tuple[Slot, ...]]:
    """Each face is placed once for every copy. Every piece must fit the area."""
    by_size: dict[Size, list[tuple[Piece, Side]]] = {}
    for piece, side in faces:
        by_size.setdefault(piece.size, []).extend([(piece, side)] * piece.copies)
    pages = [page for size, copies in by_size.items() for page in _pages_of_one_size(size, copies, area, press)]
    # Cards keep to a grid, which is quicker to cut; other pieces of several sizes share pages if that saves paper.
    if len(by_size) > 1 and not press.blanks and all(copies[0][0].kind != "deck" for copies in by_size.values()):
        return min(
            pages,
            fill_shelves([copy for copies in by_size.values() for copy in copies], area, 2 * press.bleed),
            key=len,
        )
    return pages


def _pages_of_one_size(
    size: Size, copies: list[tuple[Piece, Side]], area: Box, press: Press
) -> Iterator[tuple[Slot, ...]]:
    gap = 2 * press.bleed
    # A sheet that fills the paper lies the way that divides it, even if a single copy would fit upright.
    turns = press.edge_to_edge and not divides(size, press.paper)
    grid = choose_grid(size, area, gap, sys.maxsize if turns else 1 if press.upright else len(copies))
    last = copies[-1][0]
    if press.blanks and last.kind in ("deck", "tokens"):
        blank = last._replace(blank=True, two_sided=last.two_sided and last.common_back)
        copies = copies + [(blank, "front")] * (-len(copies) % grid.capacity)
    boxes = _cells(grid, area, gap, len(copies))
    for start in range(0, len(copies), grid.capacity):
        batch = zip(copies[start : start + grid.capacity], boxes, strict=False)
        yield tuple(Slot(piece, side, box, grid.rotation) for (piece, side), box in batch)


def _cells(grid: SlotGrid, area: Box, gap: float, most: int) -> list[Box]:
    across, down = grid.cell.width + gap, grid.cell.height + gap
    left = area.x + (area.width - grid.columns * across + gap) / 2
    top = area.y + (area.height - grid.rows * down + gap) / 2
    places = (divmod(index, grid.columns) for index in range(min(most, grid.capacity)))
    return [Box(left + column * across, top + row * down, *grid.cell) for row, column in places]


def centred_for_cutter(plate: Plate, press: Press) -> Plate:
    """A cutter's software forgets where a drawing lay and centres it, so the pieces of a part-filled page are too."""
    if not press.cutter:
        return plate
    x, y = Box.holding(*(slot.box for slot in plate.slots)).centre
    # Rounded, so that a full page stays exactly where it is.
    across, down = round(plate.size.width / 2 - x, 6), round(plate.size.height / 2 - y, 6)

    def moved(box: Box) -> Box:
        return box._replace(x=box.x + across, y=box.y + down)

    slots = tuple(slot._replace(box=moved(slot.box)) for slot in plate.slots)
    return plate._replace(slots=slots, fold=plate.fold and moved(plate.fold))


def grid_plates(faces: Iterable[tuple[Piece, Side]], area: Box, press: Press) -> list[Plate]:
    return [centred_for_cutter(Plate(press.paper, slots), press) for slots in fill_grids(faces, area, press)]


def fits_within(size: Size, area: Box) -> bool:
    return choose_grid(size, area, 0).capacity > 0


def fits(size: Size, press: Press) -> bool:
    return press.own_page or fits_within(size, press.area)


def misfit(label: str, size: Size, press: Press, kind: Kind = "deck", *, two_sided: bool = False) -> Problem | None:
    """What is wrong with a piece that no page of this press can hold, unless it is a board to be tiled."""
    if fits(size, press):
        if not two_sided or press.own_page or fits_within(size, press.two_sided_area):
            return None
        room = press.two_sided_area.size
        message = f"the back of {label} will be clipped: it needs {size}, and the printer's correction leaves {room}"
        hint = "use a larger --paper, make the piece smaller, or print it without --printer"
        return warning("clipped-back", message, hint=hint)
    if kind == "board" and tiles(size, press, two_sided=two_sided):
        return None
    room = press.area.size
    message = f"{label} needs {size}, but the paper has only {room} within its margins"
    hint = "choose a larger --paper, a smaller --margin, or --layout single; only [boards] are tiled over pages"
    return error("too-large-for-paper", message, hint=hint)
