"""Glass tubes of valued spaces that fill from the bottom, with arrows to cross between neighbours."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, Self

from pydantic import Field

from generator.blocks.block import Block, BlockFault, block_error, check_space_exists
from generator.blocks.geometry import SLACK, polyline
from generator.blocks.keys import BlockKeys, Line, Name, ReplaceLabel
from generator.blocks.painter import SMALL, TICK, WHITE, BlockPainter, lone_icon
from generator.problems import error, quote, suggest
from generator.scene.geometry import Box

_TALLEST = 50
_PITCH = TICK + 0.7
_WALL = 1.1
_LIP = 3.0
_BOWL = 2.4
_MEDAL = 7.0
_NAME = 3.6
_TYPE = 2.8
_BADGE = 4.4
_POINT = 2.4


class Tube(BlockKeys):
    name: Name = Field(description='what paths call it, such as name = "Lead"')
    label: Line | None = Field(None, description="what is printed under it, if not its name")
    icon: str | None = Field(None, description='its sign, such as icon = "lead"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')
    values: list[Line] = Field([], max_length=_TALLEST, description="from the bottom, such as values = [0, 1, 3]")
    height: int | None = Field(None, ge=1, le=_TALLEST, description="how many spaces, such as height = 6")
    marked: int = Field(0, ge=0, description="how many spaces start crossed, such as marked = 1")
    rewards: dict[str, Line] = Field({}, description='labels by space, such as rewards = { 3 = "+2" }')

    @property
    def spaces(self) -> int:
        return self.height or len(self.values)

    @property
    def caption(self) -> str:
        return self.name if self.label is None else self.label

    def with_labels_replaced(self, reword: ReplaceLabel) -> Self:
        """Paths go by its name, which therefore stays while the label takes its place in print."""
        return BlockKeys.with_labels_replaced(self.model_copy(update={"label": self.caption}), reword)

    def scale(self) -> list[str]:
        """What stands beside each space. A reward that is one icon goes in the space instead."""
        values = self.values + [""] * (self.spaces - len(self.values))
        rewards = [self.rewards.get(str(index + 1), "") for index in range(self.spaces)]
        pairs = zip(values, rewards, strict=True)
        return [value if lone_icon(reward) else f"{value} {reward}".strip() for value, reward in pairs]


class TubePath(BlockKeys):
    source: Name = Field(alias="from", description='the tube that it leaves, such as from = "Lead"')
    to: Name = Field(description='the tube that it enters, such as to = "Tin"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "crimson"')
    icon: str | None = Field(None, description='the icon on it, such as icon = "fire"')
    label: Line = Field("", description='the words on it, such as label = "+1"')

    @property
    def badge(self) -> str:
        return f"{{{self.icon}}} {self.label}".strip() if self.icon else self.label


class Tubes(Block):
    """Columns of valued spaces, with paths between them."""

    stretch: ClassVar[float] = 1.8

    tubes: list[Tube] = Field(min_length=1, max_length=30, description='such as [{ name = "Tin", values = [1, 2] }]')
    paths: list[TubePath] = Field([], max_length=200, description='such as [{ from = "Lead", to = "Tin" }]')

    def faults(self) -> Iterator[BlockFault]:
        names = [tube.name for tube in self.tubes]
        for index, tube in enumerate(self.tubes):
            at, name = ("tubes", index), f"tube {quote(tube.name)}"
            if tube.name in names[:index]:
                yield block_error(at, "duplicate-name", f"there is already a {name}", "rename one")
            if not tube.spaces:
                yield block_error(at, "missing-key", f"{name} has no spaces", 'give it "values" or a "height"')
                continue
            for key, count in (("values", len(tube.values)), ("marked", tube.marked)):
                if count > tube.spaces:
                    message = f"{name} has {tube.spaces} spaces, but {count} {key}"
                    yield block_error((*at, key), "bad-value", message, f"write height = {count}, or fewer {key}")
            for key in tube.rewards:
                yield from check_space_exists((*at, "rewards", key), key, range(1, tube.spaces + 1))
        for index, path in enumerate(self.paths):
            lost = {key: end for key, end in (("from", path.source), ("to", path.to)) if end not in names}
            for key, end in lost.items():
                problem = error("bad-value", f"there is no tube {quote(end)}", hint=suggest(end, names))
                yield BlockFault(("paths", index, key), problem)
            if not lost and abs(names.index(path.source) - names.index(path.to)) != 1:
                message = f"tubes {quote(path.source)} and {quote(path.to)} are not neighbours"
                yield block_error(("paths", index), "bad-value", message, "a path joins tubes side by side")

    def widths(self, painter: BlockPainter) -> tuple[float, float]:
        narrow, wide = (self._width_without_gaps(painter) + gap * (len(self.tubes) - 1) for gap in self._gaps(painter))
        return narrow, wide

    def depth(self, painter: BlockPainter, width: float) -> float:
        spaces = max(tube.spaces for tube in self.tubes) * _PITCH
        paths = max(map(len, self._paths_by_gap()), default=0) * self._path_pitch(painter, width)
        return _LIP + max(spaces, paths) + _BOWL + self._foot()

    def draw(self, painter: BlockPainter, width: float, height: float) -> None:
        count, tallest = len(self.tubes), max(tube.spaces for tube in self.tubes)
        floor = height - self._foot() - _BOWL
        pitch = min((floor - _LIP) / tallest, 2 * _PITCH)
        grown = max(min(pitch - _PITCH, (width - self.widths(painter)[1]) / count * 0.6), 0)
        fixed = self._width_without_gaps(painter) + grown * count
        gap = min((width - fixed) / max(count - 1, 1), 2 * self._gaps(painter)[1])
        x = (width - fixed - gap * (count - 1)) / 2 + self._overhang(painter)
        colours = list(dict.fromkeys(path.colour for path in self.paths))
        between, least = self._paths_by_gap(), self._path_pitch(painter, width)
        for index, tube in enumerate(self.tubes):
            reach = max(map(len, between[max(index - 1, 0) : index + 1]), default=0) * least
            rise = max(tube.spaces * pitch, reach) + _LIP
            glass = Box(x, floor - rise, self._tube_width(painter, tube) + grown, rise + _BOWL)
            _draw_tube(painter, tube, glass, pitch, TICK + grown)
            self._draw_foot(painter, tube, glass, height)
            x += glass.width
            if paths := between[index] if index < count - 1 else []:
                shortest = min(each.spaces for each in self.tubes) * pitch
                step = min(max(least, shortest / len(paths)), 1.7 * least)
                for down, path in enumerate(paths):
                    lane = Box(x, floor - (len(paths) - down) * step, gap, step)
                    _draw_path(
                        painter,
                        path,
                        lane,
                        path.source == tube.name,
                        self._badges_fit_beside(painter, width),
                        colours.index(path.colour),
                    )
            x += gap

    def _draw_foot(self, painter: BlockPainter, tube: Tube, glass: Box, height: float) -> None:
        middle = glass.centre[0]
        if tube.icon:
            medal = Box.centred(middle, glass.y + glass.height + _MEDAL / 2 - 1.2, _MEDAL)
            painter.box(medal, WHITE, painter.dark(tube.colour), 0.5, _MEDAL)
            painter.icon(tube.icon, medal.inset(1.05), painter.dark(tube.colour))
        name = painter.width(tube.caption, _TYPE, "bold")
        painter.text(tube.caption, Box(middle - name / 2, height - _NAME, name, _NAME), _TYPE, "bold")

    def _foot(self) -> float:
        return _NAME + (_MEDAL - 0.9 if any(tube.icon for tube in self.tubes) else 0.4)

    def _paths_by_gap(self) -> list[list[TubePath]]:
        pairs = ({left.name, right.name} for left, right in pairwise(self.tubes))
        return [[path for path in self.paths if {path.source, path.to} == pair] for pair in pairs]

    def _tube_width(self, painter: BlockPainter, tube: Tube) -> float:
        scale = max(painter.width(label, _TYPE, "bold") for label in tube.scale())
        return TICK + 2 * _WALL + (scale and max(scale, 2.4) + 0.4)

    def _overhang(self, painter: BlockPainter) -> float:
        """How far a lip or a name sticks out beside its tube."""
        return max(
            1,
            *(
                (painter.width(tube.caption, _TYPE, "bold") - self._tube_width(painter, tube)) / 2
                for tube in self.tubes
            ),
        )

    def _width_without_gaps(self, painter: BlockPainter) -> float:
        return sum(self._tube_width(painter, tube) for tube in self.tubes) + 2 * self._overhang(painter)

    def _gaps(self, painter: BlockPainter) -> tuple[float, float]:
        """Between tubes: with each path's badge above its box, and with it alongside."""
        clear = 2 * self._overhang(painter) + 1
        if not self.paths:
            return clear, clear + 2
        badge = max(_badge_width(painter, path) for path in self.paths)
        return max(clear, TICK + _POINT + 1, badge + 1), max(clear, TICK + _POINT + badge + 1.8)

    def _badges_fit_beside(self, painter: BlockPainter, width: float) -> bool:
        return width + SLACK >= self.widths(painter)[1]

    def _path_pitch(self, painter: BlockPainter, width: float) -> float:
        stacked = any(path.badge for path in self.paths) and not self._badges_fit_beside(painter, width)
        return TICK + 2.4 + _BADGE * stacked


