"""Carries values, figures and line numbers through the Markdown parser as placeholders.

Jinja prints a short mark in place of each value, and the value is put back after the Markdown has been parsed. So no
value can be mistaken for markup, wherever it lands. The marks are Unicode noncharacters, which no text contains.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from generator import limits
from generator.problems import Place, Refusal, error
from generator.rulebook.blocks import Block, DiagramItem, InlineText, Phrase

_PLACEHOLDER = re.compile("\ufdd0([0-9]{1,9})\ufdd1")
_LINE = re.compile("\ufdd2([0-9]{1,9}):([0-9]{1,9})\ufdd3")


class HeldPhrase(NamedTuple):
    """A value. It takes its place, and any further emphasis, from where it lands."""

    phrase: Phrase


class WideMarkdown(NamedTuple):
    """Markdown that runs across the page, still to be parsed."""

    text: str
    place: Place


HeldValue: TypeAlias = HeldPhrase | WideMarkdown | Block | DiagramItem


class Placeholders:
    def __init__(self) -> None:
        self._held: list[HeldValue] = []
        self._files: list[str] = []
        self._printed = 0

    def hold(self, thing: HeldValue) -> str:
        self._held.append(thing)
        return f"\ufdd0{len(self._held) - 1}\ufdd1"

    def split(self, text: str, place: Place) -> Iterator[str | HeldValue]:
        """The text with each mark replaced by what it stands for."""
        for index, part in enumerate([text] if text.isascii() else _PLACEHOLDER.split(_LINE.sub("", text))):
            if index % 2 and int(part) < len(self._held):
                yield self._count_size(self._held[int(part)], place)
            elif part:
                yield part

    def line_mark(self, file: str, line: int) -> str:
        if file not in self._files:
            self._files.append(file)
        return f"\ufdd2{self._files.index(file)}:{line}\ufdd3"

    def unmarked(self, text: str, file: str) -> tuple[list[str], list[Place]]:
        """The lines without their line marks, and where each was written."""
        lines, places = [], []
        place = Place(file, 1)
        for line in text.replace("\r", "").split("\n"):
            if (match := _LINE.search(line)) and int(match[1]) < len(self._files):
                place = Place(self._files[int(match[1])], int(match[2]))
            lines.append(_LINE.sub("", line))
            places.append(place)
        return lines, places

    def _count_size(self, thing: HeldValue, place: Place) -> HeldValue:
        """The sandbox sees only the short marks, so what they stand for is counted here."""
        if isinstance(thing, HeldPhrase):
            self._printed += sum(len(part.text) if isinstance(part, InlineText) else 1 for part in thing.phrase)
        elif isinstance(thing, WideMarkdown):
            self._printed += len(thing.text)
        if self._printed > limits.TEMPLATE_BYTES:
            message = f"this document expands to more than {limits.TEMPLATE_BYTES // 10**6} MB"
            raise Refusal(error("template-limit", message, place, hint="look for a loop that repeats too much"))
        return thing


def is_marked(text: str) -> bool:
    return bool(_PLACEHOLDER.search(text) or _LINE.search(text))
