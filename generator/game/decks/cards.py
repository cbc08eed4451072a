"""Checks each card's values against its deck's fields. References stay as the names that were written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from generator import limits
from generator.files.names import nfc
from generator.game.decks.entries import RESERVED, CardEntries, CardEntry, RowOrigin
from generator.game.decks.fields import RESERVED_TYPES, Schema, field_value, reserved_key, split_cell
from generator.game.ids import assign_ids, plain_id
from generator.game.model import Field, Origin, Value, written_at
from generator.game.spreadsheets.cells import FailedFormula, ShownNumber, cell_text
from generator.game.spreadsheets.columns import SIDES
from generator.game.toml.file import freeze
from generator.game.toml.places import TomlOrigin
from generator.game.values import ValueConverter, to_number, with_subject
from generator.problems import Place, Problem, Refusal, error, nearest, quote

_BUILT_IN = {name: Field(kind) for name, kind in RESERVED_TYPES.items()}
_TIMES = re.compile(r"([0-9]{1,4}) ?[xX×]|[xX×] ?([0-9]{1,4})")


@dataclass(slots=True)
class CardDraft:
    """A card while it is being checked. `templates` has only the sides that it chooses for itself."""

    id: str
    explicit_id: bool
    name: str
    count: int
    templates: dict[str, str]
    fields: dict[str, Value]
    origin: Origin
    written: Mapping[str, Any] | None = None
    """Its keys and values before defaults and conversion."""
    former_names: tuple[str, ...] = ()
    """What the card was called in the games that this one extends. References may still use those names."""
    has_count: bool = False
    """Whether its count was written, and is not just the usual 1."""

    @property
    def label(self) -> str:
        return f"card {quote(self.name or self.id)}"


class CardChecker:
    """Checks the cards of one deck."""

    def __init__(
        self,
        deck: str,
        schema: Schema | None,
        types: ValueConverter,
        problems: list[Problem],
        *,
        allows_undeclared: bool = False,
    ) -> None:
        self.counts_known = True
        self._allows_undeclared = allows_undeclared or schema is None
        self._deck = deck
        self._schema = schema
        self._fields = {**_BUILT_IN, **{key: field for key, field in (schema or {}).items() if field}}
        self._wanted = {
            key: field for key, field in self._fields.items() if field.required or field.default is not None
        }
        self._types = types
        self._problems = problems
        self._meant = cache(lambda key: nearest(key, [*(schema or ()), *RESERVED]))
        self._reported: set[str] = set()
        """Columns that are wrong or missing as a whole."""

    def check(self, entries: CardEntries) -> list[CardDraft]:
        for headings in entries.tables:
            self._check_headings(headings)
        if entries.tables:
            self._check_required_columns(entries)
        names = [self._label(entry, "name") for entry in entries.cards]
        given = [nfc(self._label(entry, "id").strip()) for entry in entries.cards]
        explicit = self._first_uses(given, entries)
        ids = assign_ids([card_id or plain_id(name) for card_id, name in zip(given, names, strict=True)], explicit)
        drafts = []
        for entry, name, card_id, own in zip(entries.cards, names, ids, explicit, strict=True):
            draft = CardDraft(card_id, bool(own), name, 1, {}, {}, entry.origin, entry.values)
            self._fill(draft, entry)
            drafts.append(draft)
        return drafts

    def _label(self, entry: CardEntry, key: str) -> str:
        return entry_text(entry, key, self._fields[key].default)

    def _first_uses(self, given: list[str], entries: CardEntries) -> list[str | None]:
        first: dict[str, CardEntry] = {}
        for card_id, entry in zip(given, entries.cards, strict=True):
            if card_id and first.setdefault(card_id, entry) is not entry:
                message = f"two cards of deck {quote(self._deck)} have the id {quote(card_id)}"
                other = first[card_id].origin.place("id")
                file = "" if other.file == entry.origin.place("id").file else f" of {other.file}"
                hint = f"the other is on line {other.line}{file}; change one, or use `count`"
                self._problems.append(error("duplicate-id", message, entry.origin.place("id"), hint=hint, card=card_id))
        return [
            card_id if first.get(card_id) is entry else None
            for card_id, entry in zip(given, entries.cards, strict=True)
        ]

    def _check_headings(self, headings: RowOrigin) -> None:
        for key in headings.columns:
            if key not in SIDES and not self._allows(key):
                self._reject(key, "the table has a column", headings.place(key), None)
                self._reported.update((key, self._meant(key) or key))

    def _check_required_columns(self, entries: CardEntries) -> None:
        given = set[str]().union(*(each.columns for each in entries.tables), *(card.values for card in entries.cards))
        for key, field in self._wanted.items():
            if field.default is None and key not in given and key not in self._reported:
                message = f"the table has no column {quote(key)}, which deck {quote(self._deck)} requires"
                hint = "add it, or give the field a default"
                self._problems.append(error("missing-field", message, entries.tables[0].place(), hint=hint))
                self._reported.add(key)

    def _allows(self, key: str) -> bool:
        return key in (self._schema or ()) or key in RESERVED or (self._allows_undeclared and not key.startswith("_"))

    def _reject(self, key: str, subject: str, place: Place, card: str | None) -> None:
        if key.startswith("_"):
            self._problems.append(reserved_key(key, place, card))
            return
        meant = self._meant(key)
        hint = f'did you mean "{meant}"?' if meant else "declare it in the deck's `fields`, or remove it"
        if card is None and not meant:
            hint = "declare it in the deck's `fields`; if it is not for printing, start its heading with #"
        if key in SIDES:
            hint = "to choose a template, end its name in .svg"
        self.counts_known = self.counts_known and meant != "count"
        message = f"{subject} {quote(key)} that deck {quote(self._deck)} does not declare"
        self._problems.append(error("unknown-field", message, place, hint=hint, card=card))

    def _fill(self, draft: CardDraft, entry: CardEntry) -> None:
        explained = set()
        for key, written in entry.values.items():
            if type(written) is FailedFormula:  # already reported, at its cell
                explained.add(key)
                self.counts_known = self.counts_known and key != "count"
            elif key in SIDES and isinstance(written, str) and written.strip().lower().endswith(".svg"):
                draft.templates[key] = written.strip()
                explained.add(key)
            elif field := self._fields.get(key):
                if not _is_blank(written, field):
                    self._convert(draft, entry, key, field)
                    explained.add(key)
            elif not self._allows(key):
                if key not in self._reported:
                    self._reject(key, f"{draft.label} has a field", entry.origin.place(key), draft.id)
                    explained.add(self._meant(key) or key)
            elif key not in (self._schema or ()):
                draft.fields[key] = freeze(written)
        for key, field in self._wanted.items():
            if field.default is not None:
                if key not in explained:
                    draft.fields[key] = field.default
            elif key not in explained and key not in self._reported:
                message = f"{draft.label} has no {quote(key)}, which deck {quote(self._deck)} requires"
                hint = "give it a value, or give the field a default"
                self._problems.append(
                    error("missing-field", message, entry.origin.place(key), hint=hint, card=draft.id)
                )
        draft.fields.pop("id", None)
        draft.fields.pop("name", None)
        self._take_count(draft)

    def _convert(self, draft: CardDraft, entry: CardEntry, key: str, field: Field) -> None:
        written = entry.values[key]
        if type(written) is str and field.type == "text" and not field.many and field.choices is None:
            draft.fields[key] = written  # by far the commonest case, with nothing to check
            return
        if field.type == "text":
            written = _as_typed(written, entry, key)
        faults: list[Problem] = []
        try:
            if isinstance(written, str) and isinstance(origin := written_at(entry.origin, key), RowOrigin):
                written = _from_cell(written, field, origin, key)
            value = field_value(written, field, self._types, faults)
        except Refusal as refusal:
            value, faults = None, [refusal.problem]
        if value is not None:
            draft.fields[key] = value
        for fault in faults:
            self._problems.append(
                with_subject(f"{quote(key)} of {draft.label}", fault, entry.origin.place(key), draft.id)
            )
            self.counts_known = self.counts_known and key != "count"

    def _take_count(self, draft: CardDraft) -> None:
        draft.has_count = "count" in draft.fields
        count = draft.fields.pop("count", 1)
        assert isinstance(count, int)
        if 0 <= count <= limits.PIECES:
            draft.count = count
            return
        if count < 0:
            fault = error("bad-value", f"must be 0 or more, not {count}", hint="0 keeps a card out of the print")
        else:
            message = f"is {count:,}, but a build can have at most {limits.PIECES:,} pieces"
            fault = error("too-many-pieces", message, hint="is this another column's number?")
        self._problems.append(with_subject(f'"count" of {draft.label}', fault, draft.origin.place("count"), draft.id))
        self.counts_known = False


def entry_text(entry: CardEntry, key: str, default: object = None) -> str:
    """A card's name or id as it was typed."""
    value = entry.values.get(key, default)
    return str(_as_typed(value, entry, key)) if isinstance(value, (str, int, float)) else ""