def _badge_width(painter: BlockPainter, path: TubePath) -> float:
    if not path.badge:
        return 0
    return _BADGE if lone_icon(path.badge) else max(_BADGE, painter.width(path.badge, SMALL, "bold") + 0.8)


def _draw_tube(painter: BlockPainter, tube: Tube, glass: Box, pitch: float, side: float) -> None:
    x, top, width, height = glass
    dark, foot, bowl = painter.dark(tube.colour), top + height, min(width / 2, 5)

    def vessel(level: float, wall: float) -> str:
        left, right, radius = x + wall, x + width - wall, bowl - wall
        corner = f"a{radius:.3f} {radius:.3f} 0 0 0 {radius:.3f}"
        base = f"V{foot - bowl:.3f}{corner} {radius:.3f}H{right - radius:.3f}{corner} {-radius:.3f}"
        return f"M{left:.3f} {level:.3f}{base}V{level:.3f}"

    level = foot - _BOWL - tube.spaces * pitch - 0.3
    painter.path(vessel(top + 0.8, 0), painter.tint(tube.colour, 0.95), dark, 0.45)
    painter.path(vessel(level, 0.55), painter.tint(tube.colour, 0.66))
    glint = x + width - 0.75
    painter.path(polyline([(glint, top + 2.4), (glint, top + height * 0.55)]), line=WHITE, weight=0.4)
    painter.box(Box(x - 0.8, top + 0.2, width + 1.6, 1.5), painter.tint(tube.colour, 0.8), dark, 0.4, 0.75)
    for index, label in enumerate(tube.scale()):
        y = foot - _BOWL - (index + 0.5) * pitch
        space = Box(x + _WALL, y - side / 2, side, side)
        painter.space(space, "circle", tube.colour, index < tube.marked)
        if icon := lone_icon(tube.rewards.get(str(index + 1), "")):
            painter.icon(icon, space.inset(side * 0.17), dark)
        painter.sign(label, Box(space.x + side + 0.3, space.y, width - side - 2 * _WALL, side), _TYPE * side / TICK)


