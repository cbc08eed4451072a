"""Python values in, numbered PDF objects out. The only module that touches reportlab's `pdfdoc`."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from reportlab.pdfbase import pdfdoc

Entry: TypeAlias = "str | float | Sequence[Entry] | Mapping[str, Entry | None]"
"""A string is PDF syntax as it stands, such as "/Page"; an entry of None is left out."""
Entries: TypeAlias = Mapping[str, "Entry | None"]

_EFFORT = 5
"""Of zlib. Its usual 6 takes up to half as long again, to save a few per cent."""
_RESOURCE_KINDS = {"F": "Font", "G": "ExtGState", "P": "Pattern", "S": "Shading", "X": "XObject"}
_RESOURCE = re.compile(r"/([FGPSX])(\d+) ")


def number(value: float) -> str:
    """Six significant digits, and never an exponent, which PDF lacks."""
    text = f"{value:.6g}"
    if "e" not in text:
        return text
    return f"{value:.12f}" if 1e-11 < abs(value) < 1 else f"{max(-2e9, min(value, 2e9)):.0f}"


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def text_string(text: str) -> str:
    """Hexadecimal, so that no text can be taken for syntax."""
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex().upper()}>"


def ref(object_number: int) -> str:
    return f"{object_number} 0 R"


def resources(content: str) -> Entries:
    """What a content stream uses. A resource is named by its kind's letter and its object number, as in /X12."""
    found: dict[str, dict[str, Entry]] = {}
    for kind, object_number in dict.fromkeys(_RESOURCE.findall(content)):
        found.setdefault(_RESOURCE_KINDS[kind], {})[kind + object_number] = ref(int(object_number))
    return found


def _written(entry: Entry) -> str:
    if isinstance(entry, str):
        return entry
    if isinstance(entry, float):
        return number(entry)
    if isinstance(entry, int):
        return str(entry).lower()  # which also suits a bool
    if isinstance(entry, Mapping):
        pairs = (f"/{key} {_written(value)}" for key, value in sorted(entry.items()) if value is not None)
        return f"<<{' '.join(pairs)}>>"
    return f"[{' '.join(map(_written, entry))}]"


def _convert(entries: Entries) -> pdfdoc.PDFDictionary:
    """Values go in as bytes, since reportlab is slow to write what is nested."""
    return pdfdoc.PDFDictionary({key: _written(each).encode() for key, each in entries.items() if each is not None})


class Objects:
    """The objects of one file."""

    def __init__(self) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
        self._added: dict[str, int] = {}

    def reserve(self) -> int:
        """A number for a dictionary that others must refer to before it can be filled."""
        return self._register(pdfdoc.PDFDictionary())

    def fill(self, object_number: int, entries: Entries) -> None:
        self._object(object_number).dict.update(_convert(entries).dict)

    def add(self, entries: Entries) -> int:
        """A dictionary, stored once however often it is added."""
        key = repr(entries)
        if key not in self._added:
            self._added[key] = self._register(_convert(entries))
        return self._added[key]

    def stream(self, entries: Entries, data: bytes) -> int:
        """Compressed, unless `entries` names the filter that `data` is already in."""
        if "Filter" not in entries:
            entries, data = {**entries, "Filter": "/FlateDecode"}, zlib.compress(data, _EFFORT)
        self._document.updateSignature(data[-64:])
        return self._register(pdfdoc.PDFStream(_convert(entries), data))

    def drawing(self, entries: Entries, content: str) -> int:
        """A form or a tile with its resources, stored once however often it is added."""
        key = repr(entries) + content
        if key not in self._added:
            self._added[key] = self.stream({**entries, "Resources": resources(content)}, content.encode())
        return self._added[key]

    def finish(self, catalog: Entries, info: Entries) -> bytes:
        self._document.Catalog = self._object(self.add(catalog))
        self._document.info = self._object(self.add(info))
        return bytes(self._document.format())

    def _register(self, pdf_object: object) -> int:
        self._document.Reference(pdf_object)
        return int(self._document.objectcounter)

    def _object(self, object_number: int) -> pdfdoc.PDFDictionary:
        return self._document.idToObject[self._document.numberToId[object_number]]
