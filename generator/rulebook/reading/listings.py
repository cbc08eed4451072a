"""Builds the legends, glossaries and card tables that a document asks for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import Any

from generator.faces import FaceRenderer
from generator.files import PICTURE_SUFFIXES
from generator.game.labels import field_label
from generator.game.model import Component, Reference, Value
from generator.game.wording import original
from generator.problems import Place, Refusal, error, quote, suggest
from generator.rulebook.blocks import (
    Block,
    Emphasis,
    InlineIcon,
    InlineText,
    MarkdownTable,
    Paragraph,
    Phrase,
    PhrasePart,
    PieceFigure,
    TableRow,
    Term,
    TermList,
    phrase_text,
)
from generator.rulebook.reading.card_text import CardTextReader
from generator.rulebook.reading.phrases import PhraseReader
from generator.templating.sandbox.values import as_text
from generator.templating.views import CardView
from generator.text.style import Align
from generator.usage import ValueRead, notes

_BOLD = Emphasis(bold=True)
_BUILT_IN_FIELDS = ("count", "name", "id")
_PICTORIAL = ("colour", "image")
_APPEARANCE_FIELDS = {"art", "image", "picture", "colour", "color", "accent", "background", "flavour", "flavor"}
_COLOUR = re.compile(r"#[0-9a-f]{3}|#[0-9a-f]{6,8}", re.IGNORECASE)
_TABLE_CHARACTERS = 105
"""Characters across a table that chooses its own fields, counting each column's longest word."""


def legend(meanings: Any, phrases: PhraseReader, place: Place) -> TermList:
    """A key is an icon's name, a card that stands for its id, or what `icon()` and `| rich` give."""
    terms = []
    for key, meaning in _entries("legend", meanings, '{"ember": "Pays for spells."}'):
        name = key.card.id if isinstance(key, CardView) else as_text(key)
        name = original(name) if "{" not in name else name
        sign = phrases.rich(name, place)
        bare = sign == (InlineText(name, place),)
        terms.append(Term((InlineIcon(name, place),) if bare else sign, phrases.rich(as_text(meaning), place)))
    return TermList(tuple(terms), True, place)


def glossary(meanings: Any, keywords: Sequence[Term], phrases: PhraseReader, place: Place) -> TermList:
    entries = _entries("glossary", meanings, '{"Hand": "The cards that you hold."}')
    terms = [Term(phrases.rich(as_text(key), place), phrases.rich(as_text(text), place)) for key, text in entries]
    own = {phrase_text(term.sign) for term in terms}
    terms += [term for term in keywords if phrase_text(term.sign) not in own]
    return TermList(tuple(sorted(terms, key=lambda term: _alphabetical(phrase_text(term.sign)))), False, place)


def _entries(function: str, meanings: Any, example: str) -> Iterator[tuple[Any, Any]]:
    """A list of pairs will do too, since a template's loop can build one."""
    pairs = list(meanings.items()) if isinstance(meanings, Mapping) else meanings
    if not isinstance(pairs, list | tuple) or not all(isinstance(p, list | tuple) and len(p) == 2 for p in pairs):
        message = f"{function}() needs names and their meanings"
        raise Refusal(error("bad-value", message, hint=f"write it like {function}({example})"))
    return ((key, meaning) for key, meaning in pairs)


def _alphabetical(term: str) -> tuple[str, str]:
    """Capitals, accents and punctuation do not move a word in the order."""
    return "".join(c for c in unicodedata.normalize("NFKD", term.casefold()) if c.isalnum() or c == " "), term


