"""Numbered spaces in a line or a snake, with bands, rewards and spaces that start crossed."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from generator.blocks.block import MOST, Block, Fault, no_space
from generator.blocks.keys import Keys, Line, Number
from generator.blocks.painter import SLACK, SMALL, WHITE, Area, BlockPainter, Point, Shape, lone_icon, polyline
from generator.problems import error

_CROSSED_NUMBER = "#858585"
"""The number under a cross: faint, but with contrast enough for preflight."""
_COIN = 16.0
_SPACE = 5.6
_BAND = 3.6
_REWARD = 4.8
_CAPTION = 2.7
_HEADING = 3.0


class TrackBand(Keys):
    first: Number = Field(alias="from", description="its first space, such as from = 5")
    to: Number = Field(description="its last space, such as to = 9")
    label: Line = Field("", description='its name, such as label = "Novice"')
    note: Line = Field("", description="lighter words after the label")
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        return painter.width(self.label, _HEADING, "title"), painter.width(self.note, _HEADING) + 2 * bool(self.note)

    def draw_words(self, painter: BlockPainter, strip: Area) -> None:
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

    @property
    def lane(self) -> float:
        return self.band + self.space + self.reward + self.gap

    @property
    def extent(self) -> tuple[float, float]:
        return self.per_lane * self.pitch, self.lanes * self.lane


class Track(Block):
    """Spaces to cross off in order, or to move a coin along."""

    stretch: ClassVar[float] = 1.4

    first: Number = Field(1, alias="from", description="the first space's number, such as from = 0")
    to: Number | None = Field(None, description="the last space's number, such as to = 20")
    step: int = Field(1, ge=1, le=10**6, description="how far apart the numbers are, such as step = 10")
    labels: list[Line] | None = Field(None, min_length=1, max_length=MOST, description='such as ["I", "II", "III"]')
    numbers: bool = Field(True, description="false leaves the spaces blank")
    per_row: int | None = Field(None, ge=1, le=MOST, description="spaces before it turns back, such as per_row = 10")
    direction: Literal["right", "left", "up", "down"] = Field("right", description="the way that it sets off")
    shape: Shape = Field("square", description='"square" or "circle"')
    coins: bool = Field(False, description="true makes spaces large enough for a coin")
    marked: list[Number] = Field([], max_length=MOST, description="the spaces that start crossed, such as marked = [0]")
    rewards: dict[str, Line] = Field({}, description='labels by space, such as rewards = { 3 = "+2" }')
    bands: list[TrackBand] = Field([], max_length=MOST, description='such as [{ from = 1, to = 5, label = "Novice" }]')

    def faults(self) -> Iterator[Fault]:
        spaces = self._spaces()
        if self.to is None and not self.labels:
            yield Fault((), error("missing-key", 'the track has no "to"', hint="give its last space, such as to = 20"))
        elif len(spaces) > MOST:
            yield Fault(("to",), error("bad-value", f"the track has {len(spaces)} spaces", hint=f"the most is {MOST}"))
        else:
            yield from self._bad_references(spaces)

    def _bad_references(self, spaces: range) -> Iterator[Fault]:
        if self.to is not None:
            yield from no_space(("to",), self.to, spaces)
        if self.labels and len(self.labels) != len(spaces):
            message = f"the track has {len(spaces)} spaces, but {len(self.labels)} labels"
            yield Fault(("labels",), error("bad-value", message, hint='give one for each, or leave out "to"'))
        for index, number in enumerate(self.marked):
            yield from no_space(("marked", index), number, spaces)
        for key in self.rewards:
            yield from no_space(("rewards", key), key, spaces)
        taken: set[int] = set()
        for index, band in enumerate(self.bands):
            yield from no_space(("bands", index, "from"), band.first, spaces)
            yield from no_space(("bands", index, "to"), band.to, spaces)
            if shared := taken.intersection(self._within(band)):
                message = f"space {spaces[min(shared)]} is in two bands"
                yield Fault(("bands", index), error("bad-value", message, hint="start this band after the other ends"))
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
        room = along / plan.per_lane
        space = min(room - self._between, plan.space + across / plan.lanes - plan.lane, 2.5 * plan.space)
        plan = plan._replace(space=space, pitch=min(room, max(plan.pitch, 1.8 * space)))
        start, side = (along - plan.extent[0]) / 2, (across - plan.extent[1] + plan.gap) / 2

        def area(index: int, offset: float, depth: float, length: float) -> Area:
            lane, step = divmod(index, plan.per_lane)
            backwards = (lane % 2 == 1) != (self.direction in ("left", "up"))
            a = start + ((plan.per_lane - 1 - step if backwards else step) + 0.5) * plan.pitch - length / 2
            b = side + lane * plan.lane + offset
            return Area(b, a, depth, length) if self._upright else Area(a, b, length, depth)

        spaces = [area(index, plan.band, space, space) for index in range(len(self._spaces()))]
        labels = []
        for band in self.bands:
            runs = self._runs(band, plan.per_lane)
            for run in runs:
                ends = [area(index, 0, plan.band + space / 2, plan.pitch) for index in (run[0], run[-1])]
                painter.box(_union(*ends).inset(0.15), painter.tint(band.colour, 0.72), radius=1.2)
            run = max(runs, key=len)
            labels.append((band, _union(*(area(index, 0, plan.band, plan.pitch) for index in (run[0], run[-1])))))
        road = polyline([each.centre for each in spaces])
        painter.path(road, line=painter.tint(share=0.62), weight=min(space * 0.45, 3.2))
        for band, strip in labels:
            band.draw_words(painter, strip)
        for key, reward in self.rewards.items():
            index = self._spaces().index(int(key))
            tag = area(index, plan.band + space + 0.5, plan.reward - 0.5, plan.pitch - 0.4)
            painter.path(polyline([spaces[index].centre, tag.centre]), line=painter.dark(), weight=0.35)
            tag = tag.inset(max(tag.width - _reward_width(painter, reward), 0) / 2, max(tag.height - _REWARD, 0) / 2)
            painter.box(tag, painter.tint(share=0.9), painter.dark(), 0.2, 2.2)
            painter.sign(reward, tag.inset(0.4), _CAPTION)
        self._draw_spaces(painter, spaces)

    def _draw_spaces(self, painter: BlockPainter, spaces: list[Area]) -> None:
        colours = {index: band.colour for band in self.bands for index in self._within(band)}
        for index, (number, label, area) in enumerate(zip(self._spaces(), self._labels(), spaces, strict=True)):
            colour, radius = colours.get(index), area.width * (0.5 if self.shape == "circle" else 0.16)
            if self.coins:
                painter.box(area, WHITE, painter.dark(), 0.3, radius)
                painter.box(area.inset(1.1), line=painter.tint(colour, 0.6), weight=0.6, radius=radius - 1.1)
            else:
                painter.space(area, self.shape, colour, number in self.marked)
            ink = None if self.coins else _CROSSED_NUMBER if number in self.marked else painter.dark(colour)
            margin = area.width * (0.16 if lone_icon(label) else 0.08)
            painter.sign(label, area.inset(margin), max(SMALL, area.width * (0.42 if self.coins else 0.48)), ink)
            if number in self.marked:
                painter.cross(area)
        for here, there in pairwise(spaces):
            _draw_arrow(painter, here.centre, there)

    @property
    def _upright(self) -> bool:
        return self.direction in ("up", "down")

    @property
    def _between(self) -> float:
        return 0.4 if self.coins else 1.2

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
        space = max(_COIN if self.coins else _SPACE, label / 0.84)
        tag = max((_reward_width(painter, reward) for reward in self.rewards.values()), default=0)
        names = [(band, sum(band.widths(painter)) + 1) for band in self.bands]
        plans = []
        for length in lengths:
            pitch, lanes = space + self._between, math.ceil(count / length)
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
            plans.append(_Plan(length, lanes, space, pitch, band, reward, gap))
        return plans


def _reward_width(painter: BlockPainter, reward: str) -> float:
    return _REWARD if lone_icon(reward) else max(_REWARD, painter.width(reward, _CAPTION, "bold") + 1.6)


def _union(one: Area, other: Area) -> Area:
    x, y = min(one.x, other.x), min(one.y, other.y)
    return Area(x, y, abs(one.x - other.x) + one.width, abs(one.y - other.y) + one.height)


def _draw_arrow(painter: BlockPainter, source: Point, space: Area) -> None:
    """Points into `space` from the one before."""
    x, y = space.centre
    distance = math.dist(source, (x, y))
    dx, dy, size = (x - source[0]) / distance, (y - source[1]) / distance, min(space.width * 0.17, 1.5)
    back = space.width / 2 + min(distance - space.width, 1.4 * size) / 2
    x, y = x - dx * back, y - dy * back
    corners = [(0.7, 0), (-0.55, 0.9), (-0.55, -0.9)]
    painter.path(
        polyline([(x + (a * dx - b * dy) * size, y + (a * dy + b * dx) * size) for a, b in corners]), painter.dark()
    )
