"""Lays out headings, lists and boxes, and sets the space between blocks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.rulebook.blocks import (
    NOTE_LINK,
    Block,
    Callout,
    Contents,
    Divider,
    Footnote,
    Heading,
    InlineText,
    ItemList,
    MarkdownTable,
    PageBreak,
    Paragraph,
    PictureFigure,
    TermList,
    WideBlock,
    phrase_text,
    unwrapped,
)
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.design import TextRole
from generator.rulebook.layout.figures import asked_width, figure_strips
from generator.rulebook.layout.footnotes import with_footnotes
from generator.rulebook.layout.indexes import contents_strips, listed_headings, term_strips
from generator.rulebook.layout.tables import least_table_width, table_strips
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.strips import (
    Anchor,
    ColumnPart,
    Keep,
    Section,
    Strip,
    StripBackground,
    kept_together,
    translated,
    with_space_above,
)
from generator.scene import Node

_MOST_BOXES = 4
"""Boxes deeper than this are only indented: each one adds to every line within it, and nobody could tell them apart."""


class _Context(NamedTuple):
    """What a block inherits from those around it. `nesting` counts the lists that it is in, and `boxes` the boxes."""

    measure: ColumnPart
    role: TextRole
    nesting: int = 0
    boxes: int = 0


def compose(
    blocks: Sequence[Block], notes: Sequence[Footnote], setter: TextSetter, page_numbers: PageNumbers
) -> list[Section]:
    design = setter.design
    composer = _Composer(setter, blocks, page_numbers)
    sections = []
    for run, wide, new_page in _runs([_widened_if_needed(block, setter) for block in blocks]):
        strips = composer.stack(run, _Context(design.measure(wide=wide), design.body))
        sections.append(Section(strips, 1 if wide else design.columns, new_page, design.rtl))
    return with_footnotes(sections, notes, composer.footnote, design)


def _widened_if_needed(block: Block, setter: TextSetter) -> Block:
    """A block that is too wide for a column runs across the page."""
    design = setter.design
    too_wide = design.area.width > design.column_width and _least_width(block, setter) > design.column_width + 0.01
    return WideBlock((block,), block.place) if too_wide else block


def _least_width(block: Block, setter: TextSetter) -> float:
    """The width that the tables and sized pictures in a block need."""
    match block:
        case MarkdownTable():
            return least_table_width(block, setter)
        case PictureFigure():
            return asked_width(block, setter)
        case Callout() | ItemList():
            inner = block.blocks if isinstance(block, Callout) else [each for item in block.items for each in item]
            return max((_least_width(each, setter) for each in inner), default=0) + setter.design.em * 1.75
        case _:
            return 0


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[list[Block], bool, bool]]:
    """Blocks that share their columns, whether they are wide, and whether they start a page."""
    run: list[Block] = []
    new_page = False
    for block in blocks:
        if isinstance(block, PageBreak | WideBlock):
            headings: list[Block] = []
            while run and isinstance(run[-1], Heading):
                headings.insert(0, run.pop())
            if run:
                yield run, False, new_page
                new_page = False
            if isinstance(block, WideBlock):
                yield [*headings, *block.blocks], True, new_page
                run, new_page = [], False
            else:
                run, new_page = headings, True
        else:
            run.append(block)
    if run:
        yield run, False, new_page


class _Composer:
    def __init__(self, setter: TextSetter, document: Sequence[Block], page_numbers: PageNumbers) -> None:
        self._outermost = min((each.level for each in unwrapped(document) if isinstance(each, Heading)), default=1)
        """The level of the document's main headings, be they written with one # or with more."""
        self._headings = listed_headings(document)
        self._page_numbers = page_numbers
        self._setter = setter
        self._design = setter.design

    def stack(self, blocks: Sequence[Block], context: _Context) -> list[Strip]:
        strips: list[Strip] = []
        previous: Block | None = None
        for block in blocks:
            if not (own := self._strips(block, context)):
                continue
            if previous is not None:
                space, keep = self._gap_between(previous, block, context)
                own[0] = replace(own[0], space=space, keep=keep)
            strips += own
            previous = block
        return strips

    def footnote(self, note: Footnote) -> list[Strip]:
        design, role = self._design, self._design.small.changed(scale=0.92)
        measure = design.measure(wide=False)
        label = (InlineText(str(note.number), note.place),)
        (number,) = self._setter.lines(label, role.changed(weight=700, fill=design.accent), math.inf)
        inner = _Context(measure.inset(max(number.width + design.em * 0.4, design.em)), role, nesting=1)
        first, *others = self.stack(note.blocks, inner) or [Strip(role.line, note.place)]
        nodes = translated(number.nodes, measure.x, first.baseline or design.em), *first.nodes
        anchor = Anchor((f"{NOTE_LINK}{note.number}",), "", 0)
        return [replace(first, nodes=nodes, anchor=anchor, space=design.em * 0.25), *others]

    def _rank(self, heading: Heading) -> int:
        return max(0, heading.level - self._outermost)

    def _gap_between(self, above: Block, below: Block, context: _Context) -> tuple[float, Keep]:
        """The space between two blocks, and how firmly they hold together."""
        em = self._design.em
        if isinstance(above, Heading):
            return em * (0.5 if not self._rank(above) else 0.12 if isinstance(below, Paragraph) else 0.35), Keep.ALWAYS
        if isinstance(below, Heading):
            return em * self._design.spacing * (1.6, 0.95, 0.7)[min(self._rank(below), 2)], Keep.NONE
        introduced = isinstance(above, Paragraph) and phrase_text(above.phrase).endswith(":")
        prose = isinstance(above, Paragraph | ItemList) and isinstance(below, Paragraph | ItemList)
        space = 0.9 if not prose else 0.25 if context.nesting else 0.5
        return em * self._design.spacing * space, Keep.STRONG if introduced else Keep.NONE

    def _strips(self, block: Block, context: _Context) -> list[Strip]:
        match block:
            case Paragraph():
                measure = context.measure._replace(width=min(context.measure.width, self._design.longest_line))
                return self._setter.strips(block.phrase, context.role, measure)
            case Heading():
                return self._heading(block, context.measure)
            case ItemList():
                return self._list(block, context)
            case Callout():
                return self._callout(block, context)
            case MarkdownTable():
                return table_strips(block, context.measure, self._setter)
            case TermList():
                return term_strips(block, context.measure, context.role, self._setter)
            case Contents():
                return contents_strips(block, self._headings, self._page_numbers, context.measure, self._setter)
            case Divider():
                return [Strip(self._design.em, block.place, ornaments.divider(self._design, context.measure))]
            case WideBlock() | PageBreak():
                return []  # Refused within other blocks when the Markdown was read.
            case _:
                return figure_strips(block, context.measure, self._setter)

    def _heading(self, heading: Heading, measure: ColumnPart) -> list[Strip]:
        strips = self._setter.strips(heading.phrase, self._design.heading(self._rank(heading)), measure)
        if not strips:
            return []
        if not self._rank(heading):
            strips.append(Strip(self._design.em * 0.4, heading.place, ornaments.underline(self._design, measure)))
        anchor = Anchor((heading.anchor, *heading.aliases), phrase_text(heading.phrase), self._rank(heading))
        first = replace(strips[0], anchor=anchor, space=self._design.em * self._design.spacing * 1.6)
        return [first, *kept_together(strips[1:], Keep.ALWAYS)]

    def _list(self, block: ItemList, context: _Context) -> list[Strip]:
        em = context.role.style.size
        steps = block.start is not None and not context.nesting
        digits = len(str((block.start or 0) + len(block.items) - 1))
        indent = em * (1.1 if block.start is None else 1.75 + 0.5 * max(0, digits - 2) if steps else 0.75 + digits / 2)
        inner = context._replace(measure=context.measure.inset(indent), nesting=context.nesting + 1)
        strips: list[Strip] = []
        for index, item in enumerate(block.items):
            own = self.stack(item, inner) or [Strip(context.role.line, block.place)]
            # An item that opens with a box or a picture has its marker beside the top of that.
            baseline = own[0].baseline or em
            marker = translated(self._marker(block, index, context), context.measure.x, baseline)
            own[0] = replace(own[0], nodes=(marker, *own[0].nodes))
            is_stranded = index in (1, len(block.items) - 1) and len(own) == 1
            strips += with_space_above(
                own, em * (0.4 if steps else 0.22), Keep.STRONG if index and is_stranded else Keep.NONE
            )
        return strips

    def _marker(self, block: ItemList, index: int, context: _Context) -> tuple[Node, ...]:
        """Drawn from the item's leading edge on its first baseline."""
        design, em = self._design, context.role.style.size
        if block.start is None:
            return (ornaments.diamond(em * 0.3, -em * 0.27, em * 0.2, design.accent, hollow=context.nesting % 2 == 1),)
        number = str(block.start + index)
        if not context.nesting:
            return (translated(ornaments.badge(number, em * 0.62, self._setter, block.place), em * 0.62, -em * 0.3),)
        role = context.role.changed(weight=700, fill=design.accent)
        # A right-to-left mark puts the point after the number, as it is read.
        label = f"\u200f{number}." if design.rtl else f"{number}."
        return self._setter.lines((InlineText(label, block.place),), role, design.area.width)[0].nodes

    def _callout(self, block: Callout, context: _Context) -> list[Strip]:
        design, (x, width) = self._design, context.measure
        role, padding = context.role, design.em * 0.65
        if block.kind == "example":
            background = StripBackground(x, width, design.paper, edge=design.tint(0.5), radius=design.em * 0.45)
        elif block.kind == "quote":
            background = StripBackground(x, width, None, bar=design.tint(0.35))
            role, padding = role._replace(style=role.style._replace(italic=True)), design.em * 0.15
        else:
            background = StripBackground(
                x, width, design.tint(0.08), bar=design.accent if block.kind == "note" else None
            )
        inner = _Context(
            context.measure.inset(design.em * 0.95, design.em * 0.8), role, context.nesting, context.boxes + 1
        )
        title = self._setter.strips(block.title, design.display.changed(scale=0.92), inner.measure)
        body = self.stack(block.blocks, inner)
        content = kept_together(title, Keep.ALWAYS) + (
            with_space_above(body, design.em * 0.25, Keep.ALWAYS) if title else body
        )
        if context.boxes >= _MOST_BOXES:
            return content

        def boxed(strips: Sequence[Strip]) -> tuple[Strip, ...]:
            return tuple(replace(strip, backgrounds=(background, *strip.backgrounds)) for strip in strips)

        pad = Strip(padding, block.place, backgrounds=(background,))
        inside = [
            replace(strip, reopening=(pad, *boxed(strip.reopening)), closing=(*boxed(strip.closing), pad))
            for strip in boxed(kept_together(content, Keep.STRONG))
        ]
        inside[:1] = [replace(strip, space=0, keep=Keep.ALWAYS) for strip in inside[:1]]
        return [pad, *inside, replace(pad, keep=Keep.ALWAYS)]
