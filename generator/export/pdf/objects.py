"""The objects of a PDF as plain values, each under a key that is made from its content.

So objects can be made in any process and in any order, and equal ones are stored once. `file.py` numbers them.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from generator.scene import Font, Picture

Entry: TypeAlias = "str | float | Sequence[Entry] | Mapping[str, Entry | None]"
"""A string is PDF syntax as it stands, such as "/Page"; an entry of None is left out."""
Entries: TypeAlias = Mapping[str, "Entry | None"]

KEY = r"\d{18}"
_FIRST_KEY = 10**17


class PlainObject(NamedTuple):
    """A dictionary or, with `data`, a stream."""

    entries: dict[str, str]
    data: bytes | None = None


class Operators(NamedTuple):
    """A form, a tile or a page's content. It names each resource by its kind's letter and its key, as in /X12…

    One that is `optional` is a form only if it is used more than once. `characters` lists, for each font's key, those
    that are shown in their usual glyphs; only the outermost operators of a face or a page have that list.
    """

    entries: dict[str, str]
    content: str
    optional: bool = False
    characters: tuple[tuple[int, str], ...] = ()


class PictureObject(NamedTuple):
    picture: Picture
    smooth: bool


class Cluster(NamedTuple):
    """A letter and its marks, or a whole syllable: glyphs that become one, each with its x and y."""

    parts: tuple[tuple[int, float, float], ...]
    width: float


class SpecialGlyph(NamedTuple):
    """A glyph that is not its character's usual one. Operators name it as {KEY}, until a file gives it a code."""

    font: int
    shape: int | Cluster
    text: str


PdfObject: TypeAlias = PlainObject | Operators | PictureObject | SpecialGlyph | Font


def pdf_number(value: float) -> str:
    """Six significant digits, and never an exponent, which PDF lacks."""
    text = f"{value:.6g}"
    if "e" not in text:
        return text
    return f"{value:.12f}" if 1e-11 < abs(value) < 1 else f"{max(-2e9, min(value, 2e9)):.0f}"


def pdf_numbers(values: Iterable[float]) -> str:
    return " ".join(map(pdf_number, values))


def text_string(text: str) -> str:
    """Hexadecimal, so that no text can be taken for syntax."""
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex().upper()}>"


def ref(object_number: int) -> str:
    return f"{object_number} 0 R"


def _written(entry: Entry) -> str:
    if isinstance(entry, str):
        return entry
    if isinstance(entry, float):
        return pdf_number(entry)
    if isinstance(entry, int):
        return str(entry).lower()  # which also suits a bool
    if isinstance(entry, Mapping):
        pairs = (f"/{key} {_written(value)}" for key, value in sorted(entry.items()) if value is not None)
        return f"<<{' '.join(pairs)}>>"
    return f"[{' '.join(map(_written, entry))}]"


def pdf_entries(entries: Entries) -> dict[str, str]:
    return {name: _written(entry) for name, entry in entries.items() if entry is not None}


class Objects:
    """Objects by key, for any number of files."""

    def __init__(self) -> None:
        self.by_key: dict[int, PdfObject] = {}

    def put(self, item: PdfObject, identity: str) -> int:
        digest = hashlib.sha256(identity.encode("utf-8", "surrogatepass")).digest()
        key = _FIRST_KEY + int.from_bytes(digest[:10]) % (9 * _FIRST_KEY)
        self.by_key.setdefault(key, item)
        return key

    def add(self, entries: Entries) -> int:
        """A dictionary."""
        return self.put(item := PlainObject(pdf_entries(entries)), repr(item))

    def stream(self, entries: Entries, data: bytes) -> int:
        return self.put(item := PlainObject(pdf_entries(entries), data), repr(item))

    def drawing(self, entries: Entries, content: str) -> int:
        """A form or a tile."""
        return self.put(item := Operators(pdf_entries(entries), content), f"{item.entries}{content}")
