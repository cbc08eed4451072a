"""Numbered spaces in a line or a snake, with bands, rewards and spaces that start crossed."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from generator.blocks.block import MOST_ENTRIES, Block, BlockFault, block_error, check_space_exists
from generator.blocks.geometry import SLACK, between, polyline
from generator.blocks.keys import BlockKeys, Line, Number
from generator.blocks.painter import (
    FAINT,
    SMALL,
    WHITE,
    BlockPainter,
    SpaceShape,
    inside_share,
    lone_icon,
    space_inside,
)
from generator.scene.geometry import Box, Point

_CROSSED = "#858585"
"""A large number under a cross. Preflight asks more contrast of a small one."""
_LARGE_NUMBER = 3.3
_COIN = 16.0
_SPACE = 5.6
_BAND = 3.6
_REWARD = 4.8
_CAPTION = 2.7
_HEADING = 3.0
_RIM = 0.9
"""How far the bold look's strip reaches beyond the spaces."""


class TrackBand(BlockKeys):
    first: Number = Field(alias="from", description="its first space, such as from = 5")
    to: Number = Field(description="its last space, such as to = 9")
    label: Line = Field("", description='its name, such as label = "Novice"')
    note: Line = Field("", description="lighter words after the label")
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        return painter.width(self.label, _HEADING, "title"), painter.width(self.note, _HEADING) + 2 * bool(self.note)

    def draw_words(self, painter: BlockPainter, strip: Box) -> None:
        label, note = self.widths(painter)
        x = strip.centre[0] - (label + note) / 2
        painter.text(self.label, strip._replace(x=x, width=label), _HEADING, "title")
        painter.text(self.note, strip._replace(x=x + label, width=note), _HEADING, align="end")


class _Plan(NamedTuple):
    """Lanes run along the track. Across each lie its band, its spaces and its rewards."""

    per_lane: int
    lanes: int
    space: float
    pitch: float
    band: float
    reward: float
    gap: float
    rim: float

    @property
    def lane(self) -> float:
        return self.band + self.space + self.reward + self.gap + 2 * self.rim

    @property
    def extent(self) -> tuple[float, float]:
        return self.per_lane * self.pitch + 2 * self.rim, self.lanes * self.lane


