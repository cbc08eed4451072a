"""Finds the keys of a grid that conflict with each other."""

from collections import Counter
from collections.abc import Iterator

from generator.blocks.block import BlockFault, block_error
from generator.blocks.grid.keys import GAP, LONGEST_SIDE, PLAIN, GridKeys, as_positions
from generator.problems import Refusal, quote, suggest, warning

_SMALLEST_CELL = 3.0


def grid_faults(grid: GridKeys) -> Iterator[BlockFault]:
    lines = grid.map_lines()
    if grid.map is not None and (grid.rows or grid.columns):
        yield block_error(("map",), "conflicting-keys", "the grid has both a map and a size", "keep one")
    elif not grid.characters():
        hint = 'give it "rows" and "columns", or a "map"'
        yield block_error(("map",), "missing-key", "the grid has no cells", hint)
    elif max(len(lines), len(lines[0])) > LONGEST_SIDE:
        yield block_error(("map",), "bad-value", f"a map is at most {LONGEST_SIDE} cells each way", "split it")
    else:
        for check in (_map_faults, _cell_faults, _label_faults, _margin_faults, _edge_faults, _size_faults):
            yield from check(grid)


def _map_faults(grid: GridKeys) -> Iterator[BlockFault]:
    lines, used = grid.map_lines(), dict.fromkeys(grid.characters().values())
    for number, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            message = f"row {number} of the map has {len(line)} cells, but row 1 has {len(lines[0])}"
            hint = 'each character is a cell, so put numbers in "labels"' if any(map(str.isdigit, used)) else None
            yield block_error(("map",), "bad-value", message, hint or f'fill gaps with "{GAP}"')
    unused = [key for key in grid.regions if key not in used]
    for key in unused:
        yield block_error(("regions", key), "bad-value", f"the map has no region {quote(key)}", suggest(key, used))
    undeclared = [char for char in used if char != PLAIN and char not in grid.regions]
    if undeclared and not unused and not _only_outlines(grid):
        shown = ", ".join(map(quote, undeclared[:8])) + " and others" * (len(undeclared) > 8)
        key = undeclared[0] if undeclared[0].isascii() and undeclared[0].isalnum() else repr(undeclared[0])
        hint = f'to print them, list them in "labels"; for a region that is only outlined, add regions.{key} = {{}}'
        yield BlockFault(("map",), warning("blank-cell", f"cells marked {shown} in the map print blank", hint=hint))


def _only_outlines(grid: GridKeys) -> bool:
    """Whether the map is plainly patches of letters to be outlined, as a sudoku's boxes are."""
    lattice, cells = grid.lattice(), {at: char for at, char in grid.characters().items() if char != PLAIN}
    if grid.regions or not all(char.isalpha() for char in cells.values()):
        return False
    sides = [[(char, frozenset(lattice.ends(at, side))) for side in lattice.sides] for at, char in cells.items()]
    counts = Counter(side for cell in sides for side in cell)
    return all(any(counts[side] > 1 for side in cell) for cell in sides)


def _cell_faults(grid: GridKeys) -> Iterator[BlockFault]:
    cells, seen = grid.characters(), set()
    for index, cell in enumerate(grid.cells):
        at, where = (cell.row - 1, cell.column - 1), f"row {cell.row}, column {cell.column}"
        if at not in cells:
            yield _no_cell(("cells", index), where)
        elif at in seen:
            yield block_error(("cells", index), "bad-value", f"{where} is listed twice", "join the two")
        seen.add(at)


def _no_cell(keys: tuple[str, int], where: str) -> BlockFault:
    hint = "count from 1 at the top left, gaps included"
    return block_error(keys, "bad-value", f"there is no cell at {where}", hint)


def _label_faults(grid: GridKeys) -> Iterator[BlockFault]:
    count, cells, groups = len(grid.all_labels()), len(grid.open_cells()), grid.shuffled_groups()
    message, hint = f"the grid has {cells} cells to label, but {count} labels", 'add more, or "" for each blank cell'
    if not count:
        if grid.shuffle:
            hint = 'list them, such as labels = ["Cow", "Bridge"]'
            yield block_error(("shuffle",), "missing-key", 'the grid has no "labels" to shuffle', hint)
    elif not grid.shuffle:
        if count not in (cells, len(grid.characters())):
            hint = hint if count < cells else "leave some out, or add shuffle = true to deal from them"
            yield block_error(("labels",), "bad-value", message, hint)
    elif count % len(groups):
        message = f"{count} labels cannot be shared equally among {len(groups)} {grid.shuffle}"
        yield block_error(("labels",), "bad-value", message, f"give a multiple of {len(groups)}")
    elif count // len(groups) < (most := max(map(len, groups))):
        message = message if len(groups) == 1 else f"the grid needs {most * len(groups)} labels, but has {count}"
        yield block_error(("labels",), "bad-value", message, hint)


def _margin_faults(grid: GridKeys) -> Iterator[BlockFault]:
    lattice = grid.lattice()
    for key in ("row_labels", "row_rewards", "column_labels", "column_rewards"):
        line, _, noun = key.partition("_")
        count, given = lattice.rows if line == "row" else lattice.columns, len(getattr(grid, key))
        if given not in (0, count):
            message = f"the grid has {count} {line}s, but {given} {noun} for them"
            yield block_error((key,), "bad-value", message, f'give one for each {line}, with "" for none')


def _edge_faults(grid: GridKeys) -> Iterator[BlockFault]:
    sides, cells = grid.lattice().sides, grid.characters()
    for index, edge in enumerate(grid.edges):
        if edge.side not in sides:
            message, hint = f"a {grid.shape} cell has no side {quote(edge.side)}", f"choose from {', '.join(sides)}"
            yield block_error(("edges", index, "side"), "bad-value", message, hint)
        if edge.label and edge.kind in ("fence", "box"):
            message, hint = f"a {edge.kind} takes no label", 'give the label an entry of its own, with no "style"'
            yield block_error(("edges", index, "label"), "conflicting-keys", message, hint)
        found = list(edge.cells_among(cells))
        for axis, (noun, positions) in enumerate((("row", edge.row), ("column", edge.column))):
            if missing := set(as_positions(positions)) - {at[axis] + 1 for at in found}:
                single = isinstance(edge.row, int) and isinstance(edge.column, int)
                yield _no_cell(
                    ("edges", index), f"row {edge.row}, column {edge.column}" if single else f"{noun} {min(missing)}"
                )
                break


def _size_faults(grid: GridKeys) -> Iterator[BlockFault]:
    try:
        side = grid.stated_side()
    except Refusal as refusal:
        yield BlockFault(("cell_size",), refusal.problem)
        return
    if side is not None and side < _SMALLEST_CELL:
        message = f"a cell of {side:g} mm is too small to use"
        yield block_error(("cell_size",), "bad-value", message, f"give at least {_SMALLEST_CELL:g}mm")