def _is_blank(written: object, field: Field) -> bool:
    """Empty text is a value of its own, which can stand in place of a default, unless the field is required."""
    if isinstance(written, str) and not written.strip():
        return field.required or field.many or field.type != "text"
    return field.required and written == []


def _from_cell(cell: str, field: Field, origin: RowOrigin, key: str) -> object:
    """A cell as its list or its number. Figures are read here, where the rest of the column can settle a doubt."""
    if field.type not in ("integer", "number"):
        return split_cell(cell) if field.many else str(cell)
    if isinstance(cell, ShownNumber):
        return cell.number
    if cell.isdecimal() and len(cell) < 19:
        return int(cell)
    if key == "count" and (times := _TIMES.fullmatch(cell.strip())):
        return int(times[1] or times[2])
    marks, wanted = origin.marks[key], "a whole number" if field.type == "integer" else "a number"
    if not field.many:
        return to_number(cell, wanted, marks)
    items = cell.replace("\n", ";").split(";") if marks.given == "," else split_cell(cell)
    return [to_number(item, wanted, marks) for item in items if item.strip()]


def _as_typed(value: Any, entry: CardEntry, key: str) -> Any:
    """A TOML number that stands for text keeps its spelling: 1.10, +1."""
    origin = written_at(entry.origin, key)
    if not isinstance(value, str) and isinstance(origin, TomlOrigin):
        return origin.written(key) or value
    if isinstance(value, bool | ShownNumber) and isinstance(origin, RowOrigin):
        return cell_text(value)
    return value
