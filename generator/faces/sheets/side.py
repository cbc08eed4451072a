"""Expands one side of a sheet, and draws its blocks where the template calls `block` or `blocks`."""

import math
import re
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.blocks.layout import Flow, arrange, spread
from generator.blocks.painter import SLACK, Area, BlockPainter
from generator.blocks.titled import Titled, largest_scale
from generator.faces.sheets.theme import GameBlockTheme
from generator.files import Source
from generator.game.model import Card, Component, Game, Side
from generator.game.wording import original
from generator.problems import Place, Problem, Refusal, error, quote, suggest
from generator.svg import Resolver
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.expansion import CURRENT, template_place
from generator.templating.sandbox.values import as_text
from generator.templating.views import THEME_DEFAULTS
from generator.units import Size

_MOST_CALLS = 200
_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
_ROOT = re.compile(r"""<svg\b(?:[^>"']|"[^"]*"|'[^']*')*>""")
_VIEW = re.compile(rf"""\sviewBox\s*=\s*["']\s*{_NUMBER}[\s,]+{_NUMBER}[\s,]+{_NUMBER}""")
_WIDTH = re.compile(rf"""\swidth\s*=\s*["']\s*{_NUMBER}(mm|cm|in|pt|px|)\s*["']""")
_PIXELS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SLOT = re.compile(r'<g data-block="(\d+)"/>')


class _Slot(NamedTuple):
    """A box that a template has set aside: for the block at `position`, or for all that are not placed by name."""

    position: int | None
    area: Area
    place: Place | None


class _Expansion(NamedTuple):
    svg: str | None
    slots: dict[int, _Slot]
    complete: bool
    """False after an error that may have kept a block from being placed."""

    @property
    def positions(self) -> set[int | None]:
        return {slot.position for slot in self.slots.values()}


