"""Finds a template's tags and where each element ends. Jinja makes it too loose for an XML parser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.templating.sandbox.expansion import CURRENT

_JINJA = r"\{\{.*?(?:}}|\Z) | \{%.*?(?:%}|\Z) | \{\#.*?(?:\#}|\Z)"
# Within a tag, a pair of braces that never closes is only text: editors cut short the labels that they make up.
_SHORT_JINJA = r"\{\{[^<{]*?}} | \{%[^<{]*?%}"
_VALUE = rf""" "(?>{_SHORT_JINJA}|[^"{{]+|\{{)*+" | '(?>{_SHORT_JINJA}|[^'{{]+|\{{)*+' """
_TAG = rf"""<(?P<closing>/?)(?:svg:)?(?P<name>[A-Za-z_][\w.:-]*+)(?>{_JINJA}|{_VALUE}|[^<>"'{{]+)*+(?P<whole>>)?"""
_MARKUP = rf"<!--.*?(?:-->|\Z) | {_TAG}"
_MARKUP_OR_JINJA = rf"{_JINJA} | {_MARKUP}"
_ATTRIBUTE = rf"""{_JINJA} | (?P<name>[\w.:-]++)(?:\s*=\s*(?P<value>{_VALUE}))?"""
_FLAGS = re.DOTALL | re.VERBOSE
_REFERENCE = re.compile(r"""(?:href\s*=\s*["']|url\(\s*(?:["']|&quot;)?)#([^\s"'&)]+)""")
_ID = re.compile(r"""\sid\s*=\s*["']([^"']+)""")


class Attribute(NamedTuple):
    value: str
    start: int
    end: int


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    text: str
    closing: bool

    @property
    def empty(self) -> bool:
        return self.text.endswith("/>")

    def attributes(self) -> dict[str, Attribute]:
        found = re.compile(_ATTRIBUTE, _FLAGS).finditer(self.text, self.text.index(self.name) + len(self.name))
        return {
            match["name"]: Attribute(match["value"][1:-1], self.start + match.start(), self.start + match.end())
            for match in found
            if match["value"]
        }


def tags(text: str, *, within_jinja: bool = False) -> Iterator[Tag]:
    """`within_jinja` finds those between Jinja's braces too."""
    charge = CURRENT.get().charge
    for match in re.finditer(_MARKUP if within_jinja else _MARKUP_OR_JINJA, text, _FLAGS):
        charge(0)
        if match["whole"]:
            yield Tag(match["name"], *match.span(), match[0], bool(match["closing"]))


def elements(text: str, *, within_jinja: bool = False) -> list[tuple[Tag, Tag | None]]:
    """Each opening tag in order, with the one that ends its element: itself if it is empty, None if there is none."""
    found: list[tuple[Tag, Tag | None]] = []
    waiting: dict[str, list[int]] = {}
    for tag in tags(text, within_jinja=within_jinja):
        if not tag.closing:
            if not tag.empty:
                waiting.setdefault(tag.name, []).append(len(found))
            found.append((tag, tag if tag.empty else None))
        elif waiting.get(tag.name):
            index = waiting[tag.name].pop()
            found[index] = found[index][0], tag
    return found


def line_feeds(text: str) -> str:
    return "\n" * text.count("\n")


def blank_lines(text: str) -> str:
    """What prints nothing, even in text that keeps its white space, and takes up as many lines as `text`."""
    return f"<!--{line_feeds(text)}-->" if "\n" in text else ""


class References:
    """Where each id of a template is first and last referred to."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._uses: dict[str, tuple[int, int]] = {}
        for match in _REFERENCE.finditer(text):
            self._uses[match[1]] = self._uses.get(match[1], match.span())[0], match.start()

    def lead_into(self, start: int, end: int) -> bool:
        """Whether anything outside this stretch refers to something within it."""
        uses = (self._uses.get(name, (start, start)) for name in _ID.findall(self._text, start, end))
        return any(first < start or last >= end for first, last in uses)
