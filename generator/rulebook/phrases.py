"""The inline nodes of parsed Markdown in, phrases out, with every value back in its place."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it.rules_inline import StateInline, backtick
from markdown_it.tree import SyntaxTreeNode

from generator.problems import Place, Problem, error
from generator.rulebook.blocks import Block, Emphasis, Icon, InlinePicture, Label, Outlined, Phrase, Placed, Text, plain
from generator.rulebook.slots import Enclosed, Slots, Words
from generator.text import RichIcon, parse_rich

_ICON = re.compile(r"\{([a-z][a-z0-9-]*:[a-z0-9][\w-]*|[^\W\d_][\w-]*|\ufdd0[0-9]+\ufdd1)\}(?!\})")
_TAG = re.compile(r"<[A-Za-z][A-Za-z0-9-]*\s[^<>\n]{0,500}=[^<>\n]{0,500}>")
_EMPHASES = {"strong": Emphasis(bold=True), "em": Emphasis(italic=True), "s": Emphasis(strike=True)}

Part = Text | Icon | InlinePicture


def icon_rule(state: StateInline, silent: bool) -> bool:
    """`{name}` is an icon. An HTML tag is passed over whole, so that its quotes and stars stay as typed."""
    match = _TAG.match(state.src, state.pos, state.posMax)
    kind = "text_special"
    if not match and state.src[state.pos - 1 : state.pos] != "{":
        match, kind = _ICON.match(state.src, state.pos, state.posMax), "icon"
    if not match:
        return False
    if not silent:
        state.push(kind, "", 0).content = match[match.lastindex or 0]
    state.pos = match.end()
    return True


def code_rule(state: StateInline, silent: bool) -> bool:
    """The parser's own rule, which forgets the line breaks within a span of code; they are noted, to keep count."""
    start, tokens = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > tokens:
        state.tokens[-1].meta["breaks"] = state.src.count("\n", start, state.pos)
    return found


def slug(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def tidied(parts: Sequence[Part]) -> Phrase:
    """Without blanks at either end, such as an empty value leaves."""
    kept = [part for part in parts if not isinstance(part, Text) or part.text]
    while kept and isinstance(last := kept[-1], Text) and not last.text.strip(" \n"):
        kept.pop()
    start = next((n for n, part in enumerate(kept) if not isinstance(part, Text) or part.text.strip(" \n")), 0)
    return tuple(kept[start:])


class PhraseReader:
    def __init__(self, slots: Slots, problems: list[Problem]) -> None:
        self._slots = slots
        self._problems = problems
        self.links: list[tuple[str, Place]] = []
        """Every heading linked to, to be checked once all the headings are known."""

    def parts(self, nodes: Sequence[SyntaxTreeNode], places: Sequence[Place]) -> list[list[Part] | Block | Enclosed]:
        """Stretches of text, and the blocks that helpers put between them. `places` has one entry a line."""
        parts: list[list[Part] | Block | Enclosed] = []
        for item in self._walk(nodes, Emphasis(), list(reversed(places))):
            if not isinstance(item, Part):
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
        return self._words_only(self._filled(text, Emphasis(), place))

    def rich(self, text: str, place: Place) -> Phrase:
        """Text with a card's `**bold**`, `*italic*` and `{icons}`, which may hold values too."""
        return self._words_only(
            item
            for part in parse_rich(text)
            for item in (
                [Icon(part.name, place)]
                if isinstance(part, RichIcon)
                else self._filled(part.text, Emphasis(part.bold, part.italic), place)
            )
        )

    def verbatim(self, text: str, places: Sequence[Place]) -> Phrase:
        lines = enumerate(text.split("\n"))
        return tuple(
            part
            for number, line in lines
            for place in [places[min(number, len(places) - 1)]]
            for part in (Text("\n" if number else "", place), *self.typed(line, place))
        )

    def _words_only(self, items: Iterator[Part | Block | Enclosed]) -> Phrase:
        parts = []
        for item in items:
            if isinstance(item, Part):
                parts.append(item)
            else:
                message = "a figure or other block cannot go inside a heading, a table, a caption or code"
                hint = "put it on a line of its own, with a blank line on each side"
                self._problems.append(error("misplaced-block", message, item.place, hint=hint))
        return tidied(parts)

    def _walk(
        self, nodes: Sequence[SyntaxTreeNode], emphasis: Emphasis, places: list[Place]
    ) -> Iterator[Part | Block | Enclosed]:
        """The last of `places` is the current line, and is dropped at each line's end."""
        for node in nodes:
            place = places[-1]
            match node.type:
                case "softbreak" | "hardbreak":
                    yield Text(" " if node.type == "softbreak" else "\n", place, emphasis)
                    del places[max(1, len(places) - 1) :]
                case "strong" | "em" | "s":
                    yield from self._walk(node.children, _both(emphasis, _EMPHASES[node.type]), places)
                case "icon":
                    yield Icon(plain(self.typed(node.content, place)), place, emphasis)
                case "code_inline":
                    yield from self._filled(node.content, emphasis._replace(code=True), place)
                    del places[max(1, len(places) - node.meta["breaks"]) :]
                case "link":
                    yield from self._link(node, emphasis, places)
                case "image":
                    name = unquote(plain(self.typed(str(node.attrs["src"]), place)))
                    caption = self.typed(str(node.attrs.get("title", "")), place)
                    alternative = self._words_only(self._walk(node.children, Emphasis(), places))
                    yield InlinePicture(name, place, emphasis, caption or alternative)
                case _:
                    yield from self._filled(re.sub(r"[ \t]+", " ", node.content), emphasis, place)

    def _link(self, node: SyntaxTreeNode, emphasis: Emphasis, places: list[Place]) -> Iterator[Part | Block | Enclosed]:
        """Paper cannot be clicked, so any address but a heading's is printed after the link's words."""
        address = plain(self.typed(str(node.attrs["href"]), places[-1]))
        if address.startswith("#"):
            anchor = slug(unquote(address[1:]))
            self.links.append((anchor, places[-1]))
            yield from self._walk(node.children, emphasis._replace(link=anchor), places)
            return
        items = list(self._walk(node.children, emphasis, places))
        yield from items
        if address.removeprefix("mailto:") not in ("", plain(tuple(item for item in items if isinstance(item, Text)))):
            yield Text(f" ({address})", places[-1], emphasis)

    def _filled(self, text: str, emphasis: Emphasis, place: Place) -> Iterator[Part | Block | Enclosed]:
        for item in self._slots.split(text, place):
            if isinstance(item, str):
                yield Text(item, place, emphasis)
            elif isinstance(item, Words):
                for part in item.phrase:
                    yield part._replace(place=place, emphasis=_both(emphasis, part.emphasis))
            elif isinstance(item, Placed | Outlined | Label):
                message = "place(), space(), label() and badge() only work inside setup()"
                hint = 'write it like {{ setup(place("spells", 0, 0)) }}'
                self._problems.append(error("misplaced-block", message, place, hint=hint))
            else:
                yield item


def _both(outer: Emphasis, inner: Emphasis) -> Emphasis:
    return outer._replace(
        bold=outer.bold or inner.bold, italic=outer.italic or inner.italic, strike=outer.strike or inner.strike
    )
