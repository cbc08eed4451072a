"""Works out the field that each heading of a table means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from generator.game.ids import words
from generator.game.spreadsheets.cells import Cell, Row, cell_text
from generator.problems import Problem, error, quote

RESERVED = ("id", "name", "count")
SIDES = ("front", "back")

_COUNT_HEADINGS = ("count", "qty", "quantity", "copies")
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]$")
_PRIVATE_MARK = re.compile(r"_|#(?=[^\W\d_])")
# A hyphen between two words is only a space.
_SIGN = re.compile(r"(?<!\w)-|-(?!\w)|[^\w\s-]")
_SIGN_NAMES = {"+": "plus", "%": "percent", "#": "number", "/": "per", "&": "and", "*": "star", "$": "dollar"}
_SIGN_NAMES |= dict.fromkeys("-−–", "minus")


def snake_case(heading: Cell) -> str:
    text = cell_text(heading)
    return "_".join(words(text)) or text


def signed_name(heading: Cell) -> str:
    """The heading in snake case with its signs spelt out: -Gold is minus_gold, and #Notes is private_notes."""

    def spell(sign: re.Match[str]) -> str:
        if unicodedata.category(sign[0]).startswith("M"):
            return sign[0]
        return f" {_SIGN_NAMES.get(sign[0]) or unicodedata.name(sign[0], '')} "

    text = cell_text(heading).strip()
    return snake_case(_SIGN.sub(spell, f"private {text[1:]}" if _PRIVATE_MARK.match(text) else text))


class KnownHeadings:
    """The headings that a deck knows before it has seen its table: its declared fields, and those in `columns`."""

    def __init__(self, declared: Iterable[str], columns: Mapping[str, str]) -> None:
        names = (*declared, *RESERVED)
        by_case = {name.casefold(): name for name in names}
        self._stated = {
            signed_name(heading): field if field in names else by_case.get(field.casefold(), field)
            for heading, field in columns.items()
        }
        self._exact = {snake_case(name): name for name in names} | dict.fromkeys(_COUNT_HEADINGS, "count")
        self._exact |= {signed_name(name): name for name in names if signed_name(name) not in _COUNT_HEADINGS}
        self._unspaced = {folded.replace("_", ""): name for folded, name in self._exact.items()}
        self.typed = frozenset(names)
        """The fields whose type is not worked out from their cells."""

    def stated(self, heading: Cell) -> str | None:
        """The field that `columns` gives for this heading."""
        return self._stated.get(signed_name(heading)) if self._stated else None

    def key(self, heading: Cell) -> str:
        if key := self.stated(heading) or self._exact.get(signed_name(heading)):
            return key
        folded = snake_case(heading)
        key = self._exact.get(folded) or self._unspaced.get(folded.replace("_", ""), folded)
        return signed_name(heading) if cell_text(heading).startswith("_") and key in (*RESERVED, *SIDES, "_") else key

    def knows(self, heading: Cell) -> bool:
        return len(str(heading)) < 200 and bool(self.stated(heading) or self.key(heading) in self.typed)


def read_columns(header: Row, known: KnownHeadings, problems: list[Problem]) -> dict[str, int]:
    """The index of each field's column."""
    keys = [known.key(heading) for heading in header.cells]
    stated = set(filter(None, map(known.stated, header.cells)))
    uses, has_count = Counter(keys), "count" in keys
    for index, heading in enumerate(header.cells):
        key = keys[index]
        if not key or known.stated(heading):
            continue
        is_count = snake_case(_UNIT.sub("", str(heading))) in _COUNT_HEADINGS and not str(heading).startswith("_")
        if is_count and not has_count and key not in known.typed:
            keys[index] = "count"
        elif uses[key] > 1 and (key in stated or signed_name(heading) not in (snake_case(heading), signed_name(key))):
            # Signs count only where headings would otherwise clash, so that a lone "Hit %" is simply `hit`.
            keys[index] = signed_name(heading)
    columns: dict[str, int] = {}
    for index, key in enumerate(keys):
        if key in columns:
            first, second = header.cells[columns[key]], header.cells[index]
            message = f"the columns {quote(first)} and {quote(second)} both mean {quote(key)}"
            problems.append(error("duplicate-column", message, header.place(index), hint="rename or remove one"))
        elif key:
            columns[key] = index
    return columns


def fields_called(name: str, labels: Mapping[str, str]) -> list[str]:
    """The fields that a name in `private` means. It may be a field's own name or its heading."""
    exact = [key for key, label in labels.items() if name == key or signed_name(name) == signed_name(label)]
    return exact or [key for key in labels if snake_case(name) == snake_case(key)]


def private_fields(labels: Mapping[str, str], named: Collection[str]) -> frozenset[str]:
    """Those that the deck names, and those whose headings start with # or _."""
    marked = {key for key, label in labels.items() if _PRIVATE_MARK.match(label) and key not in RESERVED}
    return frozenset(marked.union(*(fields_called(name, labels) for name in named)))