def _draw_path(painter: BlockPainter, path: TubePath, lane: Box, rightwards: bool, roomy: bool, kind: int) -> None:
    badge = _badge_width(painter, path)
    stacked = bool(badge) and not roomy
    y, length = lane.centre[1] + _BADGE / 2 * stacked, lane.width - 0.3

    def along(distance: float) -> float:
        return lane.x + distance if rightwards else lane.x + lane.width - distance

    half, neck = TICK / 2 + (0.2 if stacked else -0.7), length - _POINT - 0.9
    upper = [(0.2, half), (neck, half), (neck, TICK / 2 + 0.8), (length, 0)]
    outline = [(along(a), y - b) for a, b in upper] + [(along(a), y + b) for a, b in upper[-2::-1]]
    painter.path(
        polyline(outline) + "Z",
        painter.tint(share=(0, 0.6)[kind % 3 == 0]) if painter.mono else path.colour or painter.colour,
        painter.theme.ink,
        0.25,
    )
    # In grey, red and black are much alike, so later colours have a mark on their heads.
    if kind % 3 == 1:
        painter.box(Box.centred(along(length - 1.7), y, 1.1), WHITE, radius=1)
    elif kind % 3 == 2:
        tips = [(along(length - 2.2), y - 1.1), (along(length - 1.2), y), (along(length - 2.2), y + 1.1)]
        painter.path(polyline(tips), line=WHITE, weight=0.45)
    used = TICK if stacked or not badge else TICK + badge + 0.4
    start = max((length - _POINT - used) / 2, 0.4)
    painter.space(Box.centred(along(start + used - TICK / 2), y, TICK), colour=painter.theme.ink)
    if badge:
        middle = lane.centre[0] if stacked else along(start + badge / 2)
        area = Box(middle - badge / 2, y - _BADGE / 2 - (TICK + _BADGE + 0.6) / 2 * stacked, badge, _BADGE)
        painter.box(area, WHITE, painter.theme.ink, 0.2, _BADGE)
        painter.sign(path.badge, area.inset(0.35), SMALL)