class SheetSide:
    """Takes the sandbox's place for one side of a sheet that has blocks.

    Blocks are drawn after the template has run, since only its viewBox says how long a millimetre is.
    """

    def __init__(
        self,
        game: Game,
        component: Component,
        card: Card,
        side: Side,
        *,
        size: Size,
        players: int,
        resolver: Resolver,
        sandbox: Sandbox,
    ) -> None:
        theme = GameBlockTheme({**THEME_DEFAULTS, **game.theme}, resolver, players, game.say("Total"))
        self._card, self._side = card, side
        self._sandbox = sandbox
        self._component = component
        self._size = size
        self._blocks: dict[int, Titled] = {}
        for index, (_, block, origin) in enumerate(component.blocks):
            if block:
                place = origin.place()
                self._blocks[index] = Titled(block, BlockPainter(theme, block.colour, f"{place.file}:{place.line}"))

    def find(self, name: str) -> Source:
        return self._sandbox.find(name)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        own = self._run_template(source, context, problems)
        if own.svg is None:
            return None
        other, front = self._other_side(context), self._side == "front"
        placed = own.positions | other.positions
        rest = [index for index in self._blocks if index not in placed]
        if front and own.complete and other.complete and None not in placed:
            problems += map(self._never_placed, rest)
        unit = self._unit(own.svg)
        drawn = self._draw_slots(own.slots, [] if not front and None in other.positions else rest, unit, problems)
        scale = f"scale({1 / unit:.8f})"
        return _SLOT.sub(lambda match: f'<g transform="{scale}">{drawn.get(int(match[1]), "")}</g>', own.svg)

    def _other_side(self, context: Mapping[str, Any]) -> _Expansion:
        """Run only to learn which blocks it places. Its problems are reported when that side is drawn."""
        card = self._card
        side, template = ("back", card.back) if self._side == "front" else ("front", card.front)
        if template is None:
            return _Expansion(None, {}, complete=True)
        # A plain value, so that the other side's use of `low_ink` is not put down to this one.
        changed = {"side": side, "low_ink": context["low_ink"] is not False}
        try:
            return self._run_template(self.find(template), {**context, **changed}, [])
        except Refusal:
            return _Expansion(None, {}, complete=False)

    def _run_template(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> _Expansion:
        slots: list[_Slot] = []
        unknown: list[str] = []

        def reserve(position: int | None, *box: float) -> Markup:
            area = Area(*map(float, box))
            if not all(abs(length) < 1e6 for length in area) or len(slots) >= _MOST_CALLS:
                hint = f"give it plain numbers, and place at most {_MOST_CALLS} blocks"
                raise Refusal(error("template-error", "this block cannot be placed", hint=hint))
            slots.append(_Slot(position, area, template_place(sys._getframe())))
            return Markup(f'<g data-block="{len(slots) - 1}"/>')

        def block(name: Any, x: float, y: float, width: float, height: float) -> Markup:
            names, wanted = [each.name for each in self._component.blocks], original(as_text(name))
            if wanted in names:
                return reserve(names.index(wanted), x, y, width, height)
            hint = suggest(wanted, filter(None, names)) or 'give each block a name, such as name = "coins"'
            CURRENT.get().report(error("unknown-name", f"this sheet has no block {quote(wanted)}", hint=hint))
            unknown.append(wanted)
            return Markup()

        def blocks(x: float, y: float, width: float, height: float) -> Markup:
            return reserve(None, x, y, width, height)

        svg = self._sandbox.expand(source, {**context, "block": block, "blocks": blocks}, problems)
        used = {int(match[1]) for match in _SLOT.finditer(_COMMENT.sub("", svg or ""))}
        kept = {key: slot for key, slot in enumerate(slots) if key in used}
        return _Expansion(svg, kept, complete=svg is not None and not unknown)

    def _never_placed(self, index: int) -> Problem:
        name, _, origin = self._component.blocks[index]
        call = f"add {{{{ block({quote(name or 'NAME')}, x, y, width, height) }}}} to the template"
        hint = call if name else f"give it a name, and {call}"
        return error("unplaced-block", f"{self._block_name(index)} is never placed", origin.place(), hint=hint)

    def _unit(self, svg: str) -> float:
        """The millimetres in one of the template's units."""
        root = match[0] if (match := _ROOT.search(svg)) else ""
        width = self._size.width
        if view := _VIEW.search(root):
            width = float(view[3])
        elif written := _WIDTH.search(root):
            width = float(written[1]) * _PIXELS.get(written[2], 1)
        return self._size.width / width if 1e-6 < width < 1e9 else 1

    def _draw_slots(
        self, slots: dict[int, _Slot], rest: list[int], unit: float, problems: list[Problem]
    ) -> dict[int, str]:
        """The first call of `blocks` takes all of `rest`."""
        drawn, fitting = {}, {}
        for key, (index, written, place) in slots.items():
            area = Area(*(length * unit for length in written))
            if index is None:
                drawn[key] = self._draw_arranged(rest, area, problems) if rest else ""
                rest = []
            elif index in self._blocks:
                if lack := _lack(*self._blocks[index].shortfall(area.width, area.height)):
                    message = f"{self._block_name(index)} is {lack} for its box"
                    hint = f"enlarge the box at {place}, or put less in the block"
                    wanted = self._blocks[index].need.wanted
                    if wanted > area.width and not any(self._blocks[index].shortfall(wanted, area.height)):
                        hint += f"; a box {math.ceil(wanted)} mm wide would also do"
                    problems.append(error("overflow", message, self._component.blocks[index].origin.place(), hint=hint))
                else:
                    fitting[key] = self._blocks[index], area

        def fits(scale: float) -> bool:
            return not any(any(each.shortfall(box.width / scale, box.height / scale)) for each, box in fitting.values())

        # One scale for all, so that their type matches.
        scale = largest_scale(fits)
        return drawn | {key: each.to_svg(area, scale, centred=True) for key, (each, area) in fitting.items()}

    def _draw_arranged(self, indices: list[int], area: Area, problems: list[Problem]) -> str:
        needs = [self._blocks[index].need for index in indices]

        def lack(flowed: Flow, scale: float) -> str:
            return _lack(flowed.width - area.width / scale, flowed.depth - area.height / scale)

        if short := lack(flowed := arrange(needs, area.width), 1):
            widest = max(indices, key=lambda index: self._blocks[index].need.least)
            message, place = f"its blocks are {short}", self._component.origin.place("size")
            if self._blocks[widest].need.least > area.width + SLACK:
                message, place = f"{message}; the widest is here", self._component.blocks[widest].origin.place()
            problems.append(error("overflow", message, place, hint="choose a larger size, or put less on the sheet"))
            return ""
        scale = largest_scale(lambda scale: not lack(arrange(needs, area.width / scale), scale))
        flowed = arrange(needs, area.width / scale)
        parts = []
        for index, box in zip(indices, spread(needs, flowed, area.height / scale), strict=True):
            placed = Area(area.x + box.x * scale, area.y + box.y * scale, box.width * scale, box.height * scale)
            parts.append(self._blocks[index].to_svg(placed, scale, centred=False))
        return "".join(parts)

    def _block_name(self, index: int) -> str:
        name = self._component.blocks[index].name
        return f"block {quote(name)}" if name else "this block"


def _lack(width: float, height: float) -> str:
    """Rounded up, so that adding what it says is enough."""
    sides = {"wide": width, "tall": height}
    return " and ".join(
        f"{math.ceil(length * 10 - SLACK) / 10:g} mm too {word}" for word, length in sides.items() if length > SLACK / 2
    )
