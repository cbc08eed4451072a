"""Replaces stretches of a text and leaves the rest alone."""

from collections.abc import Iterable, Sequence

Span = tuple[int, int]
Splice = tuple[int, int, str]
"""Where a stretch starts and ends, and what takes its place."""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Insertions at one offset keep the order in which they are given. A splice within an earlier one is dropped."""
    parts: list[str] = []
    done = 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        if start >= done or end > done:
            parts += text[done:start], new
            done = end
    return "".join([*parts, text[done:]])


def permuted(text: str, spans: Sequence[Span], order: Sequence[int]) -> str:
    """Fills the nth span with the text of span `order[n]`. What lies between the spans stays where it is."""
    return spliced(text, [(*span, text[slice(*spans[index])]) for span, index in zip(spans, order, strict=True)])


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """The offset after the line's line feed, or the end of the text."""
    return text.find("\n", offset) + 1 or len(text)


def indent_at(text: str, offset: int) -> str | None:
    """The white space before `offset` on its line, or None if something else comes first."""
    before = text[line_start(text, offset) : offset]
    return None if before.strip() else before
