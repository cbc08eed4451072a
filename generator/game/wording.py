"""Translated values, plural forms and the names of languages."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Self, TypeAlias, TypeVar

from generator.files import BUILT_IN

T = TypeVar("T")

Wording: TypeAlias = str | Mapping[str, str]
"""A phrase, or its forms by plural category."""

BLANK = re.compile(r"\{(\w+)}")
PLURALS = ("zero", "one", "two", "few", "many", "other")
_LAST_NUMBER = re.compile(r"(\d{1,15})\D{0,20}$")


class Translated(str):
    """The translation. Comparisons and look-ups use `original`."""

    original: str

    def __new__(cls, text: str, original: str) -> Self:
        self = super().__new__(cls, text)
        self.original = original
        return self

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        """For pickling, by which faces come back from other processes."""
        return str(self), self.original


def original(value: T) -> T | str:
    return value.original if isinstance(value, Translated) else value


def fill_phrase(wording: Wording, language: str, values: Mapping[str, object]) -> str:
    """The form goes by the value `count`, and for a range such as "2-4" by its end."""
    if not isinstance(wording, str):
        number = _LAST_NUMBER.search(str(values.get("count", ""))[-40:])
        form = _plural_rule(language)(int(number[1])) if number else "other"
        wording = wording.get(form) or wording.get("other") or list(wording.values())[-1]
    return BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), wording)


@cache
def plural_forms(language: str) -> tuple[str, ...]:
    """The categories that whole numbers fall into."""
    used = set(map(_plural_rule(language), range(200)))
    return tuple(form for form in PLURALS if form in used)


@cache
def _plural_rule(language: str) -> Callable[[int], str]:
    from icu4py.messageformat import MessageFormat

    forms = " ".join(f"{form} {{{form}}}" for form in PLURALS)
    locale = language.replace("-", "_") if language.partition("-")[0].lower() in _language_names() else "en"
    message = MessageFormat(f"{{count, plural, {forms}}}", locale)
    return lambda count: message.format({"count": count})


def language_name(code: str) -> str:
    """A language's name in that language, such as "Deutsch" or "Português (BR)". An unknown code stays as it is."""
    language, _, variant = code.partition("-")
    name = _language_names().get(language.lower())
    return f"{name} ({variant})" if name and variant else name or code


@cache
def _language_names() -> dict[str, str]:
    """By code, as Unicode's CLDR gives them. icu4py has no function for these."""
    lines = (BUILT_IN / "lang" / "names.txt").read_text("utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)
