"""Reads the worksheets of an ods file, which stores each cell's shown text beside its value."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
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
    is_grey,
)
from generator.game.spreadsheets.number_formats import plain_number
from generator.problems import Place

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_NOISE = re.compile(r"#+|-?\d*\.\d{15,}")
_BREAKS = {"line-break": "\n", "tab": "\t"}
_PLAIN = CellRun("")
_DEEPEST_STYLE = 20


def ods_worksheets(archive: WorkbookArchive) -> list[Worksheet]:
    styles = _Styles()
    for _, element in archive.elements("styles.xml", "style") if "styles.xml" in archive.members else ():
        styles.add(element)
    sheets: list[Worksheet] = []
    reader = _TableReader(archive, styles)
    names = ("style", "table-column", "table-row", "shapes", "conditional-format", "table")
    for name, element in archive.elements("content.xml", *names):
        if name == "style":
            styles.add(element)
        elif name != "table":
            reader.add(name, element)
        else:
            # Elements arrive as they close, so a table's name comes after its rows.
            title = element.get(f"{_TABLE}name", f"Sheet{len(sheets) + 1}")
            hidden = element.get(f"{_TABLE}style-name", "") in styles.hidden
            sheets.append(Worksheet(title, hidden, partial(reader.table, title)))
            reader = _TableReader(archive, styles)
    return sheets


class _Styles:
    def __init__(self) -> None:
        self.hidden: set[str] = set()
        self.filled: set[str] = set()
        self._parents: dict[str, str] = {}
        self._properties: dict[str, dict[str, str]] = {}
        self._fonts: dict[tuple[str, CellRun], CellRun] = {}

    def add(self, style: Element) -> None:
        keys = attributes(style)
        text = next((attributes(child) for child in style if local_tag(child.tag) == "text-properties"), {})
        for name in {keys.get("name", ""), keys.get("display-name", "")} - {""}:
            self._parents[name], self._properties[name] = keys.get("parent-style-name", ""), text
            if any(child.get(f"{_TABLE}display") == "false" for child in style):
                self.hidden.add(name)
            if any(attributes(child).get("background-color", "").startswith("#") for child in style):
                self.filled.add(name)

    def font(self, name: str, around: CellRun = _PLAIN) -> CellRun:
        """The formats of text in the style `name`, within text that has those of `around`."""
        if (name, around) not in self._fonts:
            properties: dict[str, str] = {}
            ancestor = name
            for _ in range(_DEEPEST_STYLE):
                properties = self._properties.get(ancestor, {}) | properties
                ancestor = self._parents.get(ancestor, "")
            self._fonts[name, around] = _restyled(around, properties)
        return self._fonts[name, around]


def _restyled(around: CellRun, properties: dict[str, str]) -> CellRun:
    changes: dict[str, bool] = {}
    for key, name, on in (
        ("font-weight", "bold", r"bold|[6-9]00"),
        ("font-style", "italic", r"italic|oblique"),
        ("text-underline-style", "underlined", r"(?!none)"),
        ("text-line-through-style", "struck", r"(?!none)"),
        ("text-line-through-type", "struck", r"(?!none)"),
        ("text-position", "raised", r"super|[1-9]"),
        ("text-position", "lowered", r"sub|-[1-9]"),
    ):
        if key in properties:
            changes[name] = changes.get(name, True) and bool(re.match(on, properties[key]))
    formats = frozenset(name for name in around.formats | changes.keys() if changes.get(name, True))
    colour = properties.get("color", around.colour)
    return CellRun("", formats, "" if is_grey(colour) else colour)


def _repeat_count(element: Element, key: str) -> int:
    return max(1, int(element.get(_TABLE + key, 1)))


class _TableReader:
    """Collects the elements of one worksheet."""

    def __init__(self, archive: WorkbookArchive, styles: _Styles) -> None:
        self._archive = archive
        self._styles = styles
        self._line = 1
        self._rows: list[Row] = []
        self._merges: list[MergedCells] = []
        self._unread: list[UnreadContent] = []
        self._column_ends = [0]
        self._column_styles = [""]

    def table(self, title: str) -> SpreadsheetTable:
        rows = [row._replace(sheet=title) for row in self._rows]
        return SpreadsheetTable(with_merges(rows, self._merges, self._archive), None, self._unread)

    def add(self, name: str, element: Element) -> None:
        if name == "table-row":
            self._add_row(element)
        elif name == "table-column":
            self._column_ends.append(self._column_ends[-1] + _repeat_count(element, "number-columns-repeated"))
            self._column_styles.append(element.get(f"{_TABLE}default-cell-style-name", ""))
        elif name == "shapes" and any(map(_is_picture, element)):
            # These belong to the page and to no cell, so any row may lie under them.
            self._unread.append(UnreadContent("picture", 1, 0, 2**31))
        elif name == "conditional-format":
            applied = (self._styles.font(rule.get(f"{_CALC}apply-style-name", "")) for rule in element)
            if any("struck" in font.formats for font in applied):
                self._unread.append(UnreadContent("conditional-strike", 1, 0, 2**31))

    def _add_row(self, element: Element) -> None:
        repeats, line = _repeat_count(element, "number-rows-repeated"), self._line
        cells, runs = self._cells(element)
        if any(cell != "" for cell in cells):
            size = sum([len(cell) for cell in cells if isinstance(cell, str)])
            place = Place(self._archive.name, line, 1)
            self._archive.spend((len(cells) + 4 * (repeats > 1)) * repeats, size * repeats, place)
            hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            self._rows += [Row(place.file, line + step, cells, "", hidden, None, runs) for step in range(repeats)]
        self._line += repeats

    def _cells(self, row: Element) -> tuple[list[Cell], dict[int, list[CellRun]]]:
        cells: list[Cell] = []
        formatted: dict[int, list[CellRun]] = {}
        column, line = 0, self._line
        for element in row:
            repeats = _repeat_count(element, "number-columns-repeated")
            if element.tag == f"{_TABLE}table-cell" and not self._note_unread(element, column):
                style = self._cell_style(element, row, column)
                runs = list(self._cell_runs(element, self._styles.font(style)))
                if not runs and style in self._styles.filled and line < FILL_LINES:
                    self._unread.append(UnreadContent("fill", line, column, line))
                value = _value(element, "".join(run.text for run in runs).strip(), has_text=bool(runs))
                if value != "" or isinstance(value, ShownNumber):
                    if column + repeats > len(cells) + 1:
                        self._archive.spend(
                            column + repeats - len(cells), 0, Place(self._archive.name, line, column + 1)
                        )
                    cells += [""] * (column - len(cells))
                    cells += [value] * repeats
                    if any(run.formats or run.colour for run in runs):
                        formatted |= dict.fromkeys(range(column, column + repeats), runs)
                    down, across = (_repeat_count(element, f"number-{it}-spanned") for it in ("rows", "columns"))
                    if down * across > 1:
                        self._merges.append(MergedCells(line, column, line + down - 1, column + across - 1))
            column += repeats
        return cells, formatted

    def _note_unread(self, cell: Element, column: int) -> bool:
        """Records the cell's comment and pictures. Returns whether a picture is its whole value."""
        shows_picture = bool(PICTURE_FORMULA.match(cell.get(f"{_TABLE}formula", "")))
        if shows_picture or any(map(_is_picture, cell)):
            self._unread.append(UnreadContent("picture", self._line, column, self._line))
        if cell.find(f"{_OFFICE}annotation") is not None:
            self._unread.append(UnreadContent("comment", self._line, column, self._line))
        return shows_picture

    def _cell_style(self, cell: Element, row: Element, column: int) -> str:
        name = cell.get(f"{_TABLE}style-name") or row.get(f"{_TABLE}default-cell-style-name")
        if not name and column < self._column_ends[-1]:
            name = self._column_styles[bisect_right(self._column_ends, column)]
        return name or ""

    def _cell_runs(self, holder: Element, font: CellRun) -> Iterator[CellRun]:
        for child in holder:
            if child.tag.endswith(("}p", "}h")):
                yield from self._runs(child, font)
                yield font._replace(text="\n")
            elif child.tag.endswith(("}list", "}list-item")):
                yield from self._cell_runs(child, font)

    def _runs(self, element: Element, font: CellRun) -> Iterator[CellRun]:
        if style := element.get(f"{_TEXT}style-name"):
            font = self._styles.font(style, font)
        yield CellRun(element.text or "", *font[1:])
        for child in element:
            name = local_tag(child.tag)
            if name == "s":
                spaces = max(0, int(attributes(child).get("c", 1)))
                self._archive.spend(0, spaces)
                yield font._replace(text=" " * spaces)
            elif name in _BREAKS:
                yield font._replace(text=_BREAKS[name])
            elif name != "annotation":
                yield from self._runs(child, font)
            yield font._replace(text=child.tail or "")


def _is_picture(element: Element) -> bool:
    """A picture, shape or text box. A chart, which is an object, is about the cards and not on them."""
    return element.tag.startswith(_DRAW) and element.find(f"{_DRAW}object") is None


def _value(cell: Element, text: str, *, has_text: bool) -> Cell:
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    stated = cell.get(f"{_CALC}value-type")
    if formula and (stated == "error" if stated else _ERROR.fullmatch(text)):
        return FailedFormula(text or "#N/A")
    if kind in ("float", "percentage", "currency") and (stored := cell.get(f"{_OFFICE}value")):
        number = plain_number(float(stored))
        # LibreOffice stores the result of a comparison as a number, unless the cell is formatted as a boolean.
        if (text, number) in (("TRUE", 1), ("FALSE", 0)):
            return bool(number)
        value = number.number if isinstance(number, ShownNumber) else number
        if text == str(number) or _NOISE.fullmatch(text) or not (text or (has_text and value <= 0)):
            return number
        return ShownNumber.of(text, value)
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "").lower() == "true"
    text = text or cell.get(f"{_OFFICE}{kind}-value", "").strip()
    if formula and not (text or has_text or kind == "string"):
        return FailedFormula("=" + formula.partition("=")[2])
    return text
