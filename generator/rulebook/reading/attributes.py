"""Reads the attributes of a heading or a picture, written as `{#id .class key=value}` or within an HTML tag.

mdit-py-plugins has a parser for these, but it refuses unquoted sizes such as `50%` and `2.5in`.
"""

import html
import re
from collections.abc import Collection, Mapping

from generator.problems import Place, Problem, quote, warning
from generator.rulebook.blocks import PictureLength
from generator.units import INCH, POINT

_ATTRIBUTE = r"""([#.])([^\s{}=]+)|([A-Za-z][\w-]*)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'{},]+))"""
_ONE = re.compile(_ATTRIBUTE)
BRACED_ATTRIBUTES = re.compile(rf"\{{:?\s*(?>(?:{_ATTRIBUTE}|-)[\s,]*){{1,20}}\}}")
_STYLE = re.compile(r"(?<![\w-])(width|height)\s*:\s*([^;]+)")
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?|\.\d+) ?(%|mm|cm|in|pt|px|em|)")
_MILLIMETRES = {"mm": 1, "cm": 10, "in": INCH, "pt": POINT, "px": INCH / 96, "": INCH / 96, "em": 3.7}


def read_attributes(text: str) -> dict[str, str]:
    """`#goal` is given as `id`, and a class as a key that starts with its dot. Sizes in a `style` become keys."""
    attributes: dict[str, str] = {}
    for sign, name, key, *values in _ONE.findall(text):
        if sign == "#":
            attributes["id"] = name
        else:
            attributes[sign + name or key.lower()] = html.unescape("".join(values))
    if sizes := _STYLE.findall(style := attributes.get("style", "")):
        attributes.update(sizes)
        if not _STYLE.sub("", style).strip("; "):
            del attributes["style"]
    return attributes


def report_unknown(
    attributes: Mapping[str, str], known: Collection[str], hint: str, place: Place, problems: list[Problem]
) -> None:
    for key, value in attributes.items():
        if key not in known:
            message = f"the attribute {quote(f'{key}={value}' if value else key)} has no effect"
            problems.append(warning("ignored-markup", message, place, hint=hint))


def picture_length(key: str, text: str, place: Place, problems: list[Problem]) -> PictureLength | None:
    if (text := text.strip().lower()) in ("", "auto"):
        return None
    if (match := _LENGTH.fullmatch(text)) and (number := float(match[1])):
        return PictureLength(0, number / 100) if match[2] == "%" else PictureLength(number * _MILLIMETRES[match[2]])
    message = f"{key} cannot be {quote(text)}, so it has no effect"
    problems.append(warning("ignored-markup", message, place, hint=f"write it like {key}=40mm or {key}=50%"))
    return None