class CardTable:
    """One row for each design. Private fields are shown only if `fields` names them."""

    def __init__(
        self, renderer: FaceRenderer, pieces: Sequence[PieceFigure], fields: Sequence[str] | None, place: Place
    ) -> None:
        self._renderer = renderer
        self._pieces = pieces
        self._place = place
        self._card_text = CardTextReader(renderer)
        self._asked = fields
        self._known: dict[str, Component] = {}
        for component in dict.fromkeys(piece.component for piece in pieces):
            for name in component.field_names:
                self._known.setdefault(name, component)
        self._cell = cache(self._read_cell)

    def blocks(self, headings: Sequence[Phrase] | None, *, counts: bool) -> list[Block]:
        """The count and the name come first unless `fields` places them, and then need no `headings`."""
        chosen, omitted = self._default_fields() if self._asked is None else (list(self._asked), [])
        for name in chosen:
            if name not in self._known and name not in _BUILT_IN_FIELDS:
                hint = suggest(name, [*self._known, *_BUILT_IN_FIELDS])
                raise Refusal(error("unknown-field", f"none of these cards has a field {quote(name)}", hint=hint))
        columns = [name for name in ("count", "name")[not counts :] if name not in chosen] + chosen
        for component in {piece.component for piece in self._pieces}:
            notes().extend(ValueRead("card", component.name, name=name) for name in columns)
        titles: list[Phrase] = [(InlineText(self._title(name), self._place),) for name in columns]
        if headings is not None:
            if not len(chosen) <= len(headings) <= len(columns):
                message = f"the number of headings is {len(headings)}, and of fields {len(chosen)}"
                raise Refusal(error("bad-value", message, hint=f"the columns are {', '.join(columns)}"))
            titles[len(columns) - len(headings) :] = headings
        # A spreadsheet may give each copy a row of its own.
        copies: Counter[tuple[Phrase, ...]] = Counter()
        for piece in self._pieces:
            copies[tuple(() if name == "count" else self._cell(piece, name) for name in columns)] += piece.card.count
        rows = tuple(
            TableRow(
                tuple(
                    (InlineText(str(count), self._place),) if name == "count" else cell
                    for name, cell in zip(columns, cells, strict=True)
                ),
                self._place,
            )
            for cells, count in copies.items()
        )
        table = MarkdownTable(tuple(map(self._align, columns)), TableRow(tuple(titles), self._place), rows, self._place)
        if not omitted:
            return [table]
        note = self._renderer.game.say("No room for: {fields}", fields=", ".join(map(self._title, omitted)))
        return [table, Paragraph((InlineText(note, self._place, Emphasis(italic=True)),), self._place)]

    def _default_fields(self) -> tuple[list[str], list[str]]:
        """The fields that a player would look up: those that fit, with the wordiest last, and those that do not."""
        lengths = {}
        for name in self._known:
            shown = (piece for piece in self._pieces if name not in piece.component.private)
            values = [(p, p.card.fields[name]) for p in shown if p.card.fields.get(name) not in (None, "", ())]
            if name.lower() in _APPEARANCE_FIELDS and not all(isinstance(v, str) and v.isalpha() for _, v in values):
                continue
            if name not in _BUILT_IN_FIELDS and not all(_pictorial(piece, name, value) for piece, value in values):
                lengths[name] = sum(len(phrase_text(self._cell(piece, name))) for piece, _ in values) / len(values)
        if not lengths:
            return [], []
        wordiest = max(lengths, key=lambda name: lengths[name])
        last = [wordiest] if lengths[wordiest] > 15 else []
        others = [name for name in lengths if name not in last]
        widths = accumulate(map(self._least_width, others))
        room = _TABLE_CHARACTERS - self._least_width("name") - 25 * len(last)
        fitting = sum(width <= room for width in widths)
        return others[:fitting] + last, others[fitting:]

    def _title(self, name: str) -> str:
        game = self._renderer.game
        if name in ("count", "name"):
            return "×" if name == "count" else game.say("Name")
        return field_label(game, self._known.get(name, self._pieces[0].component), name)

    def _least_width(self, name: str) -> int:
        texts = [self._title(name), *(phrase_text(self._cell(piece, name)) for piece in self._pieces)]
        return min(max((len(word) for text in texts for word in text.split()), default=0), 20) + 1

    def _align(self, name: str) -> Align:
        values = [piece.card.fields.get(name) for piece in self._pieces]
        numeric = name not in _BUILT_IN_FIELDS and all(isinstance(value, int | float | None) for value in values)
        return "middle" if numeric or name == "count" else "start"

    def _read_cell(self, piece: PieceFigure, name: str) -> Phrase:
        card = piece.card
        if name in _BUILT_IN_FIELDS:
            text = card.id if name == "id" else card.name or card.id
            return (InlineText(text, self._place, _BOLD if name == "name" else Emphasis()),)
        if name not in card.fields or (name in piece.component.private and not self._asked):
            return ()
        return tuple(self._value_parts(card.fields[name], piece, _type(piece, name) == "icon"))

    def _value_parts(self, value: Value, piece: PieceFigure, icons: bool) -> Iterator[PhrasePart]:
        place = self._place
        if isinstance(value, bool):
            yield InlineText(self._renderer.game.say("yes") if value else "–", place)
        elif isinstance(value, Reference):
            yield InlineText(as_text(self._renderer.views.plain(value)), place)
        elif isinstance(value, tuple):
            cards = all(isinstance(item, Reference) for item in value)
            runs = [(item, len(list(run))) for item, run in groupby(value)] if cards else [(item, 1) for item in value]
            for index, (item, times) in enumerate(runs):
                yield InlineText((" " if icons else ", ") * bool(index) + f"{times}\xa0×\xa0" * (times > 1), place)
                yield from self._value_parts(item, piece, icons)
        elif isinstance(value, Mapping):
            for index, (key, item) in enumerate(value.items()):
                yield InlineText(f"{', ' * bool(index)}{key}: ", place)
                yield from self._value_parts(item, piece, icons)
        elif icons and str(value) in self._renderer.icons:
            yield InlineIcon(str(value), place)
        else:
            yield from self._card_text.listed(str(value), piece, place)


def _type(piece: PieceFigure, name: str) -> str | None:
    field = (piece.component.schema or {}).get(name)
    return field.type if field else None


def _pictorial(piece: PieceFigure, name: str, value: Value) -> bool:
    text = str(value).lower()
    return _type(piece, name) in _PICTORIAL or text.endswith(PICTURE_SUFFIXES) or bool(_COLOUR.fullmatch(text))
