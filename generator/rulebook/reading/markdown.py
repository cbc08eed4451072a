"""Turns expanded Markdown into blocks, each with the file and line that it came from."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode

from generator.game.model import Game
from generator.problems import Place, Problem, error, quote, suggest, warning
from generator.rulebook.blocks import (
    Block,
    Callout,
    Divider,
    Footnote,
    Heading,
    InlineText,
    ItemList,
    MarkdownTable,
    PageBreak,
    Paragraph,
    TableRow,
    WideBlock,
    phrase_text,
)
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.reading.additions import with_addition
from generator.rulebook.reading.attributes import report_unknown
from generator.rulebook.reading.expansion import ExpandedMarkdown
from generator.rulebook.reading.footnotes import Footnotes
from generator.rulebook.reading.foreign_markup import foreign_markup
from generator.rulebook.reading.paragraphs import split_paragraph
from generator.rulebook.reading.phrases import InlineReader, slug
from generator.rulebook.reading.placeholders import Placeholders, WideMarkdown
from generator.rulebook.reading.syntax import MarkdownParser
from generator.text.style import Align

_BOX = re.compile(r"\[!(\w+)\][ \t]*")
_BOXES: dict[str, Literal["example", "note"]] = {
    "example": "example",
    **dict.fromkeys(("note", "tip", "important", "warning", "caution"), "note"),
}
_LANGUAGE = re.compile(r"[a-z0-9+#-]*|\{.*\}")
"""After a fence, these name a programming language. Other words there are the box's title."""
_SIGNED = re.compile(r"^[> \t]*[+-] +\d")
_HEADING_KEYS = ("id", ".unnumbered")
_PLACING_KEYS = ("replaces", "after")
_ALIGNS: dict[object, Align] = {"text-align:center": "middle", "text-align:right": "end"}


def read_markdown(
    markdown: ExpandedMarkdown,
    placeholders: Placeholders,
    page_numbers: PageNumbers,
    find_picture: Callable[[str, Place], object],
    game: Game,
    problems: list[Problem],
) -> tuple[list[Block], list[Footnote]]:
    reader = _Reader(placeholders, find_picture, _box_titles(game), problems)
    blocks, *additions = (reader.file(name, text) for name, text in markdown.files.items())
    for addition in additions:
        blocks = with_addition(blocks, addition, markdown.credits_place, problems)
    blocks += reader.file(next(iter(markdown.files)), markdown.ending)
    for anchor, place in dict.fromkeys([*reader.phrases.links, *page_numbers.asked]):
        if anchor not in reader.anchors:
            hint = suggest(f"#{anchor}", (f"#{name}" for name in reader.anchors)) or "link to a heading, as #set-up"
            problems.append(error("unknown-heading", f"no heading is {quote('#' + anchor)}", place, hint=hint))
    return blocks, reader.footnotes.numbered()


def _box_titles(game: Game) -> dict[str, str]:
    return {
        "example": game.say("Example"),
        "note": game.say("Note"),
        "tip": game.say("Tip"),
        "important": game.say("Important"),
        "warning": game.say("Warning"),
        "caution": game.say("Caution"),
    }


