"""Turns Markdown's inline nodes into phrases, putting each placeholder's value back."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from generator.problems import Place, Problem, error
from generator.rulebook.blocks import (
    Block,
    DiagramLabel,
    Emphasis,
    EmptySpace,
    InlineIcon,
    InlinePicture,
    InlineText,
    Phrase,
    PlacedPiece,
    phrase_text,
)
from generator.rulebook.reading.placeholders import HeldPhrase, Placeholders, WideMarkdown
from generator.text import RichIcon, parse_rich

_BLANKS = re.compile(r"[ \t]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
"""Thai, Lao, Burmese and Khmer. Chinese and Japanese are known by their width."""
_EMPHASES = {"strong": Emphasis(bold=True), "em": Emphasis(italic=True), "s": Emphasis(strike=True)}

PhrasePart = InlineText | InlineIcon | InlinePicture


class _SoftBreak(InlineText):
    """The end of a line within a paragraph."""


def slug(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def strip_blanks(parts: Sequence[PhrasePart]) -> Phrase:
    """Without blanks at either end, such as an empty value leaves, or where the script has none."""
    kept = [part for part in parts if not isinstance(part, InlineText) or part.text]
    while kept and isinstance(last := kept[-1], InlineText) and not last.text.strip(" \n"):
        kept.pop()
    start = next((n for n, part in enumerate(kept) if not isinstance(part, InlineText) or part.text.strip(" \n")), 0)
    return tuple(
        part
        for index, part in enumerate(kept[start:], start)
        if type(part) is not _SoftBreak or not _run_together(kept[index - 1], kept[index + 1])
    )


def _run_together(before: PhrasePart, after: PhrasePart) -> bool:
    """Whether a line that ends between these leaves no space, as in scripts that put none between their words."""
    if not isinstance(before, InlineText) or not isinstance(after, InlineText):
        return False
    letters = before.text[-1], after.text[0]
    return all(map(_unspaced, letters)) or any(_wide(c) and unicodedata.category(c)[0] == "P" for c in letters)


def _unspaced(letter: str) -> bool:
    return bool(_UNSPACED.match(letter)) or (_wide(letter) and "HANGUL" not in unicodedata.name(letter, ""))


def _wide(letter: str) -> bool:
    """Emoji are wide too, but take the spacing of the words around them."""
    return unicodedata.east_asian_width(letter) in ("W", "F", "H") and unicodedata.category(letter) != "So"


class PhraseReader:
    def __init__(self, placeholders: Placeholders, problems: list[Problem]) -> None:
        self._placeholders = placeholders
        self._problems = problems
        self.links: list[tuple[str, Place]] = []
        """Every heading linked to, to be checked once all the headings are known."""

    def parts(
        self, nodes: Sequence[SyntaxTreeNode], places: Sequence[Place]
    ) -> list[list[PhrasePart] | Block | WideMarkdown]:
        """Stretches of text, and the blocks that helpers put between them. `places` has one entry a line."""
        parts: list[list[PhrasePart] | Block | WideMarkdown] = []
        for item in self._walk(nodes, Emphasis(), list(reversed(places))):
            if not isinstance(item, PhrasePart):
                parts.append(item)
            elif parts and isinstance(parts[-1], list):
                parts[-1].append(item)
            else:
                parts.append([item])
        return parts

    def phrase(self, inline: SyntaxTreeNode, places: Sequence[Place]) -> Phrase:
        """The text of a heading, a title or a cell."""
        return self._words_only(self._walk(inline.children, Emphasis(), list(reversed(places))))

    def typed(self, text: str, place: Place) -> Phrase:
        """Text that is not Markdown, though it may hold values."""
        return self._words_only(self._resolve(text, Emphasis(), place))

    def rich(self, text: str, place: Place) -> Phrase:
        """Text with a card's `**bold**`, `*italic*` and `{icons}`, which may hold values too."""
        return self._words_only(
            item
            for part in parse_rich(text)
            for item in (
                [InlineIcon(part.name, place)]
                if isinstance(part, RichIcon)
                else self._resolve(part.text, Emphasis(part.bold, part.italic), place)
            )
        )

    def verbatim(self, text: str, places: Sequence[Place]) -> Phrase:
        lines = enumerate(text.split("\n"))
        return tuple(
            part
            for number, line in lines
            for place in [places[min(number, len(places) - 1)]]
            for part in (InlineText("\n" if number else "", place), *self.typed(line, place))
        )

    def _words_only(self, items: Iterator[PhrasePart | Block | WideMarkdown]) -> Phrase:
        parts = []
        for item in items:
            if isinstance(item, PhrasePart):
                parts.append(item)
            else:
                message = "a figure or other block cannot go inside a heading, a table, a caption or code"
                hint = "put it on a line of its own, with a blank line on each side"
                self._problems.append(error("misplaced-block", message, item.place, hint=hint))
        return strip_blanks(parts)

    def _walk(
        self, nodes: Sequence[SyntaxTreeNode], emphasis: Emphasis, places: list[Place]
    ) -> Iterator[PhrasePart | Block | WideMarkdown]:
        """The last of `places` is the current line, and is dropped at each line's end."""
        for node in nodes:
            place = places[-1]
            match node.type:
                case "softbreak" | "hardbreak":
                    yield (
                        _SoftBreak(" ", place, emphasis)
                        if node.type == "softbreak"
                        else InlineText("\n", place, emphasis)
                    )
                    del places[max(1, len(places) - 1) :]
                case "strong" | "em" | "s":
                    yield from self._walk(node.children, _combine(emphasis, _EMPHASES[node.type]), places)
                case "icon":
                    yield InlineIcon(phrase_text(self.typed(node.content, place)), place, emphasis)
                case "code_inline":
                    yield from self._resolve(node.content, emphasis._replace(code=True), place)
                    del places[max(1, len(places) - node.meta["breaks"]) :]
                case "link":
                    yield from self._link(node, emphasis, places)
                case "image":
                    name = unquote(phrase_text(self.typed(str(node.attrs["src"]), place)))
                    caption = self.typed(str(node.attrs.get("title", "")), place)
                    alternative = self._words_only(self._walk(node.children, Emphasis(), places))
                    yield InlinePicture(name, place, emphasis, caption or alternative)
                case _:
                    yield from self._resolve(_BLANKS.sub(" ", node.content), emphasis, place)

    def _link(
        self, node: SyntaxTreeNode, emphasis: Emphasis, places: list[Place]
    ) -> Iterator[PhrasePart | Block | WideMarkdown]:
        """Paper cannot be clicked, so any address but a heading's is printed after the link's words."""
        address = phrase_text(self.typed(str(node.attrs["href"]), places[-1]))
        if address.startswith("#"):
            anchor = slug(unquote(address[1:]))
            self.links.append((anchor, places[-1]))
            yield from self._walk(node.children, emphasis._replace(link=anchor), places)
            return
        items = list(self._walk(node.children, emphasis, places))
        yield from items
        if address.removeprefix("mailto:") not in (
            "",
            phrase_text(tuple(item for item in items if isinstance(item, InlineText))),
        ):
            yield InlineText(f" ({address})", places[-1], emphasis)

    def _resolve(self, text: str, emphasis: Emphasis, place: Place) -> Iterator[PhrasePart | Block | WideMarkdown]:
        for item in self._placeholders.split(text, place):
            if isinstance(item, str):
                yield InlineText(item, place, emphasis)
            elif isinstance(item, HeldPhrase):
                for part in item.phrase:
                    yield part._replace(place=place, emphasis=_combine(emphasis, part.emphasis))
            elif isinstance(item, PlacedPiece | EmptySpace | DiagramLabel):
                message = "place(), space(), label() and badge() only work inside setup()"
                hint = 'write it like {{ setup(place("spells", 0, 0)) }}'
                self._problems.append(error("misplaced-block", message, place, hint=hint))
            else:
                yield item


def _combine(outer: Emphasis, inner: Emphasis) -> Emphasis:
    bold, italic, strike, code, link = outer
    return Emphasis(bold or inner.bold, italic or inner.italic, strike or inner.strike, code, link)
