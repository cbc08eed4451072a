"""The tables that blocks are written as, and the types of their keys. A type says whether its key is printed words."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

ReplaceLabel = Callable[[tuple[str, ...], str], str]
"""Given the keys that lead to a label, with lists counted from 1, and the label."""


class Translatable(Enum):
    """Marks a type as words that are printed, and so are translated."""

    ONE_LINE = auto()
    ANY_LINES = auto()


def _number_as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


def expand_bare_label(value: object) -> object:
    """A bare label stands for a table with that label."""
    return {"label": value} if type(value) in (str, int, float) else value


_OR_NUMBER = BeforeValidator(_number_as_text, json_schema_input_type=str | float)

Name = Annotated[str, Field(max_length=500, pattern=r"^[^\r\n]*$"), _OR_NUMBER]
"""What other keys refer to it by, which is never translated."""
Line = Annotated[Name, Translatable.ONE_LINE]
Label = Annotated[str, Field(max_length=5000), _OR_NUMBER, Translatable.ANY_LINES]
Number = Annotated[int, Field(ge=-(10**6), le=10**6)]


class BlockKeys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def of(cls, **values: Any) -> Self:
        """A table that the program itself makes, and so needs no validating."""
        return cls.model_construct(**values)

    def printed_labels(self) -> dict[tuple[str, ...], str]:
        """All its printed words, by the keys that lead to them."""
        found: dict[tuple[str, ...], str] = {}
        self.with_labels_replaced(found.setdefault)
        return found

    def with_labels_replaced(self, reword: ReplaceLabel) -> Self:
        """The same table with other words in its labels."""
        changed = {}
        for key, field in type(self).model_fields.items():
            value, parts = getattr(self, key), [*field.metadata, *_type_arguments(field.annotation)]
            if not (isinstance(value, str) and value in parts):  # one of a `Literal`'s choices
                words = next((part for part in parts if isinstance(part, Translatable)), None)
                changed[key] = _replaced(value, words, reword, (key,))
        return self.model_copy(update=changed)


class ColouredLabel(BlockKeys):
    label: Label = Field("", description='the words, such as label = "Round 1"')
    colour: str | None = Field(None, description='a CSS colour, such as colour = "teal"')


def _type_arguments(annotation: object) -> Iterator[object]:
    for part in get_args(annotation):
        yield part
        yield from _type_arguments(part)


def _replaced(value: Any, words: Translatable | None, reword: ReplaceLabel, keys: tuple[str, ...]) -> Any:
    if isinstance(value, BlockKeys):
        return value.with_labels_replaced(lambda inner, label: reword((*keys, *inner), label))
    if isinstance(value, dict):
        return {key: _replaced(item, words, reword, (*keys, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, words, reword, (*keys, str(n))) for n, item in enumerate(value, 1)]
    if not (words and isinstance(value, str)):
        return value
    label = str(reword(keys, value))
    return label.replace("\n", " ") if words is Translatable.ONE_LINE else label
