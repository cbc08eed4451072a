"""Converts a written value to a field's type.

Each message here lacks its subject, which the caller adds: `"points" of card "Spark"` must be...
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NoReturn

from generator.files import Files
from generator.game.figures import DecimalMarks, is_ambiguous, read_figure
from generator.game.model import Field, FieldType, Value
from generator.icons import Icons
from generator.problems import Place, Problem, Refusal, error, quote, suggest

_USUAL_MARKS = DecimalMarks()
_PLAIN_SIGNS = str.maketrans("−－＋．，０１２３４５６７８９", "--+.,0123456789")
# A spreadsheet writes its booleans to CSV in its own language.
_YES = ("true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "истина")
_NO = ("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar", "ложь")


def describe_value(value: object) -> str:
    """A value as a message shows it."""
    if isinstance(value, bool | int | float):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "this list"
    return "a table" if isinstance(value, dict) else quote(value)


def with_subject(subject: str, fault: Problem, place: Place, card: str | None = None) -> Problem:
    """Completes a fault of this module: its message starts with `subject`, and it is at `place`."""
    return replace(fault, message=f"{subject} {fault.message}", card=card).moved(place)


def _refuse(wanted: str, value: object, hint: str | None) -> NoReturn:
    raise Refusal(error("bad-value", f"must be {wanted}, not {describe_value(value)}", hint=hint))


def to_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, int | float):
        _refuse("text", value, "give one value, in quotes")
    return describe_value(value)


def texts_in(value: Value) -> Iterator[str]:
    """The value if it is text, or the texts that it holds. A reference holds none."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping) or type(value) is tuple:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(item)


def to_number(value: object, wanted: str = "a number", marks: DecimalMarks = _USUAL_MARKS) -> int | float:
    number = value
    if isinstance(value, str):
        text = value.strip().translate(_PLAIN_SIGNS)
        if is_ambiguous(text, marks):
            hint = "that could be thousands or decimals; write it like 1234 or 1.5, or set a table's `decimal`"
            _refuse(wanted, value, hint)
        number = read_figure(text, marks)
        if number is None and marks.given and read_figure(text, _USUAL_MARKS) is not None:
            _refuse(wanted, value, f'the deck\'s `decimal` is "{marks.given}"')
        if number is None and read_figure(text.strip("%$€£ "), marks) is not None:
            _refuse(wanted, value, "leave out the sign and put it in the template, or make the field text")
    if isinstance(number, bool) or not isinstance(number, int | float) or not math.isfinite(number):
        _refuse(wanted, value, "write it in figures, such as 3")
    return number


def to_integer(value: object) -> int:
    if type(value) is int:
        return value
    number = to_number(value, "a whole number")
    if number != int(number):
        _refuse("a whole number", value, f"use {math.floor(number)} or {math.ceil(number)}")
    return int(number)


def to_boolean(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _YES + _NO:
        _refuse("true or false", value, "write true or false; yes and no work too")
    return word in _YES


def check_limits(value: Value, field: Field) -> None:
    if field.choices is not None and value not in field.choices:
        hint = suggest(str(value), [str(choice) for choice in field.choices])
        raise Refusal(error("bad-choice", f"cannot be {describe_value(value)}", hint=hint))
    if isinstance(value, int | float):
        if field.min is not None and value < field.min:
            raise _out_of_range(value, "at least", field.min, "min")
        if field.max is not None and value > field.max:
            raise _out_of_range(value, "at most", field.max, "max")


def _out_of_range(value: float, bound: str, limit: float, key: str) -> Refusal:
    hint = f"correct it, or change the field's `{key}`"
    return Refusal(error("out-of-range", f"must be {bound} {limit:.15g}, not {value}", hint=hint))


class ValueConverter:
    """Converts values for one game, looking up each colour, icon and picture once."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._icons = Icons(files)
        self._fault = cache(self._look_up)

    def convert(self, value: object, kind: FieldType) -> Value:
        """A reference stays text here: it can only be followed once every deck has been read."""
        if kind == "text":
            return to_text(value)
        if kind == "integer":
            return to_integer(value)
        if kind == "number":
            return to_number(value)
        if kind == "boolean":
            return to_boolean(value)
        name = to_text(value).strip()
        if kind != "reference" and (fault := self._fault(name, kind)):
            raise Refusal(fault)
        return name.replace("\\", "/") if kind == "image" else name

    def accepts(self, values: Iterable[object], kind: FieldType) -> bool:
        try:
            for value in values:
                self.convert(value, kind)
        except Refusal:
            return False
        return True

    def _look_up(self, name: str, kind: FieldType) -> Problem | None:
        if kind == "colour":
            return _colour_fault(name)
        if kind == "icon":
            if name in self._icons:
                return None
            return error("unknown-icon", f"names an unknown icon {quote(name)}", hint=self._icons.unknown(name).hint)
        try:
            self._files.find(name, what="picture")
        except Refusal as refusal:
            fault = refusal.problem
            return Problem("error", fault.code, f"cannot be used: {fault.message}", hint=fault.hint)
        return None


def _colour_fault(name: str) -> Problem | None:
    from generator.colours import colour_hint, parse_rgba

    if parse_rgba(name):
        return None
    return error("bad-colour", f"must be a colour, not {quote(name)}", hint=colour_hint(name))
