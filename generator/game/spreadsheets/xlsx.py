"""Reads the worksheets of an xlsx file.

No library suits. openpyxl 3.1 with `rich_text` takes 1.5 s and 70 MB for 10,000 rows of six columns, against 0.5 s
and 29 MB here (processor time, imports included). It also formats no numbers, gives a formula with no stored value as
a blank, and takes a picture in a cell for a failed formula. python-calamine gives no formats or hidden rows, and ends
the process when a far-off cell asks for too much memory.
"""

import re
from dataclasses import dataclass, field
from functools import cache, partial
from xml.etree.ElementTree import Element

from generator.game.spreadsheets.archive import (
    MergedCells,
    WorkbookArchive,
    Worksheet,
    attributes,
    local_tag,
    with_merges,
)
from generator.game.spreadsheets.cells import (
    FILL_LINES,
    PICTURE_FORMULA,
    Cell,
    CellRun,
    FailedFormula,
    Row,
    ShownNumber,
    SpreadsheetTable,
    UnreadContent,
    cell_text,
)
from generator.game.spreadsheets.number_formats import FormattedNumber, format_number, format_text, plain_number
from generator.game.spreadsheets.xlsx_parts import (
    DIGITS,
    CellStyle,
    WorkbookStyles,
    XlsxString,
    column_index,
    drawings_and_comments,
    range_corners,
    read_string,
    read_styles,
    related_parts,
    unescape_string,
)
from generator.problems import Place

_TRUE = ("1", "true")
_NO_STYLE = CellStyle()


def xlsx_worksheets(archive: WorkbookArchive) -> list[Worksheet]:
    main = next((path for kind, path in related_parts(archive, "").values() if kind == "officeDocument"), "")
    links = related_parts(archive, main)
    found = [(name, attributes(it)) for name, it in archive.elements(main, "sheet", "workbookPr", "calcPr")]
    settings = {key: value for name, keys in found if name != "sheet" for key, value in keys.items()}
    book = _Book(archive, dict(links.values()), settings)
    return [
        Worksheet(keys["name"], keys.get("state", "visible") != "visible", partial(book.read, keys["name"], link[1]))
        for name, keys in found
        if name == "sheet" and (link := links.get(keys["id"])) and link[0] == "worksheet"
    ]


@dataclass
class _SheetFindings:
    """What reading one worksheet collects besides its rows."""

    unread: list[UnreadContent]
    formulas: list[tuple[list[Cell], int, str]] = field(default_factory=list)


