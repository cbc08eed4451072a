"""Attaches each footnote to the line that first mentions it, so that it prints at the foot of that column."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generator.rulebook.blocks import NOTE_LINK, Footnote
from generator.rulebook.layout import ornaments
from generator.rulebook.layout.design import DocumentDesign
from generator.rulebook.strips import ColumnPart, Keep, Section, Strip, total_height

_TALLEST = 1 / 3
"""The share of a page that the notes of one line may take."""


def with_footnotes(
    sections: Sequence[Section],
    notes: Sequence[Footnote],
    note_strips: Callable[[Footnote], list[Strip]],
    design: DocumentDesign,
) -> list[Section]:
    """A note that is too long for that, or whose mark is not in the running text, goes at the document's end."""
    waiting = {f"{NOTE_LINK}{note.number}": note_strips(note) for note in notes}
    if not waiting:
        return list(sections)
    rule = _rule(notes[0], design.measure(wide=False), design)

    def attached(strip: Strip) -> Strip:
        own: list[Strip] = []
        for name, _ in strip.links:
            if name in waiting and total_height(own + waiting[name]) <= design.area.height * _TALLEST:
                own += waiting.pop(name)
        return replace(strip, notes=(rule, *own)) if own else strip

    sections = [section._replace(strips=list(map(attached, section.strips))) for section in sections]
    rest = [strip for strips in waiting.values() for strip in strips]
    if rest:
        rest[0] = replace(rest[0], keep=Keep.ALWAYS)
        sections.append(Section([rule, *rest], design.columns, mirrored=design.rtl))
    return sections


def _rule(note: Footnote, measure: ColumnPart, design: DocumentDesign) -> Strip:
    line = ornaments.rule(measure.x, 0, measure.width / 3, design.tint(0.6))
    return Strip(design.em * 0.1, note.place, (line,), space=design.em * 0.9)
