"""Translated values, plural forms and the names of languages."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Self, TypeAlias, TypeVar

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


def worded(wording: Wording, language: str, values: Mapping[str, object]) -> str:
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
    locale = "en" if language_name(language) == language else language.replace("-", "_")
    message = MessageFormat(f"{{count, plural, {forms}}}", locale)
    return lambda count: message.format({"count": count})


@cache
def language_name(code: str) -> str:
    """A language's name in that language, such as "Deutsch". An unknown code is returned as it is."""
    import ctypes

    import icu4py

    # icu4py has no binding for this function, so it is called in the ICU library that its wheel carries.
    package = Path(icu4py.__file__).parent
    libraries = [*package.with_suffix(".libs").glob("*icuuc*"), *package.glob(".dylibs/*icuuc*")]
    if not libraries:
        return code
    display_name = getattr(ctypes.CDLL(str(libraries[0])), f"uloc_getDisplayName_{icu4py.icu_version_info[0]}")
    locale, buffer = code.replace("-", "_").encode(), ctypes.create_string_buffer(400)
    length = display_name(locale, locale, buffer, len(buffer) // 2, ctypes.byref(ctypes.c_int()))
    name = buffer.raw[: 2 * length].decode("utf-16-le")
    return code if name.partition(" (")[0] in ("", code.partition("-")[0]) else name[0].upper() + name[1:]
