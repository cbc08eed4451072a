"""Writes the CSV files that go with an export, so that a spreadsheet opens them as text and runs nothing."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = tuple("=+-@＝＋－＠")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def csv_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Without the mark, Excel takes UTF-8 for the local code page. Plain ASCII needs none.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(text: str) -> str:
    """A spreadsheet would run what starts like a formula, and may split a line at a semicolon or a tab too."""
    text = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    if _NUMBER.fullmatch(text):
        return text
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA) else part for part in text.split(";"))
