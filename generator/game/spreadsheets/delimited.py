"""Splits the text of a CSV or TSV file into rows, finding its separator if none is given."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from generator.game.spreadsheets.cells import Row
from generator.problems import Place, Refusal, error, quote

_SEPARATORS = ",;\t|"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "bar": "|", "pipe": "|", "space": " "}
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 30


def read_delimited(text: str, name: str, given: str | None, is_heading: Callable[[str], bool]) -> tuple[str, list[Row]]:
    """The separator and the rows. `is_heading` says whether the deck knows a heading."""
    _check_is_table(text, Place(name, 1, 1))
    text = text.removesuffix("\x1a")
    if declared := _SEPARATOR_LINE.match(text):
        text = "\n" + text[declared.end() :]
    if given is not None:
        separator = _separator(given)
    elif declared:
        separator = declared[1]
    else:
        usual = "\t" if name.lower().endswith(".tsv") else ","
        separator = max(
            usual + _SEPARATORS, key=lambda separator: _separator_score(text[:20_000], separator, is_heading)
        )
    try:
        return separator, _split(text, name, separator, quotes='"')
    except Refusal:
        # Many programs write tab-separated text with no quoting at all, so a quote is then just a character.
        if separator == "\t":
            return separator, _split(text, name, separator, quotes=None)
    return separator, _split(_unpadded(text, separator), name, separator, quotes='"')


def _check_is_table(text: str, start: Place) -> None:
    if "\u0a00" in text:  # a line break with its two bytes swapped
        hint = 'save it as "CSV UTF-8", or give the deck its `encoding`: "utf-16-le" or "utf-16-be"'
        raise Refusal(error("bad-encoding", "this is UTF-16 text with no mark of its byte order", start, hint=hint))
    if (at := text.find("\0")) >= 0:
        place = start._replace(line=text.count("\n", 0, at) + 1, column=None)
        message = "a cell has an invisible character (U+0000)"
        raise Refusal(error("bad-table", message, place, hint="type the cell again"))
    opening = text[:2000].lstrip().lower()
    if opening.startswith("```"):
        hint = "remove the ``` lines above and below it"
        raise Refusal(error("bad-table", "this table is wrapped in Markdown", start, hint=hint))
    if opening.startswith(("<!doctype", "<html", "<?xml", "<table")):
        hint = "open the spreadsheet itself, and save or download it as CSV"
        raise Refusal(error("bad-table", "this is a web page or XML, not a table of text", start, hint=hint))


def _separator(given: str) -> str:
    separator = _NAMED.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\r\n\0':
        hint = 'set `separator` to one character, such as ";", or to "tab"'
        raise Refusal(error("bad-value", f"{quote(given)} cannot separate cells", hint=hint))
    return separator


def _separator_score(sample: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, bool, int]:
    """How like a table the first rows look when split here. Cells may be full of commas, so headings count most."""
    reader = csv.reader(io.StringIO(sample.lstrip("\n")), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(None, reader), _SAMPLE_ROWS))
    counts = [sum(is_heading(cell) for cell in row if not set(cell.strip()) & set(_SEPARATORS)) for row in rows]
    known = max(counts, default=0)
    headings = rows[counts.index(known)] if known else next((row for row in rows if len(row) > 1), [])
    if len(headings) < 2:
        return known, False, 0
    alike = sum(len(row) == len(headings) for row in rows)
    if known or headings is rows[0] or alike > max(2, len(rows) - 4):
        return known, headings is rows[0] and alike > len(rows) // 2, alike * len(headings)
    return 0, False, 0


def _unpadded(text: str, separator: str) -> str:
    """Without the spaces that line columns up after a closing quote, which the csv module refuses."""
    edge = re.escape(separator)
    return re.sub(rf'(?<![^{edge}\n]) *+("(?:[^"]++|"")*+") *+', r"\1", text) if separator != " " else text


def _split(text: str, name: str, separator: str, *, quotes: str | None) -> list[Row]:
    rows, line = [], 1
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, quotechar=quotes, skipinitialspace=True, strict=True
        )
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                rows.append(Row(name, line, stripped))
            line = reader.line_num + 1
    except (csv.Error, ValueError) as fault:
        message = "a cell is too long" if "limit" in str(fault) else "a cell's quotes do not pair up"
        hint = 'put the whole cell in quotes and double those inside it: "Say ""go"" now"'
        raise Refusal(error("bad-table", message, Place(name, line, 1), hint=hint)) from None
    return rows
