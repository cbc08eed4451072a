"""Expands one side of a sheet, and draws its blocks where the template calls `block` or `blocks`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, cast

from generator.blocks import Block
from generator.blocks.grid import Grid
from generator.blocks.painter import BlockPainter
from generator.faces.sheets.calls import PLACEHOLDER, BlockCall, SheetExpansion, expand_sheet, template_unit
from generator.faces.sheets.fitting import SheetParts
from generator.faces.sheets.labels import LabelReader
from generator.faces.sheets.theme import GameBlockTheme, sheet_theme
from generator.files import Source
from generator.game.model import Card, Component, Game, Side
from generator.icons import Icons
from generator.problems import Problem, Refusal, error, errors, quote, warning
from generator.scene.geometry import Box
from generator.svg import BlockSlot, Resolver
from generator.templating.sandbox.environment import Sandbox
from generator.units import Size

_LINE_ALLOWANCE = 0.8
"""A block's outline lies on the edge of its box, and so reaches a little beyond it."""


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
        margin: float,
        players: int,
        resolver: Resolver,
        sandbox: Sandbox,
    ) -> None:
        self._game, self._component, self._card, self._side = game, component, card, side
        self._size, self._margin = size, margin
        self._players = players
        self._resolver = resolver
        self._sandbox = sandbox

    def find(self, name: str) -> Source:
        return self._sandbox.find(name)

    def expand(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> str | None:
        game, component, copy = self._game, self._component, context.get("copy", 1)
        seed = f"{game.seed}/{component.name}/{self._card.id}"
        has_icon = cast(Callable[[str], bool], self._sandbox.tests["icon"])
        labels = LabelReader(has_icon, lambda name: Icons(game.files).is_own(name), context["card"], game.keywords)
        theme = sheet_theme(game, component, self._resolver, labels, self._players, seed, copy, problems)
        family, weight = theme.font("title")
        sheet = {"look": theme.look, "title_font": family, "title_weight": weight, "number": copy * component.unique}
        # A sheet that fills its share of the paper reaches the edge, where a printer cannot print.
        margin = self._margin + _LINE_ALLOWANCE if component.fill_paper else 0
        context = {**context, "sheet_style": sheet | {"margin": margin}}
        own = self._run_template(source, context, problems)
        if own.svg is None:
            return None
        other, front = self._other_side(context), self._side == "front"
        parts = SheetParts(component, self._sound_blocks(theme, problems if front else []), theme)
        placed = own.positions | other.positions
        rest = [first for first, members in parts.members.items() if placed.isdisjoint(members)]
        if front and own.complete and other.complete and None not in placed:
            problems += (self._never_placed(first, parts.name(first)) for first in rest)
        rest = [] if not front and None in other.positions else rest
        return self._with_blocks(own.svg, source, own.calls, parts, rest, problems)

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
                if isinstance(block, Grid) and block.shuffle and self._has_identical_copies():
                    message = f"the labels are shuffled once, so all {self._card.count} copies are the same"
                    hint = "add unique = true to the sheet, or per_player if players are meant to share a deal"
                    found.append(warning("repeated-copy", message, origin.place("shuffle"), hint=hint))
                problems += found
                if not errors(found):
                    blocks[index] = block
        return blocks

    def _has_identical_copies(self) -> bool:
        return self._card.count > 1 and not (self._component.unique or self._component.per_player)

    def _other_side(self, context: Mapping[str, Any]) -> SheetExpansion:
        """Run only to learn which blocks it places. Its problems are reported when that side is drawn."""
        card = self._card
        side, template = ("back", card.back) if self._side == "front" else ("front", card.front)
        if template is None:
            return SheetExpansion(None, {}, complete=True)
        # A plain value, so that the other side's use of `low_ink` is not put down to this one.
        changed = {"side": side, "low_ink": context["low_ink"] is not False}
        try:
            return self._run_template(self.find(template), {**context, **changed}, [])
        except Refusal:
            return SheetExpansion(None, {}, complete=False)

    def _run_template(self, source: Source, context: Mapping[str, Any], problems: list[Problem]) -> SheetExpansion:
        return expand_sheet(self._sandbox, source, context, [each.name for each in self._component.blocks], problems)

    def _with_blocks(
        self,
        svg: str,
        source: Source,
        calls: dict[int, BlockCall],
        parts: SheetParts,
        rest: list[int],
        problems: list[Problem],
    ) -> str:
        """The first call of `blocks` takes all of `rest`."""
        contents: dict[int, list[int]] = {}
        for key, call in calls.items():
            if call.position is None:
                contents[key], rest = rest, []
            elif (first := parts.part_holding(call.position)) is not None:
                contents[key] = [first]
        contents = {key: firsts for key, firsts in contents.items() if firsts}
        slots = {str(key): parts.slot(firsts) for key, firsts in contents.items() if not calls[key].area}
        sizes = self._resolver.slot_sizes(svg.lstrip(), source, self._size, slots) if slots else {}
        unit, drawn, named = template_unit(svg, self._size), {}, {}
        for key, firsts in contents.items():
            position, written, place = calls[key]
            if not (written or str(key) in sizes):
                hint = 'give it x, y, width and height, or put it directly in a <g data-stack="column">'
                problems.append(error("template-error", "this block has no place", place, hint=hint))
                continue
            area = Box(*(length * unit for length in written)) if written else Box(0, 0, *sizes[str(key)])
            if position is None:
                drawn[key] = parts.draw_together(firsts, area, problems)
            else:
                named[key] = firsts[0], area, place
        drawn |= parts.draw_each(named, problems)

        def markup(match: re.Match[str]) -> str:
            key, inside = match[1], drawn.get(int(match[1]), "")
            if inside and key in sizes:
                need = _need_attribute(slots[key], sizes[key].width)
                return f'<g data-block="{key}"{match[2]} data-block-need="{need}">{inside}</g>'
            return f'<g transform="scale({1 / unit:.8f})">{inside}</g>'

        return PLACEHOLDER.sub(markup, svg)

    def _never_placed(self, index: int, called: str) -> Problem:
        name, _, origin = self._component.blocks[index]
        call = f"add {{{{ block({quote(name or 'NAME')}, x, y, width, height) }}}} to the template"
        hint = call if name else f"give it a name, and {call}"
        return error("unplaced-block", f"{called} is never placed", origin.place(), hint=hint)


def _key_path(block: Block, keys: tuple[str, ...]) -> tuple[str | int, ...]:
    """A label's keys count the entries of a list from 1, as a translation does, but its place counts from 0."""
    listed = isinstance(getattr(block, keys[0]), list)
    return (keys[0], int(keys[1]) - 1) if listed else keys


def _need_attribute(slot: BlockSlot, width: float) -> str:
    """With this, the stack lays itself out again just as it did when it gave that width."""
    return f"{slot.least:.6f} {slot.wanted:.6f} {slot.depth(width):.6f}"
