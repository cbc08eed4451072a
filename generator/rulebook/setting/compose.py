"""Blocks in, sections of strips out: where headings, lists and boxes get their shape and spacing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.rulebook.blocks import (
    Block,
    Callout,
    Contents,
    Divider,
    DocumentTableBlock,
    Heading,
    InlineText,
    ItemList,
    PageBreak,
    Paragraph,
    Terms,
    Wide,
    plain,
)
from generator.rulebook.folios import Folios
from generator.rulebook.setting import ornaments
from generator.rulebook.setting.figures import figure_strips
from generator.rulebook.setting.indexes import contents_strips, listed_headings, term_strips
from generator.rulebook.setting.look import TextRole
from generator.rulebook.setting.setter import Setter
from generator.rulebook.setting.tables import table_strips
from generator.rulebook.strips import Anchor, Bond, Measure, Section, Strip, StripBackground, bonded, led, moved
from generator.scene import Node

_MOST_BOXES = 4
"""Boxes deeper than this are only indented: each one adds to every line within it, and nobody could tell them apart."""


class _Context(NamedTuple):
    """What a block inherits from those around it. `nesting` counts the lists that it is in, and `boxes` the boxes."""

    measure: Measure
    voice: TextRole
    nesting: int = 0
    boxes: int = 0


def compose(blocks: Sequence[Block], setter: Setter, folios: Folios) -> list[Section]:
    look = setter.look
    composer = _Composer(setter, blocks, folios)
    sections = []
    for run, wide, new_page in _runs(blocks):
        strips = composer.stack(run, _Context(look.measure(wide=wide), look.body))
        sections.append(Section(strips, 1 if wide else look.columns, new_page, look.rtl))
    return sections


def _levels(blocks: Sequence[Block]) -> Iterator[int]:
    for block in blocks:
        if isinstance(block, Heading):
            yield block.level
        elif isinstance(block, Wide):
            yield from _levels(block.blocks)


def _runs(blocks: Sequence[Block]) -> Iterator[tuple[list[Block], bool, bool]]:
    """Blocks that share their columns, whether they are wide, and whether they start a page."""
    run: list[Block] = []
    new_page = False
    for block in blocks:
        if isinstance(block, PageBreak | Wide):
            headings: list[Block] = []
            while run and isinstance(run[-1], Heading):
                headings.insert(0, run.pop())
            if run:
                yield run, False, new_page
                new_page = False
            if isinstance(block, Wide):
                yield [*headings, *block.blocks], True, new_page
                run, new_page = [], False
            else:
                run, new_page = headings, True
        else:
            run.append(block)
    if run:
        yield run, False, new_page


class _Composer:
    def __init__(self, setter: Setter, document: Sequence[Block], folios: Folios) -> None:
        self._outermost = min(_levels(document), default=1)
        """The level of the document's main headings, be they written with one # or with more."""
        self._headings = listed_headings(document)
        self._folios = folios
        self._setter = setter
        self._look = setter.look

    def stack(self, blocks: Sequence[Block], context: _Context) -> list[Strip]:
        strips: list[Strip] = []
        previous: Block | None = None
        for block in blocks:
            if not (own := self._strips(block, context)):
                continue
            if previous is not None:
                space, bond = self._joint(previous, block, context)
                own[0] = replace(own[0], space=space, bond=bond)
            strips += own
            previous = block
        return strips

    def _rank(self, heading: Heading) -> int:
        return max(0, heading.level - self._outermost)

    def _joint(self, above: Block, below: Block, context: _Context) -> tuple[float, Bond]:
        """The space between two blocks, and how firmly they hold together."""
        em = self._look.em
        if isinstance(above, Heading):
            return em * (0.5 if not self._rank(above) else 0.12 if isinstance(below, Paragraph) else 0.35), Bond.FAST
        if isinstance(below, Heading):
            return em * self._look.air * (1.6, 0.95, 0.7)[min(self._rank(below), 2)], Bond.FREE
        introduced = isinstance(above, Paragraph) and plain(above.phrase).endswith(":")
        prose = isinstance(above, Paragraph | ItemList) and isinstance(below, Paragraph | ItemList)
        space = 0.9 if not prose else 0.25 if context.nesting else 0.5
        return em * self._look.air * space, Bond.FIRM if introduced else Bond.FREE

    def _strips(self, block: Block, context: _Context) -> list[Strip]:
        match block:
            case Paragraph():
                measure = context.measure._replace(width=min(context.measure.width, self._look.longest_line))
                return self._setter.strips(block.phrase, context.voice, measure)
            case Heading():
                return self._heading(block, context.measure)
            case ItemList():
                return self._list(block, context)
            case Callout():
                return self._callout(block, context)
            case DocumentTableBlock():
                return table_strips(block, context.measure, self._setter)
            case Terms():
                return term_strips(block, context.measure, context.voice, self._setter)
            case Contents():
                return contents_strips(block, self._headings, self._folios, context.measure, self._setter)
            case Divider():
                return [Strip(self._look.em, block.place, ornaments.divider(self._look, context.measure))]
            case Wide() | PageBreak():
                return []  # Refused within other blocks when the Markdown was read.
            case _:
                return figure_strips(block, context.measure, self._setter)

    def _heading(self, heading: Heading, measure: Measure) -> list[Strip]:
        strips = self._setter.strips(heading.phrase, self._look.heading(self._rank(heading)), measure)
        if not strips:
            return []
        if not self._rank(heading):
            strips.append(Strip(self._look.em * 0.4, heading.place, ornaments.underline(self._look, measure)))
        anchor = Anchor(heading.anchor, plain(heading.phrase), self._rank(heading))
        first = replace(strips[0], anchor=anchor, space=self._look.em * self._look.air * 1.6)
        return [first, *bonded(strips[1:], Bond.FAST)]

    def _list(self, block: ItemList, context: _Context) -> list[Strip]:
        em = context.voice.style.size
        steps = block.start is not None and not context.nesting
        digits = len(str((block.start or 0) + len(block.items) - 1))
        indent = em * (1.1 if block.start is None else 1.75 + 0.5 * max(0, digits - 2) if steps else 0.75 + digits / 2)
        inner = context._replace(measure=context.measure.inset(indent), nesting=context.nesting + 1)
        strips: list[Strip] = []
        for index, item in enumerate(block.items):
            own = self.stack(item, inner) or [Strip(context.voice.line, block.place)]
            # An item that opens with a box or a picture has its marker beside the top of that.
            baseline = own[0].baseline or em
            marker = moved(self._marker(block, index, context), context.measure.x, baseline)
            own[0] = replace(own[0], nodes=(marker, *own[0].nodes))
            lonely = index in (1, len(block.items) - 1) and len(own) == 1
            strips += led(own, em * (0.4 if steps else 0.22), Bond.FIRM if index and lonely else Bond.FREE)
        return strips

    def _marker(self, block: ItemList, index: int, context: _Context) -> tuple[Node, ...]:
        """Drawn from the item's leading edge on its first baseline."""
        look, em = self._look, context.voice.style.size
        if block.start is None:
            return (ornaments.diamond(em * 0.3, -em * 0.27, em * 0.2, look.accent, hollow=context.nesting % 2 == 1),)
        number = str(block.start + index)
        if not context.nesting:
            return (moved(ornaments.badge(number, em * 0.62, self._setter, block.place), em * 0.62, -em * 0.3),)
        voice = context.voice.but(weight=700, fill=look.accent)
        # A right-to-left mark puts the point after the number, as it is read.
        label = f"\u200f{number}." if look.rtl else f"{number}."
        return self._setter.lines((InlineText(label, block.place),), voice, look.area.width)[0].nodes

    def _callout(self, block: Callout, context: _Context) -> list[Strip]:
        look, (x, width) = self._look, context.measure
        voice, padding = context.voice, look.em * 0.65
        if block.kind == "example":
            panel = StripBackground(x, width, look.paper, edge=look.tint(0.5), radius=look.em * 0.45)
        elif block.kind == "quote":
            panel = StripBackground(x, width, None, bar=look.tint(0.35))
            voice, padding = voice._replace(style=voice.style._replace(italic=True)), look.em * 0.15
        else:
            panel = StripBackground(x, width, look.tint(0.08), bar=look.accent if block.kind == "note" else None)
        inner = _Context(
            context.measure.inset(look.em * 0.95, look.em * 0.8), voice, context.nesting, context.boxes + 1
        )
        title = self._setter.strips(block.title, look.display.but(scale=0.92), inner.measure)
        body = self.stack(block.blocks, inner)
        content = bonded(title, Bond.FAST) + (led(body, look.em * 0.25, Bond.FAST) if title else body)
        if context.boxes >= _MOST_BOXES:
            return content

        def boxed(strips: Sequence[Strip]) -> tuple[Strip, ...]:
            return tuple(replace(strip, panels=(panel, *strip.panels)) for strip in strips)

        pad = Strip(padding, block.place, panels=(panel,))
        inside = [
            replace(strip, reopening=(pad, *boxed(strip.reopening)), closing=(*boxed(strip.closing), pad))
            for strip in boxed(bonded(content, Bond.FIRM))
        ]
        inside[:1] = [replace(strip, space=0, bond=Bond.FAST) for strip in inside[:1]]
        return [pad, *inside, replace(pad, bond=Bond.FAST)]
