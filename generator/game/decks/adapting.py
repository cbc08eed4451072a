"""The steps of reading a deck that depend on its templates: whole pictures, emphasis in cells, and doubtful counts."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from generator.files import BUILT_IN, Files
from generator.game.decks.cards import Draft
from generator.game.decks.counts import count_likeness
from generator.game.decks.deck import Deck
from generator.game.decks.entries import RowOrigin
from generator.game.ids import words
from generator.game.model import written_at
from generator.game.spreadsheets.columns import SIDES
from generator.game.spreadsheets.formatting import as_markup, formats_in, other_cells
from generator.game.toml.places import TomlOrigin
from generator.problems import Place, Problem, Refusal, quote, warning

BODY_FIELDS = frozenset(
    {"text", "description", "effect", "rules", "rule", "rules_text", "card_text", "ability", "body", "desc"}
)
FLAVOUR_FIELDS = frozenset({"flavour", "flavor", "flavour_text", "flavor_text", "quote", "lore"})
GENERAL_TEMPLATES = (
    *("card.svg", "text-card.svg", "art-card.svg", "stats-card.svg"),
    *("trading-card.svg", "full-art-card.svg", "playtest-card.svg"),
)
"""The built-in templates that find a place for any columns."""

_LONGEST_NAME = 49
_PICTURE = re.compile(r".+\.(?:png|jpe?g|webp|gif)", re.IGNORECASE)
_PICTURE_WORDS = {"image", "img", "picture", "pic", "file", "filename", "path", "card", "face", "side"}
_ODD_NUMBER = re.compile(r"=[ \t]*(?:\+|0[xob]|-?[\d_]+(?:[eE]|\.[\d_]*[0eE]))")
_USES_OTHER_FILES = re.compile(r"\{%-?\s*(?:include|extends|import|from)\b")


def adapt_to_templates(deck: Deck, front: str | None, back: str | None, files: Files, problems: list[Problem]) -> None:
    """`front` and `back` are the deck's templates. Call this after `check_deck`."""
    templates = _Templates(files)
    if templates.is_general(front):
        problems += _count_warnings(deck, ("likely", "possible"))
        problems += _respelt_numbers(deck)
        _use_whole_pictures(deck, keep_back=bool(back and templates.own_text(back) is not None))
    else:
        problems += _count_warnings(deck, ("likely",))
    problems += _apply_emphasis(deck, front, back, templates)


class _Templates:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.own_text = cache(self._read)
        self.reads_markup = cache(self._reads_markup)

    def _read(self, name: str) -> str | None:
        """None if the game has no template of this name, so that it is a built-in one."""
        with suppress(Refusal):
            source = self._files.find(name, self._files.root / "templates", BUILT_IN)
            return None if source.path.is_relative_to(BUILT_IN) else self._files.read_text(source, [])
        return None

    def is_general(self, name: str | None) -> bool:
        return name in GENERAL_TEMPLATES and self.own_text(name) is None

    def _reads_markup(self, front: str | None, back: str | None, key: str, is_long: bool) -> bool:
        """Whether the field is sure to be printed through `rich` or `prose`, and nowhere with its stars showing."""
        own = "".join(self.own_text(name) or "" for name in (front, back) if name)
        mentions = re.findall(rf"(\bif\s+)?\bcard\.{re.escape(key)}\b(\s*\|\s*(?:rich|prose)\b)?", own)
        if _USES_OTHER_FILES.search(own) or not all(test or markup for test, markup in mentions):
            return False
        if self.is_general(front):
            return is_long or key in BODY_FIELDS | FLAVOUR_FIELDS
        return any(markup for _, markup in mentions)


def _count_warnings(deck: Deck, degrees: tuple[str, ...]) -> Iterator[Problem]:
    drafts = [
        draft
        for draft in deck.drafts
        if not (draft.has_count or (isinstance(draft.origin, RowOrigin) and "count" in draft.origin.columns))
    ]
    for key in dict.fromkeys(key for draft in drafts for key in draft.fields):
        heading = deck.labels.get(key, key)
        # In a heading such as #Cards, the sign may mean a number and not a private field.
        if key in deck.stated or key in (deck.schema or ()) or (key in deck.private and heading[0] != "#"):
            continue
        holders = [draft for draft in drafts if key in draft.fields]
        in_table = isinstance(holders[0].origin, RowOrigin)
        if count_likeness(heading, [draft.fields[key] for draft in holders]) in degrees[: 1 + in_table]:
            message = f"{quote(heading)} looks like a number of copies, but only one of each card is printed"
            hint = f'if it is, rename it count, or give the deck columns = {{ {quote(heading)} = "count" }}'
            place = next((table for table in deck.tables if key in table.columns), holders[0].origin).place(key)
            yield warning("count-heading", message, place, hint=hint if in_table else "if it is, rename it count")
            return


