"""Reads the XML inside a zipped workbook, with limits on how large a small file may unpack to be."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, XMLPullParser

from generator import limits
from generator.game.spreadsheets.cells import Cell, Row, SpreadsheetTable
from generator.problems import Place, Refusal, error

_MOST_CELLS = 3_000_000
_MOST_ELEMENTS_HELD = 300_000
_CHUNK = 1 << 11
"""Small, so that few elements are alive at once for the garbage collector to walk."""


class Worksheet(NamedTuple):
    name: str
    hidden: bool
    read: Callable[[], SpreadsheetTable]


class MergedCells(NamedTuple):
    """Lines count from 1 and columns from 0, as in a `Row`."""

    line: int
    column: int
    last_line: int
    last_column: int


class WorkbookArchive:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        self._cells = self._characters = self._bytes = 0
        self._check_unpacked(sum(member.file_size for member in self._zip.infolist()))

    def spend(self, cells: int, characters: int = 0, place: Place | None = None) -> None:
        """Called before making room for cells, since a few bytes can ask for billions."""
        self._cells += cells
        self._characters += characters
        if self._cells > _MOST_CELLS:
            raise self._too_large(f"spreads over more than {_MOST_CELLS:,} cells", place)
        self._check_unpacked(self._characters)

    def elements(self, member: str, *names: str) -> Iterator[tuple[str, Element]]:
        """Each element with one of `names`, whatever its namespace, as it closes. It is emptied afterwards."""
        data = self._read(member)
        parser: XMLPullParser[Element] = XMLPullParser(("end",))
        wanted: dict[str, str] = {}
        held = 0
        for start in range(0, len(data), _CHUNK):
            parser.feed(data[start : start + _CHUNK])
            held += data.count(b"<", start, start + _CHUNK)
            if held > _MOST_ELEMENTS_HELD:
                raise self._too_large("has too much in one place", None)
            for event in parser.read_events():
                element = event[-1]
                assert isinstance(element, Element)
                if (name := wanted.get(element.tag)) is None:
                    name = wanted[element.tag] = local_tag(element.tag) if local_tag(element.tag) in names else ""
                if name:
                    self.spend(1)
                    yield name, element
                    element.clear()
                    held = 0
        parser.close()

    def _read(self, name: str) -> bytes:
        member = self.members[name.lower()]
        # Only these two methods can be stopped at the size that the archive declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unusual compression")
        self._bytes += member.file_size
        self._check_unpacked(self._bytes)
        with self._zip.open(member) as file:
            data = file.read(member.file_size + 1)
        if b"<!DOCTYPE" in data or b"\0" in data:
            raise ValueError("no spreadsheet program writes entities")
        return data

    def _check_unpacked(self, size: int) -> None:
        if size > limits.SOURCE_BYTES:
            raise self._too_large(f"unpacks to more than {limits.SOURCE_BYTES // 10**6} MB", None)

    def _too_large(self, what: str, place: Place | None) -> Refusal:
        hint = "delete whatever lies beyond the table, or copy the cards into a new workbook"
        return Refusal(error("too-large", f"this workbook {what}", place or Place(self.name, 1, 1), hint=hint))


def local_tag(tag: str) -> str:
    return tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_tag(key): value for key, value in element.items()}


def with_merges(rows: list[Row], merges: Iterable[MergedCells], archive: WorkbookArchive) -> list[Row]:
    """A cell merged downwards belongs to each row beside it. Rows with nothing of their own are no cards."""
    index = {row.line: at for at, row in enumerate(rows)}
    for merge in merges:
        if (top := index.get(merge.line)) is None or (value := rows[top].at(merge.column)) == "":
            continue
        if merge.last_column > merge.column:
            rows[top] = rows[top]._replace(merged_across=merge.column)
        for at in range(top + 1, len(rows)):
            if rows[at].line > merge.last_line:
                break
            archive.spend(max(merge.column, len(rows[at].cells)), len(str(value)))
            cells: list[Cell] = [*rows[at].cells, *[""] * (merge.column + 1 - len(rows[at].cells))]
            cells[merge.column] = value
            runs = rows[top].runs.get(merge.column)
            rows[at] = rows[at]._replace(
                cells=cells, runs={**rows[at].runs, merge.column: runs} if runs else rows[at].runs
            )
    return rows
