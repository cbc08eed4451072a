"""Draws finished pages from their columns, with box backgrounds, footers, bookmarks and links."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.problems import error
from generator.rulebook.blocks import InlineText, Phrase, phrase_text
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.text_setter import TextSetter
from generator.rulebook.paginate import PageColumn
from generator.rulebook.strips import Strip, StripBackground, reflected, translated
from generator.scene import WHITE, Bookmark, Group, Link, Node, Page


class _Target(NamedTuple):
    page: int
    y: float


def draw_pages(pages: Sequence[Sequence[PageColumn]], running: Phrase, setter: TextSetter) -> list[Page]:
    """`running` is the footer's text."""
    top, width = setter.design.area.y, setter.design.page.width
    targets = {
        name: _Target(number, y)
        for number, columns in enumerate(pages)
        for column in columns
        for strip, y in _positions(column, top)
        if strip.anchor
        for name in strip.anchor.names
    }
    footer = _footer(running, setter)
    finished = []
    level = -1
    for number, columns in enumerate(pages):
        nodes: list[Node] = []
        links: list[Link] = []
        bookmarks: list[Bookmark] = []
        for column in columns:
            x = setter.design.area.x + column.number * (setter.design.column_width + setter.design.gutter)
            placed = list(_positions(column, top))
            painted, own = translated(_column_nodes(placed), x, 0), list(_links(placed, x, targets))
            if column.mirrored:
                painted = reflected([painted], width / 2)
                own = [link._replace(box=link.box._replace(x=width - link.box.right)) for link in own]
            nodes.append(painted)
            links += own
            for strip, y in placed:
                if strip.anchor and strip.anchor.title:
                    # An outline cannot skip a level, though headings can.
                    level = min(strip.anchor.level, level + 1)
                    bookmarks.append(Bookmark(strip.anchor.title, level, y))
            _check_height(column, setter)
        page_number = _page_number(number + 1, running, setter)
        nodes += [footer, reflected([page_number], width / 2) if setter.design.rtl else page_number]
        finished.append(Page(setter.design.page, Group(tuple(nodes)), tuple(bookmarks), tuple(links)))
    return finished


def _positions(column: PageColumn, top: float) -> Iterator[tuple[Strip, float]]:
    y = top + column.top
    for strip in column.strips:
        y += strip.space
        yield strip, y
        y += strip.height


def _column_nodes(placed: Sequence[tuple[Strip, float]]) -> list[Node]:
    spans: dict[StripBackground, tuple[float, float]] = {}
    for strip, y in placed:
        for background in strip.backgrounds:
            spans[background] = (spans[background][0] if background in spans else y, y + strip.height)
    behind = [node for background, span in spans.items() for node in ornaments.draw_background(background, *span)]
    return behind + [translated(strip.nodes, 0, y) for strip, y in placed if strip.nodes]


def _links(placed: Sequence[tuple[Strip, float]], x: float, targets: Mapping[str, _Target]) -> Iterator[Link]:
    for strip, y in placed:
        for name, box in strip.links:
            if name in targets:
                yield Link(box._replace(x=box.x + x, y=box.y + y), *targets[name])


def _check_height(column: PageColumn, setter: TextSetter) -> None:
    room = setter.design.area.height
    if column.bottom > room + 0.01:
        tallest = max(column.strips, key=lambda strip: strip.height)
        message = f"this needs a page with {column.bottom:.0f} mm of height for text, and there are {room:.0f} mm"
        setter.problems.append(error("overflow", message, tallest.place, hint="use a larger paper"))


def _footer(running: Phrase, setter: TextSetter) -> Group:
    design = setter.design
    area, role = design.area, design.display.changed(scale=0.72)
    room = area.width - design.em * 3
    natural = setter.widths(running, role)[1]
    if natural > room:
        # The cover has the title in full, so here it may end in an ellipsis.
        part = running[0]
        keep = int(len(phrase_text(running)) * room / natural * 0.8)
        running = (InlineText(phrase_text(running)[:keep].rstrip() + "…", part.place),)
    y = _footer_middle(setter)
    line, *_ = setter.lines(running, role, math.inf)
    nodes: list[Node] = [translated(line.nodes, area.x, y + role.style.size * 0.34)]
    start = area.x + line.width + design.em * 0.7
    if (length := area.right - design.em * 2.2 - start) > 0:
        nodes.append(ornaments.rule(start, y, length, design.tint(0.45)))
    return reflected(nodes, design.page.width / 2) if design.rtl else Group(tuple(nodes))


def _page_number(number: int, running: Phrase, setter: TextSetter) -> Group:
    design = setter.design
    radius = design.em * (0.55 + 0.22 * len(str(number)))
    x, y = design.area.right - radius, _footer_middle(setter)
    numeral = setter.centred(
        str(number), design.body.changed(scale=0.86, weight=700, fill=WHITE), x, y, running[0].place
    )
    return Group((ornaments.diamond(x, y, radius, design.accent), numeral))


def _footer_middle(setter: TextSetter) -> float:
    design = setter.design
    return design.area.bottom + min(design.em * 1.9, (design.page.height - design.area.bottom) * 0.4)