def _respelt_numbers(deck: Deck) -> Iterator[Problem]:
    """TOML reads +1 and 1.10 as numbers, which a general template prints as 1 and 1.1."""
    # Finding how a value was typed means scanning its whole file, which few files give cause for.
    is_suspect = cache(lambda text: text.contains(_ODD_NUMBER))
    for draft in deck.drafts if deck.schema is None else ():
        for key, value in draft.fields.items():
            origin = written_at(draft.origin, key)
            if type(value) in (int, float) and isinstance(origin, TomlOrigin) and key not in deck.private:
                typed = origin.written(key) if is_suspect(origin.text) else None
                if typed and typed.replace("_", "") != str(value):
                    message, hint = (
                        f"{typed} is read as a number, and is printed as {value}",
                        f'write "{typed}" in quotes',
                    )
                    yield warning("number-format", message, origin.place(key), hint=hint, card=draft.id)
                    return


def _use_whole_pictures(deck: Deck, *, keep_back: bool) -> None:
    """A Front or Back column that names a picture is that whole side. Beside rules text, a front is only art."""
    keys = dict.fromkeys(key for draft in deck.drafts for key in draft.fields if key not in deck.private)
    body = BODY_FIELDS - set(deck.private)
    for side in SIDES[: 1 if keep_back else 2]:
        alike = [key for key in keys if set(words(key)) - _PICTURE_WORDS == {side}]
        key = side if side in keys else next(iter(alike), side)
        used = False
        for draft in deck.drafts:
            is_art = side == "front" and draft.fields.keys() & body
            if not is_art and side not in draft.templates and _PICTURE.fullmatch(str(draft.fields.get(key, ""))):
                draft.templates[side] = f"picture-{side}.svg"
                draft.fields[side] = draft.fields.pop(key)
                used = True
        if used:
            deck.columns = tuple(column for column in deck.columns if column != key)
            # Being private, a back is not shown as art on a general front.
            deck.private += ("back",) * (side == "back") + (key,) * (key != side and key in (deck.schema or ()))


def _formatted_cells(deck: Deck) -> Iterator[tuple[Draft, str, RowOrigin]]:
    for draft in deck.drafts:
        if isinstance(draft.origin, RowOrigin) and not draft.origin.row.runs:
            continue
        for key in ("name", *draft.fields):
            origin = written_at(draft.origin, key)
            if isinstance(origin, RowOrigin) and origin.columns.get(key) in origin.row.runs and key not in deck.private:
                yield draft, key, origin


def _apply_emphasis(deck: Deck, front: str | None, back: str | None, templates: _Templates) -> Iterator[Problem]:
    """Bold and italic words become `**` and `*` where those will be read as markup. Other formatting is reported."""
    cells = list(_formatted_cells(deck))
    # A format that fills a whole column, a name or a number is the look of the sheet, and not of the card.
    shared = Counter((key, name) for _, key, origin in cells for name in _whole_formats(origin, key))
    filled = Counter(key for draft in deck.drafts for key in draft.fields) if cells else Counter()
    lost: list[tuple[Place, set[str]]] = []
    for draft, key, origin in cells:
        value = draft.name if key == "name" else draft.fields[key]
        is_text = (
            key != "name" and isinstance(value, str) and any(map(str.isalpha, value)) and not _PICTURE.fullmatch(value)
        )
        look = {name for name in _whole_formats(origin, key) if not is_text or shared[key, name] == filled[key] > 1}
        runs = [run._replace(formats=run.formats - look) for run in origin.row.runs[origin.columns[key]]]
        formats = formats_in(runs)
        sides = draft.templates.get("front", front), draft.templates.get("back", back)
        if (
            is_text
            and formats & {"bold", "italic"}
            and templates.reads_markup(*sides, key, len(str(value)) > _LONGEST_NAME)
        ):
            field = (deck.schema or {}).get(key)
            is_free_text = not field or (field.type == "text" and field.choices is None)
            if is_free_text and value == "".join(run.text for run in runs).strip() and (markup := as_markup(runs)):
                draft.fields[key] = markup
                formats -= {"bold", "italic"}
        if formats:
            lost.append((origin.place(key), formats))
    if lost:
        places, kinds = [place for place, _ in lost], sorted(set[str]().union(*(formats for _, formats in lost)))
        message = f"{' and '.join(kinds)} text in a cell is printed plain{other_cells(places)}"
        hint = "type **bold** or *italic* in the cell, for a template that prints it with `rich` or `prose`"
        if not {"bold", "italic"} & set(kinds):
            hint = "clear the formatting; to pick words out, type **bold** or *italic* in the cell"
        yield warning("cell-format", message, places[0], hint=hint)


def _whole_formats(origin: RowOrigin, key: str) -> set[str]:
    """Bold and italic, where they cover all of a cell."""
    runs = origin.row.runs[origin.columns[key]]
    return {"bold", "italic"}.intersection(*(run.formats for run in runs if run.text.strip()))
