"""Lays out legends, glossaries and the table of contents."""

import math
from collections.abc import Sequence
from dataclasses import replace

from generator.rulebook.blocks import Block, Contents, Heading, InlineText, Term, TermList, unwrapped
from generator.rulebook.layout.design import TextRole
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.page_numbers import PageNumbers
from generator.rulebook.strips import ColumnPart, Keep, Strip, kept_together, total_height, translated, with_space_above
from generator.scene import Box, Path, Shape, Stroke


def term_strips(block: TermList, measure: ColumnPart, role: TextRole, setter: TextSetter) -> list[Strip]:
    em = role.style.size
    measure = measure._replace(width=min(measure.width, setter.design.longest_line))
    large = role.changed(scale=1.45)
    widest = max((setter.widths(term.sign, large)[1] for term in block.terms), default=0) if block.icons else 0
    strips: list[Strip] = []
    for term in block.terms:
        if block.icons:
            own = _legend_entry(term, min(widest + 0.01, measure.width / 2), measure, role, block, setter)
        else:
            sign = tuple(part._replace(emphasis=part.emphasis._replace(bold=True)) for part in term.sign)
            own = setter.strips(
                (*sign, InlineText(" · " * bool(term.meaning), block.place), *term.meaning), role, measure
            )
        strips += with_space_above(own, em * 0.3)
    return strips


def _legend_entry(
    term: Term, width: float, measure: ColumnPart, role: TextRole, block: TermList, setter: TextSetter
) -> list[Strip]:
    """The icon is larger than the text, and level with the middle of its first two lines."""
    large = role.changed(scale=1.45)._replace(leading=1.05)
    signs = setter.strips(term.sign, large, ColumnPart(measure.x, width), "middle")
    indent = width + role.style.size * 0.6
    lines = setter.strips(term.meaning, role, ColumnPart(measure.x + indent, measure.width - indent))
    height = max(total_height(signs), total_height(lines[:2]))
    nodes = []
    for stack in (signs, lines[:2]):
        y = (height - total_height(stack)) / 2
        for strip in stack:
            nodes.append(translated(strip.nodes, 0, y))
            y += strip.height
    return [Strip(height, block.place, tuple(nodes)), *kept_together(lines[2:], Keep.STRONG)]


def listed_headings(blocks: Sequence[Block]) -> list[Heading]:
    """Those that the contents may list: not the heading of the contents itself, nor a title above all the others."""
    flat = unwrapped(blocks)
    pairs = zip(flat, [*flat[1:], None], strict=False)
    headings = [b for b, after in pairs if isinstance(b, Heading) and b.phrase and not isinstance(after, Contents)]
    titled = len(headings) > 1 and headings[0].level == 1 and all(other.level > 1 for other in headings[1:])
    return headings[titled:]


def contents_strips(
    block: Contents, headings: Sequence[Heading], page_numbers: PageNumbers, measure: ColumnPart, setter: TextSetter
) -> list[Strip]:
    """Each heading, a dotted leader and its page. The whole line is a link."""
    design = setter.design
    outermost = min((heading.level for heading in headings), default=1)
    right = measure.x + measure.width
    strips: list[Strip] = []
    for heading in headings:
        if (rank := heading.level - outermost) >= block.depth:
            continue
        role = design.small if rank else design.body.changed(weight=500)
        room = measure.inset(rank * design.em, design.em * 2)
        own = setter.strips(heading.phrase, role, room)
        end = room.x + setter.lines(heading.phrase, role, room.width)[-1].width + design.em * 0.4
        page_number = (InlineText(str(page_numbers.page(heading.anchor, block.place)), block.place),)
        (number,) = setter.lines(page_number, role.changed(weight=700, fill=design.accent), math.inf)
        y, stop = own[-1].baseline or 0, right - number.width - design.em * 0.4
        dots = Stroke(design.tint(0.6), 0.3, dashes=(0.3, 0.9))
        leader = [Shape(Path.through([(stop, y - 0.15), (end, y - 0.15)]), stroke=dots)] if stop > end else []
        own[-1] = replace(own[-1], nodes=(*own[-1].nodes, *leader, translated(number.nodes, right - number.width, y)))
        own = [replace(s, links=((heading.anchor, Box(measure.x, 0, measure.width, s.height)),)) for s in own]
        strips += with_space_above(own, 0 if rank else design.em * 0.15)
    return strips