class _Book:
    def __init__(self, archive: WorkbookArchive, parts: dict[str, str], settings: dict[str, str]) -> None:
        self._archive = archive
        self._from_1904 = settings.get("date1904") in _TRUE
        self._never_calculated = settings.get("fullCalcOnLoad") in _TRUE
        self._has_cell_pictures = any(name.endswith(("richvaluerel.xml", "webimage.xml")) for name in archive.members)
        present = {kind: path for kind, path in parts.items() if path.lower() in archive.members}
        strings = archive.elements(present["sharedStrings"], "si") if "sharedStrings" in present else ()
        self._strings = [read_string(item) for _, item in strings]
        self._styles = read_styles(archive, present["styles"]) if "styles" in present else WorkbookStyles({}, set())
        self._number = cache(self._read_number)

    def read(self, sheet: str, part: str) -> SpreadsheetTable:
        rows, merges, line = [], [], 0
        found = _SheetFindings(list(drawings_and_comments(self._archive, part)))
        for name, element in self._archive.elements(part, "row", "mergeCell", "conditionalFormatting"):
            if name == "mergeCell":
                merges.append(MergedCells(*range_corners(element.attrib["ref"])))
            elif name == "conditionalFormatting":
                corner = re.match(r"[A-Z]+\d+(:[A-Z]+\d+)?", element.get("sqref", ""))
                if corner and any(rule.get("dxfId") in self._styles.striking_rules for rule in element):
                    found.unread.append(UnreadContent("conditional-strike", *range_corners(corner[0])[:3]))
            else:
                line = int(element.get("r") or line + 1)
                cells, runs = self._cells(element, line, found)
                if cells:
                    characters = sum([len(cell) for cell in cells if isinstance(cell, str)])
                    far_off = Place(self._archive.name, line, len(cells), sheet) if len(cells) > len(element) else None
                    self._archive.spend(len(cells), characters, far_off)
                    rows.append(Row(self._archive.name, line, cells, sheet, element.get("hidden") in _TRUE, None, runs))
        # Some libraries store 0 for every formula, and leave the sums to the next program that opens the file.
        if self._never_calculated and all(cells[column] == 0 for cells, column, _ in found.formulas):
            for cells, column, formula in found.formulas:
                cells[column] = FailedFormula(formula)
        return SpreadsheetTable(
            with_merges([row for row in rows if row.filled()], merges, self._archive), None, found.unread
        )

    def _cells(self, row: Element, line: int, found: _SheetFindings) -> tuple[list[Cell], dict[int, list[CellRun]]]:
        cells: list[Cell] = []
        runs: dict[int, list[CellRun]] = {}
        column = -1
        for element in row:
            reference = element.get("r")
            column = column_index(reference.rstrip(DIGITS)) if reference else column + 1
            style = self._styles.cells.get(element.get("s", "0"), _NO_STYLE)
            if not len(element):
                if style.is_filled and line < FILL_LINES:
                    found.unread.append(UnreadContent("fill", line, column, line))
                continue
            content, formula = self._content(element, style)
            value = content[0]
            if (formula and PICTURE_FORMULA.match(formula)) or self._holds_picture(element, value):
                found.unread.append(UnreadContent("picture", line, column, line))
                continue
            if isinstance(content, FormattedNumber):
                if not content.followed:
                    found.unread.append(UnreadContent("number-format", line, column, line, style.number_format or ""))
            elif style.number_format and content.text and not content.runs and type(value) is str:
                value = format_text(content.text, style.number_format)
            if value == "" and not isinstance(value, ShownNumber):
                if not formula or _stores_blank(element):
                    continue
                value = FailedFormula(formula)
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
            if formula:
                found.formulas.append((cells, column, formula))
            if isinstance(content, XlsxString) and content.runs:
                self._archive.spend(len(content.runs))
                runs[column] = [(font or style.font)._replace(text=text) for text, font in content.runs]
            elif style.font.formats:
                runs[column] = [style.font._replace(text=cell_text(value))]
        return cells, runs

    def _content(self, cell: Element, style: CellStyle) -> tuple[XlsxString | FormattedNumber, str | None]:
        """The cell's value, and its formula if it has one."""
        content: XlsxString | FormattedNumber = XlsxString("")
        formula = None
        for child in cell:
            tag = child.tag[-2:]
            if tag in ("}v", "v") and child.text:
                content = self._value(child.text, cell.get("t", "n"), style)
            elif tag == "is":
                content = read_string(child)
            elif tag in ("}f", "f"):
                formula = f"={child.text or '…'}"
        return content, formula

    def _value(self, stored: str, kind: str, style: CellStyle) -> XlsxString | FormattedNumber:
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "n":
            return self._number(stored, style.number_format)
        if kind == "b":
            return FormattedNumber(stored in _TRUE)
        if kind == "d":
            return XlsxString(stored.removesuffix("Z").removesuffix("T00:00:00").replace("T", " "))
        return XlsxString(FailedFormula(stored) if kind == "e" else unescape_string(stored).strip())

    def _read_number(self, stored: str, code: str | None) -> FormattedNumber:
        if code:
            return format_number(float(stored), code, from_1904=self._from_1904)
        return FormattedNumber(plain_number(float(stored)))

    def _holds_picture(self, cell: Element, value: Cell) -> bool:
        """Excel stores a picture in a cell as an error that points at the picture."""
        return self._has_cell_pictures and value == "#VALUE!" and "vm" in cell.attrib


def _stores_blank(cell: Element) -> bool:
    return cell.get("t") in ("str", "s", "inlineStr") and any(local_tag(child.tag) != "f" for child in cell)