class Track(Block):
    """Spaces to cross off in order, or to move a coin along."""

    stretch: ClassVar[float] = 1.4

    first: Number = Field(1, alias="from", description="the first space's number, such as from = 0")
    to: Number | None = Field(None, description="the last space's number, such as to = 20")
    step: int = Field(1, ge=1, le=10**6, description="how far apart the numbers are, such as step = 10")
    labels: list[Line] | None = Field(
        None, min_length=1, max_length=MOST_ENTRIES, description='such as ["I", "II", "III"]'
    )
    numbers: bool = Field(True, description="false leaves the spaces blank")
    per_row: int | None = Field(
        None, ge=1, le=MOST_ENTRIES, description="spaces before it turns back, such as per_row = 10"
    )
    direction: Literal["right", "left", "up", "down"] = Field("right", description="the way that it sets off")
    shape: SpaceShape = Field("square", description='"square", "circle", "hex" or "house"')
    write: bool = Field(False, description="true if spaces take numbers and not ticks")
    between: Line | None = Field(
        None, description='in place of arrows: a sign such as "<", "|" for a dotted line, or ""'
    )
    coins: bool = Field(False, description="true makes spaces large enough for a coin")
    marked: list[Number] = Field(
        [], max_length=MOST_ENTRIES, description="the spaces that start crossed, such as marked = [0]"
    )
    rewards: dict[str, Line] = Field({}, description='labels by space, such as rewards = { 3 = "+2" }')
    bands: list[TrackBand] = Field(
        [], max_length=MOST_ENTRIES, description='such as [{ from = 1, to = 5, label = "Novice" }]'
    )

    def faults(self) -> Iterator[BlockFault]:
        spaces = self._spaces()
        if self.to is None and not self.labels:
            yield block_error((), "missing-key", 'the track has no "to"', "give its last space, such as to = 20")
        elif len(spaces) > MOST_ENTRIES:
            yield block_error(
                ("to",), "bad-value", f"the track has {len(spaces)} spaces", f"the most is {MOST_ENTRIES}"
            )
        else:
            yield from self._bad_references(spaces)

    def _bad_references(self, spaces: range) -> Iterator[BlockFault]:
        if self.to is not None:
            yield from check_space_exists(("to",), self.to, spaces)
        if self.labels and len(self.labels) != len(spaces):
            message = f"the track has {len(spaces)} spaces, but {len(self.labels)} labels"
            yield block_error(("labels",), "bad-value", message, 'give one for each, or leave out "to"')
        for index, number in enumerate(self.marked):
            yield from check_space_exists(("marked", index), number, spaces)
        for key in self.rewards:
            yield from check_space_exists(("rewards", key), key, spaces)
        taken: set[int] = set()
        for index, band in enumerate(self.bands):
            yield from check_space_exists(("bands", index, "from"), band.first, spaces)
            yield from check_space_exists(("bands", index, "to"), band.to, spaces)
            if shared := taken.intersection(self._within(band)):
                message = f"space {spaces[min(shared)]} is in two bands"
                yield block_error(("bands", index), "bad-value", message, "start this band after the other ends")
            taken.update(self._within(band))

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        widths = [self._size(plan)[0] for plan in self._plans(painter)]
        return min(widths), widths[0]

    def depth(self, painter: BlockPainter, width: float) -> float:
        return min(size[1] for size in map(self._size, self._plans(painter)) if size[0] <= width + SLACK)

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        along, across = (height, width) if self._upright else (width, height)
        plan = next(
            plan
            for plan in self._plans(painter)
            if plan.extent[0] <= along + SLACK and plan.extent[1] <= across + SLACK
        )
        room = (along - 2 * plan.rim) / plan.per_lane
        space = min(room - self._clearance(painter), plan.space + across / plan.lanes - plan.lane, 2.5 * plan.space)
        plan = plan._replace(space=space, pitch=min(room, max(plan.pitch, 1.8 * space)))
        start, side = (along - plan.extent[0]) / 2 + plan.rim, (across - plan.extent[1] + plan.gap) / 2 + plan.rim

        def area(index: int, offset: float, depth: float, length: float) -> Box:
            lane, step = divmod(index, plan.per_lane)
            backwards = (lane % 2 == 1) != (self.direction in ("left", "up"))
            a = start + ((plan.per_lane - 1 - step if backwards else step) + 0.5) * plan.pitch - length / 2
            b = side + lane * plan.lane + offset
            return Box(b, a, depth, length) if self._upright else Box(a, b, length, depth)

        spaces = [area(index, plan.band, space, space) for index in range(len(self._spaces()))]
        if plan.rim:
            whole = Box(0, side - plan.rim, along, plan.extent[1] - plan.gap)
            strip = Box(whole.y, whole.x, whole.height, whole.width) if self._upright else whole
            painter.box(strip, painter.solid()[0], radius=space / 2 + plan.rim if self.shape == "circle" else 1.8)
        labels = []
        for band in self.bands:
            runs = self._runs(band, plan.per_lane)
            for run in runs:
                ends = [area(index, 0, plan.band + space / 2, plan.pitch) for index in (run[0], run[-1])]
                painter.tinted_box(Box.holding(*ends).inset(0.15), band.colour, 0.72, 1.2)
            run = max(runs, key=len)
            labels.append((band, Box.holding(*(area(index, 0, plan.band, plan.pitch) for index in (run[0], run[-1])))))
        road = polyline([each.centre for each in spaces])
        if plan.rim and plan.lanes > 1:
            painter.path(road, line=_line_colour(painter), weight=0.3)
        elif plan.lanes > 1 and self.between is not None:
            turns = (spaces[index - 1 : index + 1] for index in range(plan.per_lane, len(spaces), plan.per_lane))
            painter.path(
                "".join(polyline([each.centre for each in turn]) for turn in turns),
                line=painter.tint(share=0.62),
                weight=0.5,
            )
        elif self.between is None and not plan.rim:
            painter.path(road, line=painter.tint(share=0.62), weight=0.5 if painter.mono else min(space * 0.45, 3.2))
        for band, strip in labels:
            band.draw_words(painter, strip)
        for key, reward in self.rewards.items():
            index = self._spaces().index(int(key))
            tag = area(index, plan.band + space + 0.5, plan.reward - 0.5, plan.pitch - 0.4)
            painter.path(polyline([spaces[index].centre, tag.centre]), line=_line_colour(painter), weight=0.35)
            tag = tag.inset(max(tag.width - _reward_width(painter, reward), 0) / 2, max(tag.height - _REWARD, 0) / 2)
            painter.box(tag, WHITE if painter.bold else painter.tint(share=0.9), painter.dark(), 0.2, 2.2)
            painter.sign(reward, tag.inset(0.55 if painter.bold and lone_icon(reward) else 0.4), _CAPTION)
        self._draw_spaces(painter, spaces)

    def _draw_spaces(self, painter: BlockPainter, spaces: list[Box]) -> None:
        colours = {index: band.colour for band in self.bands for index in self._within(band)}
        for index, (number, label, area) in enumerate(zip(self._spaces(), self._labels(), spaces, strict=True)):
            colour, marked, inside = colours.get(index), number in self.marked, space_inside(area, self.shape)
            if self.coins:
                painter.outline(area, self.shape, weight=0.3)
                if self.shape in ("square", "circle"):
                    radius = area.width * (0.5 if self.shape == "circle" else 0.16) - 1.1
                    painter.box(area.inset(1.1), line=painter.tint(colour, 0.6), weight=0.6, radius=radius)
            else:
                painter.space(area, self.shape, colour, marked, self.write)
            margin = inside.width * (0.16 if lone_icon(label) else 0.08)
            size = inside.width * (0.42 if self.coins or self.write else 0.48)
            pale = _CROSSED if size >= _LARGE_NUMBER and not self.write else FAINT
            ink = None if self.coins else pale if marked or self.write else painter.dark(colour)
            painter.sign(label, inside.inset(margin), max(SMALL, size), ink)
            if marked:
                painter.cross(inside)
        for here, there in pairwise(spaces):
            self._draw_between(painter, here, there)

    def _draw_between(self, painter: BlockPainter, here: Box, there: Box) -> None:
        if self.between is None:
            _draw_arrow(painter, here.centre, there)
            return
        middle, level = between(here.centre, there.centre), abs(here.y - there.y) < SLACK
        if self.between == "|":
            ends = ((0.5, 0.3), (0.5, 1)) if level else ((0, 0.5), (1, 0.5))
            painter.path(
                polyline(Box.centred(*middle, here.width).points(*ends)), line=_line_colour(painter), weight=0.35
            )
            painter.dash(0.01, 0.9)
        elif self.between in ("<", ">"):
            # Drawn, so that it points at the lesser space whichever way the track runs.
            lesser = here if self.between == "<" else there
            tip = between(middle, lesser.centre, 0.55 / math.dist(middle, lesser.centre))
            dx, dy = middle[0] - tip[0], middle[1] - tip[1]
            arms = [(middle[0] + dx + side * dy * 1.7, middle[1] + dy - side * dx * 1.7) for side in (1, -1)]
            painter.path(polyline([arms[0], tip, arms[1]]), line=_line_colour(painter), weight=0.4)
        else:
            area = Box.centred(*middle, painter.width(self.between, _CAPTION, "bold"), _CAPTION * 1.25)
            painter.sign(self.between, area, _CAPTION, _line_colour(painter))

    @property
    def _upright(self) -> bool:
        return self.direction in ("up", "down")

    def _clearance(self, painter: BlockPainter) -> float:
        """The least gap between two spaces."""
        if self.between:
            return max(painter.width(self.between, _CAPTION, "bold") + 0.9, 3.6 if self._upright else 1.8)
        if painter.bold and self.between is None:
            return 1.8
        return 0.4 if self.coins else 0.7 if self.between == "" else 1.2

    def _spaces(self) -> range:
        last = self.first + (len(self.labels or [""]) - 1) * self.step if self.to is None else self.to
        sign = 1 if last >= self.first else -1
        return range(self.first, last + sign, sign * self.step)

    def _labels(self) -> list[str]:
        return self.labels or [str(number) if self.numbers else "" for number in self._spaces()]

    def _within(self, band: TrackBand) -> list[int]:
        low, high = sorted((band.first, band.to))
        return [index for index, number in enumerate(self._spaces()) if low <= number <= high]

    def _runs(self, band: TrackBand, per_lane: int) -> list[list[int]]:
        return [list(run) for _, run in groupby(self._within(band), lambda index: index // per_lane)]

    def _size(self, plan: _Plan) -> tuple[float, float]:
        along, across = plan.extent
        return (across, along) if self._upright else (along, across)

    def _plans(self, painter: BlockPainter) -> list[_Plan]:
        """Each way that it may be folded, the straightest first."""
        count = len(self._spaces())
        lengths = [min(self.per_row or count, count)]
        if not self.per_row and not self._upright:
            lengths = sorted({math.ceil(count / lanes) for lanes in range(1, max(count // 4, 1) + 1)}, reverse=True)
        label = max(painter.width(label, SMALL, "bold") for label in self._labels())
        least = _COIN if self.coins else 7 if self.write else _SPACE
        space = max(least, max(_SPACE, label / 0.84) / inside_share(self.shape))
        tag = max((_reward_width(painter, reward) for reward in self.rewards.values()), default=0)
        names = [(band, sum(band.widths(painter)) + 1) for band in self.bands]
        plans = []
        for length in lengths:
            pitch, lanes = space + self._clearance(painter), math.ceil(count / length)
            if self._upright:
                band, reward = max((width for _, width in names), default=0), tag and tag + 0.5
            else:
                shares = (width / max(map(len, self._runs(each, length))) for each, width in names)
                pitch = max(pitch, tag + 0.4, *shares)
                band, reward = (
                    _BAND if any(each.label or each.note for each in self.bands) else len(names) and 1,
                    tag and _REWARD,
                )
            gap = 0.8 if self.coins or lanes == 1 else 2
            gap = max(gap, 3.6) if self.between and lanes > 1 else gap
            plans.append(_Plan(length, lanes, space, pitch, band, reward, gap, _RIM * _on_strip(painter)))
        return plans


def _on_strip(painter: BlockPainter) -> bool:
    """In the bold look a track lies on a strip of its colour, unless its panel already has that colour."""
    return painter.bold and painter.colour != painter.panel


def _line_colour(painter: BlockPainter) -> str:
    return painter.solid()[1] if _on_strip(painter) else painter.dark()


def _reward_width(painter: BlockPainter, reward: str) -> float:
    return _REWARD if lone_icon(reward) else max(_REWARD, painter.width(reward, _CAPTION, "bold") + 1.6)


def _draw_arrow(painter: BlockPainter, source: Point, space: Box) -> None:
    """Points into `space` from the one before."""
    x, y = space.centre
    distance = math.dist(source, (x, y))
    dx, dy, size = (x - source[0]) / distance, (y - source[1]) / distance, min(space.width * 0.17, 1.5)
    if painter.bold:
        size = min(size, (distance - space.width) * 0.5)
    back = distance / 2 if painter.bold else space.width / 2 + min(distance - space.width, 1.4 * size) / 2
    x, y = x - dx * back, y - dy * back
    corners = [(0.7, 0), (-0.55, 0.9), (-0.55, -0.9)]
    painter.path(
        polyline([(x + (a * dx - b * dy) * size, y + (a * dy + b * dx) * size) for a, b in corners]),
        _line_colour(painter),
    )