class _Reader:
    def __init__(
        self,
        placeholders: Placeholders,
        find_picture: Callable[[str, Place], object],
        titles: Mapping[str, str],
        problems: list[Problem],
    ) -> None:
        self._titles = titles
        self._file = ""
        self._placeholders = placeholders
        self._problems = problems
        self._parser = MarkdownParser()
        self._lines: list[str] = []
        self._places: list[Place] = []
        self.phrases = InlineReader(placeholders, self._note_mark, find_picture, problems)
        self.footnotes = Footnotes(problems)
        self.anchors: dict[str, int] = {}
        """Each heading's anchor, and how many headings have asked for it."""

    def file(self, name: str, text: str) -> list[Block]:
        """Each file has link definitions and footnote labels of its own."""
        self._file, self._parser = name, MarkdownParser()
        self.footnotes.part += 1
        return self._document(text, nested=False)

    def _document(self, text: str, *, nested: bool) -> list[Block]:
        outer = self._lines, self._places
        self._lines, self._places = self._placeholders.unmarked(text, self._file)
        blocks = list(self._blocks(self._parser.tree(self._lines, self._places), nested=nested))
        self._lines, self._places = outer
        return blocks

    def _span(self, node: SyntaxTreeNode) -> list[Place]:
        start, end = node.map or (0, 1)
        return self._places[start:end]

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], *, nested: bool = True) -> Iterator[Block]:
        for node in nodes:
            place = self._places[node.map[0] if node.map else 0]
            match node.type:
                case "paragraph":
                    yield from self._paragraph(node.children[0], nested=nested)
                case "heading":
                    yield self._heading(node, place)
                case "bullet_list" | "ordered_list":
                    start = self._first_number(node) if node.type == "ordered_list" else None
                    self._report_lost_sign(node, place)
                    yield ItemList(start, tuple(tuple(self._blocks(item.children)) for item in node.children), place)
                case "blockquote":
                    yield self._callout(node, place)
                case "table":
                    yield self._table(node, place)
                case "hr":
                    yield Divider(place)
                case "footnote_reference":
                    self.footnotes.define(node.meta["label"], tuple(self._blocks(node.children)), place)
                case _:
                    places = self._span(node)[node.type == "fence" :] or [place]
                    code = self.phrases.verbatim(node.content.rstrip("\n").expandtabs(4), places)
                    title = (
                        () if _LANGUAGE.fullmatch(node.info.strip()) else self.phrases.typed(node.info.strip(), place)
                    )
                    yield Callout("code", title, (Paragraph(code, place),), place)

    def _paragraph(self, inline: SyntaxTreeNode, *, nested: bool) -> Iterator[Block]:
        places = self._span(inline)
        self._problems += foreign_markup(inline.content, places)
        for block in split_paragraph(list(self.phrases.items(inline, places))):
            if nested and isinstance(block, PageBreak | WideMarkdown):
                name = "wide()" if isinstance(block, WideMarkdown) else "page_break()"
                message = f"{name} cannot go inside a list, a box or a wide block"
                hint = "put it between them, with a blank line on each side"
                self._problems.append(error("misplaced-block", message, block.place, hint=hint))
            elif isinstance(block, WideMarkdown):
                yield WideBlock(tuple(self._document(block.text, nested=True)), block.place)
            else:
                yield block

    def _note_mark(self, node: SyntaxTreeNode, place: Place) -> InlineText:
        label = node.meta.get("label") or f"in place {node.meta['id']}"
        mark = self.footnotes.mark(label, place)
        if "label" not in node.meta:
            lines = self._parser.inline_note(node.meta["id"]).replace("\n", " ")
            marked = self._placeholders.line_mark(place.file, place.line or 1) + lines
            self.footnotes.define(label, tuple(self._document(marked, nested=True)), place)
        return mark

    def _heading(self, node: SyntaxTreeNode, place: Place) -> Heading:
        """With no id, it is named as on GitHub, so that links work there too: a second Scoring is scoring-1."""
        phrase = self.phrases.phrase(node.children[0], self._span(node))
        written = node.meta.get("attributes", {})
        attributes = {key: phrase_text(self.phrases.typed(value, place)) for key, value in written.items()}
        known = _HEADING_KEYS + _PLACING_KEYS * (self.footnotes.part > 1)
        report_unknown(attributes, known, "a heading takes an id, as {#scoring}", place, self._problems)
        base = name = slug(attributes.get("id") or phrase_text(phrase))
        while name in self.anchors:
            name = f"{base}-{self.anchors[base]}"
            self.anchors[base] += 1
        self.anchors[name] = 1
        replaces, after = (slug(attributes.get(key, "")) for key in _PLACING_KEYS)
        return Heading(int(node.tag[1]), phrase, name, place, replaces, after)

    def _first_number(self, node: SyntaxTreeNode) -> int:
        """Markdown counts on from the first number. Numbers that all differ and skip may be meant as typed."""
        numbers = [int(item.info) for item in node.children]
        if len(set(numbers)) == len(numbers):
            for printed, (typed, item) in enumerate(zip(numbers, node.children, strict=True), numbers[0]):
                if typed != printed:
                    message = f"this item is numbered {typed}, but prints as {printed}"
                    hint = f"to keep the number, write {typed}\\{item.markup} or use a table; else number every item 1"
                    self._problems.append(warning("ignored-markup", message, self._span(item)[0], hint=hint))
                    break
        return numbers[0]

    def _report_lost_sign(self, node: SyntaxTreeNode, place: Place) -> None:
        """`+ 2 gold` straight above `- 1 wood` is a gain and a loss, which Markdown takes for two lists."""
        following = node.next_sibling
        if not following or following.type != "bullet_list" or {node.markup, following.markup} != {"+", "-"}:
            return
        if all(_SIGNED.search(self._lines[each.map[0]]) for each in (node, following) if each.map):
            message = "the + and - before these numbers print as bullets"
            hint = "to keep the signs, leave out the space, as in +2"
            self._problems.append(warning("ignored-markup", message, place, hint=hint))

    def _callout(self, node: SyntaxTreeNode, place: Place) -> Callout:
        opening = node.children[0].children[0] if node.children and node.children[0].type == "paragraph" else None
        if opening is None or not opening.token or not (match := _BOX.match(opening.content)):
            return Callout("quote", (), tuple(self._blocks(node.children)), place)
        if (word := match[1].lower()) not in _BOXES:
            message = f"there is no kind of box {quote(match[1])}"
            self._problems.append(error("bad-value", message, place, hint=suggest(word, _BOXES)))
        nodes, places = opening.children, self._span(opening)
        end = next((n for n, child in enumerate(nodes) if child.type in ("softbreak", "hardbreak")), len(nodes))
        if marked := nodes[0].token:
            marked.content = _BOX.sub("", marked.content, count=1)
        opening.children = nodes[:end]
        title = self.phrases.phrase(opening, places) or (InlineText(self._titles.get(word, word), place),)
        opening.children = nodes[end:]
        return Callout(_BOXES.get(word, "note"), title, tuple(self._blocks(node.children)), place)

    def _table(self, node: SyntaxTreeNode, place: Place) -> MarkdownTable:
        lines = [line for part in node.children for line in part.children]
        aligns = tuple(_ALIGNS.get(cell.attrs.get("style"), "start") for cell in lines[0].children)
        rows: list[TableRow] = []
        for line in lines:
            places = self._span(line)
            written = escapedSplit(self._lines[line.map[0] if line.map else 0].lstrip("> \t").removeprefix("|"))
            if rows and any(cell.strip() for cell in written[len(aligns) :]):
                message = f"this row has more cells than the table's {len(aligns)} columns"
                self._problems.append(error("stray-cell", message, places[0], hint="write a bar within a cell as \\|"))
            rows.append(
                TableRow(tuple(self.phrases.phrase(cell.children[0], places) for cell in line.children), places[0])
            )
        return MarkdownTable(aligns, rows[0], tuple(rows[1:]), place)
