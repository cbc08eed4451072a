"""Lays out the paragraphs of prose: the space between them, and the indents of list items."""

from collections.abc import Sequence

from generator.text.paragraph import ParagraphLayout, ParagraphRun, ShapedParagraph
from generator.text.style import ParagraphStyle

MARKER_GAP = 0.35
"""In ems, between a list item's marker and its text."""


def lay_out(paragraphs: Sequence[ShapedParagraph], starts: Sequence[ParagraphRun | None]) -> None:
    """Gives each paragraph its layout. `starts` has, for each, the span that gave it a `ParagraphStyle`, if any did."""
    styles = [_style(start) for start in starts]
    markers = [
        ShapedParagraph([start._replace(text=style.marker)], rtl=paragraph.rtl) if start and style.marker else None
        for paragraph, start, style in zip(paragraphs, starts, styles, strict=True)
    ]
    columns = _marker_columns(styles, markers)
    space = 0.0
    indents = [0.0]
    for paragraph, style, marker, column in zip(paragraphs, styles, markers, columns, strict=True):
        if marker:
            indents = indents[: style.level]
            indents.append(indents[-1] + column[0] + MARKER_GAP * marker.parts[0].run.style.size)
        else:
            indents = indents[: style.level + 1]
        if space or style.level or style.divider:
            paragraph.layout = ParagraphLayout(space, indents[-1], marker, style.divider)
        space = style.space_after


def _style(start: ParagraphRun | None) -> ParagraphStyle:
    return (start and start.run.style.paragraph) or ParagraphStyle()


def _marker_columns(styles: list[ParagraphStyle], markers: list[ShapedParagraph | None]) -> list[list[float]]:
    """For each item, the width of its list's widest marker. The items of one list share one entry."""
    columns: list[list[float]] = []
    open_lists: dict[int, list[float]] = {}
    for style, marker in zip(styles, markers, strict=True):
        open_lists = {level: column for level, column in open_lists.items() if level <= style.level}
        column = open_lists.setdefault(style.level, [0.0])
        if marker:
            column[0] = max(column[0], marker.width)
        columns.append(column)
    return columns
