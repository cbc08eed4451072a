"""Reads the worksheets of an ods file, which stores each cell's shown text beside its value."""

import re
from xml.etree.ElementTree import Element

from generator.game.spreadsheets.archive import Archive, Merge, Worksheet, attributes, local, with_merges
from generator.game.spreadsheets.cells import Cell, Failed, Row, Shown
from generator.game.spreadsheets.number_formats import plain_number
from generator.problems import Place

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
_NOISE = re.compile(r"#*|-?\d*\.\d{15,}")
_BREAKS = {"line-break": "\n", "tab": "\t"}


def ods_worksheets(archive: Archive) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    hidden_styles = set()
    rows: list[Row] = []
    merges: list[Merge] = []
    line = 1
    for name, element in archive.elements("content.xml", "style", "table-row", "table"):
        if name == "style":
            if any(child.get(f"{_TABLE}display") == "false" for child in element):
                hidden_styles.add(attributes(element).get("name"))
        elif name == "table-row":
            repeats = _repeat_count(element, "number-rows-repeated")
            if cells := _cells(element, line, merges, archive):
                size = sum([len(cell) for cell in cells if isinstance(cell, str)])
                archive.spend((len(cells) + 4 * (repeats > 1)) * repeats, size * repeats, Place(archive.name, line, 1))
                hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
                rows += [Row(archive.name, line + step, cells, "", hidden) for step in range(repeats)]
            line += repeats
        else:
            # Elements arrive as they close, so a table's name comes after its rows.
            title = element.get(f"{_TABLE}name", f"Sheet{len(sheets) + 1}")
            named = with_merges(
                [Row(row.file, row.line, row.cells, title, row.hidden) for row in rows], merges, archive
            )
            sheets.append(Worksheet(title, element.get(f"{_TABLE}style-name", "") in hidden_styles, named.copy))
            rows, merges, line = [], [], 1
    return sheets


def _repeat_count(element: Element, key: str) -> int:
    return max(1, int(element.get(_TABLE + key, 1)))


def _cells(row: Element, line: int, merges: list[Merge], archive: Archive) -> list[Cell]:
    cells: list[Cell] = []
    column = 0
    for element in row:
        repeats = _repeat_count(element, "number-columns-repeated")
        if element.tag == f"{_TABLE}table-cell" and (value := _value(element, archive)) != "":
            if column + repeats > len(cells) + 1:
                archive.spend(column + repeats - len(cells), 0, Place(archive.name, line, column + 1))
            cells += [""] * (column - len(cells))
            cells += [value] * repeats
            down, across = (
                _repeat_count(element, "number-rows-spanned"),
                _repeat_count(element, "number-columns-spanned"),
            )
            if down * across > 1:
                merges.append(Merge(line, column, line + down - 1, column + across - 1))
        column += repeats
    return cells


def _value(cell: Element, archive: Archive) -> Cell:
    # A comment is a child of the cell too, and is no part of its text.
    paragraphs = [_text(child, archive) for child in cell if child.tag.endswith(("}p", "}h"))]
    text = "\n".join(paragraphs).strip()
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    if formula and (cell.get(f"{_CALC}value-type") == "error" or _ERROR.fullmatch(text)):
        return Failed(text or "#N/A")
    if kind in ("float", "percentage", "currency") and (stored := cell.get(f"{_OFFICE}value")):
        number = plain_number(float(stored))
        # LibreOffice stores the result of a comparison as a number, unless the cell is formatted as a boolean.
        if (text, number) in (("TRUE", 1), ("FALSE", 0)):
            return bool(number)
        if text == str(number) or _NOISE.fullmatch(text):
            return number
        return Shown.of(text, number.number if isinstance(number, Shown) else number)
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "").lower() == "true"
    text = text or cell.get(f"{_OFFICE}{kind}-value", "").strip()
    if formula and not (text or paragraphs or kind == "string"):
        return Failed("=" + formula.partition("=")[2])
    return text


def _text(element: Element, archive: Archive) -> str:
    parts = [element.text or ""]
    for child in element:
        name = local(child.tag)
        if name == "s":
            spaces = max(0, int(attributes(child).get("c", 1)))
            archive.spend(0, spaces)
            parts.append(" " * spaces)
        elif name != "annotation":
            parts.append(_BREAKS.get(name) or _text(child, archive))
        parts.append(child.tail or "")
    return "".join(parts)
