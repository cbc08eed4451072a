"""Splits a paragraph at the places where a line may break."""

import re
from functools import lru_cache

from unicode_segmentation_rs import line_break_units

from generator.text.scripts import has_script, is_simple

ICON = "\ufffc"
"""Stands for an icon in a paragraph's text."""
_AMOUNT = r"(?:\d|[½¼¾]|(?<!\w)[Xx])"
_COUNTED_ICON = re.compile(rf"{_AMOUNT}[ ]?[×x]?[ ]*{ICON}|{ICON}[ ]*[×x+\-−]?[ ]?(?:\d++|X)(?![ ]*{ICON}|\w)")


def paragraph_units(text: str, *, careful: bool = False) -> list[str]:
    """An icon clings to figures and punctuation as a letter does, but a row of icons may wrap.

    With `careful`, an icon also stays with the number before or after it.
    """
    if ICON not in text:
        return break_units(text)
    units = break_units(re.sub(f"(?<!{ICON}){ICON}", "x", text))
    if not careful:
        return units
    kept = {at for match in _COUNTED_ICON.finditer(text) for at in range(match.start() + 1, match.end())}
    joined: list[str] = []
    at = 0
    for unit in units:
        joined.append(joined.pop() + unit if at in kept else unit)
        at += len(unit)
    return joined


def break_units(text: str) -> list[str]:
    """By UAX #14, which holds the Chinese and Japanese rules too. Thai breaks between words, and Korean at spaces."""
    units: list[str] = line_break_units(text)
    if is_simple(text):
        return units
    if has_script("dictionary", text):
        units = [word for unit in units for word in (_words(unit) if has_script("dictionary", unit) else (unit,))]
    return _whole_korean(units) if has_script("hangul", text) else units


@lru_cache(maxsize=4096)
def _words(unit: str) -> tuple[str, ...]:
    """Thai, Lao, Khmer and Burmese put no spaces between words, so only a dictionary can find them."""
    from icu4py.breakers import LineBreaker

    return tuple(LineBreaker(unit, "th"))


def _whole_korean(units: list[str]) -> list[str]:
    words = [units[:1]]
    for unit in units[1:]:
        last, first = words[-1][-1][-1], unit[0]
        if (last.isalnum() or last in ")]%”’」』") and first.isalnum() and has_script("hangul", last + first):
            words[-1].append(unit)
        else:
            words.append([unit])
    return ["".join(word) for word in words]
