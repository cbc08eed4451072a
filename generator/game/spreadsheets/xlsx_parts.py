"""Reads the parts of an xlsx file that its worksheets refer to: strings, styles, drawings and comments."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.game.spreadsheets.archive import WorkbookArchive, local_tag
from generator.game.spreadsheets.cells import CellRun, UnreadContent, is_grey
from generator.game.spreadsheets.format_codes import BUILT_IN_FORMATS

DIGITS = "0123456789"

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")
_FORMATS = {"b": "bold", "i": "italic", "u": "underlined", "strike": "struck"}
_HEIGHTS = {"superscript": "raised", "subscript": "lowered"}
_FIRST_FILL = 2  # every workbook starts with two fills that are not used
_THEME_GREYS = ("0", "1", "2", "3")
# These are numbers with the currency sign of whichever computer opens the file.
_LOCAL_CURRENCY = (5, 6, 7, 8, 42, 44)


class XlsxString(NamedTuple):
    text: str
    runs: Sequence[tuple[str, CellRun | None]] = ()
    """Each stretch with its font, which is None where it is the cell's. Empty if the whole string has the cell's."""


class CellStyle(NamedTuple):
    number_format: str | None = None
    font: CellRun = CellRun("")
    is_filled: bool = False


class WorkbookStyles(NamedTuple):
    cells: dict[str, CellStyle]
    """By the index that cells give."""
    striking_rules: set[str]
    """The indexes of the conditional formats that strike text out."""


def related_parts(archive: WorkbookArchive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that `part` refers to, by id."""
    folder, name = posixpath.split(part)
    member = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for _, link in (archive.elements(member, "Relationship") if member.lower() in archive.members else ())
    }


@cache
def column_index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a column")
    return sum((ord(letter) - ord("@")) * int(26**power) for power, letter in enumerate(reversed(letters))) - 1


def range_corners(reference: str) -> tuple[int, int, int, int]:
    """The line and column of the first cell of a range such as B2:C4, then those of its last."""
    first, _, last = reference.partition(":")
    (top, left), (bottom, right) = (
        (int(corner[len(letters := corner.rstrip(DIGITS)) :]), column_index(letters))
        for corner in (first, last or first)
    )
    return top, left, bottom, right


def unescape_string(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_string(holder: Element) -> XlsxString:
    """Phonetic guides are left out."""
    if len(holder) == 1 and holder[0].tag.endswith("}t"):
        return XlsxString(unescape_string(holder[0].text or "").strip())
    runs: list[tuple[str, CellRun | None]] = []
    for child in holder:
        parts = {local_tag(part.tag): part for part in (child if local_tag(child.tag) == "r" else [child])}
        if "t" in parts:
            runs.append((parts["t"].text or "", _font(parts["rPr"]) if "rPr" in parts else None))
    text = unescape_string("".join(text for text, _ in runs)).strip()
    return XlsxString(text, [(unescape_string(text), font) for text, font in runs])


def _font(element: Element) -> CellRun:
    formats, colour = set(), ""
    for child in element:
        name, value = local_tag(child.tag), child.get("val", "")
        if name in _FORMATS and value not in ("0", "false", "none"):
            formats.add(_FORMATS[name])
        elif name == "vertAlign" and value in _HEIGHTS:
            formats.add(_HEIGHTS[value])
        elif name == "color" and child.get("theme", "0") not in _THEME_GREYS:
            colour = child.attrib["theme"]
        elif name == "color" and not is_grey(child.get("rgb", "")):
            colour = child.attrib["rgb"][-6:]
    return CellRun("", frozenset(formats), colour)


def read_styles(archive: WorkbookArchive, part: str) -> WorkbookStyles:
    codes = dict(BUILT_IN_FORMATS) | dict.fromkeys(_LOCAL_CURRENCY, "[local currency]")
    fonts: dict[int, CellRun] = {}
    used: list[list[int]] = []
    strikes: list[bool] = []
    # Named styles are asked for only so that they are let go: a workbook may have tens of thousands.
    for name, element in archive.elements(part, "numFmts", "fonts", "cellXfs", "cellStyle", "dxf"):
        if name == "numFmts":
            codes |= {int(it.attrib["numFmtId"]): it.get("formatCode", "") for it in element}
        elif name == "fonts":
            fonts = dict(enumerate(map(_font, element)))
        elif name == "cellXfs":
            used = [[int(style.get(key, 0)) for key in ("numFmtId", "fontId", "fillId")] for style in element]
        elif name == "dxf":
            strikes.append(any("struck" in _font(it).formats for it in element if local_tag(it.tag) == "font"))
    cells = {
        str(index): CellStyle(codes.get(number) if number else None, fonts.get(font, CellRun("")), fill >= _FIRST_FILL)
        for index, (number, font, fill) in enumerate(used)
    }
    return WorkbookStyles(cells, {str(index) for index, struck in enumerate(strikes) if struck})


def drawings_and_comments(archive: WorkbookArchive, worksheet: str) -> Iterator[UnreadContent]:
    for kind, path in dict.fromkeys(related_parts(archive, worksheet).values()):
        if path.lower() not in archive.members:
            continue
        if kind == "comments":
            for _, comment in archive.elements(path, "comment"):
                line, column, *_ = range_corners(comment.attrib["ref"])
                yield UnreadContent("comment", line, column, line)
        elif kind == "drawing":
            for _, anchor in archive.elements(path, "oneCellAnchor", "twoCellAnchor"):
                yield from _picture(anchor)


def _picture(anchor: Element) -> Iterator[UnreadContent]:
    """A picture, shape or text box. A chart is about the cards, not on them."""
    parts = {local_tag(part.tag): part for part in anchor}
    if "from" in parts and parts.keys() & {"pic", "sp", "grpSp"}:
        start, end = (
            {local_tag(it.tag): int(it.text or 0) for it in parts.get(name, parts["from"])} for name in ("from", "to")
        )
        line = start["row"] + 1
        yield UnreadContent("picture", line, start["col"], max(line, end["row"] + bool(end.get("rowOff"))))
