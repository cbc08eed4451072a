"""Supplies the page numbers that the text mentions, and tells whether they turned out right."""

from collections.abc import Mapping, Sequence

from generator.problems import Place
from generator.rulebook.paginate import PageColumn


class PageNumbers:
    """`known` is each heading's page when the document was last set. It is empty the first time."""

    def __init__(self, known: Mapping[str, int]) -> None:
        self._known = known
        self.asked: list[tuple[str, Place]] = []

    def page(self, anchor: str, place: Place) -> int:
        self.asked.append((anchor, place))
        return self._known.get(anchor, 1)

    def stale(self, actual: Mapping[str, int]) -> list[Place]:
        """Where a number was printed that has turned out wrong."""
        return [place for name, place in self.asked if name in actual and actual[name] != self._known.get(name, 1)]


def heading_pages(pages: Sequence[Sequence[PageColumn]]) -> dict[str, int]:
    return {
        name: number
        for number, columns in enumerate(pages, 1)
        for column in columns
        for strip in column.strips
        if strip.anchor
        for name in strip.anchor.names
    }
