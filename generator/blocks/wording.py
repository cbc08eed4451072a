"""A block in, the same block with other words in its labels out."""

from collections.abc import Callable
from typing import Any, TypeVar

from generator.blocks.block import Keys
from generator.blocks.tubes import Tube

K = TypeVar("K", bound=Keys)
Reword = Callable[[tuple[str, ...], str], str]
"""Given the keys that lead to a label, with lists counted from 1, and the label."""

_UNPRINTED = {"type", "name", "colour", "icon", "shape", "direction", "align", "map", "source", "to"}


def reworded(table: K, reword: Reword, keys: tuple[str, ...] = ()) -> K:
    values = {key: value for key, value in table if key not in _UNPRINTED and (key, value) != ("columns", "players")}
    if isinstance(table, Tube):
        # Paths go by its name, which therefore stays.
        values["label"] = table.caption
    return table.model_copy(update={key: _value(value, reword, (*keys, key)) for key, value in values.items()})


def _value(value: Any, reword: Reword, keys: tuple[str, ...]) -> Any:
    if isinstance(value, Keys):
        return reworded(value, reword, keys)
    if isinstance(value, dict):
        return {key: _value(item, reword, (*keys, key)) for key, item in value.items()}
    if isinstance(value, list):
        signs = range(2, len(value), 2) if keys[-1] == "terms" else ()
        return [item if n in signs else _value(item, reword, (*keys, str(n))) for n, item in enumerate(value, 1)]
    if not isinstance(value, str):
        return value
    words = str(reword(keys, value))
    return words if "\n" in value or keys[-1] == "text" else words.replace("\n", " ")
