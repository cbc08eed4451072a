"""Reads pydantic's models and faults, for the checks of game.toml's tables and of a sheet's blocks."""

import re
from typing import Any, TypeVar, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

M = TypeVar("M", bound=BaseModel)

WANTED = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "too_short": "a list with something in it",
    "dict_type": "a table",
    "model_type": "a table",
}
"""What each kind of fault says that the value should have been."""


def model_in(annotation: Any, base: type[M]) -> type[M] | None:
    """The model that a key holds, be it alone, in a union, in a list or in a mapping."""
    if isinstance(annotation, type) and issubclass(annotation, base):
        return annotation
    return next(filter(None, (model_in(option, base) for option in get_args(annotation))), None)


def literal_choices(fault: ErrorDetails) -> list[str]:
    return re.findall(r"'(.*?)'", fault["ctx"]["expected"])
