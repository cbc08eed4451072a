"""Turns the bold and italic words of a workbook's cells into markup, and reports the formatting that is lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from generator.files import RASTER_SUFFIXES
from generator.files.names import names_file
from generator.game.decks.cards import CardDraft
from generator.game.decks.deck import DeckDraft
from generator.game.decks.entries import RowOrigin
from generator.game.decks.field_roles import LONGEST_NAME
from generator.game.decks.templates import DeckTemplates
from generator.game.model import written_at
from generator.game.spreadsheets.cells import CellRun
from generator.game.spreadsheets.formatting import other_cells
from generator.problems import Place, Problem, warning

_STARS = {"bold": "**", "italic": "*"}
_PHRASE = re.compile(r"""[{(\[“‘"'+¡¿]*\w(?:.*[\w})\]”’"'.,:;!?%])?""")


def apply_emphasis(deck: DeckDraft, front: str | None, back: str | None, templates: DeckTemplates) -> Iterator[Problem]:
    """Bold and italic words become `**` and `*` where those will be read as markup. Other formatting is reported."""
    cells = list(_formatted_cells(deck))
    # A format that fills a whole column, a name or a number is the look of the sheet, and not of the card.
    shared = Counter((key, name) for _, key, origin in cells for name in _whole_formats(origin, key))
    filled = Counter(key for draft in deck.drafts for key in draft.fields) if cells else Counter()
    lost: list[tuple[Place, set[str]]] = []
    for draft, key, origin in cells:
        value = draft.name if key == "name" else draft.fields[key]
        is_text = (
            key != "name"
            and isinstance(value, str)
            and any(map(str.isalpha, value))
            and not names_file(value, RASTER_SUFFIXES)
        )
        look = {name for name in _whole_formats(origin, key) if not is_text or shared[key, name] == filled[key] > 1}
        runs = [run._replace(formats=run.formats - look) for run in origin.row.runs[origin.columns[key]]]
        formats = _formats_in(runs)
        sides = draft.templates.get("front", front), draft.templates.get("back", back)
        if (
            is_text
            and formats & {"bold", "italic"}
            and templates.reads_markup(*sides, key, len(str(value)) > LONGEST_NAME)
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


def _formatted_cells(deck: DeckDraft) -> Iterator[tuple[CardDraft, str, RowOrigin]]:
    for draft in deck.drafts:
        if isinstance(draft.origin, RowOrigin) and not draft.origin.row.runs:
            continue
        for key in ("name", *draft.fields):
            origin = written_at(draft.origin, key)
            if isinstance(origin, RowOrigin) and origin.columns.get(key) in origin.row.runs and key not in deck.private:
                yield draft, key, origin


def _whole_formats(origin: RowOrigin, key: str) -> set[str]:
    """Bold and italic, where they cover all of a cell."""
    runs = origin.row.runs[origin.columns[key]]
    return {"bold", "italic"}.intersection(*(run.formats for run in runs if run.text.strip()))


def _formats_in(runs: Sequence[CellRun]) -> set[str]:
    """The formats that change how a cell reads. Underline and colour count only where they pick out a part of it."""
    visible = [run for run in runs if run.text.strip()]
    formats = {name for run in visible for name in run.formats}
    if all("underlined" in run.formats for run in visible):
        formats.discard("underlined")
    return formats | {"coloured"} if len({run.colour for run in visible}) > 1 else formats


def as_markup(runs: Sequence[CellRun]) -> str | None:
    """The text with stars around its bold and italic words, or None where stars could be misread."""
    whole = "".join(run.text for run in runs)
    if "*" in whole or "\\" in whole:
        return None
    stretches = groupby(runs, lambda run: "".join(stars for name, stars in _STARS.items() if name in run.formats))
    written, start, last_end = [], 0, -1
    for stars, alike in stretches:
        text = "".join(run.text for run in alike)
        spans = list(re.finditer(r"\S(?:.*\S)?", text)) if stars else []
        for span in spans:
            first, end = start + span.start(), start + span.end()
            stands_apart = whole[first - 1 : first].strip() in '([“‘"' and whole[end : end + 1].strip() in ')]”’".,:;!?'
            if not (stands_apart and _PHRASE.fullmatch(span[0])) or first == last_end:
                return None
            if _splits_markup(whole, first) or _splits_markup(whole, end):
                return None
            last_end = end
        written.append(re.sub(r"\S(?:.*\S)?", rf"{stars}\g<0>{stars}", text) if stars else text)
        start += len(text)
    return "".join(written).strip()


def _splits_markup(text: str, at: int) -> bool:
    """Whether this place is within an {icon} or a <tag>."""
    return any(
        text.rfind(opening, 0, at) > text.rfind(closing, 0, at) and closing in text[at:]
        for opening, closing in ("{}", "<>")
    )
