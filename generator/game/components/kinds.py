"""What sets each kind of component apart: its usual size and template, and the keys that only it has."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from generator.choices import LAYOUTS
from generator.game.components.boxes import read_box
from generator.game.components.dice import read_die
from generator.game.components.sizes import read_size
from generator.game.decks.deck import USUAL_CARD
from generator.game.definition.keys import Definition
from generator.game.definition.tables import BoxTable, ComponentTable, DieTable, SheetTable, StandeesTable, TokensTable
from generator.game.model import TABLES, Component, Kind, Outline, SheetBlock, Standee
from generator.game.values import ValueConverter
from generator.problems import Problem, Refusal, error, shortened
from generator.units import Size, parse_length

_OUTLINES: Mapping[str, Outline] = {"circle": "circle", "square": "rectangle", "hex": "hex"}


class GameContext(NamedTuple):
    """What finishing one component needs from the rest of the game."""

    definition: Definition
    components: Mapping[str, Component]
    """All have their cards, and those of the kinds above its own in `KINDS` are finished."""
    types: ValueConverter
    problems: list[Problem]


def _finish_deck(deck: Component, table: ComponentTable, context: GameContext) -> Component:
    return replace(deck, size=read_size(deck, table.size, context.problems))


def _finish_tokens(tokens: Component, table: TokensTable, context: GameContext) -> Component:
    size = read_size(tokens, table.size, context.problems, math.sqrt(3) / 2 if table.shape == "hex" else 1)
    return replace(tokens, size=size, outline=_OUTLINES[table.shape])


def _finish_standees(standees: Component, table: StandeesTable, context: GameContext) -> Component:
    size = read_size(standees, table.size, context.problems)
    assert size, "only sheets and boards can be the size of the page"
    base = round(min(max(size.height / 4, 6), 25), 1) if table.base else 0.0
    try:
        base = base if isinstance(table.base, bool) else parse_length(table.base)
    except Refusal as refusal:
        context.problems.append(refusal.problem.at(standees.origin.place("base")))
    return replace(standees, size=size, standee=Standee(base))


def _finish_sheet(sheet: Component, table: SheetTable, context: GameContext) -> Component:
    group, cards = TABLES[sheet.kind], sheet.cards
    origin = context.definition.origin.within(group, sheet.name)
    explained = context.definition.faulty & {(*origin.path, "front"), (*origin.path, "blocks")}
    blocks: tuple[SheetBlock, ...] = ()
    if table.blocks is not None:
        from generator.game.components.blocks import read_blocks

        if blocks := read_blocks(table.blocks, origin, context.types, context.problems):
            cards = tuple(replace(card, front=card.front or "sheet.svg") for card in cards)
    elif not explained and not all(card.front for card in cards):
        heading = f"{group}.{shortened(sheet.name, 100)}"
        hint = f'name a template, such as front = "score.svg", or add [[{heading}.blocks]]'
        context.problems.append(error("missing-key", f'[{heading}] has no "front"', origin.place(), hint=hint))
    size = read_size(sheet, table.size, context.problems)
    return replace(sheet, size=size, cards=cards, blocks=blocks, fill_paper=table.fill_paper)


def _finish_die(die: Component, table: DieTable, context: GameContext) -> Component:
    size = read_size(die, table.size, context.problems, proportion=1)
    return replace(die, size=size, solid=size and read_die(table, size, die.origin, context.problems))


def _finish_box(box: Component, table: BoxTable, context: GameContext) -> Component:
    printing, components = context.definition.table.print, context.components
    # Cards go in sleeves if the game prints in that layout when no flag says otherwise.
    if printing and printing.layout:
        sleeved = LAYOUTS[printing.layout].sleeved
    else:
        sleeved = not any(each.has_backs for each in components.values())
    return read_box(box, table, components, sleeved, context.problems)


class KindTraits(NamedTuple):
    size: Size | None
    """None is `page`."""
    front: str | None
    finish: Callable[[Component, Any, GameContext], Component]
    """Given the component with only what all kinds share, and its own table."""


KINDS: Mapping[Kind, KindTraits] = {
    "deck": KindTraits(*USUAL_CARD, _finish_deck),
    "tokens": KindTraits(Size(20, 20), "token.svg", _finish_tokens),
    "standees": KindTraits(Size(25, 40), "standee.svg", _finish_standees),
    "sheet": KindTraits(None, None, _finish_sheet),
    "board": KindTraits(None, None, _finish_sheet),
    "die": KindTraits(Size(20, 20), "die.svg", _finish_die),
    "box": KindTraits(None, "box.svg", _finish_box),
}
