"""Spaces joined by lines, for maps and technology trees."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from generator.blocks.block import MOST_ENTRIES, Block, BlockFault, block_error
from generator.blocks.keys import BlockKeys, Label, Line, Name, ReplaceLabel
from generator.blocks.network.links import ROOM_TO_BEND, NetworkLink, parse_links, route_line
from generator.blocks.painter import SMALL, TICK, BlockPainter, SpaceShape, inside_share, space_inside
from generator.problems import quote, suggest
from generator.scene.geometry import Box

_GAP = "."
_MOST_SPACES = 200
_TYPE = 2.6

_Shape = SpaceShape | Literal["box"]


class NetworkSpace(BlockKeys):
    label: Label | None = Field(None, description='what is printed with it, if not its name; "" for nothing')
    note: Label = Field("", description="smaller words under the label")
    value: Line = Field("", description="a number or a short label inside it, such as value = 3")
    icon: str | None = Field(None, description='an icon inside it, such as icon = "castle"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    shape: _Shape | None = Field(None, description="its own shape, if not the network's")
    marked: bool = Field(False, description="true if it starts crossed")

    @property
    def sign(self) -> str:
        return f"{{{self.icon}}} {self.value}".strip() if self.icon else self.value


class _Plan(NamedTuple):
    """The least side of a space, the box that a space and its words take, and the steps between places on the map."""

    side: float
    width: float
    height: float
    across: float
    down: float


class Network(Block):
    """Spaces joined by lines."""

    stretch: ClassVar[float] = 2

    map: str = Field(max_length=10_000, description='lines of names, with "." for a gap, such as "Mill . Ford"')
    spaces: dict[str, NetworkSpace] = Field({}, description='by name, such as spaces.Mill = { icon = "wheat" }')
    links: list[Name | NetworkLink] = Field(
        [], max_length=MOST_ENTRIES, description='such as ["Mill - Ford - Keep", "Ford > Quay"], where > is an arrow'
    )
    shape: _Shape = Field("circle", description='"circle", "square", "hex", "house", or a "box" with its words inside')
    write: bool = Field(False, description="true if spaces take numbers and not ticks")

    def with_labels_replaced(self, reword: ReplaceLabel) -> Self:
        """Links go by a space's name, which therefore stays while its label takes its place in print."""
        return BlockKeys.with_labels_replaced(self.model_copy(update={"spaces": self._spaces()}), reword)

    def faults(self) -> Iterator[BlockFault]:
        names = [name for name in self.map.split() if name != _GAP]
        if not 0 < len(names) <= _MOST_SPACES:
            message = f"a network has from 1 to {_MOST_SPACES} spaces, not {len(names)}"
            yield block_error(("map",), "bad-value", message, 'write their names in "map"')
            return
        for name in dict.fromkeys(name for name in names if names.count(name) > 1):
            hint = 'give each a name of one word, and put what is printed in its "label"'
            yield block_error(("map",), "duplicate-name", f"the map has {quote(name)} twice", hint)
        named: list[tuple[tuple[str, str | int], str]] = [(("spaces", name), name) for name in self.spaces]
        for index, entry in enumerate(self.links):
            links = parse_links(entry)
            if not links or any(link.source == link.to for link in links):
                hint = 'write two names with " - " or " > " between them, such as "Mill - Ford"'
                yield block_error(("links", index), "bad-value", "this link does not join two spaces", hint)
            named += dict.fromkeys((("links", index), end) for link in links for end in (link.source, link.to))
        for keys, name in named:
            if name not in names:
                yield block_error(keys, "bad-value", f"the map has no space {quote(name)}", suggest(name, names))

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        plan, columns = self._plan(painter), self._extent()[0]
        fixed = plan.width + 2 * self._margins()[0]
        return fixed + columns * plan.across, fixed + columns * plan.across * 1.3

    def depth(self, painter: BlockPainter, width: float) -> float:
        plan = self._plan(painter)
        return plan.height + 2 * self._margins()[1] + self._extent()[1] * plan.down

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        plan, (columns, rows), spaces = self._plan(painter), self._extent(), self._spaces()
        spare = min(width / self.widths(painter)[0], height / self.depth(painter, width))
        grown = 0 if self._all_boxes() else plan.side * (min(spare, 1.5) - 1)
        room = Box(0, 0, width, height).inset(*self._margins())
        across = min((room.width - plan.width - grown) / max(columns, 1), 3 * plan.across)
        down = min((room.height - plan.height - grown) / max(rows, 1), 3 * plan.down)
        left, top = (width - columns * across) / 2, (height - rows * down - plan.height - grown) / 2
        areas, captions = {}, {}
        for name, (column, row) in self._places().items():
            x, y, space = left + column * across, top + row * down, spaces[name]
            if self._shape(space) == "box":
                areas[name] = Box(x - plan.width / 2, y, plan.width, plan.height)
                continue
            areas[name] = Box(x - (plan.side + grown) / 2, y, plan.side + grown, plan.side + grown)
            if depth := _words_depth(painter, space, plan.width - 1):
                length = min(_words_widths(painter, space)[1] + 1, plan.width)
                captions[name] = Box(x - length / 2, areas[name].bottom + 0.4, length, depth)
        self._draw_links(painter, areas, captions, Box(0, 0, width, height))
        for name, area in areas.items():
            self._draw_space(painter, spaces[name], area, captions.get(name))

    def _draw_links(self, painter: BlockPainter, areas: dict[str, Box], captions: dict[str, Box], whole: Box) -> None:
        lines = []
        bends: dict[frozenset[str], set[int]] = {}
        for link in self._links():
            ends, everything = frozenset((link.source, link.to)), [*areas.items(), *captions.items()]
            others = [area for name, area in everything if name not in ends]
            start, end = (areas[name].centre for name in sorted(ends))
            line = route_line(start, end, others, whole, bends.setdefault(ends, set()))
            own = [area for name, area in everything if name in ends]
            lines.append((link, line if link.source < link.to else line[::-1], own))
        for link, line, own in lines:
            link.draw_line(painter, line, own)
        for link, line, _ in lines:
            link.draw_badges(painter, line, [*areas.values(), *captions.values()], whole)

    def _draw_space(self, painter: BlockPainter, space: NetworkSpace, area: Box, caption: Box | None) -> None:
        shape, dark = self._shape(space), painter.dark(space.colour)
        if shape == "box":
            side = self._side(painter, space, "square")
            painter.box(area.inset(0.2), painter.tint(space.colour, 0.72 if painter.bold else 0.85), dark, 0.4, 1.4)
            words = Box(area.x + side + 2, area.y, area.width - side - 2.8, area.height)
            painter.text_with_note(space.label or "", space.note, words, "start", size=_TYPE)
            area, shape = Box.centred(area.x + 1.1 + side / 2, area.centre[1], side), "square"
        else:
            area = area.inset(0.3)
            painter.outline(area, shape, space.colour, 1 if painter.bold else 0.6)
        if caption:
            painter.box(caption, painter.background(), radius=0.9)
            painter.text_with_note(space.label or "", space.note, caption.inset(0.45, 0), "middle", size=_TYPE)
        painter.space(area, shape, space.colour, space.marked, self.write)
        inside = space_inside(area, shape)
        painter.sign(space.sign, inside.inset(inside.width * 0.15), max(SMALL, inside.width * 0.46), dark)

    def _places(self) -> dict[str, tuple[int, int]]:
        """Each space's column and row, counted from the first that is used."""
        lines = [line.split() for line in self.map.splitlines() if line.strip()]
        places = {name: (x, y) for y, line in enumerate(lines) for x, name in enumerate(line) if name != _GAP}
        left, top = map(min, zip(*places.values(), strict=True))
        return {name: (x - left, y - top) for name, (x, y) in places.items()}

    def _extent(self) -> tuple[int, int]:
        columns, rows = map(max, zip(*self._places().values(), strict=True))
        return columns, rows

    def _margins(self) -> tuple[float, float]:
        """Room at the sides, and above and below, for lines along the rim that must bend round a space."""
        places, (columns, rows), across, down = self._places(), self._extent(), 0.0, 0.0
        pairs = Counter(tuple(sorted((places[link.source], places[link.to]))) for link in self._links())
        for (start, end), count in pairs.items():
            spanned = sum(start[0] <= x <= end[0] and start[1] <= y <= end[1] for x, y in places.values())
            if count > 1 or spanned > 2:
                across = ROOM_TO_BEND if start[0] == end[0] and start[0] in (0, columns) else across
                down = ROOM_TO_BEND if start[1] == end[1] and start[1] in (0, rows) else down
        return across, down

    def _spaces(self) -> dict[str, NetworkSpace]:
        spaces = {name: self.spaces.get(name) or NetworkSpace.of() for name in self._places()}
        return {
            name: each.model_copy(update={"label": name}) if each.label is None else each
            for name, each in spaces.items()
        }

    def _links(self) -> list[NetworkLink]:
        return [link for entry in self.links for link in parse_links(entry)]

    def _shape(self, space: NetworkSpace) -> _Shape:
        return space.shape or self.shape

    def _all_boxes(self) -> bool:
        return all(self._shape(space) == "box" for space in self._spaces().values())

    def _side(self, painter: BlockPainter, space: NetworkSpace, shape: SpaceShape) -> float:
        least = 7 if self.write else TICK if self._shape(space) == "box" else 6.4
        return max(least, painter.width(space.sign, SMALL, "bold") / 0.7) / inside_share(shape)

    def _plan(self, painter: BlockPainter) -> _Plan:
        boxes, sides = [], [0.0]
        width = max((link.label_width(painter) for link in self._links()), default=0)
        for space in self._spaces().values():
            shape, words = self._shape(space), _words_widths(painter, space)[0]
            if shape == "box":
                boxes.append((space, self._side(painter, space, "square")))
                width = max(width, boxes[-1][1] + words + 2.9)
            else:
                sides.append(self._side(painter, space, shape) + 0.6)
                width = max(width, sides[-1], words + 1)
        captions = [
            _words_depth(painter, each, width - 1) for each in self._spaces().values() if self._shape(each) != "box"
        ]
        in_boxes = [max(side, _words_depth(painter, each, width - side - 2.8)) + 2.2 for each, side in boxes]
        height = max([max(sides) + max(captions, default=0) + 0.4, *in_boxes])
        places = self._places()
        rows = sorted({row for _, row in places.values()})
        steps = [b[0] - a[0] for a, b in pairwise(places.values()) if a[1] == b[1]]
        across = (width + 4) / min([*steps, 2])
        down = (height + 4) / min((b - a for a, b in pairwise(rows)), default=1)
        for link in self._links():
            (x, y), (other_x, other_y) = places[link.source], places[link.to]
            length = link.length(painter)
            if y == other_y:
                across = max(across, ((width if boxes else max(sides)) + length) / abs(x - other_x))
            else:
                down = max(down, (height + length) / abs(y - other_y))
        return _Plan(max(sides), width, height, across, down)


def _words_widths(painter: BlockPainter, space: NetworkSpace) -> tuple[float, float]:
    label, note = painter.widths([space.label or ""], _TYPE, "bold"), painter.widths([space.note], SMALL)
    return max(label[0], note[0]), max(label[1], note[1])


def _words_depth(painter: BlockPainter, space: NetworkSpace, width: float) -> float:
    return painter.depth(space.label or "", width, _TYPE, "bold") + painter.depth(space.note, width, SMALL)
