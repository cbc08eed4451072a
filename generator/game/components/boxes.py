"""Works out a tuck box's measures from its table and the decks that it holds."""

import re
from collections.abc import Mapping
from dataclasses import replace

from generator.game.definition.tables import BoxTable
from generator.game.model import Component, Origin, TuckBox
from generator.problems import Problem, Refusal, error, errors, quote, suggest
from generator.units import PIECE_SIZES, Size, parse_length, parse_size

_STOCK = 0.33
_SLEEVE = 0.3
"""Two films, the air between them, and a paper face slipped in before the card."""
_SLEEVE_RIM = 3.0
_WALL = 0.3
_CLEARANCE = 1.5
_SHALLOWEST = 8.0
"""A box for a handful of cards is still made deep enough to fold with ease."""
_SMALLEST_INSIDE = (20.0, 20.0, 5.0)
_THREE_LENGTHS = re.compile(r"([\d.,]+)\s*(mm|cm|in|pt)?\s*[x×*]\s*" * 2 + r"([\d.,]+)\s*(mm|cm|in|pt)")


def read_box(
    box: Component, table: BoxTable, components: Mapping[str, Component], sleeved: bool, problems: list[Problem]
) -> Component:
    """`sleeved` is whether the game's cards go in sleeves, for a table that does not say."""
    origin = box.origin
    if table.back:
        hint = "`front` draws each panel, the back too"
        problems.append(error("unknown-key", "a box has no `back` template", origin.place("back"), hint=hint))
    decks = _held_decks(table, components, origin, problems)
    count = sum(card.count for deck in decks for card in deck.cards)
    inside = _stated_inside(table, origin, problems)
    if table.size is None and not count and not errors(problems):
        message, hint = f"box {quote(box.name)} has no cards to hold", 'give its inside, such as size = "66x91x30mm"'
        problems.append(error("missing-key", message, origin.place("decks"), hint=hint))
    width, height, depth = inside or _inside_for_decks(decks, count, table, sleeved, origin, problems)
    wall = _thickness(table.wall, _WALL, 2, "wall", origin, problems)
    solid = TuckBox(round(width, 2), round(height, 2), round(depth, 2), round(wall, 2), count)
    return replace(box, solid=solid, size=Size(*solid.creased[:2]))


def _held_decks(
    table: BoxTable, components: Mapping[str, Component], origin: Origin, problems: list[Problem]
) -> list[Component]:
    decks = {name: component for name, component in components.items() if component.kind == "deck"}
    names = [table.decks] if isinstance(table.decks, str) else list(decks) if table.decks is None else table.decks
    for name in names:
        if name not in decks:
            hint = suggest(name, decks) or "add a deck, or give the box a `size`"
            problems.append(
                error("unknown-reference", f"there is no deck {quote(name)}", origin.place("decks"), hint=hint)
            )
    return [deck for name, deck in decks.items() if name in names and any(card.count for card in deck.cards)]


def _stated_inside(table: BoxTable, origin: Origin, problems: list[Problem]) -> tuple[float, ...] | None:
    if table.size is None:
        return None
    for key in ("stock", "sleeves", "sleeve_thickness"):
        if getattr(table, key) is not None:
            message = f'a box with a "size" has no use for {quote(key)}'
            problems.append(error("conflicting-keys", message, origin.place(key), hint="keep one of them"))
    try:
        if not (match := _THREE_LENGTHS.fullmatch(table.size.strip().lower())):
            hint = 'give width, height and depth, such as "66x91x30mm", or leave it out to fit the decks'
            raise Refusal(error("bad-size", f"{quote(table.size)} is not the inside of a box", hint=hint))
        inside = tuple(parse_length(match[n] + (match[n + 1] or match[6])) for n in (1, 3, 5))
        if any(side < least for side, least in zip(inside, _SMALLEST_INSIDE, strict=True)):
            hint = "make it at least {:g}x{:g}x{:g}mm".format(*_SMALLEST_INSIDE)
            raise Refusal(error("bad-size", f"a box of {quote(table.size)} cannot be folded", hint=hint))
    except Refusal as refusal:
        problems.append(refusal.problem.at(origin.place("size")))
        return None
    return inside


def _inside_for_decks(
    decks: list[Component], count: int, table: BoxTable, sleeved: bool, origin: Origin, problems: list[Problem]
) -> tuple[float, ...]:
    """The inside that holds the decks in one stack, each card standing on its short edge."""
    sizes = [deck.size for deck in decks if deck.size] or [PIECE_SIZES["poker"]]
    card = Size(max(map(min, sizes)), max(map(max, sizes)))
    each = _thickness(table.stock, _STOCK, 5, "stock", origin, problems)
    if table.sleeves is False and table.sleeve_thickness is not None:
        message = 'a box with sleeves = false has no use for "sleeve_thickness"'
        problems.append(error("conflicting-keys", message, origin.place("sleeve_thickness"), hint="keep one of them"))
    if (sleeved or table.sleeve_thickness is not None) if table.sleeves is None else table.sleeves is not False:
        card = _sleeve_size(card, table.sleeves, origin, problems)
        each += _thickness(table.sleeve_thickness, _SLEEVE, 2, "sleeve_thickness", origin, problems)
    width, height = (max(side + _CLEARANCE, least) for side, least in zip(card, _SMALLEST_INSIDE, strict=False))
    return width, height, max(count * each + _CLEARANCE, _SHALLOWEST)


def _sleeve_size(card: Size, stated: str | bool | None, origin: Origin, problems: list[Problem]) -> Size:
    if isinstance(stated, str):
        hint = 'write true, or a sleeve\'s outside size such as "66x91mm"'
        try:
            sleeve = parse_size(stated, {}).upright()
        except Refusal as refusal:
            problems.append(replace(refusal.problem, hint=hint).at(origin.place("sleeves")))
        else:
            if sleeve.width >= card.width and sleeve.height >= card.height:
                return sleeve
            message = f"cards of {card} do not go into sleeves of {sleeve}"
            problems.append(error("bad-size", message, origin.place("sleeves"), hint=hint))
    return Size(card.width + _SLEEVE_RIM, card.height + _SLEEVE_RIM)


def _thickness(
    stated: str | float | None, default: float, most: float, key: str, origin: Origin, problems: list[Problem]
) -> float:
    if stated is None:
        return default
    hint = f'give the thickness of one, from 0.02 to {most:g} mm, such as {key} = "{default:g}mm"'
    try:
        # Card is sold by the "point" of a thousandth of an inch, which a printer's point would make 14 times too thick.
        if points := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*pt\s*", str(stated).lower()):
            length = float(points[1]) * 0.0254
        else:
            length = parse_length(stated)
        if 0.02 <= length <= most:
            return length
        problems.append(error("bad-length", f"{quote(key)} cannot be {length:g} mm", origin.place(key), hint=hint))
    except Refusal as refusal:
        problems.append(replace(refusal.problem, hint=hint).at(origin.place(key)))
    return default
