"""Infers the type of a column from its values.

A type is chosen only if every value prints the same afterwards, so `007`, `+1`, `1.50` and `yes` are text. Nothing is
inferred that an ordinary edit would break: no bounds, no choices, and no colour from words such as `red`, since the
next card may be `wild`.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.files import PICTURE_SUFFIXES, Files
from generator.files.names import names_file
from generator.game import FieldType
from generator.game.values import ValueConverter, to_text

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})\.[0-9]*[1-9]")
_COLOUR = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{8}|(?=\d*[a-f])[0-9a-f]{3})|(?:rgb|hsl)a?\(.*\)", re.IGNORECASE)


class TypedColumn(NamedTuple):
    type: FieldType
    values: Sequence[object]


def infer_column(values: Sequence[object], files: Files, decimal: str | None = None) -> TypedColumn:
    """`values` has no blanks, lists or tables. `1,5` is a number only if the user says that `decimal` is a comma."""
    texts = [to_text(value) for value in values]
    if not texts:
        return TypedColumn("text", [])
    if all(_WHOLE.fullmatch(text) for text in texts):
        return TypedColumn("integer", [int(text) for text in texts])
    numbers = [_number(value, decimal) for value in values]
    if None not in numbers:
        return TypedColumn("number", numbers)
    if all(text in ("true", "false", "TRUE", "FALSE") for text in texts):  # spreadsheets export theirs in capitals
        return TypedColumn("boolean", [text.lower() == "true" for text in texts])
    if all(_COLOUR.fullmatch(text) for text in texts) and ValueConverter(files).accepts(texts, "colour"):
        return TypedColumn("colour", texts)
    if all(map(names_picture, texts)) and ValueConverter(files).accepts(texts, "image"):
        return TypedColumn("image", texts)
    return TypedColumn("text", texts)


def names_picture(value: object) -> bool:
    return names_file(value, PICTURE_SUFFIXES)


def _number(value: object, decimal: str | None) -> int | float | None:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    text = to_text(value)
    if _WHOLE.fullmatch(text):
        return int(text)
    if decimal == ",":
        text = text.translate(str.maketrans(",.", ".,"))
    return float(text) if _DECIMAL.fullmatch(text) and repr(float(text)) == text else None
