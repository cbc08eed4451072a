"""Fits a sheet's blocks and panels into boxes at the largest scale that suits, or says what is too large."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from generator.blocks import Block
from generator.blocks.geometry import SLACK
from generator.blocks.painter import BODY, BlockPainter, BlockTheme
from generator.blocks.panel import Arrangement, BlockPanel, Scalable
from generator.blocks.titled import TitledBlock
from generator.game.model import Component
from generator.problems import Place, Problem, error, quote
from generator.scene.geometry import Box
from generator.svg import BlockSlot

_MOST_SCALE = 1.6
"""Beyond this, type looks like a poster's, so only the spaces go on growing."""
_LARGEST_PAGE = 216
"""In millimetres across. A wider board is read from further away, so its blocks may grow in proportion."""
_GUTTER = 4.0
_GUTTER_BETWEEN_FRAMES = 2.2
_ROUNDING = 1e-4
_LONG_WORD = 14.0
"""In millimetres. A word of this length is named as a likely reason why its block is too wide."""


class SheetParts:
    """A sheet's parts, each a block or a panel of blocks, by the position of its first block."""

    def __init__(self, component: Component, blocks: Mapping[int, Block], theme: BlockTheme) -> None:
        self._component = component
        self._blocks = blocks
        self._theme = theme
        self.members: dict[int, list[int]] = {}
        """The positions of the blocks in each part."""
        first = None
        for index, block in blocks.items():
            if block.panel is not True or first is None or blocks[first].panel is False:
                first = index
            self.members.setdefault(first, []).append(index)
        self.part = cache(self._new_part)

    def part_holding(self, index: int) -> int | None:
        """None for a block that has errors."""
        return next((first for first, members in self.members.items() if index in members), None)

    def draw_each(self, boxes: Mapping[int, tuple[int, Box, Place | None]], problems: list[Problem]) -> dict[int, str]:
        """Each part in a box of its own, which a template set aside at that place."""
        fitting = {}
        for key, (first, area, place) in boxes.items():
            part = _narrow_if_needed(partial(self.part, first), area)
            if lack := _shortfall(part, area):
                hint, wanted = f"enlarge the box at {place}, or put less in the block", part.need(1).wanted
                if wanted > area.width and not _shortfall(part, area._replace(width=wanted)):
                    hint += f"; a box {math.ceil(wanted)} mm wide would also do"
                message = f"{self.name(first)} is {lack} for its box"
                if "wide" in lack:
                    message += self._long_words(self.members[first])
                problems.append(error("overflow", message, self._component.blocks[first].origin.place(), hint=hint))
            else:
                fitting[key] = part, area
        # One scale for all, so that their type matches.
        scale = _largest_scale(lambda scale: not any(_shortfall(part, area, scale) for part, area in fitting.values()))
        return {key: part.to_svg(area, scale, centred=True) for key, (part, area) in fitting.items()}

    def slot(self, firsts: Sequence[int]) -> BlockSlot:
        """What those parts together ask of a stack."""
        usual, narrow = (self._arrangement(firsts, narrow).need(1) for narrow in (False, True))

        def depth(width: float) -> float:
            need = usual if width + SLACK >= usual.least else narrow
            return need.depth(max(width, need.least)) + _ROUNDING

        return BlockSlot(min(narrow.least, usual.least) + _ROUNDING, usual.wanted + _ROUNDING, depth)

    def _arrangement(self, firsts: Sequence[int], narrow: bool) -> Arrangement:
        framed = self._theme.look == "bold" or any(self._blocks[first].panel is not False for first in firsts)
        return Arrangement(
            [self.part(first, narrow) for first in firsts], _GUTTER_BETWEEN_FRAMES if framed else _GUTTER
        )

    def draw_together(self, firsts: Sequence[int], area: Box, problems: list[Problem]) -> str:
        whole = _narrow_if_needed(partial(self._arrangement, firsts), area)
        if lack := _shortfall(whole, area):
            problems.append(self._too_large(firsts, area, lack))
            return ""
        pages = max(min(area.size) / _LARGEST_PAGE, 1) if self._component.kind == "board" else 1
        scale = _largest_scale(lambda scale: not _shortfall(whole, area, scale), _MOST_SCALE * pages)
        return whole.to_svg(area, scale, centred=False)

    def name(self, index: int) -> str:
        name, noun = self._component.blocks[index].name, "block" if self._blocks[index].panel is False else "panel"
        return f"{noun} {quote(name)}" if name else f"this {noun}"

    def _too_large(self, firsts: Sequence[int], area: Box, lack: str) -> Problem:
        message, hint = f"its blocks are {lack}", "choose a larger size, or put less on the sheet"
        widest = max(firsts, key=lambda first: self.part(first, True).need(1).least)
        if self.part(widest, True).need(1).least > area.width + SLACK:
            index = max(self.members[widest], key=lambda each: self._titled(each, None, True).need(1).least)
            message += f"; the widest is here{self._long_words([index])}"
            return error("overflow", message, self._component.blocks[index].origin.place(), hint=hint)
        if "wide" in lack:
            hint = 'choose a larger size, or take "beside" off a block'
        return error("overflow", message, self._component.origin.place("size"), hint=hint)

    def _long_words(self, indices: Sequence[int]) -> str:
        """Names what cannot wrap: the longest words, or whole labels in a block that keeps them on one line."""
        widths = {}
        for block in (self._blocks[index] for index in indices):
            for label in block.printed_labels().values():
                for words in [label] if block.type in ("track", "tubes", "fields") else label.split():
                    widths[words] = self._theme.widths(words, "bold")[1] * BODY
        longest = sorted((words for words in widths if widths[words] > _LONG_WORD), key=widths.__getitem__)[:-4:-1]
        return f", where the longest labels are {', '.join(map(quote, longest))}" if longest else ""

    def _new_part(self, first: int, narrow: bool) -> Scalable:
        leader = self._blocks[first]
        if leader.panel is False:
            return self._titled(first, None, narrow)
        colour = leader.colour or self._theme.accent
        inside = [self._titled(index, colour, narrow) for index in self.members[first]]
        title = leader.panel if isinstance(leader.panel, str) else ""
        return BlockPanel(title, inside, self._painter(first, colour, narrow), leader.beside)

    def _titled(self, index: int, panel: str | None, narrow: bool) -> TitledBlock:
        return TitledBlock(self._blocks[index], self._painter(index, panel, narrow))

    def _painter(self, index: int, panel: str | None, narrow: bool) -> BlockPainter:
        place, colour = self._component.blocks[index].origin.place(), self._blocks[index].colour
        return BlockPainter(self._theme, colour, f"{place.file}:{place.line}", index, narrow=narrow, panel=panel)


def _narrow_if_needed(make: Callable[[bool], Scalable], area: Box) -> Scalable:
    """As it is by default, unless it only fits, or comes closer, with its labels wrapped and its headings turned."""
    usual = make(False)
    if not _shortfall(usual, area):
        return usual
    narrow = make(True)
    return narrow if usual.need(1).least > area.width + SLACK or not _shortfall(narrow, area) else usual


def _largest_scale(fits: Callable[[float], bool], most: float = _MOST_SCALE) -> float:
    """The most that blocks can grow, given that they fit as they are."""
    low, high = 1.0, most
    if fits(high):
        return high
    while high - low > 0.02 + SLACK:
        middle = (low + high) / 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low


def _shortfall(part: Scalable, area: Box, scale: float = 1) -> str:
    """Empty if it fits. Rounded up, so that adding what it says is enough."""
    need, width = part.need(scale), area.width / scale
    sides = {"wide": need.least - width, "tall": need.depth(max(width, need.least)) - area.height / scale}
    return " and ".join(
        f"{math.ceil(length * 10 - SLACK) / 10:g} mm too {word}" for word, length in sides.items() if length > SLACK / 2
    )
