"""Turns Markdown's inline nodes into phrases, putting each placeholder's value back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import TypeAlias
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from generator.problems import Place, Problem, Refusal, error, warning
from generator.rulebook.blocks import (
    Block,
    DiagramLabel,
    Emphasis,
    EmptySpace,
    InlineIcon,
    InlinePicture,
    InlineText,
    Phrase,
    PhrasePart,
    PlacedPiece,
    phrase_text,
)
from generator.rulebook.reading.attributes import picture_length, read_attributes, report_unknown
from generator.rulebook.reading.html_tags import STYLE_TAGS, TABLE_PARTS, gap_for, ignored_tag, paired_tags
from generator.rulebook.reading.placeholders import HeldPhrase, Placeholders, WideMarkdown
from generator.rulebook.reading.spacing import SoftBreak, TagGap, strip_blanks
from generator.text import RichIcon, parse_rich

_BLANKS = re.compile(r"[ \t]+")
_EMPHASES = {"strong": Emphasis(bold=True), "em": Emphasis(italic=True), "s": Emphasis(strike=True)}
_PICTURE_KEYS = ("width", "height", "src", "alt", "title", "id", ".center", ".centre")

InlineItem: TypeAlias = PhrasePart | Block | WideMarkdown
"""A part of a line, or a block that a function put there."""


def slug(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


class PhraseReader:
    """Reads text that is not Markdown, though it may hold values."""

    def __init__(self, placeholders: Placeholders, problems: list[Problem]) -> None:
        self._placeholders = placeholders
        self._problems = problems

    def typed(self, text: str, place: Place) -> Phrase:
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

    def _words_only(self, items: Iterator[InlineItem]) -> Phrase:
        parts = []
        for item in items:
            if isinstance(item, PhrasePart):
                parts.append(item)
            else:
                message = "a figure or other block cannot go inside a heading, a table, a caption or code"
                hint = "put it on a line of its own, with a blank line on each side"
                self._problems.append(error("misplaced-block", message, item.place, hint=hint))
        return strip_blanks(parts)

    def _resolve(self, text: str, emphasis: Emphasis, place: Place) -> Iterator[InlineItem]:
        for item in self._placeholders.split(text, place):
            if isinstance(item, str):
                yield InlineText(item, place, emphasis)
            elif isinstance(item, HeldPhrase):
                for part in item.phrase:
                    yield part._replace(place=place, emphasis=emphasis.combined(part.emphasis))
            elif isinstance(item, PlacedPiece | EmptySpace | DiagramLabel):
                message = "place(), space(), label() and badge() only work inside setup()"
                hint = 'write it like {{ setup(place("spells", 0, 0)) }}'
                self._problems.append(error("misplaced-block", message, place, hint=hint))
            else:
                yield item


class InlineReader(PhraseReader):
    """Reads Markdown's inline nodes. `places` has an entry for each of their lines."""

    def __init__(
        self,
        placeholders: Placeholders,
        note_mark: Callable[[SyntaxTreeNode, Place], InlineText],
        find_picture: Callable[[str, Place], object],
        problems: list[Problem],
    ) -> None:
        super().__init__(placeholders, problems)
        self._note_mark = note_mark
        self._find_picture = find_picture
        self._reported_tags: set[str] = set()
        self.links: list[tuple[str, Place]] = []
        """Every heading linked to, to be checked once all the headings are known."""

    def items(self, inline: SyntaxTreeNode, places: Sequence[Place]) -> Iterator[InlineItem]:
        return self._walk(inline.children, Emphasis(), list(reversed(places)))

    def phrase(self, inline: SyntaxTreeNode, places: Sequence[Place]) -> Phrase:
        """The text of a heading, a title or a cell."""
        return self._words_only(self.items(inline, places))

    def _walk(self, nodes: Sequence[SyntaxTreeNode], outer: Emphasis, places: list[Place]) -> Iterator[InlineItem]:
        """The last of `places` is the current line, and is dropped at each line's end."""
        partners = paired_tags(nodes)
        open_tags: Counter[Emphasis] = Counter()
        emphasis = outer
        for index, node in enumerate(nodes):
            place = places[-1]
            if index in partners and node.tag in (*STYLE_TAGS, "a"):
                opening = nodes[min(index, partners[index])]
                address = read_attributes(opening.meta["attributes"]).get("href", "")
                open_tags[STYLE_TAGS.get(node.tag) or _link_emphasis(address)] += 1 if node is opening else -1
                open_tags = +open_tags
                emphasis = reduce(Emphasis.combined, open_tags, outer)
                if node is not opening and address and not address.startswith("#"):
                    yield from self._resolve(f" ({address})", emphasis, place)
                elif node is opening and node.tag == "a" and not address:
                    yield from self._tag(node, emphasis, place)
            else:
                yield from self._node(node, emphasis, places)
                if node.type == "footnote_ref" and node.next_sibling and node.next_sibling.type == node.type:
                    yield InlineText(",", place, Emphasis(shift=1))
            breaks = 1 if node.type in ("softbreak", "hardbreak") else node.meta.get("breaks", 0)
            del places[max(1, len(places) - breaks) :]

    def _node(self, node: SyntaxTreeNode, emphasis: Emphasis, places: list[Place]) -> Iterator[InlineItem]:
        place = places[-1]
        match node.type:
            case "softbreak":
                yield SoftBreak(" ", place, emphasis)
            case "hardbreak":
                yield InlineText("\n", place, emphasis)
            case "strong" | "em" | "s":
                yield from self._walk(node.children, emphasis.combined(_EMPHASES[node.type]), places)
            case "icon":
                yield InlineIcon(phrase_text(self.typed(node.content, place)), place, emphasis)
            case "code_inline":
                yield from self._resolve(node.content, emphasis._replace(code=True), place)
            case "link":
                yield from self._link(node, emphasis, places)
            case "image":
                attributes = {key: str(value) for key, value in node.attrs.items()} | node.meta["attributes"]
                alternative = self._words_only(self._walk(node.children, Emphasis(), places))
                yield self._picture(attributes, alternative, emphasis, place)
            case "tag":
                yield from self._tag(node, emphasis, place)
            case "footnote_ref":
                yield self._note_mark(node, place)
            case _:
                text, before = _BLANKS.sub(" ", node.content), node.previous_sibling
                after_break = before and before.type == "tag" and (before.tag == "br" or gap_for(before.tag))
                yield from self._resolve(text.lstrip(" ") if after_break else text, emphasis, place)

    def _tag(self, node: SyntaxTreeNode, emphasis: Emphasis, place: Place) -> Iterator[InlineItem]:
        """A tag that gives no emphasis. One that has no meaning here is reported once, where it first appears."""
        closing = node.meta["closing"]
        if node.tag == "br":
            yield InlineText("\n", place, emphasis)
        elif node.tag == "img" and not closing:
            picture = self._picture(read_attributes(node.meta["attributes"]), (), emphasis, place)
            try:
                self._find_picture(picture.name, place)
            except Refusal as refusal:
                # Such a tag is often a badge or a logo from the web, and no reason to stop the build.
                message = f"this <img> is left out: {refusal.problem.message}"
                self._problems.append(warning("ignored-markup", message, place, hint=refusal.problem.hint))
            else:
                yield picture
        elif node.tag in (*STYLE_TAGS, "a") and not closing and not node.meta["attributes"].strip():
            yield InlineText(node.content, place, emphasis)
        else:
            yield TagGap(gap_for(node.tag), place)
            if node.tag not in self._reported_tags and not (node.tag in TABLE_PARTS and "table" in self._reported_tags):
                self._reported_tags.add(node.tag)
                self._problems.append(ignored_tag(node, place))

    def _picture(
        self, attributes: Mapping[str, str], alternative: Phrase, emphasis: Emphasis, place: Place
    ) -> InlinePicture:
        values = {key: phrase_text(self.typed(value, place)) for key, value in attributes.items()}
        report_unknown(values, _PICTURE_KEYS, "a picture takes width and height", place, self._problems)
        width, height = (picture_length(key, values.get(key, ""), place, self._problems) for key in ("width", "height"))
        caption = self.typed(attributes.get("title", ""), place) or alternative
        return InlinePicture(unquote(values.get("src", "")), place, emphasis, caption, width, height)

    def _link(self, node: SyntaxTreeNode, emphasis: Emphasis, places: list[Place]) -> Iterator[InlineItem]:
        """Paper cannot be clicked, so any address but a heading's is printed after the link's words."""
        place = places[-1]
        address = phrase_text(self.typed(str(node.attrs["href"]), place))
        if (link := _link_emphasis(address)).link is not None:
            self.links.append((link.link or "", place))
        items = list(self._walk(node.children, emphasis.combined(link), places))
        words = phrase_text(tuple(item for item in items if isinstance(item, InlineText)))
        if address.startswith("#") or address.removeprefix("mailto:") in ("", words):
            yield from items
        elif len(items) == 1 and isinstance(picture := items[0], InlinePicture) and _fills_paragraph(node):
            yield picture._replace(caption=(*picture.caption, InlineText(f" ({address})", place)))
        else:
            yield from (*items, InlineText(f" ({address})", places[-1], emphasis))


def _link_emphasis(address: str) -> Emphasis:
    return Emphasis(link=slug(unquote(address[1:])) if address.startswith("#") else None)


def _fills_paragraph(node: SyntaxTreeNode) -> bool:
    block = node.parent and node.parent.parent
    return bool(block and block.type == "paragraph" and len(node.siblings) == 1)
