"""The component tables of game.toml in, frozen components out."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from generator.files import Files
from generator.game.components.boxes import read_box
from generator.game.components.dice import read_die
from generator.game.decks.cards import CardChecker, Draft
from generator.game.decks.combinations import expand_combinations
from generator.game.decks.defaults import check_defaults, fill_defaults
from generator.game.decks.entries import RESERVED, Entries, listed_entries, read_entries
from generator.game.decks.fields import read_field, reference_decks
from generator.game.decks.references import Deck, resolve_references
from generator.game.ids import normal
from generator.game.model import Card, Component, Field, Kind, Origin, Outline, SheetBlock
from generator.game.reading import Reading
from generator.game.toml.places import TomlOrigin
from generator.game.values import Types
from generator.problems import Problem, Refusal, error, nearest, quote
from generator.units import PAPERS, PIECE_SIZES, Size, parse_length, parse_size

if TYPE_CHECKING:
    from generator.game.definition.keys import Definition
    from generator.game.definition.tables import ComponentTable, CountedTable, SheetTable

OUTPUT_NAMES = ("cards", "tokens", "rules", "reference", "print-guide", "manifest")
_UNPORTABLE = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE
)
_OUTLINES: Mapping[str, Outline] = {"circle": "circle", "square": "rectangle", "hex": "hex"}


@dataclass(frozen=True)
class Defaults:
    """What sets one kind of component apart. A size of None is `page`."""

    kind: Kind
    size: Size | None
    front: str | None


KINDS = {
    "decks": Defaults("deck", PIECE_SIZES["poker"], "card.svg"),
    "tokens": Defaults("tokens", Size(20, 20), "token.svg"),
    "sheets": Defaults("sheet", None, None),
    "boards": Defaults("board", None, None),
    "dice": Defaults("die", Size(20, 20), "die.svg"),
    "boxes": Defaults("box", PIECE_SIZES["poker"], "box.svg"),
}


def read_components(
    definition: "Definition", order: list[str], files: Files, problems: list[Problem]
) -> dict[str, Component]:
    """`order` is the top-level keys as they were written, which components keep."""
    tables = list(_named_tables(definition, order, problems))
    reader = _DeckReader(definition, files, problems)
    decks = {name: reader.deck(name, table, origin) for name, table, origin in tables}
    resolve_references(decks, problems)
    components = {}
    for name, table, origin in tables:
        defaults = KINDS[str(origin.path[0])]
        blocks = reader.blocks(decks[name], table, origin) if defaults.front is None else ()
        plain = freeze_deck(decks[name], defaults, table.front or ("sheet.svg" if blocks else None), table.back)
        size = defaults.size if defaults.kind == "box" else _size(table, defaults, origin, problems)
        components[name] = replace(
            plain,
            title=table.title or plain.title,
            size=size,
            blocks=blocks,
            outline=_OUTLINES[getattr(table, "shape", "square")],
            per_player=bool(getattr(table, "per_player", False)),
            solid=read_die(table, size, origin, problems) if size and defaults.kind == "die" else None,
        )
    sleeved = _is_sleeved(definition, components)
    for name, table, _ in tables:
        if components[name].kind == "box":
            components[name] = read_box(components[name], table, components, sleeved, problems)
    return components


def _is_sleeved(definition: "Definition", components: Mapping[str, Component]) -> bool:
    """Whether the game prints in the `sleeve` layout when no flag says otherwise."""
    if (printing := definition.table.print) and printing.layout:
        return printing.layout == "sleeve"
    return not any(card.back and card.count for component in components.values() for card in component.cards)


def freeze_deck(deck: Deck, defaults: Defaults, front: str | None = None, back: str | None = None) -> Component:
    front, back = front or defaults.front, back or None
    cards = tuple(
        Card(
            draft.id,
            draft.name,
            draft.count,
            draft.templates.get("front", front),
            draft.templates.get("back", back),
            MappingProxyType(draft.fields),
            draft.origin,
        )
        for draft in deck.drafts
    )
    declared = {key: field for key, field in (deck.schema or {}).items() if key not in RESERVED}
    names = dict.fromkeys([*declared, *deck.columns, *(key for draft in deck.drafts for key in draft.fields)])
    schema = None if deck.schema is None else MappingProxyType({key: field for key, field in declared.items() if field})
    title = re.sub(r"[-_]+", " ", deck.name)
    return Component(
        defaults.kind,
        deck.name,
        title[:1].upper() + title[1:],
        defaults.size,
        "rectangle",
        cards,
        tuple(names),
        schema,
        deck.origin,
    )


def check_deck(
    deck: Deck, entries: Entries, types: Types, problems: list[Problem], defaults: Draft | None = None
) -> int | None:
    """Gives `deck` its cards. Returns their total, unless an error has put it in doubt."""
    entries = expand_combinations(entries, problems)
    checker = CardChecker(deck.name, deck.schema, types, problems)
    deck.drafts, deck.whole = checker.check(entries), entries.whole
    if defaults:
        fill_defaults(deck, entries, defaults)
    if entries.headings and deck.schema is None:
        # A column that is blank all the way down is still a field that templates may use.
        deck.columns = tuple(
            key for key in entries.headings.columns if key not in (*RESERVED, "front", "back") and key[0] != "_"
        )
    if entries.whole and not entries.cards:
        deck.whole = False
        hint = "a table needs a row of headings and then a row a card; TOML needs a [[...]] line for each"
        problems.append(
            error("no-cards", f"deck {quote(deck.name)} has no cards", deck.origin.place("source"), hint=hint)
        )
    return sum(draft.count for draft in deck.drafts) if deck.whole and checker.counts_known else None


def _named_tables(
    definition: "Definition", order: list[str], problems: list[Problem]
) -> Iterator[tuple[str, Any, TomlOrigin]]:
    taken: dict[str, tuple[str, str]] = {}
    for group in (key for key in order if key in KINDS):
        for name, table in getattr(definition.table, group).items():
            origin = definition.origin.within(group, name)
            folded = normal(name).casefold()
            if folded in taken:
                message = f"the name {quote(name)} is already taken by {quote('.'.join(taken[folded]))}"
                hint = "rename one; capitals do not tell names apart"
                problems.append(error("duplicate-name", message, origin.place(), hint=hint))
                if taken[folded][1] == name:
                    continue
            elif re.sub(r"\.(pdf|json)$", "", folded) in OUTPUT_NAMES:
                message = f"the name {quote(name)} belongs to a file that every build may write"
                problems.append(
                    error("reserved-name", message, origin.place(), hint=f"use any name but {', '.join(OUTPUT_NAMES)}")
                )
            elif _UNPORTABLE.search(name) or len(name.encode()) > 200:
                message = f"{quote(name)} cannot be a file's name on every system"
                hint = 'use a short name of letters, digits and hyphens, such as "score-pad"'
                problems.append(error("bad-name", message, origin.place(), hint=hint))
            taken[folded] = (group, name)
            yield name, table, origin


def _size(table: "ComponentTable", defaults: Defaults, origin: Origin, problems: list[Problem]) -> Size | None:
    if table.size is None:
        return defaults.size
    text = table.size.strip().lower()
    named = {**PIECE_SIZES, **PAPERS}
    if defaults.size is None and text == "page":
        return None
    try:
        if defaults.kind in ("tokens", "die") and re.fullmatch(r"[\d.,]+\s*(mm|cm|in|pt)?", text):
            side = parse_length(text)
            height = side * math.sqrt(3) / 2 if getattr(table, "shape", None) == "hex" else side
            return parse_size(f"{side:f}x{height:f}mm")
        return parse_size(table.size, named)
    except Refusal as refusal:
        meant = nearest(text, [*named, "page"] if defaults.size is None else named)
        problem = replace(refusal.problem, hint='did you mean "page"?') if meant == "page" else refusal.problem
        problems.append(problem.at(origin.place("size")))
        # The size that was probably meant spares its templates an error about their shape.
        return named.get(meant or "", defaults.size)


def _copies(name: str, table: "CountedTable", origin: Origin, problems: list[Problem]) -> int:
    count = 1 if table.count is None else table.count
    if not isinstance(table.per_player, bool):
        count = table.per_player
        if table.count is not None:
            message = f'{quote(name)} has a number for both "count" and "per_player"'
            problems.append(error("conflicting-keys", message, origin.place("count"), hint="keep one of them"))
    return count


class _DeckReader:
    def __init__(self, definition: "Definition", files: Files, problems: list[Problem]) -> None:
        self._faulty = definition.faulty
        self._names = [name for group in KINDS for name in getattr(definition.table, group)]
        self._names += [str(path[1]) for path in self._faulty if len(path) == 2 and path[0] in KINDS]
        self._files = files
        self._types = Types(files)
        self._problems = problems

    def deck(self, name: str, table: "ComponentTable", origin: TomlOrigin) -> Deck:
        from generator.game.definition.tables import CountedTable

        if not isinstance(table, CountedTable):
            return self._listed(name, table, origin)
        if table.source is None and table.cards is None:
            deck = Deck(name, [Draft(name, True, table.title or name, 1, {}, {}, origin)], None, origin)
        else:
            deck = self._listed(name, table, origin)
        copies = _copies(name, table, origin, self._problems)
        for draft in deck.drafts:
            draft.count *= copies
        return deck

    def blocks(self, deck: Deck, table: "SheetTable", origin: TomlOrigin) -> tuple[SheetBlock, ...]:
        if table.blocks is not None:
            from generator.game.components.blocks import read_blocks

            return read_blocks(table.blocks, origin, self._types, self._problems)
        explained = self._faulty & {(*origin.path, "front"), (*origin.path, "blocks")}
        if not table.front and not explained and not all("front" in draft.templates for draft in deck.drafts):
            heading = f"{origin.path[0]}.{quote(deck.name, 100)[1:-1]}"
            hint = f'name a template, such as front = "score.svg", or add [[{heading}.blocks]]'
            self._problems.append(error("missing-key", f'[{heading}] has no "front"', origin.place(), hint=hint))
        return ()

    def _listed(self, name: str, table: "ComponentTable", origin: TomlOrigin) -> Deck:
        deck = Deck(name, [], self._schema(name, table, origin), origin)
        defaults = None
        if table.defaults:
            defaults = check_defaults(deck, table.defaults, origin.within("defaults"), self._types, self._problems)
        total = check_deck(deck, self._entries(deck, table, origin), self._types, self._problems, defaults)
        if total is not None and table.expect is not None and total != table.expect:
            message = f"deck {quote(name)} has {total} card{'s' * (total != 1)}, but expects {table.expect}"
            hint = f"check the counts, or write expect = {total}"
            self._problems.append(error("wrong-total", message, origin.place("expect"), hint=hint))
        return deck

    def _schema(self, name: str, table: "ComponentTable", origin: TomlOrigin) -> dict[str, Field | None] | None:
        if table.fields is None:
            return None
        fields = (*origin.path, "fields")
        schema: dict[str, Field | None] = {str(path[-1]): None for path in self._faulty if path[:-1] == fields}
        for key, declared in table.fields.items():
            where = origin.within("fields", key)
            field = read_field(key, declared, where, self._types, self._problems)
            if field and field.type == "reference":
                field = replace(field, decks=reference_decks(declared, name, self._names, where, self._problems))
            unsure = any((*where.path, part) in self._faulty for part in ("many", "deck", "default"))
            schema[key] = None if unsure else field
        return schema

    def _entries(self, deck: Deck, table: "ComponentTable", origin: TomlOrigin) -> Entries:
        if table.source is not None and table.cards is not None:
            message = f'deck {quote(deck.name)} has both a "source" and cards of its own'
            hint = "move them all into the card file, or remove `source`"
            self._problems.append(error("conflicting-keys", message, origin.place("source"), hint=hint))
            return listed_entries(table.cards, origin, self._problems)._replace(whole=False)
        if table.cards is not None:
            return listed_entries(table.cards, origin, self._problems)
        if table.source is not None:
            reading = Reading(table.encoding, table.worksheet, table.separator, table.decimal, table.header_row)
            try:
                source = self._files.find(table.source, what="card file")
                return read_entries(self._files, source, deck.schema or (), reading, self._problems)
            except Refusal as refusal:
                key = "encoding" if refusal.problem.code == "bad-encoding" else "source"
                self._problems.append(refusal.problem.at(origin.place(key)))
        elif not self._faulty & {(*origin.path, "source"), (*origin.path, "cards")}:
            hint = f'add source = "cards.csv", or list them under [[{origin.path[0]}.{deck.name}.cards]] lines'
            self._problems.append(error("no-cards", f"deck {quote(deck.name)} has no cards", origin.place(), hint=hint))
        return Entries([], whole=False)
