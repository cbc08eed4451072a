"""A legend, a glossary or the contents in, strips out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.rulebook.blocks import Block, Contents, Heading, InlineText, Term, Terms, Wide
from generator.rulebook.folios import Folios
from generator.rulebook.setting.look import TextRole
from generator.rulebook.setting.setter import Setter
from generator.rulebook.strips import Bond, Measure, Strip, bonded, depth, led, moved
from generator.scene import Box, Path, Shape, Stroke


def term_strips(block: Terms, measure: Measure, voice: TextRole, setter: Setter) -> list[Strip]:
    em = voice.style.size
    measure = measure._replace(width=min(measure.width, setter.look.longest_line))
    large = voice.but(scale=1.45)
    widest = max((setter.widths(term.sign, large)[1] for term in block.terms), default=0) if block.pictured else 0
    strips: list[Strip] = []
    for term in block.terms:
        if block.pictured:
            own = _pictured(term, min(widest + 0.01, measure.width / 2), measure, voice, block, setter)
        else:
            sign = tuple(part._replace(emphasis=part.emphasis._replace(bold=True)) for part in term.sign)
            own = setter.strips((*sign, InlineText(" · ", block.place), *term.meaning), voice, measure)
        strips += led(own, em * 0.3)
    return strips


def _pictured(term: Term, width: float, measure: Measure, voice: TextRole, block: Terms, setter: Setter) -> list[Strip]:
    """The icon is larger than the text, and level with the middle of its first two lines."""
    large = voice.but(scale=1.45)._replace(leading=1.05)
    signs = setter.strips(term.sign, large, Measure(measure.x, width), "middle")
    indent = width + voice.style.size * 0.6
    lines = setter.strips(term.meaning, voice, Measure(measure.x + indent, measure.width - indent))
    height = max(depth(signs), depth(lines[:2]))
    nodes = []
    for stack in (signs, lines[:2]):
        y = (height - depth(stack)) / 2
        for strip in stack:
            nodes.append(moved(strip.nodes, 0, y))
            y += strip.height
    return [Strip(height, block.place, tuple(nodes)), *bonded(lines[2:], Bond.FIRM)]


def listed_headings(blocks: Sequence[Block]) -> list[Heading]:
    """Those that the contents may list: not the heading of the contents itself, nor a title above all the others."""
    flat = list(_opened(blocks))
    pairs = zip(flat, [*flat[1:], None], strict=False)
    headings = [b for b, after in pairs if isinstance(b, Heading) and b.phrase and not isinstance(after, Contents)]
    titled = len(headings) > 1 and headings[0].level == 1 and all(other.level > 1 for other in headings[1:])
    return headings[titled:]


def _opened(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from block.blocks if isinstance(block, Wide) else (block,)


def contents_strips(
    block: Contents, headings: Sequence[Heading], folios: Folios, measure: Measure, setter: Setter
) -> list[Strip]:
    """Each heading, a dotted leader and its page. The whole line is a link."""
    look = setter.look
    outermost = min((heading.level for heading in headings), default=1)
    right = measure.x + measure.width
    strips: list[Strip] = []
    for heading in headings:
        if (rank := heading.level - outermost) >= block.depth:
            continue
        voice = look.small if rank else look.body.but(weight=500)
        room = measure.inset(rank * look.em, look.em * 2)
        own = setter.strips(heading.phrase, voice, room)
        end = room.x + setter.lines(heading.phrase, voice, room.width)[-1].width + look.em * 0.4
        folio = (InlineText(str(folios.page(heading.anchor, block.place)), block.place),)
        (number,) = setter.lines(folio, voice.but(weight=700, fill=look.accent), math.inf)
        y, stop = own[-1].baseline or 0, right - number.width - look.em * 0.4
        dots = Stroke(look.tint(0.6), 0.3, dashes=(0.3, 0.9))
        leader = [Shape(Path.through([(stop, y - 0.15), (end, y - 0.15)]), stroke=dots)] if stop > end else []
        own[-1] = replace(own[-1], nodes=(*own[-1].nodes, *leader, moved(number.nodes, right - number.width, y)))
        own = [replace(s, links=((heading.anchor, Box(measure.x, 0, measure.width, s.height)),)) for s in own]
        strips += led(own, 0 if rank else look.em * 0.15)
    return strips
