"""Square or hex cells, shaped and split into regions by a small text map."""

import math
from collections.abc import Iterator

from generator.blocks.block import BlockFault, block_error
from generator.blocks.geometry import SLACK, polyline
from generator.blocks.grid.checks import grid_faults
from generator.blocks.grid.dealing import deal_labels
from generator.blocks.grid.keys import GridKeys
from generator.blocks.grid.lattice import RowColumn
from generator.blocks.grid.margins import draw_extra, grid_extras, least_cell_for_extras
from generator.blocks.grid.regions import KEY_LINE, Regions
from generator.blocks.painter import FAINT, SMALL, WHITE, BlockPainter, lone_icon
from generator.problems import counted, warning
from generator.scene.geometry import Box, Point

_BORDER = 0.8


class Grid(GridKeys):
    """Cells to tick or write in."""

    def faults(self) -> Iterator[BlockFault]:
        return grid_faults(self)

    def drawing_faults(self, painter: BlockPainter) -> Iterator[BlockFault]:
        stated, needed = self.stated_side(), self._side_for_labels(painter)
        if stated and stated + SLACK < needed:
            message = f"the grid's labels need cells of {math.ceil(needed * 10) / 10:g} mm"
            yield block_error(("cell_size",), "overflow", message, 'raise "cell_size", or shorten the labels')
        # Only the first copy that repeats another says so.
        if self.shuffle and painter.theme.copy > 1 and self._deal(painter)[1] == 1:
            count = painter.theme.copy - 1
            if self._deal(painter, count)[1] == count:
                message = f"the labels can be dealt in only {counted(count, 'way')}, so later copies repeat them"
                yield BlockFault(
                    ("labels",), warning("repeated-copy", message, hint="add labels, or print fewer copies")
                )

    def has_stated_size(self) -> bool:
        return self.cell_size is not None

    def growth(self) -> float:
        return 1 if self.cell_size else 3 if self.labels else 2

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        side, extent = self._measure(painter)
        least = max(extent.width * side + _BORDER, Regions(self.regions, painter).key_width)
        return least, least * (1 if self.cell_size else 1.2)

    def depth(self, painter: BlockPainter, width: float) -> float:
        side, extent = self._measure(painter)
        return extent.height * side + _BORDER + len(Regions(self.regions, painter).key_rows(width)) * KEY_LINE

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        (least, extent), regions, lattice = self._measure(painter), Regions(self.regions, painter), self.lattice()
        key = len(regions.key_rows(width)) * KEY_LINE
        side = self.stated_side() or min((width - _BORDER) / extent.width, (height - _BORDER - key) / extent.height)
        left, top = (width - extent.width * side) / 2, (height - extent.height * side - key) / 2

        def place(point: Point) -> Point:
            return left + (point[0] - extent.x) * side, top + (point[1] - extent.y) * side

        listed, labels, size = self.listed_cells(), self._cell_labels(painter), self._type_size(painter, side)
        outlines: dict[tuple[str, frozenset[Point]], list[Point] | None] = {}
        for at, char in self.characters().items():
            points, cell = lattice.corners(at), listed.get(at)
            corners, area = [place(point) for point in points], Box.centred(*place(lattice.centre(at)), side)
            colour = (cell and cell.colour) or regions.colour(char)
            self._draw_cell(painter, corners, colour and regions.fill(colour), colour)
            regions.hatch(char, corners)
            if cell and cell.label:
                self._draw_label(
                    painter, cell.label, area, max(SMALL, side * 0.42), colour if self.labels else cell.colour
                )
            elif labels.get(at):
                self._draw_label(painter, labels[at], area, size, colour)
            else:
                regions.draw_sign(char, area)
            if cell and cell.marked:
                painter.cross(area)
            else:
                painter.field(area.inset(side * 0.12 * (self.shape != "square")), "text" if self.write else "check")
            for index in range(len(corners)):
                # An edge met twice lies inside its region.
                edge = char, frozenset((points[index - 1], points[index]))
                outlines[edge] = None if edge in outlines else [corners[index - 1], corners[index]]
        border = painter.dark() if self.colour or painter.panel or painter.bold else painter.theme.ink
        painter.path("".join(polyline(edge) for edge in outlines.values() if edge), line=border, weight=_BORDER * 0.9)
        for extra in grid_extras(self, painter, least):
            draw_extra(painter, extra, place, side)
        regions.draw_key(width, top + extent.height * side + 1.2)

    def _draw_cell(self, painter: BlockPainter, corners: list[Point], fill: str | None, colour: str | None) -> None:
        plain = painter.tint(share=0.94) if self.colour and not painter.bold else WHITE
        line, weight = (
            (painter.tint(share=0.25), 0.35) if painter.bold else (painter.tint(painter.dark(colour), 0.4), 0.2)
        )
        painter.path(polyline(corners) + "Z", fill or plain, line, weight)

    def _draw_label(self, painter: BlockPainter, label: str, area: Box, size: float, colour: str | None) -> None:
        if not self.labels:
            painter.sign(label, area.inset(area.width * 0.12), size, colour and painter.dark(colour))
            return
        ink = painter.dark(colour) if colour or lone_icon(label) else FAINT if self.write else None
        margin = 0.18 if lone_icon(label) else (1 - self._label_share) / 2
        area, (first, _, words) = area.inset(area.width * margin), label.partition("\n")
        if words and lone_icon(first):
            # An icon on a line of its own takes all the room that the words leave.
            height = painter.depth(words, area.width, size, "bold")
            painter.sign(first, area._replace(height=area.height - height), size, painter.dark(colour))
            label, area = words, area._replace(y=area.bottom - height, height=height)
        painter.sign(label, area, size, ink)

    @property
    def _label_share(self) -> float:
        return 0.86 if self.shape == "square" else 0.74

    def _cell_labels(self, painter: BlockPainter) -> dict[RowColumn, str]:
        if self.shuffle:
            hands = zip(self.shuffled_groups(), self._deal(painter)[0], strict=True)
            return {at: label for cells, hand in hands for at, label in zip(cells, hand, strict=True)}
        labels, cells = self.all_labels(), list(self.characters())
        return dict(zip(cells if len(labels) == len(cells) else self.open_cells(), labels, strict=False))

    def _deal(self, painter: BlockPainter, copy: int | None = None) -> tuple[list[list[str]], int]:
        labels, groups = self.all_labels(), self.shuffled_groups()
        share = len(labels) // len(groups)
        piles = [labels[index * share : (index + 1) * share] for index in range(len(groups))]
        seed = f"{painter.theme.seed}/{self.name or painter.number}"
        return deal_labels(piles, [len(group) for group in groups], seed, copy or painter.theme.copy)

    def _measure(self, painter: BlockPainter) -> tuple[float, Box]:
        """The least width of a cell, and what the grid covers in widths of a cell."""
        least = 7 if self.write or self.shape != "square" else 5.5
        side = self.stated_side() or max(least, self._side_for_labels(painter))
        extras = grid_extras(self, painter, side)
        return side, Box.holding(Box(0, 0, *self.lattice().extent), *(extra.area for extra in extras))

    def _side_for_labels(self, painter: BlockPainter) -> float:
        """Every label counts, dealt or not, so that all copies have cells of one size."""
        own = [cell.label for cell in self.cells]
        if self.labels:
            words = _square_for(painter, self.all_labels() + own) * SMALL / self._label_share
        else:
            words = max((painter.width(label, SMALL, "bold") for label in own), default=0) / 0.76
        return max(words, least_cell_for_extras(self, painter))

    def _type_size(self, painter: BlockPainter, side: float) -> float:
        labels = self.all_labels()
        square, pictured = _square_for(painter, labels), any("}\n" in label for label in labels)
        return max(SMALL, min(side * (0.18 if pictured else 0.5), side * self._label_share / max(square, 1)))


def _square_for(painter: BlockPainter, labels: list[str]) -> float:
    """At size 1, the side of a square that any of the labels fits when it wraps."""
    side = painter.word_width(labels, 1, "bold")
    for label in dict.fromkeys(labels):
        while painter.depth(label, side, 1, "bold") > side:
            side *= 1.05
    return side
