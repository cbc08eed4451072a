"""Expands one side of a sheet, and draws its blocks where the template calls `block` or `blocks`."""

import re
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.blocks import Block
from generator.blocks.geometry import Area
from generator.blocks.painter import BlockPainter
from generator.faces.sheets.fitting import SheetParts
from generator.faces.sheets.labels import LabelReader
from generator.faces.sheets.theme import GameBlockTheme, sheet_theme
from generator.files import Source
from generator.game.model import Card, Component, Game, Side
from generator.game.wording import original
from generator.icons import Icons
from generator.problems import Place, Problem, Refusal, error, errors, quote, suggest
from generator.svg import Resolver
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
        self._game, self._component, self._card, self._side = game, component, card, side
        self._size = size
        self._players = players
        self._resolver = resolver
        self._sandbox = sandbox

    def find(self, name: str) -> Source:
        return self._sandbox.find(name)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        game, component, copy = self._game, self._component, context.get("copy", 1)
        seed = f"{game.seed}/{component.name}/{self._card.id}"
        icons = Icons(game.files)
        labels = LabelReader(icons.__contains__, lambda name: name in icons.own(), context["card"])
        theme = sheet_theme(game, self._resolver, labels, self._players, seed, copy, problems)
        family, weight = theme.font("title")
        sheet = {"look": theme.look, "title_font": family, "title_weight": weight, "number": copy * component.unique}
        context = {**context, "sheet_style": sheet}
        own = self._run_template(source, context, problems)
        if own.svg is None:
            return None
        other, front = self._other_side(context), self._side == "front"
        parts = SheetParts(component, self._sound_blocks(theme, problems if front else []), theme)
        placed = own.positions | other.positions
        rest = [first for first, members in parts.members.items() if placed.isdisjoint(members)]
        if front and own.complete and other.complete and None not in placed:
            problems += (self._never_placed(first, parts.name(first)) for first in rest)
        unit = self._unit(own.svg)
        drawn = _draw_slots(parts, own.slots, [] if not front and None in other.positions else rest, unit, problems)
        scale = f"scale({1 / unit:.8f})"
        return _SLOT.sub(lambda match: f'<g transform="{scale}">{drawn.get(int(match[1]), "")}</g>', own.svg)

    def _sound_blocks(self, theme: GameBlockTheme, problems: list[Problem]) -> dict[int, Block]:
        """Those that have no errors, by their positions."""
        blocks = {}
        for index, (_, block, origin) in enumerate(self._component.blocks):
            if block:
                faults = block.drawing_faults(BlockPainter(theme, None, "", index))
                found = [problem.at(origin.place(*keys)) for keys, problem in faults]
                for keys, label in block.printed_labels().items():
                    found += (
                        each.at(origin.place(*_key_path(block, keys))) for each in theme.labels.parse(label).problems
                    )
                problems += found
                if not errors(found):
                    blocks[index] = block
        return blocks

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

    def _never_placed(self, index: int, called: str) -> Problem:
        name, _, origin = self._component.blocks[index]
        call = f"add {{{{ block({quote(name or 'NAME')}, x, y, width, height) }}}} to the template"
        hint = call if name else f"give it a name, and {call}"
        return error("unplaced-block", f"{called} is never placed", origin.place(), hint=hint)

    def _unit(self, svg: str) -> float:
        """The millimetres in one of the template's units."""
        root = match[0] if (match := _ROOT.search(svg)) else ""
        width = self._size.width
        if view := _VIEW.search(root):
            width = float(view[3])
        elif written := _WIDTH.search(root):
            width = float(written[1]) * _PIXELS.get(written[2], 1)
        return self._size.width / width if 1e-6 < width < 1e9 else 1


def _key_path(block: Block, keys: tuple[str, ...]) -> tuple[str | int, ...]:
    """A label's keys count the entries of a list from 1, as a translation does, but its place counts from 0."""
    listed = isinstance(getattr(block, keys[0]), list)
    return (keys[0], int(keys[1]) - 1) if listed else keys


def _draw_slots(
    parts: SheetParts, slots: dict[int, _Slot], rest: list[int], unit: float, problems: list[Problem]
) -> dict[int, str]:
    """The first call of `blocks` takes all of `rest`."""
    drawn, named = {}, {}
    for key, (index, written, place) in slots.items():
        area = Area(*(length * unit for length in written))
        if index is None:
            drawn[key] = parts.draw_together(rest, area, problems) if rest else ""
            rest = []
        elif (first := parts.part_holding(index)) is not None:
            named[key] = first, area, place
    return drawn | parts.draw_each(named, problems)
