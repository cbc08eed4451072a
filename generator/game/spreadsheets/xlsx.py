"""Reads the worksheets of an xlsx file. docs/spreadsheets.md says why no library does this."""

import posixpath
import re
from functools import cache, partial
from xml.etree.ElementTree import Element

from generator.game.spreadsheets.archive import Archive, Merge, Worksheet, attributes, local, with_merges
from generator.game.spreadsheets.cells import Cell, Failed, Row
from generator.game.spreadsheets.number_formats import BUILT_IN_FORMATS, formatted, plain_number
from generator.problems import Place

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")
_DIGITS = "0123456789"
_TRUE = ("1", "true")


def xlsx_worksheets(archive: Archive) -> list[Worksheet]:
    main = next((path for kind, path in _links(archive, "").values() if kind == "officeDocument"), "")
    links = _links(archive, main)
    parts = dict(links.values())
    found = [(name, attributes(it)) for name, it in archive.elements(main, "sheet", "workbookPr", "calcPr")]
    settings = {key: value for name, keys in found if name != "sheet" for key, value in keys.items()}
    book = _Book(archive, parts, settings)
    return [
        Worksheet(keys["name"], keys.get("state", "visible") != "visible", partial(book.rows, keys["name"], link[1]))
        for name, keys in found
        if name == "sheet" and (link := links.get(keys["id"])) and link[0] == "worksheet"
    ]


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that `part` refers to, by id."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for _, link in archive.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    }


def _text(holder: Element) -> str:
    """The runs of a string, without their phonetic guides."""
    if len(holder) == 1 and holder[0].tag.endswith("}t"):
        return _unescape(holder[0].text or "")
    runs = [run for child in holder for run in (child if local(child.tag) == "r" else [child])]
    return _unescape("".join(run.text or "" for run in runs if local(run.tag) == "t"))


def _unescape(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).strip()


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a column")
    return sum((ord(letter) - ord("@")) * int(26**power) for power, letter in enumerate(reversed(letters))) - 1


def _merge(reference: str) -> Merge:
    first, _, last = reference.partition(":")
    corners = [(corner, corner.rstrip(_DIGITS)) for corner in (first, last or first)]
    return Merge(*(part for corner, letters in corners for part in (int(corner[len(letters) :]), _column(letters))))


class _Book:
    def __init__(self, archive: Archive, parts: dict[str, str], settings: dict[str, str]) -> None:
        self._archive = archive
        self._from_1904 = settings.get("date1904") in _TRUE
        self._never_calculated = settings.get("fullCalcOnLoad") in _TRUE
        present = {kind: path for kind, path in parts.items() if path.lower() in archive.members}
        strings = archive.elements(present["sharedStrings"], "si") if "sharedStrings" in present else ()
        self._strings = [_text(item) for _, item in strings]
        self._formats = self._read_formats(present["styles"]) if "styles" in present else {}
        self._number = cache(self._read_number)

    def _read_formats(self, part: str) -> dict[str, str]:
        """The number format of each cell style, by the style's index as cells write it."""
        codes, used = dict(BUILT_IN_FORMATS), []
        for name, element in self._archive.elements(part, "numFmts", "cellXfs", "cellStyle", "font", "dxf"):
            if name == "numFmts":
                codes |= {int(it.attrib["numFmtId"]): it.get("formatCode", "") for it in element}
            elif name == "cellXfs":
                used = [int(style.get("numFmtId", 0)) for style in element]
        return {str(index): codes[number] for index, number in enumerate(used) if number in codes}

    def rows(self, sheet: str, part: str) -> list[Row]:
        rows, merges, line = [], [], 0
        formulas: list[tuple[list[Cell], int, str]] = []
        for name, element in self._archive.elements(part, "row", "mergeCell"):
            if name == "mergeCell":
                merges.append(_merge(element.attrib["ref"]))
                continue
            line = int(element.get("r") or line + 1)
            if cells := self._cells(element, formulas):
                characters = sum([len(cell) for cell in cells if isinstance(cell, str)])
                far_off = Place(self._archive.name, line, len(cells), sheet) if len(cells) > len(element) else None
                self._archive.spend(len(cells), characters, far_off)
                rows.append(Row(self._archive.name, line, cells, sheet, element.get("hidden") in _TRUE))
        # Some libraries store 0 for every formula, and leave the sums to the next program that opens the file.
        if self._never_calculated and all(cells[column] == 0 for cells, column, _ in formulas):
            for cells, column, formula in formulas:
                cells[column] = Failed(formula)
        return with_merges(rows, merges, self._archive)

    def _cells(self, row: Element, formulas: list[tuple[list[Cell], int, str]]) -> list[Cell]:
        cells: list[Cell] = []
        column = -1
        for element in row:
            reference = element.get("r")
            column = _column(reference.rstrip(_DIGITS)) if reference else column + 1
            value: Cell = ""
            formula = None
            for child in element:
                tag = child.tag[-2:]
                if tag in ("}v", "v") and child.text:
                    value = self._value(child.text, element)
                elif tag == "is":
                    value = _text(child)
                elif tag in ("}f", "f"):
                    formula = f"={child.text or '…'}"
            if formula and value == "" and not _stores_blank(element):
                value = Failed(formula)
            if value == "":
                continue
            if column == len(cells):
                cells.append(value)
            else:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
            if formula:
                formulas.append((cells, column, formula))
        return cells

    def _value(self, stored: str, cell: Element) -> Cell:
        kind = cell.get("t", "n")
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "n":
            return self._number(stored, cell.get("s", "0"))
        if kind == "b":
            return stored in _TRUE
        if kind == "d":
            return stored.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
        return Failed(stored) if kind == "e" else _unescape(stored)

    def _read_number(self, stored: str, style: str) -> Cell:
        if code := self._formats.get(style):
            return formatted(float(stored), code, from_1904=self._from_1904)
        return plain_number(float(stored))


def _stores_blank(cell: Element) -> bool:
    return cell.get("t") in ("str", "s", "inlineStr") and any(local(child.tag) != "f" for child in cell)
