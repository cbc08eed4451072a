"""Lays out the paragraphs of prose: the space between them, and the indents of list items."""

from collections.abc import Sequence

from generator.scene import Stroke
from generator.text.paragraph import ParagraphLayout, ParagraphRun, ShapedParagraph
from generator.text.style import ParagraphStyle, Span

_MARKER_GAP = 0.38
_BULLET = 0.24
"""In ems."""


def lay_out_paragraphs(paragraphs: Sequence[ShapedParagraph], starts: Sequence[ParagraphRun | None]) -> None:
    """Gives each paragraph its layout. `starts` has, for each, the span that gave it a `ParagraphStyle`, if any did."""
    styles = [_style(start) for start in starts]
    markers = [
        _marker(start, style.marker, paragraph.rtl) if start and style.marker else None
        for paragraph, start, style in zip(paragraphs, starts, styles, strict=True)
    ]
    columns = _marker_columns(styles, markers)
    space = 0.0
    indents = [0.0]
    for paragraph, start, style, marker, column in zip(paragraphs, starts, styles, markers, columns, strict=True):
        gap = _MARKER_GAP * start.run.style.size if start else 0
        if marker:
            indents = indents[: max(style.level, 1)]
            indents.append(indents[-1] + column[0] + gap)
        else:
            indents = indents[: style.level + 1]
        space += style.space_before
        if space or marker or style.level or style.divider:
            paragraph.layout = ParagraphLayout(space, indents[-1], marker, indents[-1] - gap, style.divider)
        space = style.space_after


def _marker(start: ParagraphRun, text: str, rtl: bool) -> ShapedParagraph:
    """A font's bullet may be a speck, so it is thickened. Readers would copy a larger one apart from its line."""
    style, bullet = start.run.style, start.shaper[text]
    lacking = _BULLET - (bullet.bottom - bullet.top)
    if text == "•" and 0 < lacking < _BULLET and style.fill and not style.stroke:
        stroke = Stroke(style.fill, lacking * style.size, join="round")
        start = start._replace(run=Span(text, style._replace(stroke=stroke, stroke_first=False)))
    return ShapedParagraph([start._replace(text=text)], rtl=rtl)


def _style(start: ParagraphRun | None) -> ParagraphStyle:
    return (start and start.run.style.paragraph) or ParagraphStyle()


def _marker_columns(styles: list[ParagraphStyle], markers: list[ShapedParagraph | None]) -> list[list[float]]:
    """For each item, the width of its list's widest marker. The items of one list share one entry."""
    columns: list[list[float]] = []
    numbered: dict[int, bool] = {}
    open_lists: dict[int, list[float]] = {}
    for style, marker in zip(styles, markers, strict=True):
        open_lists = {level: column for level, column in open_lists.items() if level <= style.level}
        if marker and marker.text[0].isdigit() != numbered.get(style.level):
            open_lists.pop(style.level, None)
            numbered[style.level] = marker.text[0].isdigit()
        column = open_lists.setdefault(style.level, [0.0])
        if marker:
            column[0] = max(column[0], marker.width)
        columns.append(column)
    return columns
