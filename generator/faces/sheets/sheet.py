"""A sheet's blocks and its expanded template in, the template with the blocks drawn in their boxes out."""

import math
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.blocks.layout import Flow, flow, spread
from generator.blocks.painter import SLACK, Area, BlockPainter, BlockTheme
from generator.blocks.titled import Titled, largest_scale
from generator.files import Source
from generator.game.model import Component
from generator.game.wording import original
from generator.problems import Place, Problem, Refusal, error, quote, suggest
from generator.templating.sandbox.environment import Sandbox
from generator.templating.sandbox.expansion import CURRENT, template_place
from generator.templating.sandbox.values import as_text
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


class Sheet:
    """Stands in for the sandbox, for both sides of one sheet.

    Blocks are drawn after the template has run, since only its viewBox says how long a millimetre is.
    """

    def __init__(self, component: Component, size: Size, well: BlockTheme, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._component = component
        self._size = size
        self._slots: list[_Slot] = []
        self._placed: set[int] = set()
        self._doubtful = False
        self._blocks: dict[int, Titled] = {}
        for index, (_, block, origin) in enumerate(component.blocks):
            if block:
                place = origin.place()
                self._blocks[index] = Titled(block, BlockPainter(well, block.colour, f"{place.file}:{place.line}"))

    def find(self, name: str) -> Source:
        try:
            return self._sandbox.find(name)
        except Refusal:
            self._doubtful = True
            raise

    def reserve(self, template: str, context: Mapping[str, Any]) -> None:
        """What one side places by name, the other must not lay out. Problems are met again in drawing."""
        with suppress(Refusal):
            self._claim(self._sandbox.expand(self.find(template), {**context, **self._helpers()}, []))

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        svg = self._sandbox.expand(source, {**context, **self._helpers()}, problems)
        slots = self._claim(svg)
        if svg is None:
            self._doubtful = True
            return None
        unit = self._unit(svg)
        drawn = self._drawn(slots, unit, problems)
        return _SLOT.sub(lambda match: f'<g transform="scale({1 / unit:.8f})">{drawn.get(int(match[1]), "")}</g>', svg)

    def unplaced(self) -> list[Problem]:
        problems = []
        for index, (name, _, origin) in enumerate(() if self._doubtful else self._component.blocks):
            if index in self._blocks and index not in self._placed:
                call = f"add {{{{ block({quote(name or 'NAME')}, x, y, width, height) }}}} to the template"
                message, hint = (
                    f"{self._called(index)} is never placed",
                    call if name else f"give it a name, and {call}",
                )
                problems.append(error("unplaced-block", message, origin.place(), hint=hint))
        return problems

    def _helpers(self) -> dict[str, Any]:
        def block(name: Any, x: float, y: float, width: float, height: float) -> Markup:
            names, wanted = [each.name for each in self._component.blocks], original(as_text(name))
            if wanted in names:
                return self._slot(names.index(wanted), x, y, width, height)
            hint = suggest(wanted, filter(None, names)) or 'give each block a name, such as name = "coins"'
            CURRENT.get().report(error("unknown-name", f"this sheet has no block {quote(wanted)}", hint=hint))
            self._doubtful = True
            return Markup()

        def blocks(x: float, y: float, width: float, height: float) -> Markup:
            return self._slot(None, x, y, width, height)

        return {"block": block, "blocks": blocks}

    def _claim(self, svg: str | None) -> dict[int, _Slot]:
        """The boxes in a template that has just run. The blocks that it names then count as placed."""
        slots, self._slots = self._slots, []
        used = {int(match[1]) for match in _SLOT.finditer(_COMMENT.sub("", svg or ""))}
        claimed = {key: slot for key, slot in enumerate(slots) if key in used}
        self._placed.update(slot.position for slot in claimed.values() if slot.position is not None)
        return claimed

    def _slot(self, index: int | None, *box: float) -> Markup:
        area = Area(*map(float, box))
        if not all(abs(length) < 1e6 for length in area) or len(self._slots) >= _MOST_CALLS:
            hint = f"give it plain numbers, and place at most {_MOST_CALLS} blocks"
            raise Refusal(error("template-error", "this block cannot be placed", hint=hint))
        self._slots.append(_Slot(index, area, template_place(sys._getframe())))
        return Markup(f'<g data-block="{len(self._slots) - 1}"/>')

    def _unit(self, svg: str) -> float:
        """The millimetres in one of the template's units."""
        root = match[0] if (match := _ROOT.search(svg)) else ""
        width = self._size.width
        if view := _VIEW.search(root):
            width = float(view[3])
        elif written := _WIDTH.search(root):
            width = float(written[1]) * _PIXELS.get(written[2], 1)
        return self._size.width / width if 1e-6 < width < 1e9 else 1

    def _drawn(self, slots: dict[int, _Slot], unit: float, problems: list[Problem]) -> dict[int, str]:
        rest = [index for index in self._blocks if index not in self._placed]
        drawn, fitting = {}, {}
        for key, (index, written, place) in slots.items():
            area = Area(*(length * unit for length in written))
            if index is None:
                drawn[key] = self._flowed(rest, area, problems) if rest else ""
                self._placed.update(rest)
            elif index in self._blocks:
                if lack := _lack(*self._blocks[index].shortfall(area.width, area.height)):
                    message = f"{self._called(index)} is {lack} for its box"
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
        return drawn | {key: each.drawn(area, scale, centred=True) for key, (each, area) in fitting.items()}

    def _flowed(self, indices: list[int], area: Area, problems: list[Problem]) -> str:
        needs = [self._blocks[index].need for index in indices]

        def lack(flowed: Flow, scale: float) -> str:
            return _lack(flowed.width - area.width / scale, flowed.depth - area.height / scale)

        if short := lack(flowed := flow(needs, area.width), 1):
            widest = max(indices, key=lambda index: self._blocks[index].need.least)
            message, place = f"its blocks are {short}", self._component.origin.place("size")
            if self._blocks[widest].need.least > area.width + SLACK:
                message, place = f"{message}; the widest is here", self._component.blocks[widest].origin.place()
            problems.append(error("overflow", message, place, hint="choose a larger size, or put less on the sheet"))
            return ""
        scale = largest_scale(lambda scale: not lack(flow(needs, area.width / scale), scale))
        flowed = flow(needs, area.width / scale)
        parts = []
        for index, box in zip(indices, spread(needs, flowed, area.height / scale), strict=True):
            placed = Area(area.x + box.x * scale, area.y + box.y * scale, box.width * scale, box.height * scale)
            parts.append(self._blocks[index].drawn(placed, scale, centred=False))
        return "".join(parts)

    def _called(self, index: int) -> str:
        name = self._component.blocks[index].name
        return f"block {quote(name)}" if name else "this block"


def _lack(width: float, height: float) -> str:
    """Rounded up, so that adding what it says is enough."""
    sides = {"wide": width, "tall": height}
    return " and ".join(
        f"{math.ceil(length * 10 - SLACK) / 10:g} mm too {word}" for word, length in sides.items() if length > SLACK / 2
    )
